#include "load/exports.h"
#include "load/samples.h"

#include <stdio.h>

#define VERTICES                                                                   \
    "<vertices><vertex x=\"0\" y=\"0\" z=\"0\"/><vertex x=\"1\" y=\"0\" z=\"0\"/>" \
    "<vertex x=\"0\" y=\"1\" z=\"0\"/></vertices>"
#define TRIANGLE_WITH(attributes) "<triangle v1=\"0\" v2=\"1\" v3=\"2\" " attributes "/>"
#define OBJECT_OF(triangles) \
    "<object id='1'><mesh>" VERTICES "<triangles>" triangles "</triangles></mesh></object>"
#define OBJECT OBJECT_OF(TRIANGLE_WITH(""))
#define BUILD(id) "</resources><build><item objectid='" id "'/></build></model>"

static const char *write_3mf(const char *model, const char *settings_part, const char *settings)
{
    const char *path = scratch("a.3mf");
    cr_assert(export_archive(
        path, (const char *[]){"3D/3dmodel.model", model, settings_part, settings, NULL}));
    return path;
}

Test(threemf, reads_packages_as_programs_save_them)
{
    vec3 origin = {0, 0, 0};
    expect_file(FORMATS "3mf_with_thumbnail.3mf", 12, origin, (vec3){10, 10, 10});
    expect_file(FORMATS "3mf_production_part.3mf", 12, (vec3){100, 100, 0}, (vec3){110, 110, 10});
    expect_file(FORMATS "3mf_production_same_id.3mf", 4, origin, (vec3){10, 10, 10});
    expect_file(FORMATS "3mf_modifier_volume.3mf", 6, origin, (vec3){10, 10, 15});
    cr_assert_eq(run("unzip -q $TOP/" FORMATS "3mf_with_thumbnail.3mf -d parts && cd parts && "
                     "zip -qr -fz ../wide.3mf . && grep -q \"$(printf 'PK\\6\\6')\" ../wide.3mf")
                     .status,
                 0);
    expect_file(scratch("wide.3mf"), 12, origin, (vec3){10, 10, 10});
}

/* A mesh that is placed once is moved, and one that is placed twice must not be. */
Test(threemf, places_a_large_mesh_whole_each_time)
{
    enum { TRIANGLES = 2000 };
    const char *builds[] = {"<item objectid='2'/>", "<item objectid='2'/><item objectid='2'/>",
                            "<item objectid='2'/><item objectid='1'/>"};
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        char *model;
        size_t size;
        FILE *text = open_memstream(&model, &size);
        fputs(MODEL_OF_3MF "><resources><object id='1'><mesh>" VERTICES "<triangles>", text);
        for (int k = 0; k < TRIANGLES; k++)
            fputs(TRIANGLE_WITH(""), text);
        fprintf(text,
                "</triangles></mesh></object><object id='2'><components><component objectid='1'/>"
                "</components></object></resources><build>%s</build></model>",
                builds[i]);
        fclose(text);
        painter_scene *scene = scene_from_file(write_3mf(model, NULL, NULL));
        cr_assert_eq(scene->faces.count, (i > 0 ? 2 : 1) * (size_t)TRIANGLES);
        for (const face *each = scene->faces.items; each <= array_last(&scene->faces); each++)
            cr_assert_eq(each->corners[2], each->corners[0] + 2);
        painter_scene_free(scene);
        free(model);
    }
}

Test(threemf, has_the_colors_of_materials_and_groups)
{
    const char *const paths[] = {FORMATS "3mf_colorgroup.3mf", FORMATS "3mf_basematerials.3mf"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        cr_expect_eq(unlit_pixel(paths[i], 300, 450), 0xff0000);
        cr_expect_eq(unlit_pixel(paths[i], 900, 450), 0x0000ff);
    }
    painter_scene *scene = scene_from_file(FORMATS "3mf_uncolored_beside_red.3mf");
    cr_expect(color_pack(face_color(scene, 0)) == 0xff0000 && isnan(face_color(scene, 4).r));
    painter_scene_free(scene);
}

Test(threemf, warns_that_a_sliced_object_may_have_only_a_stand_in)
{
    painter_scene *scene = scene_from_file(write_3mf(
        MODEL_OF_3MF "><resources><object id='1' s:slicestackid='2'><mesh>" VERTICES
                     "<triangles>" TRIANGLE_WITH("") "</triangles></mesh></object>" BUILD("1"),
        NULL, NULL));
    cr_assert_eq(painter_scene_describe(scene).warnings, 1);
    expect_text(painter_scene_warning(scene, 0), "slices are not drawn");
    painter_scene_free(scene);
}

