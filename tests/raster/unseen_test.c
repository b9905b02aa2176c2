/* Leaving out unseen faces is judged against tracing the edges of all faces, which
 * strokes_test.c judges against the definition. */
#include "render/renderer.h"
#include "support/hard_scenes.h"

static size_t unseen_count(const painter_renderer *renderer)
{
    size_t count = 0;
    for (uint32_t i = 0; i < renderer->frame.scene->faces.count; i++)
        count += face_is_unseen(&renderer->frame, i);
    return count;
}

static const painter_image *render_all_faces(painter_renderer *r, const painter_scene *scene)
{
    cr_assert(renderer_begin(r, scene, NULL, PAINTER_FOR_PIXELS, NULL) &&
              strokes_find(&r->lines, &r->frame, &r->shader, false) &&
              raster_bin(&r->raster, &r->frame, &r->lines.runs) &&
              raster_paint(&r->raster, &r->frame, &r->shader, &r->lines.runs, &r->image));
    return &r->image;
}

static size_t left_out;

static void expect_no_change(painter_scene *scene, const char *name)
{
    static const char *const looks[] = {"style solid", "style hidden-line\nline-width 2.5",
                                        "style shaded\nedges all\nline-width 0.3"};
    painter_renderer *sifting = painter_renderer_new(0, NULL),
                     *whole = painter_renderer_new(0, NULL);
    add_statements(scene, "sphere radius 0.7 segments 24 at 0.1,0,-0.2\n"
                          "torus radius 0.8 tube 0.2 segments 30 rotate 20,0,70\nline-color 0");
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        add_statements(scene, "%s", looks[i]);
        const painter_image *image = painter_render(sifting, scene, NULL, NULL);
        cr_assert(image);
        cr_expect(images_equal(image, render_all_faces(whole, scene)), "%s, %s", name, looks[i]);
        left_out += unseen_count(sifting);
    }
    painter_renderer_free(sifting);
    painter_renderer_free(whole);
}

Test(unseen, faces_that_are_left_out_change_no_pixel)
{
    for_each_random_scene(42, expect_no_change);
    for_each_order_scene(expect_no_change);
    cr_expect_gt(left_out, 50000);
}

static size_t unseen_in(const char *statements)
{
    /* The wall is one triangle, and the ball behind it has 20 * 4 * 4. */
    painter_scene *scene =
        scene_from("size 64x64\neye 0,0,9\ntarget 0,0,0\nstyle solid\nsphere subdivisions 2\n"
                   "material wall color 0.8\ntriangle -9,-9,2 9,-9,2 0,9,2 material wall\n%s",
                   statements);
    painter_renderer *renderer = painter_renderer_new(0, NULL);
    cr_assert(painter_render(renderer, scene, NULL, NULL));
    size_t count = unseen_count(renderer);
    painter_renderer_free(renderer);
    painter_scene_free(scene);
    return count;
}

Test(unseen, are_those_behind_a_wall_unless_they_could_matter)
{
    cr_expect_eq(unseen_in(""), 320);
    cr_expect_eq(unseen_in("material wall opacity 0.5"), 0);
    cr_expect_eq(unseen_in("hidden dashed"), 0);
    cr_expect_eq(unseen_in("style wireframe"), 0);
    cr_expect_eq(unseen_in("order file"), 0);
}

/* In these, the face beyond a steep rim is unseen. */
Test(unseen, leave_a_seen_face_its_rim)
{
    static const uint64_t seeds[] = {79, 171, 1805};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        painter_scene *scene = random_hard_scene(seeds[i]);
        expect_no_change(scene, "a steep rim");
        painter_scene_free(scene);
    }
}
