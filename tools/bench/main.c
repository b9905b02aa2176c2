/* Usage: bench [--only TABLE] [MODEL...]
 * Times painter beside its peers, and prints Markdown tables. */
#include "opengl.h"

#include <stdio.h>
#include <time.h>

typedef struct generated {
    const char *name;
    mesh_maker *make;
    size_t faces;
    const char *statements; /* May be NULL. */
} generated;

static painter_scene *load(const char *path)
{
    painter_scene *scene = empty_scene();
    painter_error error;
    require(painter_scene_load(scene, path, 0, &error), error.message);
    return scene;
}

static painter_scene *make_beach(size_t faces)
{
    (void)faces;
    return load("models/beach.scene");
}

/* Its walls pass the eye, and so are clipped. */
static painter_scene *make_room(size_t faces)
{
    (void)faces;
    painter_scene *scene = empty_scene();
    add_statements(scene, "box size 8,3,10\nbox at 0,-1,-3\neye 0,0.2,2\ntarget 1,0,-3\nfov 60");
    return scene;
}

static const generated frame_meshes[] = {
    {"spheres", make_spheres, 2000, NULL},   {"soup", make_soup, 10000, NULL},
    {"beach", make_beach, 0, NULL},          {"city", make_city, 20000, NULL},
    {"spheres", make_spheres, 100000, NULL}, {"spheres", make_spheres, 1000000, NULL},
    {"waves", make_waves, 1000000, NULL},    {0},
};

static const generated large_meshes[] = {
    {"spheres", make_spheres, 100000, NULL},
    {"spheres", make_spheres, 1000000, NULL},
    {"waves", make_waves, 1000000, NULL},
    {0},
};

static const generated small_meshes[] = {
    {"beach", make_beach, 0, NULL},
    {"city", make_city, 20000, NULL},
    {"spheres", make_spheres, 100000, NULL},
    {0},
};

static const generated odd_meshes[] = {
    {"long slivers", make_slivers, 20000, NULL},
    {"screen-filling faces", make_overdraw, 500, NULL},
    {"spheres", make_spheres, 10000000, NULL},
    {"spheres in one tile", make_spheres, 1000000, "zoom 0.015"},
    {"inside a building", make_building, 200000, NULL},
    {"inside a room", make_room, 0, NULL},
    {"spheres at 256x256", make_spheres, 100000, "size 256x256"},
    {"spheres at 8K", make_spheres, 100000, "size 7680x4320"},
    {0},
};

/* Only these: on the beach, gl2ps takes minutes and writes tens of gigabytes. */
static const generated svg_meshes[] = {
    {"soup", make_soup, 300, NULL},
    {"spheres", make_spheres, 2000, NULL},
    {"waves", make_waves, 6000, NULL},
    {"soup", make_soup, 10000, NULL},
    {"city", make_city, 20000, NULL},
    {"spheres", make_spheres, 100000, NULL},
    {0},
};

typedef struct table {
    const char *name, *title, *columns;
    const generated *meshes;
    comparison *compare;
} table;

#define BESIDE(peer) "painter ms | " peer " ms | Times faster"

static const table tables[] = {
    {"frame", "A frame, one sample", BESIDE("llvmpipe ms | Cairo"), frame_meshes, compare_frame},
    {"frame4", "A frame, four samples", BESIDE("llvmpipe"), frame_meshes,
     compare_frame_four_samples},
    {"classic", "The textbook painter, one sample", BESIDE("Cairo") " | Exact ms", frame_meshes,
     compare_classic},
    {"color", "Color's time over gray's", "One sample | Four samples", frame_meshes, compare_color},
    {"shadows", "A frame with shadows, four samples", BESIDE("Embree"), frame_meshes,
     compare_shadows},
    {"smooth", "A smooth frame, four samples", BESIDE("llvmpipe") " | Flat ms | Ratio",
     frame_meshes, compare_smooth},
    {"textured", "A textured frame, four samples", BESIDE("llvmpipe") " | Flat ms | Ratio",
     frame_meshes, compare_textured},
    {"wireframe", "Wireframe", BESIDE("llvmpipe"), frame_meshes, compare_wireframe},
    {"solid", "Solid with outlines", BESIDE("llvmpipe"), frame_meshes, compare_solid},
    {"threads", "A frame on every core and on one", BESIDE("One thread"), large_meshes,
     compare_threads},
    {"instructions", "A frame's time with narrower instructions, over that with the best",
     "AVX2 | AVX2, solid | Baseline | Baseline, solid", small_meshes, compare_instructions},
    {"odd", "A frame of an odd kind, four samples", BESIDE("llvmpipe"), odd_meshes,
     compare_frame_four_samples},
    {"busy", "A frame while every core is busy, four samples", BESIDE("llvmpipe"), large_meshes,
     compare_while_busy},
    {"png", "Writing the PNG", BESIDE("libpng") " | Size", frame_meshes, compare_png},
    {"svg", "A correct SVG", BESIDE("gl2ps") " | painter kB | gl2ps kB, culled | Times smaller",
     svg_meshes, compare_svg},
    {"lines", "Filled and hidden-line SVG", "Filled ms | Hidden-line ms | Ratio", frame_meshes,
     compare_hidden_line},
    {"process", "The whole process, OBJ to PNG", BESIDE("F3D"), frame_meshes, compare_process},
};