Test(threemf, mixes_corners_composites_and_layers)
{
    painter_scene *scene = scene_from_file(
        write_3mf(MODEL_OF_3MF
                  "><resources><basematerials id='5'><base displaycolor='#FF0000'/>"
                  "<base displaycolor='#0000FF'/></basematerials>"
                  "<m:colorgroup id='6'><m:color color='#00ff0033'/><m:color color='#000000'/>"
                  "</m:colorgroup><m:compositematerials id='7' matid='5' matindices='0 1'>"
                  "<m:composite values='0.2 0.8'/></m:compositematerials>"
                  "<m:multiproperties id='8' pids='5 6'><m:multi pindices='0 0'/>"
                  "</m:multiproperties>" OBJECT_OF(
                      TRIANGLE_WITH("pid='6' p1='0' p2='1' p3='1'") TRIANGLE_WITH("pid='7' p1='0'")
                          TRIANGLE_WITH("pid='8' p1='0'")) BUILD("1"),
                  NULL, NULL));
    const uint32_t expected[] = {0x005500, 0x3300cc, 0xcc3300};
    for (uint32_t i = 0; i < 3; i++)
        cr_expect_eq(color_pack(face_color(scene, i)), expected[i], "%u", i);
    painter_scene_free(scene);
}

Test(threemf, gives_millimeters_and_keeps_mirrored_faces_outward)
{
    painter_scene *scene = scene_from_file(write_3mf(
        MODEL_OF_3MF " unit='inch'><resources>" OBJECT "<object id='2' name='lid'>"
                     "<components><component objectid='1' "
                     "transform='-1 0 0 0 1 0 0 0 1 0 0 2'/></components></object>" BUILD("2"),
        NULL, NULL));
    expect_shape(scene, 1, (vec3){-25.4, 0, 50.8}, (vec3){0, 25.4, 50.8});
    cr_expect_gt(triangle_normal(face_corner(scene, 0, 0), face_corner(scene, 0, 1),
                                 face_corner(scene, 0, 2))
                     .z,
                 0);
    cr_expect_str_eq(painter_scene_object(scene, 0).part, "lid");
    painter_scene_free(scene);
}

Test(threemf, leaves_out_the_modifiers_of_bambu_and_orca)
{
    painter_scene *scene = scene_from_file(
        write_3mf(MODEL_OF_3MF "><resources>" OBJECT "<object id='2'><components>"
                               "<component objectid='1' transform='1 0 0 0 1 0 0 0 1 0 0 7'/>"
                               "<component objectid='1'/><component objectid='1'/>"
                               "<component objectid='1' transform='1 0 0 0 1 0 0 0 1 0 0 9'/>"
                               "</components></object>" BUILD("2"),
                  "Metadata/model_settings.config",
                  "<config><object id='2'><part id='1' subtype='modifier_part'/>"
                  "<part id='1' subtype='normal_part'><metadata key='name' value='Hull'/></part>"
                  "<part id='1' subtype='negative_part'/><part id='1' subtype='support_blocker'/>"
                  "</object></config>"));
    expect_shape(scene, 1, (vec3){0, 0, 0}, (vec3){1, 1, 0});
    cr_expect_str_eq(painter_scene_object(scene, 0).part, "Hull");
    expect_text(painter_scene_warning(scene, 0), "negative volumes are not cut out");
    painter_scene_free(scene);
}

