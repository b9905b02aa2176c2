#include "support/hard_scenes.h"
#include "support/paths.h"
#include "support/reference.h"

#include <stdio.h>

enum { STEPS_A_PIXEL = 16 };
#define RADIUS 1.5
#define DOUBT 0.15

/* For each pixel, the distance to the nearest point of a center line that surely shows, and to the
 * nearest that may. */
typedef struct line_distances {
    double *sure, *possible;
} line_distances;

static void note_point(const reference *ref, vec3 p, const line_distances *distances)
{
    const painter_options *options = &ref->scene->options;
    point at = reference_project(ref, p);
    double depth = reference_depth(ref, p), in_front = INFINITY, around = -INFINITY;
    /* The nearest face at the point, and the farthest of the nearest ones just around it. */
    for (int k = 0; k < 5; k++) {
        point near = {at.x + 0.003 * ((k == 1) - (k == 2)), at.y + 0.003 * ((k == 3) - (k == 4))};
        double nearest = INFINITY;
        for (uint32_t i = 0; i < ref->scene->faces.count; i++)
            nearest = fmin(nearest, reference_hit(ref, i, near));
        in_front = k == 0 ? nearest : in_front;
        around = fmax(around, nearest);
    }
    rect box = grid_within(grid_of(options), rect_grown((rect){at.x, at.y, at.x, at.y}, 2));
    for (int y = (int)box.top; y <= box.bottom; y++) {
        for (int x = (int)box.left; x <= box.right; x++) {
            double distance = point_distance(at, (point){x + 0.5, y + 0.5});
            int i = y * options->width + x;
            if (in_front > depth * (1 - 1e-9))
                distances->sure[i] = fmin(distances->sure[i], distance);
            if (around > depth * (1 - 1e-4))
                distances->possible[i] = fmin(distances->possible[i], distance);
        }
    }
}

static void note_line(const reference *ref, vec3 a, vec3 b, const line_distances *distances)
{
    int steps = 2 + (int)(STEPS_A_PIXEL *
                          point_distance(reference_project(ref, a), reference_project(ref, b)));
    for (int i = 0; i < steps; i++)
        note_point(ref, vec3_step(a, vec3_sub(b, a), (i + 0.5) / steps), distances);
}

static void expect_lines_as_reference(painter_scene *scene, const char *name)
{
    add_statements(scene, "style solid\ncolor 1\nsamples 1\nline-width %g\nsize 90x70", 2 * RADIUS);
    reference ref = reference_of(scene);
    painter_image image = rendered(scene);
    enum { PIXELS = 90 * 70 };
    double sure[PIXELS], possible[PIXELS];
    line_distances distances = {sure, possible};
    for (int i = 0; i < PIXELS; i++)
        sure[i] = possible[i] = INFINITY;
    for (uint32_t i = 0; i < scene->faces.count; i++)
        for (int k = 0; k < 3; k++)
            if (scene->faces.items[i].outline >> k & 1)
                note_line(&ref, face_corner(scene, i, k), face_corner(scene, i, (k + 1) % 3),
                          &distances);
    for (size_t i = 0; i < scene->lines.count; i++)
        note_line(&ref, scene->vertices.items[scene->lines.items[i].ends[0]],
                  scene->vertices.items[scene->lines.items[i].ends[1]], &distances);
    int missing = 0, stray = 0;
    for (int i = 0; i < PIXELS; i++) {
        missing += sure[i] < RADIUS - DOUBT && image.pixels[i] != 0;
        stray += possible[i] > RADIUS + DOUBT && image.pixels[i] != 255;
    }
    cr_expect(missing == 0 && stray == 0, "%s: %d pixels lack ink and %d have stray ink", name,
              missing, stray);
    image_free(&image);
}

Test(strokes, show_at_full_width_wherever_no_face_is_in_front_of_the_center_line)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        painter_scene *scene =
            seed % 2 ? make_soup(14) : scene_from("sphere segments 8\nbox at 0.8,0,0 rotate 5,9,0");
        uint64_t state = seed;
        for (int i = 0; i < 5; i++) {
            vec3 a = random_vector(&state, 1.5), b = random_vector(&state, 1.5);
            add_statements(scene, "line %g,%g,%g %g,%g,%g", a.x, a.y, a.z, b.x, b.y, b.z);
        }
        add_statements(scene, "azimuth %d\nprojection %s", (int)seed * 50 + 10,
                       seed % 3 ? "perspective" : "orthographic");
        expect_lines_as_reference(scene, "a random scene");
        painter_scene_free(scene);
    }
}

