
#include "support/hard_scenes.h"

/* One unit of the scene is one pixel. */
#define FLAT_VIEW \
    "size 64x64\nprojection orthographic\nfov 90\neye 32,32,32\ntarget 32,32,0\nlighting none\n"

Test(fill, leaves_no_crack_in_a_closed_surface_around_the_eye)
{
    for (int i = 0; i < 12; i++) {
        painter_image image = render_and_free(scene_from(
            "size 200x150\nsamples %d\nfov 150\neye 0.1,0.2,0.9\ntarget %d,1,0\nlighting none\n"
            "color 0\nsphere %s",
            1 << 2 * (i % 3), i - 6, i % 2 ? "subdivisions 4" : "segments 7 radius 1.2"));
        cr_expect_null(memrchr(image.pixels, 255, (size_t)200 * 150), "view %d", i);
        int lightest = 0;
        for (int k = 0; k < 200 * 150; k++)
            lightest = greater_int(lightest, image.pixels[k]);
        cr_expect_eq(lightest, 0, "view %d", i);
        image_free(&image);
    }
}

Test(fill, gives_samples_on_a_side_to_the_face_right_of_it_or_below)
{
    painter_image image =
        render_and_free(scene_from(FLAT_VIEW "samples 1\ncolor 0\nbox size 10 at 15.5,48.5,0"));
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            cr_assert_eq(*pixel_at(&image, x, y), x >= 10 && x < 20 && y >= 10 && y < 20 ? 0 : 255,
                         "at %d,%d", x, y);
    image_free(&image);
}

Test(fill, has_a_level_for_every_sample_along_a_nearly_level_or_upright_edge)
{
    for (int i = 0; i < 6; i++) {
        int samples = 1 << 2 * (i / 2), levels = 0;
        painter_image image =
            render_and_free(scene_from(FLAT_VIEW "samples %d\ncolor 0\ntriangle %s", samples,
                                       i % 2 ? "31,0,0 32,64,0 0,64,0" : "0,32,0 64,33,0 64,0,0"));
        bool seen[256] = {0};
        for (int k = 1; k < 63; k++)
            seen[*(i % 2 ? pixel_at(&image, 31, k) : pixel_at(&image, k, 31))] = true;
        for (int level = 0; level < 256; level++)
            levels += seen[level];
        cr_expect_eq(levels, samples + 1, "case %d has %d levels", i, levels);
        image_free(&image);
    }
}

Test(fill, keeps_the_face_color_under_smooth_alpha)
{
    painter_image image = render_and_free(scene_from(
        FLAT_VIEW "samples 16\nbackground none\ncolor #c81e64\nbox size 10 at 15.25,48,0"));
    cr_assert_eq(image.channels, 4);
    cr_expect_arr_eq(pixel_at(&image, 15, 15), ((uint8_t[]){200, 30, 100, 255}), 4);
    cr_expect_arr_eq(pixel_at(&image, 10, 15), ((uint8_t[]){200, 30, 100, 191}), 4);
    cr_expect_arr_eq(pixel_at(&image, 20, 15), ((uint8_t[]){200, 30, 100, 64}), 4);
    cr_expect_eq(pixel_at(&image, 60, 60)[3], 0);
    image_free(&image);
}

Test(fill, paints_a_colored_background_in_every_tile)
{
    painter_image image =
        render_and_free(scene_from("size 301x203\nzoom 0.2\nbackground #102030\nbox"));
    for (int y = 0; y < 203; y += 202)
        for (int x = 0; x < 301; x++)
            cr_assert_arr_eq(pixel_at(&image, x, y), ((uint8_t[]){16, 32, 48}), 3);
    image_free(&image);
}

static void expect_same_bytes_everywhere(painter_scene *scene, const char *name)
{
    if (scene->options.width % 2)
        add_statements(scene, "edges all\ncolor 0.9,0.5,0.2\nbackground none\nlighting phong");
    painter_image usual = rendered(scene);
    for (int threads = 1; threads <= 5; threads += 2) {
        painter_renderer *renderer = renderer_with(threads, (instruction_set)(threads / 2));
        cr_expect(images_equal(painter_render(renderer, scene, NULL, NULL), &usual),
                  "%s on %d threads", name, threads);
        painter_renderer_free(renderer);
    }
    image_free(&usual);
}

Test(fill, gives_the_same_bytes_on_any_threads_and_instructions)
{
    for_each_random_scene(42, expect_same_bytes_everywhere);
    painter_scene *scene = make_spheres(30000);
    add_statements(scene, "size 401x300");
    expect_same_bytes_everywhere(scene, "spheres");
    painter_scene_free(scene);
}

Test(fill, a_renderer_keeps_nothing_of_the_frame_before)
{
    painter_renderer *renderer = painter_renderer_new(0, NULL);
    for (uint64_t seed = 0; seed < 21; seed++) {
        painter_scene *scene = random_hard_scene(seed);
        scene->options.style = (painter_style)(seed % 3);
        painter_image fresh = rendered(scene);
        cr_expect(images_equal(painter_render(renderer, scene, NULL, NULL), &fresh));
        image_free(&fresh);
        painter_scene_free(scene);
    }
    painter_renderer_free(renderer);
}
