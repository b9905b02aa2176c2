/* A cell's facets in floats, 64 to a group, laid out to be tested at once.
 *
 * Rounding keeps order, so the bounds never miss a facet that doubles would find. Sides and planes
 * are measured from the cell's middle and come with their errors: a test trusts them only beyond
 * those, and leaves the rest to the doubles. */
#ifndef VISIBILITY_FACET_GROUP_H
#define VISIBILITY_FACET_GROUP_H

#include "visibility/facet.h"

typedef struct ramp_columns {
    float per_x[64], per_y[64], base[64];
} ramp_columns;

typedef struct facet_group {
    WIDE_ALIGNED float left[64], top[64], right[64], bottom[64], nearest[64];
    ramp_columns sides[3], nearness;
    float nearness_error[64], slant[64];
    uint32_t faces[64];
    uint64_t members;    /* Less any that a visitor takes out. */
    uint64_t hiding;     /* The opaque members. */
    uint64_t many_sided; /* Those with more sides in the cell than the three that are here. */
} facet_group;

/* Start it zeroed. */
typedef struct group_set {
    facet_group *items;
    size_t count;
    point origin;
    double nearness_origin;
    float error; /* Of the distance from a side, within the cell. */
    byte_array memory;
} group_set;

bool groups_fill(group_set *groups, const facet *facets, const uint32_t *members, size_t count,
                 rect cell);

static inline void group_take_out(group_set *groups, size_t member)
{
    facet_group *group = &groups->items[member / 64];
    group->members &= ~((uint64_t)1 << member % 64);
    group->hiding &= group->members;
}

/* Eight roundings, as a share of the terms. Should more ever add up, they move a border by a
 * fraction of a sliver. */
#define GROUP_ROUNDING 0x1p-21

/* The facets of a group that may touch the box, and may come as near as `nearness`. */
SPECIALIZED uint64_t group_near_box(const facet_group *group, rect box, double nearness)
{
    float left = (float)box.left, top = (float)box.top, right = (float)box.right,
          bottom = (float)box.bottom, farthest = (float)nearness;
    uint64_t near = 0;
    FOR_EACH_PART (part)
        near |= wide_at_least(wide_of(right), wide_load(group->left, part), part) &
                wide_at_least(wide_load(group->right, part), wide_of(left), part) &
                wide_at_least(wide_of(bottom), wide_load(group->top, part), part) &
                wide_at_least(wide_load(group->bottom, part), wide_of(top), part) &
                wide_at_least(wide_load(group->nearest, part), wide_of(farthest), part);
    return near & group->members;
}

/* Of the `candidates` in one group, those that overlap `shape` and may do so within the box, at
 * that nearness. */
typedef uint64_t overlap_finder(const group_set *groups, size_t index, uint64_t candidates,
                                const facet *facets, const uint32_t *members, const facet *shape,
                                rect box, double nearness);
DECLARE_KERNEL(overlap_finder, group_overlaps);

/* The facets of a group that touch the box, and whose planes may meet a facet in a part of it that
 * is in the cell. */
typedef uint64_t meeting_finder(const group_set *groups, size_t index, rect box, const facet *shape,
                                const convex *part);
DECLARE_KERNEL(meeting_finder, group_meeting);

/* The facets of a group whose planes may be in front of some of a part of `plane`, or coplanar with
 * it. `coplanar` is its coplanar_margin(). */
typedef uint64_t leader_finder(const group_set *groups, size_t index, const depth_plane *plane,
                               const convex *part, double coplanar);
DECLARE_KERNEL(leader_finder, group_leading);

SPECIALIZED wide_float ramps_at(const ramp_columns *ramps, int part, float x, float y)
{
    return wide_load(ramps->per_x, part) * x + wide_load(ramps->per_y, part) * y +
           wide_load(ramps->base, part);
}

/* As group_leading(), for one point, at which the plane has this nearness and slant. */
SPECIALIZED uint64_t group_leading_at(const group_set *groups, const facet_group *group, point p,
                                      double nearness, double slant, double coplanar)
{
    float x = (float)(p.x - groups->origin.x), y = (float)(p.y - groups->origin.y);
    nearness -= groups->nearness_origin;
    float least = (float)(nearness - GROUP_ROUNDING * fabs(nearness) - coplanar * slant);
    uint64_t found = 0;
    FOR_EACH_PART (part) {
        wide_float most = ramps_at(&group->nearness, part, x, y) +
                          wide_load(group->nearness_error, part) +
                          wide_load(group->slant, part) * (float)coplanar;
        found |= wide_at_least(most, wide_of(least), part);
    }
    return found;
}

#endif