Test(strokes, do_so_where_faces_are_so_many_that_the_unseen_are_left_out)
{
    painter_scene *scene = scene_from("sphere segments 10\nsphere segments 10 at 0.9,0.2,-1");
    expect_lines_as_reference(scene, "two balls");
    painter_scene_free(scene);
}

Test(strokes, do_so_among_the_slivers_of_fans)
{
    static const char *const views[] = {"projection orthographic\nelevation 35",
                                        "elevation -30\nzoom 2"};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        painter_scene *scene =
            scene_from("cone segments 400\ncone segments 400 at 0.4,0.1,0.2 rotate 70,20,0\n"
                       "line -1,0.1,0.3 1.5,-0.2,-0.1\n%s",
                       views[i]);
        /* The reference is too slow for all their edges. */
        for (size_t k = 0; k < scene->faces.count; k++)
            scene->faces.items[k].outline = k % 331 == 0 ? ALL_SIDES : 0;
        expect_lines_as_reference(scene, views[i]);
        painter_scene_free(scene);
    }
}

Test(strokes, a_plane_through_a_fan_leaves_a_ring)
{
    painter_image image = render_and_free(scene_from(
        "size 40x40\nsamples 1\nprojection orthographic\nfov 90\neye 0,0,20\ntarget 0,0,0\n"
        "lighting none\ncolor 1\nedges feature\nline-width 2\nplane size 90 rotate 90,0,0\n"
        "cone radius 24 height 4 segments 4000 rotate 90,0,0"));
    for (int y = 0; y < 40; y++) {
        for (int x = 0; x < 40; x++) {
            double off_ring = fabs(hypot(x - 19.5, y - 19.5) - 12);
            if (fabs(off_ring - 1) > 0.01)
                cr_assert_eq(*pixel_at(&image, x, y), off_ring < 1 ? 0 : 255, "at %d,%d", x, y);
        }
    }
    image_free(&image);
}

Test(strokes, a_line_on_a_tilted_surface_is_unbroken)
{
    const char *line = "size 200x150\nlighting none\ncolor 1\neye 0,0.2,4\ntarget 0,0,0\n"
                       "line -0.9,-0.7,0 0.9,0.6,0 rotate -77,13,9\n";
    painter_image alone = render_and_free(scene_from("%s", line));
    painter_image on_panel = render_and_free(scene_from(
        "%smesh tests/data/order/seams_flat_tessellated_panel.obj rotate -77,13,9", line));
    cr_expect(images_equal(&alone, &on_panel));
    cr_expect(memchr(alone.pixels, 0, (size_t)200 * 150));
    image_free(&alone);
    image_free(&on_panel);
}

#define FROM_THE_FRONT                                                                         \
    "size 40x40\nsamples 1\nprojection orthographic\nfov 90\neye 0,0,20\ntarget 0,0,0\ncolor " \
    "0.6\n"

static int level_at(const char *statements, int x, int y)
{
    painter_image image = render_and_free(scene_from(FROM_THE_FRONT "%s", statements));
    int level = *pixel_at(&image, x, y);
    image_free(&image);
    return level;
}

Test(strokes, follow_the_polygons_and_not_their_diagonals)
{
    cr_expect_eq(level_at("style wireframe\nbox size 21", 30, 20), 0);
    cr_expect_eq(level_at("style wireframe\nbox size 21", 20, 20), 255);
    cr_expect_eq(level_at("style wireframe\nbox size 21", 19, 20), 255);
    cr_expect_eq(level_at("style wireframe\ncylinder radius 9 rotate 90,0,0", 22, 20), 255);
}

Test(strokes, a_fan_that_is_seen_edge_on_is_a_line)
{
    for (int x = 12; x < 28; x += 5)
        cr_expect_eq(
            level_at("cone radius 9 height 9 segments 2000 at 0,4,0\nedges feature", x, 20), 0);
}

Test(strokes, only_wireframe_shows_what_is_behind)
{
    cr_expect_eq(level_at("style wireframe\nbox size 21\nbox size 5", 22, 20), 0);
    cr_expect_eq(level_at("style solid\nbox size 21\nbox size 5", 22, 20), 153);
}

Test(strokes, a_later_coplanar_face_covers_an_outline)
{
    cr_expect_eq(
        level_at("style solid\nplane size 5 rotate 90,0,0\nplane size 21 rotate 90,0,0", 22, 20),
        153);
    cr_expect_eq(
        level_at("style solid\nplane size 21 rotate 90,0,0\nplane size 5 rotate 90,0,0", 22, 20),
        0);
}

