/* Newell's algorithm, the BSP tree and the depth buffer. */
#include "support/failing_memory.h"
#include "support/hard_scenes.h"
#include "support/paths.h"
#include "support/reference.h"

static const char *const cutting_orders[] = {"newell", "bsp"};

static size_t wrong_samples(const painter_scene *scene)
{
    painter_renderer *renderer = painter_renderer_new(0, NULL);
    painter_error error;
    const uint32_t *faces = painter_render_faces(renderer, scene, NULL, &error);
    cr_assert(faces, "%s", error.message);
    reference ref = reference_of(scene);
    size_t wrong = count_wrong_samples(&ref, grid_of(&scene->options), faces, 1.0 / 32, false);
    painter_renderer_free(renderer);
    return wrong;
}

static void expect_right(painter_scene *scene, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(cutting_orders); i++) {
        add_statements(scene, "order %s", cutting_orders[i]);
        size_t wrong = wrong_samples(scene);
        cr_expect_eq(wrong, 0, "%s has %zu wrong samples by %s", name, wrong, cutting_orders[i]);
    }
}

static void expect_right_in_every_mode(painter_scene *scene, const char *name)
{
    expect_right(scene, name);
    add_statements(scene, "samples 1\nprojection orthographic");
    expect_right(scene, name);
    add_statements(scene, "samples 16\nprojection perspective\nsize 97x61");
    expect_right(scene, name);
}

Test(cures, match_the_depth_reference_on_the_order_scenes)
{
    for_each_order_scene(expect_right_in_every_mode);
}

Test(cures, match_the_depth_reference_on_random_scenes)
{
    for_each_random_scene(70, expect_right);
}

Test(cures, match_the_depth_reference_on_models)
{
    for_each_model(expect_right);
}

Test(cures, hold_at_any_scale_and_distance)
{
    for_each_extreme_view(expect_right);
}

Test(cures, match_the_depth_reference_on_the_failure_scenes)
{
    const char *names[] = {"crossing",         "cycle",           "decal",       "defeats-centroid",
                           "defeats-farthest", "defeats-nearest", "large-floor", "long-face"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        painter_scene *scene = scene_from_file(text_of("models/failures/%s.scene", names[i]).text);
        add_statements(scene, "size 160x120");
        expect_right_in_every_mode(scene, names[i]);
        painter_scene_free(scene);
    }
}

/* The floor inside the cylinder is a piece with more corners than a polygon may have. */
Test(cures, cope_with_pieces_of_many_corners)
{
    painter_scene *scene =
        scene_from("size 160x120\nelevation 60\ncone radius 1 height 2 segments 90\n"
                   "triangle -9,0,-5 9,0,-5 0,0,9\nzoom 3");
    expect_right(scene, "cone");
    painter_scene_free(scene);
}

static double gap_between(painter_color a, painter_color b)
{
    return 255 * fmax(fabs(a.r - b.r), fmax(fabs(a.g - b.g), fabs(a.b - b.b)));
}

static painter_color color_at(const painter_image *image, int x, int y)
{
    const uint8_t *p = pixel_at(image, x, y);
    return (painter_color){p[0] / 255.0, p[1] / 255.0, p[2] / 255.0};
}

/* A crack along a cut would miss a layer, and an overlap would blend one twice. */
static void expect_blended_once(painter_scene *scene, const char *name)
{
    paint_at_random(scene, 3);
    add_statements(scene, "samples 1\npalette color\norder %s\n%s",
                   cutting_orders[scene->options.width % 2],
                   scene->faces.count > 500 ? "size 32x24" : "");
    reference ref = reference_of(scene);
    painter_image image = rendered(scene);
    int wrong = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        int x = i % image.width, y = i / image.width;
        point at = {x + 0.5, y + 0.5};
        wrong += gap_between(color_at(&image, x, y), reference_color(&ref, at)) > 0.51 &&
                 !reference_is_near_any_edge(&ref, at, 1.0 / 32);
    }
    cr_expect_eq(wrong, 0, "%s has %d wrong pixels", name, wrong);
    image_free(&image);
}

