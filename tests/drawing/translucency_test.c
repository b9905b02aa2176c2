#include "support/hard_scenes.h"
#include "support/paths.h"

static double gap_between(painter_color a, painter_color b)
{
    return 255 * fmax(fabs(a.r - b.r), fmax(fabs(a.g - b.g), fabs(a.b - b.b)));
}

static void expect_blended_in_order(painter_scene *scene, const char *name)
{
    paint_at_random(scene, 1 + scene->options.width % 4);
    add_statements(scene, "samples 1\npalette color\nseam 0\n%s",
                   scene->faces.count > 500 ? "size 32x24" : "");
    reference ref = reference_of(scene);
    sample_grid grid = grid_of(&scene->options);
    painter_image image = rendered(scene);
    painter_color *samples = paint_paths(drawn(scene), grid);
    int wrong_pixels = 0, wrong_samples = 0;
    for (int i = 0; i < grid.columns * grid.rows; i++) {
        point at = grid_sample(grid, i % grid.columns, i / grid.columns);
        const uint8_t *p = image.pixels + 3 * i;
        painter_color right = reference_color(&ref, at),
                      pixel = {p[0] / 255.0, p[1] / 255.0, p[2] / 255.0};
        wrong_pixels +=
            gap_between(pixel, right) > 0.51 && !reference_is_near_any_edge(&ref, at, 1.0 / 32);
        wrong_samples +=
            gap_between(samples[i], right) > 1 && !reference_is_near_any_edge(&ref, at, 0.02);
    }
    cr_expect(wrong_pixels == 0 && wrong_samples == 0, "%s: %d wrong as pixels, and %d as polygons",
              name, wrong_pixels, wrong_samples);
    free(samples);
    image_free(&image);
}

Test(translucency, blends_in_order_where_faces_cross_nest_or_cycle)
{
    for_each_random_scene(70, expect_blended_in_order);
    painter_scene *nested =
        scene_from("size 61x50\nsphere segments 10\nsphere segments 8 radius 0.6\nbox size 0.5");
    expect_blended_in_order(nested, "nested");
    painter_scene_free(nested);
}

/* Light gives out long before the last pane. The reference blends them all. */
Test(translucency, leaves_out_only_what_no_level_could_show)
{
    painter_scene *scene = scene_from("size 48x40\nsamples 1\nlighting none\nzoom 2\nelevation 70\n"
                                      "material a color 1,0,0 opacity 0.4\n"
                                      "material b color 0,1,0.4 opacity 0.3\nmaterial c color "
                                      "0\nplane size 0.3 at 0,0.9,0 material c\npalette color");
    for (int i = 0; i < 60; i++)
        add_statements(scene, "plane size 3 at 0,%g,0 rotate %d,%d,0 material %c", i / 60.0, i % 3,
                       7 * i, "ab"[i % 2]);
    reference ref = reference_of(scene);
    painter_image image = rendered(scene);
    int wrong = 0;
    for (int i = 0; i < 48 * 40; i++) {
        point at = grid_sample(grid_of(&scene->options), i % 48, i / 48);
        const uint8_t *p = image.pixels + 3 * i;
        wrong += gap_between(color_unpack(p[0] << 16 | p[1] << 8 | p[2]),
                             reference_color(&ref, at)) > 0.6 &&
                 !reference_is_near_any_edge(&ref, at, 1.0 / 32);
    }
    cr_expect_eq(wrong, 0, "%d wrong pixels", wrong);
    image_free(&image);
    painter_scene_free(scene);
}

#define GLASS                                                                \
    "size 21x21\nsamples 1\nlighting none\neye 0,0,9\ntarget 0,0,0\nfov 4\n" \
    "material glass color 0.8 opacity 0.25\nplane size 9 rotate 90,0,0 material glass\n"

Test(translucency, leaves_alpha_on_a_transparent_background)
{
    painter_image image = render_and_free(
        scene_from(GLASS "background none\nplane size 9 rotate 90,0,0 at 0,0,1 material glass"));
    cr_expect_float_eq(pixel_at(&image, 10, 10)[0], 204, 1.1);
    cr_expect_float_eq(pixel_at(&image, 10, 10)[1], 255 * (1 - 0.75 * 0.75), 0.51);
    image_free(&image);
}

Test(translucency, tints_a_line_behind_and_not_one_in_front)
{
    painter_image image = render_and_free(scene_from(GLASS "line -1,0,-1 1,0,1"));
    cr_expect_eq(*pixel_at(&image, 2, 10), 51);
    cr_expect_eq(*pixel_at(&image, 18, 10), 0);
    image_free(&image);
}
