#include "support/hard_scenes.h"
#include "support/paths.h"
#include "support/viewers.h"

static bool is_shadowed(const painter_scene *scene, vec3 at, uint32_t own)
{
    const light *lamp = scene->lights.items;
    vec3 toward = lamp->is_point ? vec3_sub(lamp->place, at) : lamp->place;
    for (uint32_t i = 0; i < scene->faces.count; i++) {
        vec3 a = face_corner(scene, i, 0), ab = vec3_sub(face_corner(scene, i, 1), a),
             ac = vec3_sub(face_corner(scene, i, 2), a), from = vec3_sub(at, a);
        double volume = vec3_dot(ab, vec3_cross(toward, ac)),
               u = vec3_dot(from, vec3_cross(toward, ac)) / volume,
               v = vec3_dot(toward, vec3_cross(from, ab)) / volume,
               t = vec3_dot(ac, vec3_cross(from, ab)) / volume;
        if (i != own && u >= 0 && v >= 0 && u + v <= 1 && t > 1e-9 && (t < 1 || !lamp->is_point))
            return true;
    }
    return false;
}

static painter_scene *lit_scene(uint64_t seed)
{
    painter_scene *scene =
        seed % 2 ? make_soup(40)
                 : scene_from(
                       "plane size 6 at 0,-0.5,0\nbox\ntorus segments 10 at 0,1,0 rotate 20,0,30");
    vec3 place = random_vector(&seed, seed % 4 == 3 ? 0.6 : 3);
    add_statements(scene,
                   "size 96x72\nsamples 1\nshadows\nlighting lambert\ncolor 1\nlight %s "
                   "%g,%g,%g\nazimuth %d\nprojection %s",
                   seed % 3 ? "at" : "from", place.x, fabs(place.y) + 0.7, place.z,
                   (int)(seed % 360), seed % 5 ? "perspective" : "orthographic");
    return scene;
}

Test(shadows, of_the_ray_caster_are_where_any_face_lies_toward_the_light)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        painter_scene *scene = lit_scene(seed);
        add_statements(scene, "order raycast");
        painter_image shadowed = rendered(scene);
        add_statements(scene, "shadows off");
        painter_image plain = rendered(scene);
        reference ref = reference_of(scene);
        uint32_t *faces = reference_faces(&ref, grid_of(&scene->options));
        int wrong = 0;
        for (int i = 0; i < 96 * 72; i++) {
            point p = grid_sample(grid_of(&scene->options), i % 96, i / 96);
            if (faces[i] == PAINTER_NO_FACE)
                continue;
            double depth = reference_hit(&ref, faces[i], p),
                   pixel = ref.pixel * (ref.perspective ? depth / ref.distance : 1);
            vec3 at = vec3_step(
                vec3_step(vec3_step(ref.eye, ref.ahead, depth), ref.right, (p.x - 48) * pixel),
                ref.up, (36 - p.y) * pixel);
            wrong += shadowed.pixels[i] != (is_shadowed(scene, at, faces[i]) ? 0 : plain.pixels[i]);
        }
        cr_expect_leq(wrong, 6, "seed %d: %d", (int)seed,
                      wrong); /* Those on a shadow's very rim. */
        free(faces);
        image_free(&shadowed);
        image_free(&plain);
        painter_scene_free(scene);
    }
}

/* Frees the scene. */
static void expect_as_ray_cast(painter_scene *scene, uint64_t seed)
{
    add_statements(scene,
                   "ambient 0.1\nlight from -1,2,1 color 0.3\nground %s\nshading "
                   "smooth\ncrease-angle 0\nseam 0",
                   seed % 3 == 1 ? "on" : "off");
    painter_image painted = rendered(scene);
    painter_color *samples = paint_paths(drawn(scene), grid_of(&scene->options));
    add_statements(scene, "order raycast");
    painter_image cast = rendered(scene);
    int in_pixels = 0, in_polygons = 0;
    for (int i = 0; i < 96 * 72; i++) {
        in_pixels += abs(painted.pixels[i] - cast.pixels[i]) > 1;
        in_polygons += fabs(255 * samples[i].r - cast.pixels[i]) > 8;
    }
    cr_expect(in_pixels <= 12 && in_polygons <= 24, "seed %d: %d pixels and %d samples of polygons",
              (int)seed, in_pixels, in_polygons);
    free(samples);
    image_free(&painted);
    image_free(&cast);
    painter_scene_free(scene);
}

Test(shadows, in_pixels_and_polygons_are_the_ray_casters)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        painter_scene *scene = lit_scene(seed);
        expect_as_ray_cast(scene, seed);
    }
}

/* These have enough slivers to be cut in a picture from the light. */
Test(shadows, of_fans_are_the_ray_casters)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        painter_scene *scene = scene_from(
            "cylinder segments 700 radius 0.8 height 0.3\ncone segments 500 radius 0.5 at "
            "0.3,0.6,0\n"
            "cylinder segments 500 radius 0.3 height 0.1 at -0.5,0.7,0.3 rotate 20,0,30\n"
            "size 96x72\nsamples 1\nshadows\nlighting lambert\ncolor 1\nlight %s "
            "2,4,%d\nprojection %s",
            seed % 2 ? "at" : "from", (int)seed - 2, seed < 4 ? "perspective" : "orthographic");
        expect_as_ray_cast(scene, seed);
    }
}

