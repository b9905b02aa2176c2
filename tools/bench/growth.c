/* What ten times the faces cost, in whole commands and in calls of the library. */
#include "load/exports.h"
#include "models.h"
#include "process.h"

typedef struct model {
    const char *name;
    int count; /* Of the smaller. */
    model_writer *write;
    const char *finish; /* A line for each of its materials. */
} model;

static const model bars = {"Bars", 10800, write_bars, ""},
                   voxels = {"Voxels", 49400, write_voxels, ""}, fan = {"Fan", 4800, write_fan, ""},
                   gear = {"Gear", 4000, write_gear, ""},
                   coincident = {"Coincident faces", 500, write_coincident, ""},
                   truss = {"Truss", 12000, write_truss, ""},
                   sheets = {"Stacked sheets", 200, write_sheets, ""},
                   parts = {"Named parts", 24000, write_parts, ""},
                   terrain = {"Terrain", 40000, write_terrain, ""},
                   walk = {"Polyline", 40000, write_walk, ""},
                   cloud = {"Points", 40000, write_cloud, ""},
                   glass_bars = {"Glass bars", 2400, write_bars, GLASS},
                   glass_voxels = {"Glass voxels", 7200, write_voxels, GLASS},
                   glass_sheets = {"Glass sheets", 40, write_sheets, GLASS},
                   textured = {"Textured terrain", 20000, write_terrain, "map_Kd chair.png"},
                   cut_out = {"Cut-out terrain", 20000, write_terrain, "map_d chair.png"};

/* The words go before the model, and the output has the extension. */
static const struct {
    const model *of;
    const char *words, *extension;
} commands[] = {
    {&bars, "--hidden dashed", "png"},
    {&bars, "", "svg"},
    {&bars, "--shadows", "pdf"},
    {&bars, "--order newell", "png"},
    {&bars, "--order zbuffer", "png"},
    {&bars, "--order centroid", "svg"},
    {&bars, "--show-cuts", "png"},
    {&bars, "explain", "png"},
    {&bars, "drawing", "pdf"},
    {&voxels, "--view iso --hidden dashed", "png"},
    {&voxels, "--section z --style hidden-line", "svg"},
    {&voxels, "--order bsp --show-cuts", "png"},
    {&voxels, "--view iso", "dxf"},
    {&fan, "", "svg"},
    {&fan, "--edges feature", "png"},
    {&fan, "--ground", "png"},
    {&fan, "--order bsp", "png"},
    {&gear, "", "pdf"},
    {&gear, "--section y", "png"},
    {&coincident, "", "png"},
    {&coincident, "", "svg"},
    {&coincident, "--edges feature", "png"},
    {&coincident, "--style hidden-line --hidden dashed", "svg"},
    {&truss, "--ground", "png"},
    {&truss, "compare", "png"},
    {&truss, "--order raycast --samples 1", "png"},
    {&sheets, "", "svg"},
    {&sheets, "--shadows", "png"},
    {&parts, "--explode 1 --hide 'part1*'", "svg"},
    {&parts, "--section z", "png"},
    {&parts, "view", "html"},
    {&terrain, "--shading smooth", "png"},
    {&terrain, "--shading smooth", "svg"},
    {&terrain, "--order newell --step 9000 --edges all", "svg"},
    {&terrain, "animate --frames 8 --size 400x300", "gif"},
    {&walk, "", "svg"},
    {&cloud, "", "png"},
    {&cloud, "", "pdf"},
    {&glass_bars, "", "svg"},
    {&glass_voxels, "", "pdf"},
    {&glass_voxels, "--edges feature", "png"},
    {&glass_sheets, "", "png"},
    {&glass_sheets, "", "svg"},
    {&textured, "", "png"},
    {&textured, "", "svg"},
    {&cut_out, "--ground", "png"},
};

typedef struct tally {
    int rows, steep;
    double most;
} tally;

static void print_row(tally *all, const char *scene, const char *work, int count,
                      const double ms[2])
{
    enum { STEEP = 20 };
    double growth = ms[1] / ms[0];
    printf("| %s | %s | %d | %.0f | %.0f | %.1f |\n", scene, work, count, ms[0], ms[1], growth);
    fflush(stdout);
    *all = (tally){all->rows + 1, all->steep + (growth > STEEP), greater(all->most, growth)};
}

/* ---- Commands ---- */

