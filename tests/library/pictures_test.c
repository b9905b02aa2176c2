/* What a program can get out of the library, judged on a scene whose every pixel is known. */
#include "library/samples.h"

#include <math.h>

enum { SIDE = 40, RED = 0xff0000, BLUE = 0x0000ff };

static painter_scene *scene;
static painter_renderer *renderer;
static painter_options options;
static painter_error error;

static void set_up(void)
{
    scene = square_before_triangle();
    renderer = painter_renderer_new(0, NULL);
    options = painter_scene_options(scene);
}

static void tear_down(void)
{
    painter_renderer_free(renderer);
    painter_scene_free(scene);
}

TestSuite(library, .init = set_up, .fini = tear_down);

static bool in_square(int x, int y)
{
    return x >= 10 && x < 30 && y >= 10 && y < 30;
}

static uint32_t color_of(const uint8_t *rgb)
{
    return (uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | rgb[2];
}

Test(library, paints_a_scene_made_of_arrays_that_are_gone)
{
    const painter_image *image = painter_render(renderer, scene, NULL, &error);
    cr_assert(image && image->width == SIDE && image->height == SIDE && image->channels == 3);
    for (int i = 0; i < SIDE * SIDE; i++)
        cr_assert_eq(color_of(image->pixels + 3 * i), in_square(i % SIDE, i / SIDE) ? RED : BLUE);
}

Test(library, refuses_bad_arrays_and_keeps_the_scene)
{
    double positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, NAN, 0, 0};
    uint32_t corners[] = {0, 1, 2, 0, 1, 3};
    const painter_mesh bad[] = {{NULL, NULL, positions, 3, corners, 2},
                                {NULL, NULL, positions, 4, corners, 2},
                                {NULL, "green", positions, 3, corners, 1}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        cr_expect_not(painter_scene_add_mesh(scene, &bad[i], &error), "mesh %zu", i);
        cr_expect_eq(error.status, PAINTER_BAD_INPUT);
        painter_scene_info info = painter_scene_describe(scene);
        cr_expect(info.vertices == 7 && info.triangles == 3 && info.objects == 2);
    }
}

Test(library, paints_into_padded_rows_of_any_channels)
{
    enum { STRIDE = 4 * SIDE + 3, UNTOUCHED = 7 };
    /* For 1 to 4 channels: the triangle, then the square. The grays are Rec. 709's. */
    static const uint8_t wanted[4][2][4] = {{{18}, {54}},
                                            {{18, 255}, {54, 255}},
                                            {{0, 0, 255}, {255, 0, 0}},
                                            {{0, 0, 255, 255}, {255, 0, 0, 255}}};
    options.width = options.height = 5;
    for (int n = 1; n <= 4; n++) {
        uint8_t rows[SIDE][STRIDE];
        memset(rows, UNTOUCHED, sizeof rows);
        painter_image target = {SIDE, SIDE, n, (uint8_t *)rows};
        must(painter_render_into, renderer, scene, &options, target, STRIDE);
        for (int y = 0; y < SIDE; y++)
            for (int i = 0; i < STRIDE; i++)
                cr_assert_eq(rows[y][i],
                             i < n * SIDE ? wanted[n - 1][in_square(i / n, y)][i % n] : UNTOUCHED,
                             "%d channels, row %d, byte %d", n, y, i);
    }
}

Test(library, widens_a_gray_picture_and_keeps_its_alpha)
{
    uint8_t pixels[SIDE][SIDE][4];
    painter_image target = {SIDE, SIDE, 4, (uint8_t *)pixels};
    options.palette = PAINTER_PALETTE_GRAY;
    options.step = 2; /* The square alone. */
    must(painter_options_set, &options, "background", "none");
    must(painter_render_into, renderer, scene, &options, target, 0);
    cr_expect_arr_eq(pixels[20][20], ((uint8_t[]){54, 54, 54, 255}), 4);
    cr_expect_eq(pixels[SIDE - 1][SIDE - 1][3], 0);
}

Test(library, refuses_a_target_that_cannot_hold_the_picture)
{
    uint8_t pixel[4];
    const struct {
        painter_image target;
        size_t stride;
    } bad[] = {{{1, 1, 4, NULL}, 0},  {{1, 1, 0, pixel}, 0},  {{1, 1, 6, pixel}, 0},
               {{1, 1, 4, pixel}, 3}, {{-1, 1, 4, pixel}, 0}, {{1, 0, 4, pixel}, 0},
               {{1, 1, 3, pixel}, 0}};
    must(painter_options_set, &options, "background", "none");
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        cr_expect_not(
            painter_render_into(renderer, scene, &options, bad[i].target, bad[i].stride, &error),
            "target %zu", i);
        cr_expect_eq(error.status, PAINTER_BAD_OPTION);
    }
}

