#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "support/meshes.h"
#include "view/view.h"

enum { WIDTH = 1920, HEIGHT = 1080 };

/* A scene, with the camera that painter and its peer both get. */
typedef struct subject {
    painter_scene *scene;
    painter_options options;
    view view;
} subject;

double milliseconds(void);

typedef void timed_work(void *context);

/* Alternates between two kinds of work, so that both meet the same conditions, and gives the best
 * time of each in milliseconds. */
void race(timed_work *ours, timed_work *theirs, void *context, double best[2]);

_Noreturn void give_up(const char *lacking);
#define require(ok, what) ((ok) ? (void)0 : give_up(what))

/* How many times better painter is, or 0 where that is not measured. */
typedef struct ratios {
    double faster, smaller;
    double longer; /* Than a plainer picture takes. */
} ratios;

/* Each prints the rest of a table's row. */
typedef ratios comparison(const subject *it);
comparison compare_frame, compare_classic, compare_frame_four_samples, compare_while_busy,
    compare_color, compare_shadows, compare_smooth, compare_textured, compare_wireframe,
    compare_solid;
comparison compare_instructions, compare_threads, compare_svg, compare_hidden_line, compare_png,
    compare_process;

double time_cairo_frame(const subject *it);

/* Times the readers beside their peers on a million faces. */
void print_reading_table(void);

/* Times whole commands, which have no peer. */
void print_job_table(void);

/* Times commands and calls on ten times the faces. */
void print_growth_table(void);

/* Times the sheet of a part, and a section beside the whole picture. */
void print_drafting_table(void);

/* Gives every face a picture of 1024x1024 with detail at all scales, laid twice across the scene.
 */
void apply_texture(painter_scene *scene);

mesh_maker make_slivers, make_overdraw, make_building, make_atoms;

#endif
