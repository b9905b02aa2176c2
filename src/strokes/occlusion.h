/* Which parts of a segment show. A part is a range of the way from one end to the other, and is
 * empty unless its low is below its high. */
#ifndef STROKES_OCCLUSION_H
#define STROKES_OCCLUSION_H

#include "edges/table.h"
#include "facets/cells.h"

typedef ARRAY(range) range_array;

/* A segment's part within a cell, ready to be tested against the cell's facets. */
typedef struct sighting {
    const cell_walker *walker;
    const segment *segment;
    edge_sides sides; /* Of the edge that it stands for; none for a line. */
    range inside;
    rect box;
    double farthest;
    double sliver; /* As a share of the segment. */
} sighting;

/* Returns whether any of it is in the cell. */
bool sight_segment(const cell_walker *walker, const cell *leaf, const segment *s, edge_sides sides,
                   sighting *seen);

/* The part that a facet is in front of. */
range part_behind_facet(const sighting *seen, const facet *shape);

/* Finds, in order, the parts with no opaque facet in front. */
bool find_visible_parts(const sighting *seen, const cell *leaf, range_array *parts);

/* Takes a range from ordered parts, and with it any remains shorter than `sliver`. There must be
 * room for one more part. */
void parts_subtract(range_array *parts, range taken, double sliver);

/* The segment along which two facets pass through each other, if they do. */
bool find_crossing(const cell_walker *walker, const facet *a, const facet *b, segment *crossing);

static inline point segment_point(const segment *s, double share)
{
    return share == 1 ? s->ends[1] : point_between(s->ends[0], s->ends[1], share);
}

static inline double segment_nearness(const segment *s, double share)
{
    return s->nearness[0] + (s->nearness[1] - s->nearness[0]) * share;
}

#endif
