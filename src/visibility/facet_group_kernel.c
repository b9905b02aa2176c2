#include "visibility/facet_group.h"

/* The facets that have a side with all of `shape` surely outside it, but for a sliver. */
static inline uint64_t parted_by_a_side(const group_set *groups, const facet_group *group,
                                        const facet *shape)
{
    quad x = shape->x - groups->origin.x, y = shape->y - groups->origin.y;
    double reach = -quad_least(quad_lesser(quad_lesser(x, -x), quad_lesser(y, -y)));
    wide_float margin = wide_of((float)(SLIVER - groups->error - GROUP_ROUNDING * reach));
    uint64_t parted = 0;
    for (int k = 0; k < 3; k++) {
        FOR_EACH_PART (part) {
            wide_float deepest = wide_of(-INFINITY);
#pragma GCC unroll 4
            for (int corner = 0; corner < 4; corner++)
                deepest = wide_greater(
                    deepest, ramps_at(&group->sides[k], part, (float)x[corner], (float)y[corner]));
            parted |= wide_at_least(margin, deepest, part);
        }
    }
    return parted;
}

uint64_t KERNEL(group_overlaps)(const group_set *groups, size_t index, uint64_t candidates,
                                const facet *facets, const uint32_t *members, const facet *shape,
                                rect box, double nearness)
{
    const facet_group *group = &groups->items[index];
    candidates &= group_near_box(group, box, nearness);
    /* The boxes of slivers, as in a fan, all overlap. */
    if (__builtin_popcountll(candidates) > 2 * PARTS)
        candidates &= ~parted_by_a_side(groups, group, shape);
    uint64_t overlapping = 0;
    FOR_EACH_BIT (bit, candidates)
        overlapping |= (uint64_t)facets_overlap(shape, &facets[members[64 * index + bit]]) << bit;
    return overlapping;
}

uint64_t KERNEL(group_leading)(const group_set *groups, size_t index, const depth_plane *plane,
                               const convex *part, double coplanar)
{
    uint64_t found = 0;
    for (const point *at = part->corners; at < part->corners + part->count; at++)
        found |= group_leading_at(groups, &groups->items[index], *at, ramp_at(plane->nearness, *at),
                                  plane->slant, coplanar);
    return found;
}

uint64_t KERNEL(group_meeting)(const group_set *groups, size_t index, rect box, const facet *shape,
                               const convex *part)
{
    const facet_group *group = &groups->items[index];
    uint64_t near = group_near_box(group, box, shape->plane.bounds.low);
    uint64_t before = near, behind = near;
    for (int k = 0; k < part->count && (before | behind); k++) {
        point at = part->corners[k];
        double own = ramp_at(shape->plane.nearness, at) - groups->nearness_origin;
        float x = (float)(at.x - groups->origin.x), y = (float)(at.y - groups->origin.y);
        /* Faces that only touch may each end a sliver short. */
        float slack =
            (float)(GROUP_ROUNDING * fabs(own) + SLIVER * (fabs(shape->plane.nearness.per_x) +
                                                           fabs(shape->plane.nearness.per_y)));
        uint64_t in_front = 0, in_back = 0;
        FOR_EACH_PART (lanes) {
            wide_float lead = ramps_at(&group->nearness, lanes, x, y) - (float)own;
            wide_float error = wide_load(group->nearness_error, lanes) + slack +
                               (wide_abs(wide_load(group->nearness.per_x, lanes)) +
                                wide_abs(wide_load(group->nearness.per_y, lanes))) *
                                   (float)SLIVER;
            in_front |= wide_at_least(lead, error, lanes);
            in_back |= wide_at_least(-lead, error, lanes);
        }
        before &= in_front;
        behind &= in_back;
    }
    return near & ~(before | behind);
}
