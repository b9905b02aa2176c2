/* The visible parts of a frame's edges and lines, found once by geometry for every format.
 *
 * A line is hidden where a face is in front of its center line. Outside the exact order, "in
 * front" means painted later, and an edge is painted with the last of its faces. */
#ifndef VISIBILITY_LINES_H
#define VISIBILITY_LINES_H

#include "view/segments.h"

/* Start it zeroed. Its functions fail only for lack of memory. */
typedef struct stroke_finder {
    linework result; /* For pixels, and the patches for paths too. */
    /* The result for paths and dashes, in an order that the threads do not change. */
    stroke_array strokes;
    key_array lines; /* Until those are merged: the line_key_through() of each. */
    sources sources;
    byte_array back_faces; /* See find_back_faces(). Empty if hidden lines are wanted. */
    tile_bins faces, segments;
    ARRAY(struct tracer) tracers;
    size_t job_count, first_job; /* The second is of the round in hand. */
    key_array loads;             /* By job: the work in those before it. */
    index_array round_starts;    /* The first job of each round, and then the end. */
    ARRAY(struct job_output) outputs;
} stroke_finder;

/* `for_paths` also merges strokes that lie on one another, so that each is there once. */
bool strokes_find(stroke_finder *finder, const frame *f, const shader *s, bool for_paths);

void stroke_finder_free(stroke_finder *finder);

#endif
