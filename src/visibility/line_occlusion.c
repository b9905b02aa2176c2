#include "visibility/line_occlusion.h"

#include "view/edges.h"

#include <assert.h>

range part_behind_facet(const cell_segment *seen, const facet *shape)
{
    /* Most facets near an edge are its own, or meet it only at an end. */
    if (segment_is_side_of(seen->segment, shape) || segment_leads_away(seen->segment, shape))
        return (range){1, 0};
    /* Facets that only share an end with the segment still overlap it by a hair. */
    double hair = lesser(seen->sliver / 8, (seen->inside.high - seen->inside.low) / 4);
    range part = part_in_facet(shape, seen->segment->ends, seen->inside, TOUCHING);
    if (part.high - part.low > hair)
        part = plane_wins_segment(seen->walker->frame, &shape->plane, seen->segment, seen->sides,
                                  part);
    return part.high - part.low > hair ? part : (range){1, 0};
}

void parts_subtract(range_array *parts, range taken, double sliver)
{
    assert(parts->count < parts->capacity);
    for (size_t i = parts->count; i-- > 0;) {
        range old = parts->items[i];
        if (taken.low >= old.high || taken.high <= old.low)
            continue;
        range remains[2];
        size_t count = 0;
        if (taken.low - old.low > sliver)
            remains[count++] = (range){old.low, taken.low};
        if (old.high - taken.high > sliver)
            remains[count++] = (range){taken.high, old.high};
        memmove(parts->items + i + count, parts->items + i + 1,
                (parts->count - i - 1) * sizeof(range));
        memcpy(parts->items + i, remains, count * sizeof(range));
        parts->count += count - 1;
    }
}

/* Whether a facet that has a side on another's plane lies behind that plane. */
static bool falls_behind(const facet *shape, const facet *other)
{
    quad lead = facet_ramp(shape, ramp_sub(shape->plane.nearness, other->plane.nearness));
    return quad_least(lead) < quad_least(-lead);
}

/* Faces that meet along a side of both are neighbors. One that ends on another from behind leaves
 * no mark on it. If it pokes through at all, it must draw the line, for its neighbors will not. */
static bool meeting_shows(const frame *f, const facet *a, const facet *b, point at)
{
    bool a_ends = quad_least(facet_insets(a, at)) <= SLIVER,
         b_ends = quad_least(facet_insets(b, at)) <= SLIVER;
    if (a_ends == b_ends)
        return !a_ends;
    const facet *ending = a_ends ? a : b, *other = a_ends ? b : a;
    return !faces_hide_lines(&f->options) || quad_least(facet_insets(ending, at)) > TOUCHING / 64 ||
           !falls_behind(ending, other);
}

bool find_crossing(const cell_walker *walker, const facet *a, const facet *b, segment *crossing)
{
    rect box = rect_common(a->box, b->box);
    /* Faces that only touch count too, as where a ring of edges lies on a floor. */
    ramp apart = ramp_sub(a->plane.nearness, b->plane.nearness);
    range over = ramp_range(apart, box);
    if (over.low > 0 || over.high < 0 || ramp_is_constant(apart))
        return false;
    apart = ramp_as_distance(apart);
    point middle = rect_middle(box);
    double offset = ramp_at(apart, middle), reach = rect_girth(box);
    middle = (point){middle.x - apart.per_x * offset, middle.y - apart.per_y * offset};
    point ends[] = {{middle.x - apart.per_y * reach, middle.y + apart.per_x * reach},
                    {middle.x + apart.per_y * reach, middle.y - apart.per_x * reach}};
    range part = part_in_facet(b, ends, part_in_facet(a, ends, (range){0, 1}, TOUCHING), TOUCHING);
    if ((part.high - part.low) * 2 * reach <= SLIVER)
        return false;

    middle = point_between(ends[0], ends[1], (part.low + part.high) / 2);
    if (!meeting_shows(walker->frame, a, b, middle) ||
        planes_coincide(walker->frame, &a->plane, &b->plane))
        return false;
    const depth_plane *flatter = a->plane.slant < b->plane.slant ? &a->plane : &b->plane;
    *crossing = (segment){.source = NO_INDEX, .faces = {NO_INDEX, NO_INDEX}};
    for (int end = 0; end < 2; end++) {
        crossing->ends[end] = point_between(ends[0], ends[1], end ? part.high : part.low);
        crossing->nearness[end] = ramp_at(flatter->nearness, crossing->ends[end]);
    }
    return true;
}