void give_up(const char *lacking)
{
    fprintf(stderr, "\nbench: could not get %s\n", lacking);
    exit(1);
}

double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void race(timed_work *ours, timed_work *theirs, void *context, double best[2])
{
    /* Shared cores change speed from one second to the next, so quick work gets many turns. The
     * first run of a turn finds caches and pages cold, so slow work gets a second. */
    enum { LEAST_ROUNDS = 3, LEAST_RUNS = 2, TURN_MS = 100, LEAST_MS = 2000 };
    double begun = milliseconds();
    best[0] = best[1] = INFINITY;
    for (int turn = 0; turn < 2 * LEAST_ROUNDS || turn % 2 || milliseconds() - begun < LEAST_MS;
         turn++) {
        double start = milliseconds(), now = start;
        for (int runs = 0; runs < LEAST_RUNS || now - start < TURN_MS; runs++) {
            double before = now;
            (turn % 2 ? theirs : ours)(context);
            now = milliseconds();
            best[turn % 2] = lesser(best[turn % 2], now - before);
        }
    }
}

/* Fixes the camera beforehand, as a peer's is. Takes over the scene. */
static ratios compare_on(const table *which, const char *name, painter_scene *scene,
                         const char *statements)
{
    add_statements(scene, "size %dx%d\n%s", WIDTH, HEIGHT, statements ? statements : "");
    subject it = {.scene = scene, .options = painter_scene_options(scene)};
    painter_camera camera;

    require(painter_scene_camera(scene, &it.options, &camera, NULL), "a camera");
    it.view = view_from_camera(scene, &it.options, &camera, 1);
    it.options.eye = camera.eye;
    it.options.target = camera.target;
    it.options.azimuth = it.options.elevation = NAN;
    it.options.zoom = 1;
    printf("| %s | %zu |", name, scene->faces.count);
    fflush(stdout);
    ratios ratio = which->compare(&it);
    painter_scene_free(scene);
    return ratio;
}

typedef struct summary {
    double log_sum, least;
    int count;
} summary;

static void summary_add(summary *s, double ratio)
{
    if (ratio > 0)
        *s = (summary){s->log_sum + log(ratio), s->count ? lesser(s->least, ratio) : ratio,
                       s->count + 1};
}

static void summary_print(const summary *s, const char *quality)
{
    if (s->count > 0)
        printf("\nTimes %s: %.1f in the geometric mean, and at least %.1f.\n", quality,
               exp(s->log_sum / s->count), s->least);
}

static void print_table(const table *which, char **models)
{
    printf("\n%s:\n\n| Mesh | Faces | %s |\n|---|--:|--:|", which->title, which->columns);
    for (const char *c = which->columns; *c; c++)
        fputs(*c == '|' ? "--:|" : "", stdout);
    putchar('\n');
    summary faster = {0}, smaller = {0}, longer = {0};
    for (const generated *mesh = which->meshes; mesh->name || *models;) {
        ratios ratio;
        if (mesh->name) {
            ratio = compare_on(which, mesh->name, mesh->make(mesh->faces), mesh->statements);
            mesh++;
        } else {
            ratio = compare_on(which, basename(*models), load(*models), NULL);
            models++;
        }
        summary_add(&faster, ratio.faster);
        summary_add(&smaller, ratio.smaller);
        summary_add(&longer, ratio.longer);
    }
    summary_print(&faster, "faster");
    summary_print(&smaller, "smaller");
    summary_print(&longer, "as long");
}

int main(int count, char **words)
{
    const char *only = count > 2 && strcmp(words[1], "--only") == 0 ? words[2] : NULL;
    printf("%dx%d, in the exact order, beside %s\n", WIDTH, HEIGHT, opengl_start());
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        if (!only || strcmp(only, tables[i].name) == 0)
            print_table(&tables[i], words + (tables[i].meshes != frame_meshes ? count
                                             : only                           ? 3
                                                                              : 1));
    if (!only || strcmp(only, "reading") == 0)
        print_reading_table();
    if (!only || strcmp(only, "jobs") == 0)
        print_job_table();
    if (!only || strcmp(only, "growth") == 0)
        print_growth_table();
    if (!only || strcmp(only, "drafting") == 0)
        print_drafting_table();
    return 0;
}
