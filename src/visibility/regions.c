#include "visibility/regions.h"

#include "visibility/region.h"
#include "visibility/sliver_regions.h"
#include "visibility/slivers.h"

void region_finder_free(region_finder *finder)
{
    cell_walker_free(&finder->walker);
    facet_tree_free(&finder->tree);
    partitioner_free(&finder->parts);
    array_free(&finder->wholly_before);
}

/* As plane_lead(), but constant wherever the corners prove that the two do not cross. */
static ramp lead_over(const frame *f, const facet *other, const facet *own, const convex *region,
                      rect box)
{
    ramp lead = plane_lead(f, &other->plane, &own->plane, rect_common(other->box, box));
    if (ramp_is_constant(lead))
        return lead;
    lead = ramp_as_distance(lead);
    quad at_corners = facet_ramp(other, lead);
    range within = convex_range(region, lead);
    if (lesser(within.high, -quad_least(-at_corners)) <= TOUCHING)
        return (ramp){0, 0, -1};
    return greater(within.low, quad_least(at_corners)) >= -TOUCHING ? (ramp){0, 0, 1} : lead;
}

/* Glass cuts only glass: all that is opaque is painted before it. */
static bool list_covers(region_finder *finder, const cell *leaf, size_t i, const convex *region)
{
    const cell_walker *walker = &finder->walker;
    const facet *own = cell_facet(walker, leaf, i);
    rect box = convex_box(region);
    finder->parts.covers.count = 0;
    for (size_t g = 0; g < walker->groups.count; g++) {
        const facet_group *group = &walker->groups.items[g];
        uint64_t candidates = facet_is_opaque(own) ? group->hiding : group->members;
        candidates &= ~((uint64_t)(g == i / 64) << i % 64);
        if (!candidates)
            continue;
        FOR_EACH_BIT (bit, CHOOSE_KERNEL(walker->frame->instructions, group_overlaps)(
                               &walker->groups, g, candidates, walker->facets.items, leaf->facets,
                               own, rect_grown(box, -SLIVER / 2), own->plane.bounds.low)) {
            const facet *other = cell_facet(walker, leaf, 64 * g + bit);
            ramp lead = lead_over(walker->frame, other, own, region, box);
            if (ramp_is_constant(lead) && lead.base <= 0)
                continue;
            if (ramp_is_constant(lead))
                finder->wholly_before.items[leaf->facets[64 * g + bit]] = finder->turn;
            if (!array_push(&finder->parts.covers, (cover){other, lead, ~0U}))
                return false;
        }
    }
    return true;
}

/* A side is no contour if the facets on both hands of it are wholly in front. */
static void find_contours(region_finder *finder)
{
    const cell_walker *walker = &finder->walker;
    for (size_t i = 0; i < finder->parts.covers.count; i++) {
        cover *c = &finder->parts.covers.items[i];
        size_t index = (size_t)(c->shape - walker->facets.items);
        for (int k = 0; k < 4 && ramp_is_constant(c->lead); k++) {
            uint32_t mate = walker->occluders.links.items[index].neighbors[k];
            c->contours &=
                ~((unsigned)(mate != index && finder->wholly_before.items[mate] == finder->turn)
                  << k);
        }
    }
}

/* A search for one point that shows dismisses a hidden facet sooner than its partition would. That
 * saves a sixth of the time. */
static bool add_pieces(region_finder *finder, const cell *leaf, size_t i, bool likely_hidden)
{
    const facet *own = cell_facet(&finder->walker, leaf, i);
    convex region;
    facet_shape(own, &region);
    if (own->opacity == 0 || !convex_clip_to_rect(&region, leaf->box) ||
        (likely_hidden && !region_shows(&finder->walker, leaf, &region, own)))
        return true;
    finder->turn++;
    if (!list_covers(finder, leaf, i, &region))
        return false;
    find_contours(finder);
    return CHOOSE_KERNEL(finder->walker.frame->instructions, partition)(
        &finder->parts, &region, own->plane.face, facet_thinnest_part(own));
}

typedef struct tile_search {
    region_finder *finder;
    allowance *pieces;
} tile_search;

/* A facet found hidden hides nothing from then on, since what hides it does that too. Besides, the
 * coplanar rule is not transitive, and a stack of close sheets could hide one another. */
static bool search_cell(void *context, const cell *leaf)
{
    const tile_search *search = context;
    region_finder *finder = search->finder;
    enum { SURE_AFTER = 4 };
    for (size_t i = 0, shown_in_a_row = SURE_AFTER; i < leaf->facet_count; i++) {
        size_t before = finder->parts.pieces.count;
        if (!add_pieces(finder, leaf, i, shown_in_a_row < SURE_AFTER))
            return false;
        size_t added = finder->parts.pieces.count - before;
        shown_in_a_row = added > 0 ? shown_in_a_row + 1 : 0;
        if (added == 0)
            group_take_out(&finder->walker.groups, i);
        if (added > 1 && !allowance_spend(search->pieces, added - 1))
            return false;
    }
    return true;
}

static bool search_cells(region_finder *finder, rect box, allowance *pieces)
{
    cell_walker *walker = &finder->walker;
    return walker_build_unoccluded(walker, box) &&
           array_fill(&finder->wholly_before, walker->facets.count, 0) &&
           walk_cells(
               walker, box,
               &(cell_walk){.visit = search_cell, .context = &(tile_search){finder, pieces}});
}

static bool search_tree(region_finder *finder, rect box, allowance *pieces)
{
    cell_walker *walker = &finder->walker;
    const frame *f = walker->frame;
    if (!facets_build(&walker->facets, f, &walker->keys) ||
        (walker->facets.count > 0 &&
         !facet_tree_build(&finder->tree, f, &walker->facets, box, &walker->occluders)))
        return false;
    for (size_t i = 0; i < walker->facets.count; i++) {
        uint32_t index = finder->tree.order.items[i];
        const facet *own = &walker->facets.items[index];
        size_t before = finder->parts.pieces.count;
        convex region;
        facet_shape(own, &region);
        if (own->opacity > 0 && convex_clip_to_rect(&region, box) &&
            !CHOOSE_KERNEL(f->instructions, partition_sliver)(&finder->parts, f, &finder->tree, own,
                                                              (uint32_t)i, &region))
            return false;
        size_t added = finder->parts.pieces.count - before;
        if (added == 0)
            facet_tree_take_out(&finder->tree, index);
        if (added > 1 && !allowance_spend(pieces, added - 1))
            return false;
    }
    return true;
}

bool regions_find(region_finder *finder, const tile_bins *bins, size_t tile, allowance *pieces)
{
    cell_walker *walker = &finder->walker;
    rect box = bins_tile_rect(bins, tile);
    finder->parts.pieces.count = finder->parts.corners.count = finder->turn = 0;
    if (!bins_sorted_keys(bins, tile, &walker->keys))
        return false;
    if (finder->search == SEARCH_QUICKEST ? slivers_abound(walker->frame, &walker->keys, box)
                                          : finder->search == SEARCH_TREE)
        return search_tree(finder, box, pieces);
    return walker->keys.count == 0 || search_cells(finder, box, pieces);
}
