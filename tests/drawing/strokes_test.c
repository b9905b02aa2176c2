/* Line drawings, by their lengths and their trails. */
#include "support/hard_scenes.h"
#include "support/paths.h"

typedef struct pen_work {
    double down, up; /* Pixels. */
    size_t trails;
} pen_work;

static point in_pixels(const painter_drawing *drawing, uint32_t index)
{
    return (point){(double)drawing->points[index].x / drawing->units_a_pixel,
                   (double)drawing->points[index].y / drawing->units_a_pixel};
}

/* Frees the scene. */
static pen_work plot(painter_scene *scene)
{
    const painter_drawing *drawing = drawn(scene);
    pen_work work = {0};
    point pen = {0, 0};
    for (const painter_path *path = drawing->paths; path < drawing->paths + drawing->path_count;
         path++) {
        for (uint32_t i = 0; !path->filled && i < path->contours; i++, work.trails++) {
            painter_contour trail = drawing->contours[path->first_contour + i];
            for (uint32_t k = 0; k < trail.points; k++) {
                point next = in_pixels(drawing, trail.first_point + k);
                *(k ? &work.down : &work.up) += point_distance(pen, next);
                pen = next;
            }
        }
    }
    painter_scene_free(scene);
    return work;
}

/* One unit of the scene is 100 pixels. */
#define PLAN "size 1000x1000\nprojection orthographic\nfov 90\ntarget 0,0,0\nstyle hidden-line\n"
#define FRONT PLAN "eye 0,0,5\n"
#define ISOMETRIC PLAN "eye 2.886751346,2.886751346,2.886751346\n"
#define ISOMETRIC_UNIT (100 * sqrt(2.0 / 3))

static void expect_length(const char *statements, double expected)
{
    double length = plot(scene_from("%s", statements)).down;
    cr_expect_float_eq(length, expected, 0.2, "%s\ndraws %g, not %g", statements, length, expected);
}

Test(line_drawing, has_each_visible_edge_once)
{
    expect_length(ISOMETRIC "box", 9 * ISOMETRIC_UNIT);
    expect_length(ISOMETRIC "box\nbox", 9 * ISOMETRIC_UNIT);
    expect_length(ISOMETRIC "box\nstyle wireframe", 12 * ISOMETRIC_UNIT);
    expect_length(FRONT "box", 400);
    expect_length(FRONT "box\nstyle wireframe", 400);
    expect_length(FRONT "box\nhidden dashed", 400);
    expect_length(FRONT "box size 2\nbox at 1.5,0,0", 800 + 300);
    expect_length(FRONT "box size 2\nbox size 2 at 1,1,-3", 800 + 600);
}

Test(line_drawing, leaves_no_outline_of_a_solid_that_is_buried_flush)
{
    expect_length(FRONT "box at 0,0,1\nbox size 3", 1200);
    expect_length(FRONT "box size 3\nbox at 0,0,1", 1200 + 400);
    /* Its sides, which end on the big box's front from behind, also show at the far end. */
    expect_length(ISOMETRIC "box size 1,1,7 at 0,0,-2\nbox size 3",
                  plot(scene_from(ISOMETRIC "box size 1,1,6 at 0,0,-2.5\nbox size 3")).down);
}

Test(line_drawing, has_strokes_only)
{
    painter_scene *scene = scene_from(ISOMETRIC "sphere");
    const painter_drawing *drawing = drawn(scene);
    cr_expect(!drawing->has_background && drawing->path_count > 0);
    for (size_t i = 0; i < drawing->path_count; i++)
        cr_expect_not(drawing->paths[i].filled);
    painter_scene_free(scene);
}

Test(line_drawing, features_are_silhouettes_borders_and_creases)
{
    expect_length(ISOMETRIC "edges feature\nmesh tests/data/files/mixed_winding.obj",
                  9 * ISOMETRIC_UNIT);
    expect_length(ISOMETRIC "edges feature\nbox\ncrease-angle 91", 6 * ISOMETRIC_UNIT);
    expect_length(ISOMETRIC "edges feature\nbox\nbox at 1,0,0", 12 * ISOMETRIC_UNIT);
    expect_length(FRONT "edges feature\nmesh tests/data/order/seams_flat_tessellated_panel.obj",
                  800);
    expect_length(FRONT "edges feature\ncylinder segments 64", 600);
    expect_length(FRONT "edges feature\nsphere segments 64", 64 * 200 * sin(M_PI / 64));
}

Test(line_drawing, a_ball_meets_the_floor_however_near_it_a_ring_of_vertices_lies)
{
    const char *scene = ISOMETRIC "edges feature\nplane size 4\nsphere segments 32 at 0,%g,0";
    double level = plot(scene_from(scene, 0.0)).down;
    for (int power = -10; power < -3; power++)
        for (int sign = -1; sign <= 1; sign += 2)
            cr_expect_float_eq(plot(scene_from(scene, sign * pow(10, power))).down, level, 10,
                               "at %de%d", sign, power);
}

