#include "facets/region.h"

/* Bounds the stack. Past it, a region counts as visible, which costs bytes but is never wrong. */
enum { DEEPEST_SEARCH = 64 };

typedef struct search {
    const cell_walker *walker;
    const depth_plane *plane;
    uint32_t *nearby;
    double thinnest;
} search;

int convex_subtract(convex *shape, const facet_list *list, const facet *cover, ramp lead,
                    uint32_t first_line, convex remains[MOST_REMAINS])
{
    int count = 0;
    for (uint32_t i = 0; i <= cover->side_count && shape->count > 0; i++) {
        if (i == cover->side_count && ramp_is_constant(lead) && lead.base > 0)
            break;
        ramp inside =
            i < cover->side_count ? facet_sides(list, cover)[i].inside : ramp_as_distance(lead);
        convex_split(shape, inside, first_line + i, &remains[count]);
        count += remains[count].count > 0;
    }
    return count;
}

/* Looks for a facet in front of the region's middle. If there is none, the region shows; if there
 * is, asks the same of what that facet leaves, without it. */
static bool shows(const search *s, convex *region, size_t count, int depth)
{
    const facet_list *list = &s->walker->list;
    point middle = convex_middle(region);
    if (depth == DEEPEST_SEARCH || convex_is_crowded(region))
        return true;

    for (size_t i = 0; i < count; i++) {
        uint32_t index = s->nearby[i];
        const facet *cover = &list->facets.items[index];
        if (facet_inset(list, cover, middle) < -TOUCHING)
            continue;
        ramp lead = cover->plane.bounds.low > s->plane->bounds.high
                        ? (ramp){0, 0, 1}
                        : plane_lead(s->walker->frame, &cover->plane, s->plane, convex_box(region));
        if (ramp_at(ramp_as_distance(lead), middle) < -TOUCHING)
            continue;
        s->nearby[i] = s->nearby[count - 1];
        s->nearby[count - 1] = index;
        convex remains[MOST_REMAINS];
        for (int k = convex_subtract(region, list, cover, lead, 0, remains); k-- > 0;)
            if (convex_width(&remains[k]) > s->thinnest &&
                shows(s, &remains[k], count - 1, depth + 1))
                return true;
        return false;
    }
    return true;
}

bool region_shows(cell_walker *walker, const cell *leaf, convex *region, const facet *shape)
{
    /* A model made of specks must not vanish speck by speck. */
    search s = {walker, &shape->plane, walker->nearby.items,
                clamp(rect_girth(shape->box) / 64, 100 * TOUCHING, SLIVER)};
    rect box = convex_box(region);
    size_t count = 0;
    for (size_t g = 0; g < walker->groups.count; g++) {
        const facet_group *group = &walker->groups.items[g];
        FOR_EACH_BIT (bit, group->hiding
                               ? group_near(walker->frame, group, box, shape->plane.bounds.low) &
                                     group->hiding
                               : 0) {
            s.nearby[count] = leaf->facets[64 * g + bit];
            count += cell_facet(walker, leaf, 64 * g + bit) != shape;
        }
    }
    return convex_width(region) > s.thinnest && shows(&s, region, count, 0);
}