Test(cures, blend_each_layer_of_glass_once_and_in_order)
{
    for_each_random_scene(42, expect_blended_once);
}

#define STILL_LIFE                                                                     \
    "size 120x90\nmaterial glass color 0.2,0.4,1 opacity 0.5\nplane size 4\n"          \
    "box size 1.3 at -0.5,0.4,0 rotate 20,30,0\nsphere subdivisions 1 at 0.5,0.5,0.5 " \
    "radius 0.8\nplane size 2 rotate 80,0,10 at 0,0.5,1 material glass\n"

static int count_differences(const painter_image *a, const painter_image *b, double levels)
{
    int count = 0;
    for (int i = 0; i < a->width * a->height; i++)
        count += gap_between(color_at(a, i % a->width, i / a->width),
                             color_at(b, i % a->width, i / a->width)) > levels;
    return count;
}

Test(cures, cuts_change_no_shading_shadow_or_edge)
{
    const char *looks[] = {"lighting phong\nlight at 2,3,2", "shading smooth\nshadows\nground",
                           "edges all\nhidden dashed", "cull\nedges feature"};
    for (size_t i = 0; i < 2 * COUNT_OF(looks); i++) {
        painter_image exact = render_and_free(scene_from(STILL_LIFE "%s", looks[i / 2]));
        painter_image cured = render_and_free(
            scene_from(STILL_LIFE "%s\norder %s", looks[i / 2], cutting_orders[i % 2]));
        cr_expect_leq(count_differences(&exact, &cured, 2.5), 12, "case %zu", i);
        image_free(&exact);
        image_free(&cured);
    }
}

static size_t pieces_of(painter_scene *scene, const char *statements)
{
    painter_renderer *renderer = painter_renderer_new(1, NULL);
    painter_pieces count;
    add_statements(scene, "%s", statements);
    cr_assert(painter_count_pieces(renderer, scene, NULL, &count, NULL));
    cr_expect_eq(count.faces, scene->faces.count);
    painter_renderer_free(renderer);
    return count.pieces;
}

Test(cures, count_their_pieces)
{
    painter_scene *cycle = scene_from_file("models/failures/cycle.scene");
    cr_expect_eq(pieces_of(cycle, "order centroid"), 3);
    cr_expect_eq(pieces_of(cycle, "order zbuffer"), 3);
    cr_expect_eq(pieces_of(cycle, "order newell"), 4); /* One cut breaks the cycle. */
    cr_expect_eq(pieces_of(cycle, "order bsp"), 5);    /* The first plane cuts both the others. */
    cr_expect_eq(pieces_of(cycle, "order exact"), 6);  /* Each shows on both sides of the next. */
    painter_scene_free(cycle);

    painter_scene *misordered = scene_from_file("models/failures/defeats-nearest.scene");
    cr_expect_eq(pieces_of(misordered, "order newell"), 2);
    painter_scene_free(misordered);
}

/* A unit is a pixel. A red square and a blue one, each of two faces, pass through each other along
 * x = 50. The red is the nearer on the right. */
#define CROSS                                                                   \
    "size 100x100\nprojection orthographic\nfov 90\neye 0,0,50\ntarget 0,0,0\n" \
    "lighting none\nmaterial red color 1,0,0\nmaterial blue color 0,0,1\n"      \
    "triangle -40,-30,-9 40,-30,9 40,30,9 material red\n"                       \
    "triangle -40,-30,-9 40,30,9 -40,30,-9 material red\n"                      \
    "triangle -40,-30,9 40,-30,-9 40,30,-9 material blue\n"                     \
    "triangle -40,-30,9 40,30,-9 -40,30,9 material blue\n"

static bool is_cut_color(painter_color color)
{
    return color_pack(color) == 0xe6007e;
}