static double outline_of_low_cone(size_t triangles_a_side)
{
    painter_scene *cone = scene_from(PLAN "edges feature\nprojection perspective\neye 1,2,5");
    for (int i = 0; i < 48; i++) {
        point a = point_on_circle(7.5 * i), b = point_on_circle(7.5 * i + 7.5);
        vec3 rim[] = {{a.x, a.y, 0}, {b.x, b.y, 0}};
        vec3 pole[] = {{a.x * 1e-16, a.y * 1e-16, 0.1}, {b.x * 1e-16, b.y * 1e-16, 0.1}};
        add_triangles(cone, (vec3[]){rim[0], rim[1], pole[1], rim[0], pole[1], pole[0]},
                      triangles_a_side);
    }
    return plot(cone).down;
}

/* A loop over latitude and longitude leaves such triangles at the poles. */
Test(line_drawing, features_ignore_triangles_without_area)
{
    cr_expect_float_eq(outline_of_low_cone(2), outline_of_low_cone(1), 0.2);
}

Test(line_drawing, features_need_no_shared_vertices)
{
    painter_scene *sphere = scene_from("sphere segments 64"),
                  *loose = scene_from(FRONT "edges feature");
    uint64_t seed = 1;
    for (uint32_t i = 0; i < sphere->faces.count; i++) {
        vec3 corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = vec3_add(face_corner(sphere, i, k), random_vector(&seed, 1e-7));
        add_triangles(loose, corners, 1);
    }
    painter_scene_free(sphere);
    pen_work work = plot(loose);
    cr_expect_float_eq(work.down, 64 * 200 * sin(M_PI / 64), 0.2);
}

#define CROSSED \
    FRONT "plane size 2.828427125,2 rotate 90,45,0\nplane size 2.828427125,1 rotate 90,-45,0\n"

Test(line_drawing, shows_where_faces_cross_but_outlines_show_no_cut)
{
    expect_length(CROSSED "style solid", 700 + 300);
    expect_length(CROSSED, 700 + 300 + 100);
    expect_length(CROSSED "style shaded\nedges feature", 700 + 300 + 100);
}

Test(line_drawing, dashes_what_is_hidden)
{
    pen_work work = plot(
        scene_from(FRONT "hidden dashed\nbox size 3\nsphere radius 1 segments 256\nedges feature"));
    cr_expect_float_eq((work.down - 1200) / (200 * M_PI), 0.53, 0.03);
    cr_expect_float_eq((double)work.trails, 200 * M_PI / 9.5, 3);
}

/* Each box ends on the upright edges of all behind it, and is a little lower than the next. */
Test(line_drawing, a_row_of_boxes_seen_end_on_has_each_line_once)
{
    const char *hidden[] = {"none", "dashed"};
    for (size_t k = 0; k < COUNT_OF(hidden); k++) {
        char statements[4096];
        int used = sprintf(statements, FRONT "edges feature\nhidden %s\n", hidden[k]);
        for (int i = 0; i < 40; i++)
            used +=
                sprintf(statements + used, "box size 2,%g,0.05 at 0,0,%g\n", 1 + 0.1 * i, -0.1 * i);
        expect_length(statements, 40 * 2 * 200 + 2 * 490);
    }
}

Test(line_drawing, suits_a_pen_plotter)
{
    cr_expect_eq(plot(scene_from(ISOMETRIC "box")).trails, 2);
    cr_expect_eq(plot(scene_from(FRONT "edges feature\nsphere segments 64")).trails, 1);
    painter_scene *city = make_city(5000);
    add_statements(city, "style hidden-line");
    pen_work work = plot(city);
    cr_expect_lt(work.up, work.down / 2);
}

Test(line_drawing, keeps_a_finely_divided_line)
{
    painter_scene *scene = scene_from(
        "size 8x8\nsamples 1\neye 0,0,5\ntarget 0,0,0\nfov 90\nline-width 2\nplane at 0,9,0");
    for (int i = 0; i < 50; i++)
        add_statements(scene, "line %g,0,0 %g,0,0", i * 1e-4, (i + 1) * 1e-4);
    painter_image image = render_and_free(scene);
    cr_expect_eq(*pixel_at(&image, 4, 4), 0);
    image_free(&image);
}

Test(line_drawing, puts_the_nearer_line_on_top_where_two_cross)
{
    painter_image image = render_and_free(
        scene_from(FRONT "size 21x21\nsamples 1\nmaterial a color 0.2\nmaterial b color 0.4\n"
                         "line -1,0,2 9,0,-8 material a\nline 0,-4,0 0,4,0 material b"));
    cr_expect_eq(*pixel_at(&image, 10, 10), 51);
    image_free(&image);
}
