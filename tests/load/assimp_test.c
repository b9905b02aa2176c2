#include "load/samples.h"

#define INSTANCES "tests/data/assimp/instances.gltf"

#ifdef HAVE_ASSIMP

#include <assimp/cexport.h>
#include <assimp/cimport.h>

Test(assimp, places_each_instance_with_its_material)
{
    painter_scene *scene = scene_from_file(INSTANCES);
    cr_assert(scene->faces.count == 2 && scene->objects.count == 2);
    cr_expect(vec3_equal(scene->lower, (vec3){-1, 0, 5}) &&
              vec3_equal(scene->upper, (vec3){5, 3, 5}));
    cr_expect_str_eq(painter_scene_object(scene, 1).part, "mirrored");
    for (uint32_t i = 0; i < 2; i++) {
        vec3 normal = triangle_normal(face_corner(scene, i, 0), face_corner(scene, i, 1),
                                      face_corner(scene, i, 2));
        cr_expect_eq(normal.z, i == 0 ? 9 : 1);
        cr_expect(color_pack(face_color(scene, i)) == 0xcc3333 && face_opacity(scene, i) == 0.25);
    }
    cr_expect(painter_scene_has_read(scene, "tests/data/assimp/triangle.bin"));
    painter_scene_free(scene);
}

Test(assimp, reads_a_cube_in_each_common_format)
{
    const struct {
        const char *exporter, *file;
        vec3 up; /* Zero where it stays automatic. */
    } cubes[] = {{"glb2", "cube.glb", {0, 0, 0}},
                 {"collada", "cube.dae", {0, 0, 0}},
                 {"3ds", "cube.3ds", {0, 0, 0}},
                 {"fbxa", "cube.fbx", {0, 1, 0}},
                 {"3mf", "cube.3mf", {0, 0, 1}}};
    const struct aiScene *cube = aiImportFile("tests/data/files/mtl_clean.obj", 0);
    for (size_t i = 0; i < COUNT_OF(cubes); i++) {
        const char *path = scratch(cubes[i].file);
        cr_assert_eq(aiExportScene(cube, cubes[i].exporter, path, 0), aiReturn_SUCCESS);
        painter_scene *scene = scene_from_file(path);
        cr_expect_float_eq(outward_area(scene), 6, 1e-5, "%s", path);
        if (strcmp(cubes[i].exporter, "3mf") != 0) /* That exporter writes every color as black. */
            cr_expect_eq(color_pack(face_color(scene, 0)), 0xcc3333, "%s", path);
        vec3 up = isnan(scene->options.up.x) ? (vec3){0, 0, 0} : scene->options.up;
        cr_expect(vec3_equal(up, cubes[i].up), "%s", path);
        painter_scene_free(scene);
    }
    aiReleaseImport(cube);
}

Test(assimp, reads_concave_polygons_from_a_gzipped_stream)
{
    write_scratch("arrow", "OFF\n4 1 0\n0 0 0\n2 1 0\n4 0 0\n2 3 0\n4 0 1 2 3\n");
    cr_assert_eq(run("gzip arrow").status, 0);
    painter_scene *scene = scene_from_file(scratch("arrow.gz"));
    cr_expect_eq(outward_area(scene), 4);
    painter_scene_free(scene);
}

Test(assimp, is_not_given_counts_that_the_file_cannot_hold)
{
    const char *message =
        refusal_of_file(write_scratch("a.off", "OFF\n# 1\n3 900000000 0\n0 0 0\n"));
    expect_text(message, "a.off:3: a count of 900000000 does not fit");
}

Test(assimp, does_not_wait_for_a_pipe_that_a_model_names)
{
    outcome result = run("cp $TOP/" INSTANCES " . && mkfifo triangle.bin && "
                         "timeout 20 $PAINTER info instances.gltf");
    cr_expect_eq(result.status, 1);
    expect_text(result.output, "triangle.bin");
}

#else

Test(assimp, is_named_where_it_is_missing)
{
    const char *message = refusal_of_file(INSTANCES);
    expect_text(message, "reading gltf needs Assimp");
}

#endif