Test(strokes, behind_coplanar_panes_the_later_tints_last)
{
    /* Black under half of 0.2, and that under half of 0.8, is 0.45. */
    const char *panes = "lighting none\nline-width 3\nline -19,-0.5,-15 19,-0.5,-15\n"
                        "material a color 0.2 opacity 0.5\nmaterial b color 0.8 opacity 0.5\n"
                        "plane size 60 rotate 70,13,0 material a\n"
                        "plane size 47 rotate 70,13,0 material b";
    painter_image image = render_and_free(scene_from(FROM_THE_FRONT "%s", panes));
    for (int x = 3; x < 37; x++)
        cr_expect_eq(*pixel_at(&image, x, 20), 115, "at %d", x);
    image_free(&image);
}

/* A black line across the picture, behind that many white panes of half opacity. */
static painter_scene *line_behind_panes(int count, const char *others)
{
    char panes[1024] = "";
    for (int i = 0; i < count; i++)
        sprintf(panes + strlen(panes), "plane size 60 rotate 90,0,0 at 0,0,%d material glass\n",
                -i);
    return scene_from(FROM_THE_FRONT
                      "lighting none\nline-width 3\nline-color 0\n"
                      "material glass color 1 opacity 0.5\nline -19,-0.5,-15 19,-0.5,-15\n%s%s",
                      panes, others);
}

Test(strokes, fade_behind_glass_and_are_left_out_once_they_would_not_show)
{
    for (int count = 1; count <= 10; count++) {
        painter_scene *scene = line_behind_panes(count, "");
        painter_image image = rendered(scene);
        for (int x = 3; x < 37; x++)
            cr_expect_float_eq(*pixel_at(&image, x, 20), 255 - ldexp(255, -count), 1, "%d panes",
                               count);
        image_free(&image);
        const painter_drawing *drawing = drawn(scene);
        cr_expect_eq(drawing->paths[drawing->path_count - 1].filled, count >= 8, "%d panes", count);
        painter_scene_free(scene);
    }
}

Test(strokes, behind_more_glass_do_not_break_those_behind_less)
{
    /* An edge in the open, and a line behind one pane of the three. */
    painter_image image =
        render_and_free(line_behind_panes(3, "edges feature\nplane size 8,30 rotate 90,0,0 at "
                                             "-6.5,0,5\nline 10.5,-15,-0.5 10.5,15,-0.5"));
    for (int y = 10; y < 30; y++) {
        cr_expect_eq(*pixel_at(&image, 18, y), 0, "at %d", y);
        cr_expect_eq(*pixel_at(&image, 30, y), 128, "at %d", y);
    }
    image_free(&image);
}

Test(strokes, repeated_faces_draw_as_one)
{
    const char *once =
        "size 90x70\nstyle hidden-line\nhidden dashed\nbox\nplane size 2 rotate 20,0,9\n";
    painter_image one = render_and_free(scene_from("%s", once));
    painter_image three = render_and_free(scene_from("%s%s%s", once, once, once));
    cr_expect(images_equal(&one, &three));
    image_free(&one);
    image_free(&three);
}

Test(strokes, share_the_faults_of_the_classic_orders)
{
    const char *near_then_far = "style solid\nbox size 5 at 0,0,9\nbox size 21,21,1\norder ";
    char statements[128];
    snprintf(statements, sizeof statements, "%sfile", near_then_far);
    cr_expect_eq(level_at(statements, 22, 20), 153);
    snprintf(statements, sizeof statements, "%scentroid", near_then_far);
    cr_expect_eq(level_at(statements, 22, 20), 0);
}

Test(strokes, take_their_material_and_contrast_with_a_dark_background)
{
    cr_expect_eq(level_at("background 0\nline 0.5,-9,0 0.5,9,0", 20, 20), 255);
    cr_expect_eq(level_at("material a color 0.2\nmaterial b color 0.4\n"
                          "line 0.5,-9,1 0.5,9,1 material a\nline -9,-0.5,0 9,-0.5,0 material b",
                          20, 20),
                 51);
}

Test(strokes, a_huge_face_with_a_side_of_no_length_is_a_line)
{
    painter_scene *scene =
        scene_from_file(write_scratch("a.obj", "v 0 0 0\nv 1e30 0 0\nf 1 1 2\n"));
    cr_assert(painter_scene_add_statements(scene, "size 40x40\nstyle wireframe", NULL));
    painter_image image = render_and_free(scene);
    cr_expect_lt(*pixel_at(&image, 20, 20), 255);
    image_free(&image);
}
