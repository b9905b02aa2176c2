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
    double sliver; /* As a share of the segment. */
} sighting;

/* Narrows `part` to where a function, given by its values at the two ends, is not negative. */
static inline range where_not_negative(range part, double at_start, double at_end)
{
    double zero = at_start / (at_start - at_end);
    double low = at_start < 0 ? zero : 0, high = at_end < 0 ? zero : 1;
    return (range){greater(part.low, greater(at_start, at_end) < 0 ? 2 : low),
                   lesser(part.high, high)};
}

static inline range part_in_box(point a, point b, rect box)
{
    /* A segment along the border of two cells belongs to one of them. */
    double within = lesser(box.right - lesser(a.x, b.x), box.bottom - lesser(a.y, b.y));
    range part = where_not_negative((range){0, within > 0 ? 1 : 0}, a.x - box.left, b.x - box.left);
    part = where_not_negative(part, box.right - a.x, box.right - b.x);
    part = where_not_negative(part, a.y - box.top, b.y - box.top);
    return where_not_negative(part, box.bottom - a.y, box.bottom - b.y);
}

/* The part that a facet is in front of. */
range part_behind_facet(const sighting *seen, const facet *shape);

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
