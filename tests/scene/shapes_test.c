#include "support/helpers.h"

/* Whether each side has exactly one partner that runs the other way. */
static bool is_watertight(const painter_scene *scene)
{
    size_t count = scene->vertices.count;
    uint8_t *uses = calloc(count * count, 1);
    for (size_t i = 0; i < scene->faces.count; i++)
        for (int k = 0; k < 3; k++)
            uses[scene->faces.items[i].corners[k] * count +
                 scene->faces.items[i].corners[(k + 1) % 3]]++;
    bool closed = true;
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < count; b++)
            closed &= uses[a * count + b] <= 1 && uses[a * count + b] == uses[b * count + a];
    free(uses);
    return closed;
}

static double volume_of(const painter_scene *scene)
{
    double volume = 0;
    for (uint32_t i = 0; i < scene->faces.count; i++)
        volume += vec3_dot(face_corner(scene, i, 0),
                           vec3_cross(face_corner(scene, i, 1), face_corner(scene, i, 2)));
    return volume / 6;
}

Test(shapes, are_watertight_face_outward_and_have_their_volume)
{
    const struct {
        const char *statement;
        size_t faces;
        double volume;
    } shapes[] = {
        {"sphere radius 2 segments 64", 3968, 4 * M_PI * 8 / 3},
        {"sphere radius 2 subdivisions 4", 5120, 4 * M_PI * 8 / 3},
        {"sphere subdivisions 0", 20, 2.53615},
        {"sphere segments 4", 8, 4.0 / 3},
        {"sphere segments 3", 6, 0.866025},
        {"cylinder radius 2 height 3 segments 64", 256, M_PI * 4 * 3},
        {"cone radius 2 height 3 segments 64", 128, M_PI * 4},
        {"torus radius 2 tube 0.5 segments 64", 4096, 2 * M_PI * M_PI * 2 * 0.25},
        {"box size 1,2,3", 12, 6},
        {"box scale -1,2,3 rotate 10,20,30 at 4,5,6", 12, 6},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        painter_scene *scene = scene_from("%s", shapes[i].statement);
        cr_expect_eq(scene->faces.count, shapes[i].faces, "%s", shapes[i].statement);
        cr_expect(is_watertight(scene), "%s", shapes[i].statement);
        cr_expect_float_eq(volume_of(scene) / shapes[i].volume, 1, 0.01, "%s", shapes[i].statement);
        painter_scene_free(scene);
    }
}

Test(shapes, a_sphere_has_its_vertices_on_the_sphere)
{
    painter_scene *scene =
        scene_from("sphere radius 3 at 1,2,3 segments 17\nsphere radius 3 at 1,2,3 subdivisions 2");
    for (size_t i = 0; i < scene->vertices.count; i++)
        cr_assert_float_eq(vec3_length(vec3_sub(scene->vertices.items[i], (vec3){1, 2, 3})), 3,
                           1e-12);
    painter_scene_free(scene);
}

Test(shapes, are_scaled_then_turned_about_x_y_and_z_then_moved)
{
    painter_scene *scene = scene_from("line 0,0,0 1,1,1 at 10,20,30 rotate 90,90,90 scale 1,2,3");
    cr_expect(vec3_equal(scene->vertices.items[1], (vec3){13, 22, 29}));
    painter_scene_free(scene);
}

Test(mesh, is_refused_whole_if_an_index_or_position_is_bad)
{
    painter_scene *scene = scene_from("box");
    double positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, NAN, 0, 0};
    painter_mesh mesh = {NULL, NULL, positions, 4, (uint32_t[]){0, 1, 2, 0, 1, 4}, 2};
    painter_error error;
    cr_expect_not(painter_scene_add_mesh(scene, &mesh, &error));
    cr_expect_str_eq(error.message, "triangle 1 has vertex 4, but there are 4 vertices");
    mesh.corners = (uint32_t[]){0, 1, 2, 0, 1, 3};
    cr_expect_not(painter_scene_add_mesh(scene, &mesh, &error));
    cr_expect_eq(painter_scene_describe(scene).triangles, 12);
    mesh.triangle_count = 1;
    cr_expect(painter_scene_add_mesh(scene, &mesh, &error));
    cr_expect_eq(painter_scene_describe(scene).vertices, 11);
    painter_scene_free(scene);
}
