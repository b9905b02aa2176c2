/* Chains the sides of a boundary into loops on the output's grid. Any chaining fills alike, since
 * winding numbers add. */
#ifndef DRAWING_OUTLINE_H
#define DRAWING_OUTLINE_H

#include "drawing/boundary.h"

/* Start it zeroed, but for the units. */
typedef struct outliner {
    double units; /* A pixel, in the output. */
    boundary_merger merger;
    boundary merged;
    const boundary_side *sides;
    index_array runs; /* Where each run of sides that join end to end begins, and then their end. */
    hash_table starts; /* The first run from each point. The others are linked to it. */
    index_array next;
    point_array points;
    ARRAY(painter_contour) loops;
    key_array order;
} outliner;

/* Adds two paths that look like `style`, around what has this boundary. The first has the loops
 * that are narrower than `thin` pixels. Either may have no contours. */
bool outline(outliner *o, const boundary *sides, painter_path style, double thin, path_list *out);

/* The same, for sides that have nothing left to cancel. */
bool outline_merged(outliner *o, const boundary *sides, painter_path style, double thin,
                    path_list *out);

void outliner_free(outliner *o);

#endif