Test(library, encodes_each_format_in_memory)
{
    static const char *const ends[][2] = {
        [PAINTER_FORMAT_PNG] = {"\x89PNG", "IEND\xae\x42\x60\x82"},
        [PAINTER_FORMAT_SVG] = {"<svg", "</svg>\n"},
        [PAINTER_FORMAT_PDF] = {"%PDF-", "%%EOF\n"},
        [PAINTER_FORMAT_TEXT] = {"    ", "  \n"}};
    options.step = 2;
    for (painter_format format = PAINTER_FORMAT_PNG; format <= PAINTER_FORMAT_TEXT; format++) {
        painter_bytes bytes;
        must(painter_render_for, renderer, scene, &options, format);
        must(painter_encode, renderer, format, &bytes);
        const char *data = bytes.data, *first = ends[format][0], *last = ends[format][1];
        cr_assert_gt(bytes.size, 100);
        cr_expect(memmem(data, 100, first, strlen(first)), "format %d", format);
        cr_expect_arr_eq(data + bytes.size - strlen(last), last, strlen(last), "format %d", format);
    }
}

Test(library, encodes_only_the_kind_of_picture_last_made)
{
    painter_bytes bytes;
    must(painter_render, renderer, scene, NULL);
    cr_expect_not(painter_encode(renderer, PAINTER_FORMAT_SVG, &bytes, &error));
    cr_expect_eq(error.status, PAINTER_BAD_OPTION);
}

static int winding_about(const painter_drawing *drawing, painter_contour contour, double x,
                         double y)
{
    const painter_point *points = drawing->points + contour.first_point;
    int winding = 0;
    for (uint32_t i = 0; i < contour.points; i++) {
        painter_point a = points[i], b = points[(i + 1) % contour.points];
        if ((a.y <= y) != (b.y <= y) && x < a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y))
            winding += a.y < b.y ? 1 : -1;
    }
    return winding;
}

/* A back end of the program's own, for one pixel. */
static uint32_t color_drawn_at(const painter_drawing *drawing, int x, int y)
{
    uint32_t color = drawing->background;
    for (size_t i = 0; i < drawing->path_count; i++) {
        painter_path path = drawing->paths[i];
        int winding = 0;
        for (uint32_t k = 0; path.filled && k < path.contours; k++)
            winding += winding_about(drawing, drawing->contours[path.first_contour + k],
                                     (x + 0.5) * drawing->units_a_pixel,
                                     (y + 0.5) * drawing->units_a_pixel);
        if (winding != 0)
            color = path.color;
    }
    return color;
}

Test(library, gives_polygons_in_the_order_of_painting)
{
    for (options.order = PAINTER_ORDER_EXACT; options.order <= PAINTER_ORDER_CENTROID;
         options.order++) {
        const painter_drawing *drawing = painter_draw(renderer, scene, &options, &error);
        cr_assert(drawing, "%s", error.message);
        for (int i = 0; i < SIDE * SIDE; i++) {
            bool red = options.order == PAINTER_ORDER_EXACT && in_square(i % SIDE, i / SIDE);
            cr_assert_eq(color_drawn_at(drawing, i % SIDE, i / SIDE), red ? RED : BLUE);
        }
    }
}

Test(library, reports_the_faults_of_an_order)
{
    options.order = PAINTER_ORDER_CENTROID;
    painter_report *report = painter_explain(renderer, scene, &options, &error);
    cr_assert(report, "%s", error.message);
    cr_expect(report->covered_pixels == SIDE * SIDE && report->wrong_pixels == 20 * 20);
    for (int i = 0; i < SIDE * SIDE; i++)
        cr_assert_eq(report->marks[i] != 0, in_square(i % SIDE, i / SIDE));
    cr_assert_eq(report->fault_count, 1);
    const painter_fault *fault = report->faults;
    cr_expect_eq(fault->kind, PAINTER_FAULT_MISORDERED);
    cr_expect_str_eq(painter_scene_object(scene, fault->shown.object).name, "wall");
    cr_expect_str_eq(painter_scene_object(scene, fault->hidden.object).name, "square");
    painter_report_free(report);
}
