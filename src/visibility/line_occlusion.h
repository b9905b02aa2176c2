/* Which parts of a segment show. A part is a range of the way from one end to the other, and is
 * empty unless its low is below its high. */
#ifndef VISIBILITY_LINE_OCCLUSION_H
#define VISIBILITY_LINE_OCCLUSION_H

#include "visibility/cells.h"
#include "visibility/rule_forms.h"

typedef ARRAY(range) range_array;

/* A segment's part within a cell, ready to be tested against the cell's facets. */
typedef struct cell_segment {
    const cell_walker *walker;
    const segment *segment;
    edge_sides sides; /* Of the edge that it stands for; none for a line. */
    range inside;
    double sliver; /* As a share of the segment. */
} cell_segment;

static inline range part_in_box(point a, point b, rect box)
{
    /* A segment along the border of two cells belongs to one of them. */
    double within = lesser(box.right - lesser(a.x, b.x), box.bottom - lesser(a.y, b.y));
    range part = where_not_negative((range){0, within > 0 ? 1 : 0}, a.x - box.left, b.x - box.left);
    part = where_not_negative(part, box.right - a.x, box.right - b.x);
    part = where_not_negative(part, a.y - box.top, b.y - box.top);
    return where_not_negative(part, box.bottom - a.y, box.bottom - b.y);
}

/* Narrows a part to where it is within `reach` of the inside of each side. */
static inline range part_in_facet(const facet *shape, const point ends[2], range part, double reach)
{
    quad at_start = facet_insets(shape, ends[0]) + reach,
         at_end = facet_insets(shape, ends[1]) + reach;
    for (int k = 0; k < shape->side_count; k++)
        part = where_not_negative(part, at_start[k], at_end[k]);
    return part;
}

static inline rect segment_box_of_part(const segment *s, range part)
{
    return rect_grown(
        rect_including(rect_at(segment_point(s, part.low)), segment_point(s, part.high)),
        16 * TOUCHING);
}

static inline bool segment_is_side_of(const segment *s, const facet *shape)
{
    return s->faces[0] == shape->plane.face || s->faces[1] == shape->plane.face;
}

/* Whether it stays outside some side of a facet, but for touching that at one end. */
static inline bool segment_leads_away(const segment *s, const facet *shape)
{
    quad at_start = facet_insets(shape, s->ends[0]), at_end = facet_insets(shape, s->ends[1]);
    return ~quad_above(quad_greater(at_start, at_end), quad_of(TOUCHING)) &
           quad_above(quad_of(-SLIVER), quad_lesser(at_start, at_end));
}

/* The share of a segment that is SLIVER long. */
static inline double sliver_share(point a, point b)
{
    return SLIVER / greater(point_distance(a, b), TOUCHING);
}

/* The part that a facet is in front of. */
range part_behind_facet(const cell_segment *seen, const facet *shape);

/* Takes a range from ordered parts, and with it any remains shorter than `sliver`. There must be
 * room for one more part. */
void parts_subtract(range_array *parts, range taken, double sliver);

/* The segment along which two facets pass through each other, if they do. */
bool find_crossing(const cell_walker *walker, const facet *a, const facet *b, segment *crossing);

#endif
