/* The boundary of some polygons that do not overlap, as a heap of directed sides.
 *
 * Boundaries add. Where two polygons abut, their sides run both ways along one line and cancel,
 * whether or not they end at the same points. What is left always forms closed loops. */
#ifndef DRAWING_BOUNDARY_H
#define DRAWING_BOUNDARY_H

#include "drawing/path_list.h"

/* A pixel. Fine enough for any output, and the largest picture still fits 32 bits. */
#define BOUNDARY_UNITS 16384.0

/* Tables of sides are this much larger than they need be, since few probes then take a second step.
 */
enum { SPARSE = 2 };

typedef struct boundary_side {
    uint64_t line; /* The same for sides that lie on one line. */
    painter_point from, to;
} boundary_side;

typedef ARRAY(boundary_side) boundary;

/* The corners must turn as point_turn() counts positive. */
bool boundary_add_polygon(boundary *sides, const point *corners, size_t count);

/* Room to work in. Start it zeroed. */
typedef struct boundary_merger {
    hash_table lines;
    boundary firsts;   /* By line. */
    index_array other; /* By line: a side that did not join the first, or NO_INDEX. */
    index_array next;  /* By side: another such. */
    key_array ends;
} boundary_merger;

/* Adds to `merged` what is left of `sides` once those on one line have cancelled or joined. */
bool boundary_merge(boundary_merger *m, const boundary *sides, boundary *merged);

void boundary_merger_free(boundary_merger *m);

#endif
