/* Turns the segments of a tile into strokes. */
#ifndef VISIBILITY_LINE_TILE_H
#define VISIBILITY_LINE_TILE_H

#include "view/segments.h"
#include "visibility/line_batch.h"
#include "visibility/line_contours.h"
#include "visibility/line_tint.h"
#include "visibility/line_width.h"

/* One worker's. Start it zeroed. */
typedef struct tracer {
    const sources *sources;
    bool for_joining;
    cell_walker walker;
    stroke_array found;
    key_array lines; /* For joining: the line_key_through() of each. */

    rect box; /* Of the tile in hand. */
    key_array tile_sources;
    index_array latest;   /* By segment: its last stroke, which the next cell may lengthen. */
    index_array by_place; /* A cell's segments, in the order of their batches. */
    range_array parts;
    line_batch batch;
    pane_array panes;
    bool behind_glass; /* Some of the segment in hand is. */
    line_trimmer trimmer;

    /* Among slivers, in place of cells. */
    facet_tree tree;
    key_array changes;
    index_array near_facets, near_lines;
    WORKER_PADDING;
} tracer;

/* How far beyond a tile its lines may have to give way to faces. Edges need not: those of the face
 * in front would hide it. */
static inline double trimming_reach(const frame *f)
{
    bool both = f->scene->lines.count > 0 && f->scene->faces.count > 0;
    return both && style_paints_faces(f->options.style) ? f->widest_line / 2 : 0;
}

/* A tile must also know of the dots that its lines may pass over. */
static inline double tile_halo(const sources *all)
{
    return all->several_inks && all->frame->scene->point_count > 0 ? all->frame->widest_line
                                                                   : trimming_reach(all->frame);
}

/* Adds a segment whole, for when nothing can hide it. */
bool trace_whole(tracer *t, const segment *s);

/* Traces the sources in `tile_sources` among the faces in the walker's keys. */
bool trace_tile(tracer *t, rect box);

void tracer_free(tracer *t);

#endif