Test(cures, show_a_cut_where_faces_cross_and_nowhere_else)
{
    const char *orders[] = {"newell", "bsp", "exact", "centroid"};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        painter_scene *scene = scene_from(CROSS "show-cuts\nline-width 2\norder %s", orders[i]);
        painter_image image = rendered(scene);
        int on_line = 0, elsewhere = 0;
        for (int k = 0; k < 100 * 100; k++) {
            int x = k % 100, y = k / 100;
            bool cut = is_cut_color(color_at(&image, x, y));
            on_line += cut && (x == 49 || x == 50) && y >= 20 && y < 80;
            elsewhere += cut && x != 49 && x != 50;
        }
        cr_expect(on_line == (i < 3 ? 120 : 0) && elsewhere == 0, "%s: %d and %d", orders[i],
                  on_line, elsewhere);
        const painter_drawing *drawing = drawn(scene);
        cr_expect_eq(drawing->paths[drawing->path_count - 1].color == 0xe6007e, i < 3);
        image_free(&image);
        painter_scene_free(scene);
    }
}

Test(cures, cuts_have_their_color_in_a_gray_picture)
{
    painter_image image =
        render_and_free(scene_from(CROSS "show-cuts\nline-width 2\norder bsp\npalette gray"));
    cr_expect(image.channels == 3 && is_cut_color(color_at(&image, 50, 40)));
    image_free(&image);
}

/* A piece of either square is a quarter or three quarters of a face, so 600 or 1800 pixels. */
Test(cures, steps_count_pieces)
{
    painter_scene *scene = scene_from(CROSS "order bsp");
    cr_expect_eq(pieces_of(scene, "step 1"), 6);
    painter_image image = rendered(scene);
    int painted = 0;
    for (int k = 0; k < 100 * 100; k++)
        painted += 255 - pixel_at(&image, k % 100, k / 100)[1];
    cr_expect(abs(painted / 255 - 600) < 9 || abs(painted / 255 - 1800) < 9, "%d", painted / 255);
    image_free(&image);
    painter_scene_free(scene);

    outcome result = run("$PAINTER animate $TOP/models/failures/cycle.scene --order bsp --steps "
                         "--size 40x30 -o '{frame}.svg' && ls *.svg");
    expect_text(result.output, "005.svg");
    cr_expect(!strstr(result.output, "006.svg"));
}

Test(cures, each_step_is_the_same_in_pixels_and_polygons)
{
    for (int i = 0; i < 8; i++) {
        painter_scene *scene =
            scene_from(STILL_LIFE "samples 1\nseam 0\ndecimals 4\norder %s\nstep %d\nmarked 9",
                       cutting_orders[i % 2], 5 + 25 * i);
        painter_image image = rendered(scene);
        painter_color *samples = paint_paths(drawn(scene), grid_of(&scene->options));
        int unlike = 0;
        for (int k = 0; k < image.width * image.height; k++)
            unlike +=
                gap_between(samples[k], color_at(&image, k % image.width, k / image.width)) > 1.5;
        cr_expect_leq(unlike, 8, "case %d has %d", i, unlike); /* Pixels have snapped corners. */
        free(samples);
        image_free(&image);
        painter_scene_free(scene);
    }
}

/* With one piece of two painted, the only edges are those of the far half of one triangle. */
Test(cures, an_unfinished_painting_has_no_edge_along_a_cut)
{
    painter_image image = render_and_free(
        scene_from("size 100x100\nprojection orthographic\nfov 90\neye 0,0,50\ntarget 0,0,0\n"
                   "triangle -40,-30,-9 40,-30,9 0,30,0\ntriangle -40,-30,9 40,-30,-9 0,30,0\n"
                   "style hidden-line\nline-width 2\norder bsp\nstep 1"));
    cr_expect_eq(*pixel_at(&image, 50, 55), 255);
    cr_expect_eq(*pixel_at(&image, 30, 80) + *pixel_at(&image, 70, 80), 255);
    image_free(&image);
}