static void time_commands(tally *all)
{
    run_process("out/bin/painter models/deck-chair.obj --size 512x512 --background none "
                "-o " IN("chair.png"));
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *words = commands[i].words, *extension = commands[i].extension;
        const model *own = commands[i].of;
        if (i == 0 || own != commands[i - 1].of) {
            model_save("0", own->write, own->count, own->finish);
            model_save("1", own->write, 10 * own->count, own->finish);
        }
        double ms[2];
        for (int large = 0; large < 2; large++)
            ms[large] =
                time_painter(
                    text_of("%s " IN("%d.obj") " -o " IN("a.%s"), words, large, extension).text)
                    .ms;
        print_row(all, own->name,
                  text_of("`%s%s-o a.%s`", words, *words ? " " : "", extension).text, own->count,
                  ms);
    }
}

static void time_formats(tally *all)
{
    enum { FACES = 52800 };
    const export_format formats[] = {EXPORT_BINARY_STL, EXPORT_BINARY_PLY, EXPORT_OFF, EXPORT_3MF,
                                     EXPORT_GLB};
    painter_scene *scenes[] = {make_atoms(FACES), make_atoms((size_t)10 * FACES)};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        painter_text name = text_of("a.%s", export_extension(formats[i])),
                     path = text_of(IN("%s"), name.text);
        double ms[2];
        for (int large = 0; large < 2; large++) {
            require(export_scene(scenes[large], formats[i], path.text), path.text);
            ms[large] = time_painter(text_of("%s -o " IN("a.png"), path.text).text).ms;
        }
        print_row(all, "Atoms", text_of("`%s -o a.png`", name.text).text, FACES, ms);
    }
    painter_scene_free(scenes[0]);
    painter_scene_free(scenes[1]);
}

/* ---- The library: a scene that is built by a call for each part, and then drawn ---- */

/* There is a material of each part's name. */
typedef bool part_adder(painter_scene *scene, const char *name, const vec3 corners[3]);

static bool add_mesh(painter_scene *scene, const char *name, const vec3 corners[3])
{
    painter_mesh mesh = {.name = name,
                         .material = name,
                         .positions = &corners->x,
                         .vertex_count = 3,
                         .corners = (uint32_t[]){0, 1, 2},
                         .triangle_count = 1};
    return painter_scene_add_mesh(scene, &mesh, NULL);
}

static bool add_polyline(painter_scene *scene, const char *name, const vec3 corners[3])
{
    painter_polyline line = {.name = name, .positions = {.doubles = &corners->x, .count = 3}};
    return painter_scene_add_polyline(scene, &line, NULL);
}

static bool add_statement(painter_scene *scene, const char *name, const vec3 corners[3])
{
    painter_text words =
        text_of("box size 0.3 at %g,%g,%g material %s", corners->x, corners->y, corners->z, name);
    return painter_scene_add_statements(scene, words.text, NULL);
}

static double time_parts(part_adder *add, int count)
{
    double start = milliseconds();
    painter_scene *scene = empty_scene();
    painter_material finish = painter_material_default();
    uint64_t seed = 1;
    for (int i = 0; i < count; i++) {
        painter_text name = text_of("part%d", i);
        finish.name = name.text;
        require(painter_scene_add_material(scene, &finish, NULL), "a material");
    }
    for (int i = 0; i < count; i++) {
        vec3 at = random_vector(&seed, cbrt(count));
        vec3 corners[] = {at, vec3_add(at, (vec3){1, 0, 0}), vec3_add(at, random_vector(&seed, 1))};
        require(add(scene, text_of("part%d", i).text, corners), "a part");
    }
    require(painter_save(scene, NULL, IN("a.svg"), NULL), "a drawing");
    painter_scene_free(scene);
    return milliseconds() - start;
}

static void time_library(tally *all)
{
    enum { PARTS = 3000 };
    static const struct {
        const char *call;
        part_adder *add;
    } calls[] = {{"`painter_scene_add_mesh`", add_mesh},
                 {"`painter_scene_add_polyline`", add_polyline},
                 {"`painter_scene_add_statements`", add_statement}};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        double ms[] = {INFINITY, INFINITY};
        for (int run = 0; run < 6; run++)
            ms[run % 2] =
                lesser(ms[run % 2], time_parts(calls[i].add, run % 2 ? 10 * PARTS : PARTS));
        print_row(all, "A call and a material for each part, to SVG", calls[i].call, PARTS, ms);
    }
}

void print_growth_table(void)
{
    tally all = {0};
    work_folder_make();
    puts("\nTen times the faces, lines, points or parts:\n\n"
         "| Scene | Work | Count | ms | With ten times, ms | Growth |\n|---|---|--:|--:|--:|--:|");
    time_commands(&all);
    time_formats(&all);
    time_library(&all);
    printf("\nGrowth: over 20 in %d rows of %d, and at most %.1f.\n", all.steep, all.rows,
           all.most);
    work_folder_remove();
}