Test(threemf, colors_parts_by_their_filaments_unless_all_have_the_first)
{
    const char *bambu = MODEL_OF_3MF
        "><resources>" OBJECT "<object id='2'><components>"
        "<component objectid='1'/><component objectid='1'/></components></object>" BUILD("2");
    const char *prusa =
        MODEL_OF_3MF "><resources>" OBJECT_OF(TRIANGLE_WITH("") TRIANGLE_WITH("")) BUILD("1");
#define EXTRUDER(number) "<metadata key='extruder' value='" number "'/>"
#define JSON                                                              \
    "{\"default_filament_colour\": [\"#000000\"],\n\"filament_colour\": " \
    "[\n\"#FF0000\",\n\"#00FF00\"\n]}"
    const char *const projects[][7] = {
        {"3D/3dmodel.model", bambu, "Metadata/project_settings.config", JSON,
         "Metadata/model_settings.config",
         "<config><object id='2'>" EXTRUDER("1") "<part id='1'/><part id='1'>" EXTRUDER(
             "2") "</part></object></config>"},
        {"3D/3dmodel.model", prusa, "Metadata/Slic3r_PE.config",
         "; extruder_colour = \"\";#00FF00\n; filament_colour = #FF0000;#0000FF\n",
         "Metadata/Slic3r_PE_model.config",
         "<config><object id='1'>" EXTRUDER("0") "<volume firstid='0' lastid='0'/><volume "
                                                 "firstid='1' lastid='1'>" EXTRUDER(
                                                     "2") "</volume></object></config>"},
        {"3D/3dmodel.model", bambu, "Metadata/project_settings.config", JSON,
         "Metadata/model_settings.config",
         "<config><object id='2'>" EXTRUDER("1") "<part id='1'/><part id='1'/></object></config>"}};
    for (size_t i = 0; i < COUNT_OF(projects); i++) {
        cr_assert(export_archive(scratch("a.3mf"), projects[i]));
        painter_scene *scene = scene_from_file(scratch("a.3mf"));
        cr_expect(i == 2 ? isnan(face_color(scene, 0).r)
                         : color_pack(face_color(scene, 0)) == 0xff0000 &&
                               color_pack(face_color(scene, 1)) == 0x00ff00,
                  "%zu", i);
        painter_scene_free(scene);
    }
}

Test(threemf, takes_for_elements_only_what_xml_does)
{
#define PLAIN TRIANGLE_WITH("")
    expect_file(write_3mf(MODEL_OF_3MF "><resources>" OBJECT_OF(
                              PLAIN "<!-- <a/>" PLAIN PLAIN " --><![CDATA[<a/>" PLAIN "]]>"
                                    "<?note <a/>" PLAIN "?><other>" PLAIN "</other>"
                                    "<triangle\nv3 = '2' v1=\"&#48;\" v2=\"1\"></triangle>" PLAIN)
                              BUILD("1"),
                          NULL, NULL),
                3, (vec3){0, 0, 0}, (vec3){1, 1, 0});
}

Test(threemf, says_what_is_wrong_and_where)
{
    const char *const cases[][2] = {
        {MODEL_OF_3MF "><resources>" OBJECT_OF(
             "\n" PLAIN "\n" PLAIN "\n<triangle v1=\"0\" v2=\"1\" v3=\"3\"/>") BUILD("1"),
         "a.3mf: 3D/3dmodel.model:4: a triangle has v3=\"3\", but there are 3 vertices"},
        {MODEL_OF_3MF "><resources>" OBJECT_OF("\n" PLAIN "\n" PLAIN "\n</wrong>") BUILD("1"),
         "3dmodel.model:4: the XML is damaged: mismatched tag"},
        {MODEL_OF_3MF " xmlns:b='urn:beams' requiredextensions='b'/>", "the extension urn:beams"},
        {MODEL_OF_3MF "><resources>" OBJECT BUILD("9"), "object 9 is used, but not defined"},
        {MODEL_OF_3MF "><resources><object id='1'><components><component objectid='1'/>"
                      "</components></object>" BUILD("1"),
         "object 1 holds itself"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = refusal_of_file(write_3mf(cases[i][0], NULL, NULL));
        expect_text(message, cases[i][1]);
    }
    const char *message = refusal_of_file(FORMATS "bad_3mf_damaged.3mf");
    expect_text(message, "3mf_damaged.3mf: 3D/3dmodel.model:1: the part is damaged");
}

Test(threemf, counts_components_before_it_places_them)
{
    char *model;
    size_t size;
    FILE *text = open_memstream(&model, &size);
    fputs(MODEL_OF_3MF "><resources>" OBJECT, text);
    for (int id = 2; id <= 40; id++)
        fprintf(text,
                "<object id='%d'><components><component objectid='%d'/><component objectid='%d'/>"
                "</components></object>",
                id, id - 1, id - 1);
    fputs(BUILD("40"), text);
    fclose(text);
    const char *message = refusal_of_file(write_3mf(model, NULL, NULL));
    expect_text(message, "and the limit is 50000000");
    free(model);
}

Test(threemf, passes_over_the_markup_of_vendors)
{
    expect_file(
        write_3mf(
            MODEL_OF_3MF " xmlns:q='urn:vendor'><resources><q:object/>" OBJECT_OF(
                PLAIN
                "<q:triangle v1=\"0\" v2=\"1\" v3=\"2\"/>") "</resources><build><item objectid='1' "
                                                            "q:path='C:/a.stl'/></build></model>",
            NULL, NULL),
        1, (vec3){0, 0, 0}, (vec3){1, 1, 0});
}