/* Each face of such a solid has all the others behind it. */
Test(cures, take_large_convex_solids_with_few_cuts)
{
    const char *solids[] = {"sphere segments 200", "sphere subdivisions 5", "cone segments 2000"};
    for (size_t i = 0; i < COUNT_OF(solids); i++) {
        painter_scene *scene = scene_from("size 160x120\n%s rotate 10,20,30", solids[i]);
        expect_right(scene, solids[i]);
        cr_expect_eq(pieces_of(scene, "order newell"), scene->faces.count, "%s", solids[i]);
        cr_expect_lt(pieces_of(scene, "order bsp"), 2 * scene->faces.count, "%s", solids[i]);
        painter_scene_free(scene);
    }
}

/* The signs are within the tolerance of the wall, on both of its sides, and are many enough for the
 * tree to take planes of its own. */
Test(cures, keep_many_signs_on_their_wall)
{
    painter_scene *scene = scene_from("size 160x120\nelevation 50\nplane size 12");
    for (int i = 0; i < 100; i++)
        add_statements(scene, "plane size 0.6 at %d,%g,%d\nsphere radius 0.2 segments 6 at %d,0,%d",
                       i % 10 - 5, i % 2 ? 2e-5 : -2e-5, i / 10 - 5, i % 10 - 5, i / 10 - 5);
    expect_right_in_every_mode(scene, "signs");
    painter_scene_free(scene);
}

Test(cures, refuse_a_scene_that_would_explode)
{
    painter_scene *scene = empty_scene();
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++)
        add_triangles(
            scene,
            (vec3[]){random_vector(&seed, 1), random_vector(&seed, 1), random_vector(&seed, 1)}, 1);
    painter_renderer *renderer = painter_renderer_new(1, NULL);
    for (size_t i = 0; i < COUNT_OF(cutting_orders); i++) {
        painter_error error;
        add_statements(scene, "size 80x60\norder %s", cutting_orders[i]);
        cr_expect(!painter_render(renderer, scene, NULL, &error) &&
                  error.status == PAINTER_TOO_COMPLEX);
        expect_text(error.message, "use the exact order");
    }
    painter_renderer_free(renderer);
    painter_scene_free(scene);
}

Test(cures, survive_a_lack_of_memory_at_any_point)
{
    const char *ways[] = {"order newell", "order bsp\nstep 4\nmarked 1", "order exact",
                          "order zbuffer\nstep 3"};
    for (size_t i = 0; i + 1 < 2 * COUNT_OF(ways); i++) {
        painter_scene *scene =
            scene_from(CROSS "size 24x24\nshow-cuts\nedges all\n%s", ways[i / 2]);
        painter_format format = i % 2 ? PAINTER_FORMAT_SVG : PAINTER_FORMAT_PNG;
        bool failed = true;
        for (size_t n = 0; failed; n++) {
            painter_renderer *renderer = painter_renderer_new(1, NULL);
            painter_error error;
            fail_allocation(n);
            bool made = painter_render_for(renderer, scene, NULL, format, &error);
            failed = allocation_failed();
            cr_assert(made || (failed && error.status == PAINTER_NO_MEMORY), "case %zu, %zu", i, n);
            cr_assert(made || painter_render_for(renderer, scene, NULL, format, &error));
            painter_renderer_free(renderer);
        }
        painter_scene_free(scene);
    }
}

static void expect_right_unless_coplanar(painter_scene *scene, const char *name)
{
    add_statements(scene, "order zbuffer");
    if (strstr(name, "coplanar"))
        cr_expect_gt(wrong_samples(scene), 100, "%s", name);
    else
        cr_expect_eq(wrong_samples(scene), 0, "%s", name);
}

Test(zbuffer, is_right_except_that_coplanar_faces_fight)
{
    for_each_order_scene(expect_right_unless_coplanar);
}

Test(zbuffer, makes_no_polygons)
{
    outcome result = run("$PAINTER " CUBE " --order zbuffer -o a.svg");
    cr_expect_neq(result.status, 0);
    expect_text(result.output, "finds pixels, not polygons");
}
