#include "load/samples.h"

#include <locale.h>

#ifdef HAVE_ASSIMP

#include <assimp/cexport.h>
#include <assimp/cimport.h>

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
        if (i > 0 && i < 4) /* It leaves glTF's colors in sRGB, and writes 3MF's as black. */
            cr_expect_eq(color_pack(face_color(scene, 0)), 0xcc3333, "%s", path);
        vec3 up = isnan(scene->options.up.x) ? (vec3){0, 0, 0} : scene->options.up;
        cr_expect(vec3_equal(up, cubes[i].up), "%s", path);
        painter_scene_free(scene);
    }
    aiReleaseImport(cube);
}

Test(assimp, applies_skins)
{
    expect_file(FORMATS "skinned.x", 1, (vec3){6, 0, 0}, (vec3){7, 1, 0});
}

Test(assimp, makes_up_no_colors)
{
    const char *const paths[] = {
        FORMATS "skinned.x",
        write_scratch("a.dxf",
                      "0\nSECTION\n2\nENTITIES\n0\n3DFACE\n10\n0\n20\n0\n30\n0\n11\n1\n21\n0\n"
                      "31\n0\n12\n0\n22\n1\n32\n0\n0\nENDSEC\n0\nEOF\n")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        painter_scene *scene = scene_from_file(paths[i]);
        cr_expect(isnan(face_color(scene, 0).r), "%s", paths[i]);
        painter_scene_free(scene);
    }
}

Test(assimp, honors_the_up_axis)
{
    for (const char *axis = "yz"; *axis; axis++) {
        painter_scene *scene = scene_from_file(write_scratch(
            "a.ogex",
            "Metric (key = \"up\") {string {\"%c\"}}\nGeometryNode {ObjectRef {ref {$g}}}\n"
            "GeometryObject $g {Mesh (primitive = \"triangles\") {VertexArray (attrib = "
            "\"position\")"
            "{float[3] {{0,0,0},{1,0,0},{0,1,0}}} IndexArray {unsigned_int32[3] {{0,1,2}}}}}\n",
            *axis));
        cr_expect(vec3_equal(scene->options.up, (vec3){0, *axis == 'y', *axis == 'z'}));
        painter_scene_free(scene);
    }
}

Test(assimp, adds_to_a_scene_that_has_things_in_it)
{
    painter_scene *scene = scene_from("material m color 1,0,0\nbox material m");
    cr_assert(painter_scene_load(scene, FORMATS "skinned.x", 0, NULL));
    expect_shape(scene, 13, (vec3){-0.5, -0.5, -0.5}, (vec3){7, 1, 0.5});
    cr_expect_str_eq(painter_object_name(scene, 1).text, "skinned/Body");
    painter_scene_free(scene);
}

Test(assimp, sends_new_blender_files_to_gltf)
{
    const char *const starts[] = {"BLENDER-v304REND", "BLENDER17-01v0500", "\x28\xb5\x2f\xfd..."};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const char *message = refusal_of_file(write_scratch("a.blend", "%s", starts[i]));
        expect_text(message, "export glTF");
    }
}

#else

Test(assimp, is_named_where_it_is_missing)
{
    const char *message = refusal_of_file(FORMATS "skinned.x");
    expect_text(message, "needs Assimp");
}

#endif

Test(readers, say_how_to_convert_what_they_cannot_read)
{
    const char *message = refusal_of_file(write_scratch("a.STEP", "ISO-10303-21;\n"));
    expect_text(message, "a.STEP: this holds CAD surfaces, not a mesh; export STL");
    message = refusal_of_file(write_scratch("a.vtk", "# vtk DataFile Version 3.0\n"));
    expect_text(message, "meshio convert");
}

Test(readers, take_no_notice_of_a_locale_with_a_decimal_comma)
{
    cr_assert_eq(run("localedef -i de_DE -f ISO-8859-1 ./de_DE && "
                     "sed 's/>10</>1.9</g' $TOP/" FORMATS "amf_plain.amf >a.amf")
                     .status,
                 0);
    setenv("LOCPATH", scratch(""), 1);
    cr_assert(setlocale(LC_NUMERIC, "de_DE") && *localeconv()->decimal_point == ',');
    vec3 origin = {0, 0, 0}, corner = {1.9, 1.9, 1.9};
    expect_file(FORMATS "3mf_fractions.3mf", 4, origin, corner);
    cr_expect_eq(unlit_pixel(FORMATS "gltf_linear_color.gltf", 600, 450), 0x804020);
    expect_file(scratch("a.amf"), 4, origin, corner);
#ifdef HAVE_ASSIMP
    expect_file(write_scratch("a.x3d",
                              "<X3D><Scene><Shape><Box size='3.8 3.8 3.8'/></Shape></Scene></X3D>"),
                12, vec3_scale(corner, -1), corner);
#else
    cr_log_warn("skips X3D, for this build lacks Assimp");
#endif
}

#ifdef HAVE_ASSIMP
Test(assimp, gives_the_line_sets_of_x3d_as_lines)
{
#define SQUARE "<Coordinate point='0 0 0 1 0 0 1 1 0 0 1 0'/>"
    painter_scene *scene = scene_from_file(write_scratch(
        "a.x3d",
        "<X3D><Scene><Shape DEF='a'><Appearance><Material emissiveColor='1 0 0'/></Appearance>"
        "<IndexedLineSet coordIndex='0 1 2 3 0 -1 0 2 -1'>" SQUARE "</IndexedLineSet></Shape>"
        "<Shape><IndexedFaceSet coordIndex='0 1 2 3 -1'>" SQUARE "</IndexedFaceSet></Shape>"
        "<Shape><LineSet vertexCount='4'>" SQUARE
        "</LineSet></Shape><Shape USE='a'/></Scene></X3D>"));
    cr_assert_eq(scene->faces.count, 2);
    cr_assert_eq(scene->lines.count, 13);
    cr_expect_eq(color_pack(line_material(scene, 0)->color), 0xff0000);
    painter_scene_free(scene);
}
#endif