/* The sheets pile up enough to be cut in a picture from the light. The view is so narrow that each
 * is about a pixel from the next. */
Test(shadows, of_stacked_sheets_are_the_ray_casters)
{
    enum { SHEETS = 1200 };
    painter_scene *scene =
        scene_from("size 96x72\nsamples 1\neye 3,3,3\ntarget 0.5,0.5,0.5\nfov 0.5\nshadows\n"
                   "lighting lambert\ncolor 1\nlight from 2,5,3");
    for (int i = 0; i < SHEETS; i++)
        add_statements(scene, "plane size 1 at %g,%g,0", 0.002 * sin(i), (double)i / SHEETS);
    expect_as_ray_cast(scene, 0);
}

#define FROM_ABOVE                                                                               \
    "size 100x100\nprojection orthographic\nfov 90\neye 0,50,0\ntarget 0,0,0\ncolor 0.8\nlight " \
    "from -1,1,0\nshadows\nplane size 100\n"

static int level_at(const char *statements, int x)
{
    painter_image image = render_and_free(scene_from(FROM_ABOVE "%s", statements));
    int level = *pixel_at(&image, x, 50);
    image_free(&image);
    return level;
}

Test(shadows, start_at_the_foot_end_sharply_and_leave_half_of_half_lambert)
{
    int lit = (int)lround(255 * 0.8 * (0.5 + M_SQRT1_2 / 2)), dark = 102;
    for (int classic = 0; classic < 2; classic++) {
        const char *box =
            classic ? "box size 20 at 0,10,0\norder centroid" : "box size 20 at 0,10,0";
        cr_expect(level_at(box, 60) == dark && level_at(box, 79) == dark &&
                  level_at(box, 80) == lit && level_at(box, 39) == lit);
    }
    cr_expect_eq(level_at("box size 20 at 0,10,0 shadows off", 70), lit);
    cr_expect_eq(level_at("material g opacity 0.5\nbox size 20 at 0,10,0 material g", 70), lit);
    cr_expect_eq(level_at("plane size 20", 50), lit); /* A decal neither casts nor takes one. */
    cr_expect_eq(level_at("box size 20 at 0,10,0\nlight from -1,1,0 color 0.2 shadows off", 70),
                 lround(dark + 0.2 * 174.125));
}

Test(shadows, of_a_smooth_ball_on_itself_change_nothing)
{
    painter_image plain =
        render_and_free(scene_from("size 200x200\nsphere segments 16\nshading smooth"));
    painter_image shadowed =
        render_and_free(scene_from("size 200x200\nsphere segments 16\nshading smooth\nshadows"));
    cr_expect(images_equal(&plain, &shadowed));
    image_free(&plain);
    image_free(&shadowed);
}

/* The wall takes all of the lamp, even from faces that only their normals turn toward it. */
Test(shadows, reach_past_the_terminator_of_a_smooth_ball)
{
    const char *ball = "size 100x100\neye 0,0,6\ntarget 0,0,0\nsphere segments 10\n"
                       "box size 0.1,9,9 at 9,0,0\nshading smooth\ncrease-angle 90\n"
                       "lighting lambert\nambient 0.2\nshadows";
    painter_image unlit = render_and_free(scene_from("%s\nlight from 1,0,0 color 0", ball));
    for (int is_point = 0; is_point < 2; is_point++) {
        painter_image shaded =
            render_and_free(scene_from("%s\nlight %s 20,1,2", ball, is_point ? "at" : "from"));
        cr_expect(images_equal(&unlit, &shaded));
        image_free(&shaded);
    }
    image_free(&unlit);
}

Test(ground, shows_only_a_shadow_that_is_alpha_and_fits_the_picture)
{
    painter_scene *scene = scene_from(
        "size 200x150\nbox size 1,3,1\nground\nbackground none\nlight from -2,1,1\nambient 0.3");
    painter_image image = rendered(scene);
    int shadow = 0, on_border = 0;
    for (int i = 0; i < 200 * 150; i++) {
        const uint8_t *p = image.pixels + 2 * i;
        shadow += p[0] == 0 && p[1] > 20 && p[1] < 200;
        on_border += p[1] > 0 && (i % 200 % 199 == 0 || i / 200 % 149 == 0);
    }
    cr_expect(shadow > 500 && on_border == 0, "%d, %d", shadow, on_border);
    cr_expect_eq(drawn(scene)->paths->source, PAINTER_SOURCE_GROUND);
    for (viewer which = 0; which < viewer_count(); which++)
        cr_expect_leq(percent_wrong_magnified(scene, which), 0.5);
    image_free(&image);
    painter_scene_free(scene);
}
