#include "visibility/region.h"
#include "visibility/rule_forms.h"
#include "visibility/subtract.h"

/* Bounds the stack. Past it, a region may show. */
enum { DEEPEST_SEARCH = 64 };

typedef struct search {
    const cell_walker *walker;
    const cell *leaf;
    const depth_plane *plane;
    uint64_t *nearby; /* For each group, the facets that may yet hide something. */
    double thinnest;
    double coplanar; /* See coplanar_margin(). */
} search;

/* The facets of a group that may hold a point of the plane and be in front there. */
static inline uint64_t may_hide(const search *s, const facet_group *group, point p, double nearness)
{
    const group_set *groups = &s->walker->groups;
    float x = (float)(p.x - groups->origin.x), y = (float)(p.y - groups->origin.y);
    uint64_t found = 0;
    FOR_EACH_PART (part) {
        wide_float inset = wide_lesser(ramps_at(&group->sides[0], part, x, y),
                                       wide_lesser(ramps_at(&group->sides[1], part, x, y),
                                                   ramps_at(&group->sides[2], part, x, y)));
        found |= wide_at_least(inset, wide_of(-groups->error), part);
    }
    return found & group_leading_at(groups, group, p, nearness, s->plane->slant, s->coplanar);
}

/* Whether a facet is in front of the region's middle. If so, it is wherever `lead` is positive. */
static inline bool hides(const search *s, const facet *cover, const convex_measure *region,
                         double nearness, ramp *lead)
{
    if (cover->plane.face == s->plane->face ||
        quad_above(quad_of(-TOUCHING), facet_insets(cover, region->middle)))
        return false;
    *lead = plane_lead_from(s->walker->frame, &cover->plane, s->plane, region->box, region->middle,
                            nearness, s->coplanar);
    return ramp_at(ramp_as_distance(*lead), region->middle) >= -TOUCHING;
}

/* Of the facets in front of the region's middle, the one that leaves least of it sticking out. */
static inline uint32_t choose_cover(const search *s, const convex *region,
                                    const convex_measure *measure, ramp *lead)
{
    const group_set *groups = &s->walker->groups;
    double nearness = ramp_at(s->plane->nearness, measure->middle), least_left = INFINITY;
    uint32_t chosen = NO_INDEX;
    for (size_t g = 0; g < groups->count; g++) {
        if (!s->nearby[g])
            continue;
        FOR_EACH_BIT (bit,
                      s->nearby[g] & may_hide(s, &groups->items[g], measure->middle, nearness)) {
            const facet *cover = cell_facet(s->walker, s->leaf, 64 * g + bit);
            quad outside = quad_greater(-facet_insets_of_convex(cover, region).low, quad_of(0));
            double left = outside[1] + outside[2] +
                          (outside[0] + outside[3]) * (cover->side_count == 3 ? 0.5 : 1);
            ramp own;
            if (left >= least_left || !hides(s, cover, measure, nearness, &own))
                continue;
            least_left = left;
            chosen = (uint32_t)(64 * g + bit);
            *lead = own;
            if (left <= TOUCHING)
                return chosen;
        }
    }
    return chosen;
}

/* Looks for a facet in front of the region's middle. If there is none, the region shows; if there
 * is, asks the same of what that facet leaves, without it. */
static bool shows(const search *s, const convex *region, const convex_measure *measure, int depth)
{
    ramp lead;
    uint32_t chosen;
    if (depth == DEEPEST_SEARCH || convex_is_crowded(region) ||
        (chosen = choose_cover(s, region, measure, &lead)) == NO_INDEX)
        return true;
    remains left;
    convex_subtract(region, cell_facet(s->walker, s->leaf, chosen), lead, &left);
    s->nearby[chosen / 64] ^= (uint64_t)1 << chosen % 64;
    for (int k = left.count; k-- > 0;) {
        convex_measure piece = convex_measure_of(&left.pieces[k]);
        if (convex_is_wider(&piece, s->thinnest) && shows(s, &left.pieces[k], &piece, depth + 1))
            return true;
    }
    s->nearby[chosen / 64] ^= (uint64_t)1 << chosen % 64;
    return false;
}

bool KERNEL(region_shows)(cell_walker *walker, const cell *leaf, const convex *region,
                          const facet *shape)
{
    search s = {walker,
                leaf,
                &shape->plane,
                walker->nearby.items,
                facet_thinnest_part(shape),
                coplanar_margin(&walker->frame->view, shape->plane.bounds)};
    convex_measure measure = convex_measure_of(region);
    if (!convex_is_wider(&measure, s.thinnest))
        return false;
    for (size_t g = 0; g < walker->groups.count; g++) {
        const facet_group *group = &walker->groups.items[g];
        s.nearby[g] = group->hiding ? group_near_box(group, measure.box, shape->plane.bounds.low) &
                                          group->hiding
                                    : 0;
    }
    return shows(&s, region, &measure, 0);
}
