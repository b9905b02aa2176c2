#include "vector/occlusion.h"

/* Narrows `part` to where a function, given by its values at the two ends, is not negative. */
static inline range where_not_negative(range part, double at_start, double at_end)
{
    if (at_start < 0 && at_end < 0)
        return (range){1, 0};
    if (at_start < 0)
        part.low = greater(part.low, at_start / (at_start - at_end));
    else if (at_end < 0)
        part.high = lesser(part.high, at_start / (at_start - at_end));
    return part;
}

static range part_in_box(const segment *s, rect box)
{
    point a = s->ends[0], b = s->ends[1];
    /* A segment along the border of two cells belongs to one of them. */
    if ((a.x == box.right && b.x == box.right) || (a.y == box.bottom && b.y == box.bottom))
        return (range){1, 0};
    range part = where_not_negative((range){0, 1}, a.x - box.left, b.x - box.left);
    part = where_not_negative(part, box.right - a.x, box.right - b.x);
    part = where_not_negative(part, a.y - box.top, b.y - box.top);
    return where_not_negative(part, box.bottom - a.y, box.bottom - b.y);
}

static inline double nearness_along(const segment *s, double share)
{
    return s->nearness[0] + (s->nearness[1] - s->nearness[0]) * share;
}

/* A face painted over coplanar ones covers their outlines too. */
static bool covers_all_faces_of(const frame *f, const depth_plane *plane, edge_sides sides)
{
    if (sides.first == sides.end || side_face(sides.end[-1]) >= plane->face)
        return false;
    for (const uint32_t *side = sides.first; side < sides.end; side++) {
        depth_plane own;
        plane_of_face(f, side_face(*side), &own);
        if (!planes_coincide(f, plane, &own))
            return false;
    }
    return true;
}

/* Narrows a part that a facet overlaps in the picture to where the facet is in front. */
static range part_behind(const frame *f, const depth_plane *plane, const segment *s,
                         edge_sides sides, range part)
{
    double lead[] = {ramp_at(plane->nearness, s->ends[0]) - s->nearness[0],
                     ramp_at(plane->nearness, s->ends[1]) - s->nearness[1]};
    bool in_plane = true, behind = true;
    for (int end = 0; end < 2; end++) {
        double share = end ? part.high : part.low, nearness = nearness_along(s, share);
        double tolerance = tolerance_at_depth(&f->view, view_depth(&f->view, nearness));
        in_plane &= fabs(lead[0] + (lead[1] - lead[0]) * share) <=
                    plane_slack(&f->view, plane, nearness, tolerance);
        behind &= nearness < plane->bounds.low;
    }
    if (behind)
        return part;
    if (in_plane)
        return covers_all_faces_of(f, plane, sides) ? part : (range){1, 0};
    return where_not_negative(part, lead[0], lead[1]);
}

/* There must be room for one more part. Remains shorter than `least` go too. */
static void subtract(range_array *parts, range hidden, double least)
{
    for (size_t i = parts->count; i-- > 0;) {
        range old = parts->items[i];
        if (hidden.low >= old.high || hidden.high <= old.low)
            continue;
        range remains[2];
        size_t count = 0;
        if (hidden.low - old.low > least)
            remains[count++] = (range){old.low, hidden.low};
        if (old.high - hidden.high > least)
            remains[count++] = (range){hidden.high, old.high};
        memmove(parts->items + i + count, parts->items + i + 1,
                (parts->count - i - 1) * sizeof(range));
        memcpy(parts->items + i, remains, count * sizeof(range));
        parts->count += count - 1;
    }
}

bool find_visible_parts(const cell_walker *walker, const cell *leaf, const segment *s,
                        edge_sides sides, range_array *parts)
{
    range inside = part_in_box(s, leaf->box);
    parts->count = 0;
    if (inside.low >= inside.high)
        return true;
    if (!array_reserve(parts, leaf->facet_count + 2))
        return false;
    parts->items[parts->count++] = inside;

    point ends[] = {point_between(s->ends[0], s->ends[1], inside.low),
                    point_between(s->ends[0], s->ends[1], inside.high)};
    rect box = rect_grown(rect_around(ends, 2), TOUCHING);
    double farthest = lesser(nearness_along(s, inside.low), nearness_along(s, inside.high));
    double least = SLIVER / point_distance(s->ends[0], s->ends[1]);
    double least_overlap = lesser(least / 8, (inside.high - inside.low) / 4);
    for (size_t i = 0; i < leaf->facet_count && parts->count > 0; i++) {
        const facet *shape = &walker->list.facets.items[leaf->facets[i]];
        if (!(rects_touch(shape->box, box) & (shape->plane.bounds.high > farthest)))
            continue;
        range part = inside;
        for (uint32_t k = 0; k < shape->side_count; k++) {
            ramp within = facet_sides(&walker->list, shape)[k].inside;
            part = where_not_negative(part, ramp_at(within, s->ends[0]) + TOUCHING,
                                      ramp_at(within, s->ends[1]) + TOUCHING);
        }
        if (part.high - part.low <= least_overlap)
            continue;
        part = part_behind(walker->frame, &shape->plane, s, sides, part);
        if (part.high - part.low > least_overlap)
            subtract(parts, part, least);
    }
    return true;
}
