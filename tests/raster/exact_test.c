#include "support/hard_scenes.h"
#include "support/paths.h"

static size_t wrong_samples(const painter_scene *scene)
{
    painter_renderer *renderer = painter_renderer_new(0, NULL);
    const uint32_t *faces = painter_render_faces(renderer, scene, NULL, NULL);
    cr_assert(faces);
    reference ref = reference_of(scene);
    size_t wrong = count_wrong_samples(&ref, grid_of(&scene->options), faces, 1.0 / 32, false);
    painter_renderer_free(renderer);
    return wrong;
}

static void expect_exact(painter_scene *scene, const char *name)
{
    size_t wrong = wrong_samples(scene);
    cr_expect_eq(wrong, 0, "%s has %zu wrong samples", name, wrong);
}

static void expect_exact_in_every_mode(painter_scene *scene, const char *name)
{
    expect_exact(scene, name);
    add_statements(scene, "samples 1\nprojection orthographic");
    expect_exact(scene, name);
    add_statements(scene, "samples 16\nprojection perspective\nsize 97x61");
    expect_exact(scene, name);
}

Test(exact, matches_the_depth_reference_where_other_painters_fail)
{
    for_each_order_scene(expect_exact_in_every_mode);
}

Test(exact, matches_the_depth_reference_on_random_scenes)
{
    for_each_random_scene(140, expect_exact);
}

Test(exact, matches_the_depth_reference_on_models)
{
    for_each_model(expect_exact);
}

Test(exact, holds_at_any_scale_and_distance)
{
    for_each_extreme_view(expect_exact);
}

/* Their faces are small enough to be clustered, and most clusters are hidden or cross others. */
Test(exact, matches_the_depth_reference_on_dense_meshes)
{
    mesh_maker *const makers[] = {make_spheres, make_waves, make_city};
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        painter_scene *scene = makers[i](20000);
        add_statements(scene, "size 200x130");
        expect_exact_in_every_mode(scene, "a dense mesh");
        painter_scene_free(scene);
    }
}

/* Their sides are up to 45,000 pixels long, but not clipped, and pass through the picture. */
Test(exact, holds_for_faces_far_larger_than_the_picture)
{
    for (uint64_t seed = 0; seed < 9; seed++) {
        painter_scene *scene =
            scene_from("size 150x100\nprojection orthographic\nfov 90\neye 0,0,50\n"
                       "target 0,0,0\nsamples %d",
                       1 << 2 * (seed % 3));
        for (uint64_t i = 0, state = seed; i < 12; i++) {
            vec3 middle = random_vector(&state, 40), along = random_vector(&state, 16000);
            along.z /= 4000;
            add_triangles(scene,
                          (vec3[]){vec3_add(middle, along),
                                   vec3_sub(middle, along),
                                   {along.y / 200, -along.x / 200, -middle.z}},
                          1);
        }
        expect_exact(scene, "giants");
        painter_scene_free(scene);
    }
}

Test(exact, the_reference_catches_the_classic_order)
{
    painter_scene *scene = scene_from_file("tests/data/order/intersecting_sheets.obj");
    add_statements(scene, "size 120x90\norder centroid");
    cr_expect_gt(wrong_samples(scene), 500);
    painter_scene_free(scene);
}

Test(exact, shows_the_later_of_coplanar_faces_without_speckle)
{
    for (int decal_last = 0; decal_last < 2; decal_last++) {
        const char *panel = "plane size 9 rotate 37,21,53 material light\n";
        const char *decal = "plane size 3 rotate 37,21,53 material dark\n";
        painter_image image = render_and_free(
            scene_from("size 64x64\nlighting none\neye -3,3,4\ntarget 0,0,0\nfov 8\n"
                       "material light color 0.8\nmaterial dark color 0.2\n%s%s",
                       decal_last ? panel : decal, decal_last ? decal : panel));
        int right = 0;
        for (int i = 0; i < 64 * 64; i++)
            right += image.pixels[i] == (decal_last ? 51 : 204);
        cr_expect_eq(right, 64 * 64);
        image_free(&image);
    }
}

/* The tolerance is that at the stripe's corners, which are far outside the picture. There it is
 * 0.0004, and in the middle only 0.00006. */
Test(exact, shows_a_long_decal_that_lies_a_little_under_its_road)
{
    const char *const views[] = {"", "projection orthographic", "fov 2"};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        painter_scene *scene =
            scene_from("size 40x30\nsamples 1\nlighting none\nseam 0\neye 0,12,0.5\ntarget 0,0,0\n"
                       "material stripe color 0\nplane size 200,20\n"
                       "plane size 160,1 at 0,-0.0003,0 material stripe\n%s",
                       views[i]);
        painter_image image = rendered(scene);
        painter_color *samples = paint_paths(drawn(scene), grid_of(&scene->options));
        for (int middle = 15 * 40; middle < 16 * 40; middle++)
            cr_expect(image.pixels[middle] == 0 && samples[middle].r == 0, "%s", views[i]);
        free(samples);
        image_free(&image);
        painter_scene_free(scene);
    }
}

/* The sort has these exactly backward, so each takes every sample from the one before. */
Test(exact, survives_more_repairs_than_a_tile_has_room_for)
{
    painter_scene *scene =
        scene_from("size 64x64\nsamples 1\neye 0,0,9\ntarget 0,0,0\nprojection orthographic");
    for (int i = 0; i < 400; i++) {
        double z = 0.01 * i, tilt = 0.0005 * i;
        add_triangles(
            scene,
            (vec3[]){{-9, -5, z + 5 * tilt}, {9, -5, z + 5 * tilt}, {0, 100, z - 100 * tilt}}, 1);
    }
    expect_exact(scene, "sheets");
    painter_scene_free(scene);
}
