#include "load/exports.h"
#include "load/samples.h"
#include "load/soundness.h"

#define FACET \
    "facet normal 0 0 1 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet"

Test(stl, has_z_up_unless_something_else_was_said)
{
    painter_scene *alone = scene_from_file("tests/data/files/stl_z_up.stl");
    painter_scene *placed = scene_from("mesh tests/data/files/stl_z_up.stl");
    painter_scene *told = scene_from("up x");
    cr_assert(painter_scene_load(told, "tests/data/files/stl_z_up.stl", 0, NULL));
    cr_expect(vec3_equal(alone->options.up, (vec3){0, 0, 1}));
    cr_expect(isnan(placed->options.up.x));
    cr_expect(vec3_equal(told->options.up, (vec3){1, 0, 0}));
    painter_scene_free(alone);
    painter_scene_free(placed);
    painter_scene_free(told);
}

Test(stl, shares_corners_and_warns_of_doubtful_counts)
{
    const char *files[][2] = {{"tests/data/files/stl_binary_count_low.stl", "says 6 triangles"},
                              {"tests/data/files/stl_no_endsolid.stl", "may be cut short"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        painter_scene *scene = scene_from_file(files[i][0]);
        cr_expect_eq(scene->vertices.count, 8);
        cr_assert_eq(scene->warnings.count, 1);
        expect_text(painter_scene_warning(scene, 0), files[i][1]);
        painter_scene_free(scene);
    }
}

Test(stl, shares_corners_however_the_faces_are_ordered)
{
    painter_scene *torus = scene_from("torus segments 200"), *scene = scene_from("box");
    uint64_t seed = 1;
    for (face *faces = torus->faces.items, *f = array_last(&torus->faces); f > faces; f--) {
        face *other = faces + (size_t)random_between(&seed, 0, (double)(f - faces)), kept = *other;
        *other = *f;
        *f = kept;
    }
    const char *path = scratch("shuffled.stl");
    cr_assert(export_scene(torus, EXPORT_BINARY_STL, path) &&
              painter_scene_load(scene, path, 0, NULL));
    cr_expect_eq(scene->vertices.count, 8 + 200 * 100);
    cr_expect_null(scene_flaw(scene));
    cr_expect_float_eq(outward_area(scene), 6 + outward_area(torus), 1e-3);
    painter_scene_free(torus);
    painter_scene_free(scene);
}

Test(stl, makes_a_part_of_each_solid_with_faces)
{
    painter_scene *scene = scene_from_file("tests/data/files/stl_multi_solid.stl");
    cr_assert_eq(scene->objects.count, 2);
    cr_expect_str_eq(painter_scene_object(scene, 1).part, "b");
    add_statements(scene, "move b 0,0,5");
    for (uint32_t i = 0; i < 12; i++)
        for (int k = 0; k < 3; k++)
            cr_expect_eq(face_corner(scene, i, k).z >= 5, i >= 4);
    painter_scene_free(scene);
}

Test(stl, may_be_one_line_and_have_polygons)
{
    painter_scene *scene = scene_from_file(write_scratch(
        "line.stl",
        "solid vertex " FACET " facet normal 1.#IND nan 0\nouter loop\nvertex 0 0 0\n"
        "vertex 2 0 \\\n0\nvertex 2 2 0\nvertex 0 2 0\nendloop endfacet " FACET " endsolid"));
    cr_expect(scene->faces.count == 4 && scene->warnings.count == 0);
    cr_expect_eq(outward_area(scene), 5);
    painter_scene_free(scene);
}

Test(stl, refuses_a_damaged_facet)
{
    const char *cases[][2] = {{"vertx 0 1 0", "bad.stl:6: the facet has 2 corners"},
                              {"vertex 0 inf 0", "bad.stl:5: the vertex is not finite"},
                              {"vertex 0 l 0", "bad.stl:5: \"l\" is not a number"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = refusal_of_file(
            write_scratch("bad.stl", "solid\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n%s\nendloop\n",
                          cases[i][0]));
        expect_text(message, cases[i][1]);
    }
}

Test(stl, reads_both_conventions_of_color)
{
    const struct {
        const char *title;
        uint8_t high_byte;
        uint32_t color;
    } cases[] = {{"VisCAM", 0x80, OWN_COLOR | 0x0000ff},
                 {"VisCAM", 0x00, 0},
                 {"COLOR=", 0x00, OWN_COLOR | 0xff0000},
                 {"COLOR=", 0x80, 0}};
    size_t size;
    char *bytes = read_file("tests/data/files/stl_binary.stl", &size);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        memcpy(bytes, cases[i].title, 6);
        bytes[size - 2] = 31;
        bytes[size - 1] = (char)cases[i].high_byte;
        painter_scene *scene = scene_from_file(write_scratch_bytes("color.stl", bytes, size));
        cr_assert_eq(scene->face_colors.count, 12);
        cr_expect(scene->face_colors.items[10] == 0 &&
                  scene->face_colors.items[11] == cases[i].color);
        painter_scene_free(scene);
    }
    free(bytes);
}
