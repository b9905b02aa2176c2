/* The visible parts of a frame's edges and lines, found once by geometry for every format.
 *
 * A line is hidden where a face is in front of its center line. Outside the exact order, "in
 * front" means painted later, and an edge is painted with the last of its faces. */
#ifndef VECTOR_STROKES_H
#define VECTOR_STROKES_H

#include "order/bins.h"
#include "project/frame.h"
#include "shade/shade.h"

typedef struct stroke {
    float x[2], y[2];
    uint32_t color;
    uint32_t rank; /* Lower ranks go on top. Strokes of one rank have one color. */
} stroke;

typedef ARRAY(stroke) stroke_array;

static inline point stroke_end(const stroke *s, int end)
{
    return (point){s->x[end], s->y[end]};
}

/* Start it zeroed. */
typedef struct stroke_finder {
    stroke_array strokes; /* The result, in no particular order. */
    tile_bins faces, segments;
    key_array line_keys;
    index_array line_ranks;
    ARRAY(struct stroke_worker) workers;
} stroke_finder;

/* False means no memory. */
bool strokes_find(stroke_finder *finder, const frame *f, const shader *s);

void stroke_finder_free(stroke_finder *finder);

#endif
