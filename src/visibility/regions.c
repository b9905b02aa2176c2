#include "visibility/regions.h"

#include "visibility/region.h"
#include "visibility/slivers.h"
#include "visibility/tree_partition.h"

/* A tile is begun again, with a tree, once the facets that each overlap this many others have made
 * so many pairs. */
enum { MANY_OVERLAPS = 96, PAIRS_A_FACE = 16 };

void region_finder_free(region_finder *finder)
{
    cell_walker_free(&finder->walker);
    facet_tree_free(&finder->tree);
    partitioner_free(&finder->parts);
    array_free(&finder->wholly_before);
}

/* As plane_lead(), but constant wherever the corners prove that the two do not cross.
 * `coplanar` is the coplanar_margin() of `own`. */
static ramp lead_over(const frame *f, const facet *other, const facet *own, const convex *region,
                      rect box, double coplanar)
{
    const ramp in_front = {0, 0, 1}, behind = {0, 0, -1};
    if (other->plane.bounds.low > own->plane.bounds.high)
        return in_front;
    ramp lead = ramp_sub(other->plane.nearness, own->plane.nearness);
    range of_other = quad_extent(facet_ramp(other, lead)),
          of_own = quad_extent(facet_ramp(own, lead));
    double margin = coplanar * (other->plane.slant + own->plane.slant);
    if (greater(of_other.low, of_own.low) > margin)
        return in_front;
    if (lesser(of_other.high, of_own.high) < -margin)
        return behind;
    lead = plane_lead(f, &other->plane, &own->plane, rect_common(other->box, box));
    if (ramp_is_constant(lead))
        return lead;
    lead = ramp_as_distance(lead);
    of_other = quad_extent(facet_ramp(other, lead)), of_own = convex_range(region, lead);
    if (lesser(of_other.high, of_own.high) <= TOUCHING)
        return behind;
    return greater(of_other.low, of_own.low) >= -TOUCHING ? in_front : lead;
}

/* Lists those among the cell's first `end` facets. Glass cuts only glass: all that is opaque is
 * painted before it. */
static bool list_covers(region_finder *finder, const cell *leaf, size_t i, size_t end,
                        const convex *region)
{
    const cell_walker *walker = &finder->walker;
    const facet *own = cell_facet(walker, leaf, i);
    rect box = convex_box(region);
    double coplanar = coplanar_margin(&walker->frame->view, own->plane.bounds);
    size_t overlaps = finder->parts.covers.count = 0;
    finder->turn++;
    for (size_t g = 0; 64 * g < end; g++) {
        const facet_group *group = &walker->groups.items[g];
        uint64_t candidates = facet_is_opaque(own) ? group->hiding : group->members;
        candidates &= ~((uint64_t)(g == i / 64) << i % 64);
        candidates &= end - 64 * g < 64 ? ((uint64_t)1 << end % 64) - 1 : EVERY_BIT;
        if (candidates && !facet_is_opaque(own))
            candidates &= CHOOSE_KERNEL(walker->frame->instructions, group_leading)(
                &walker->groups, g, &own->plane, region, coplanar);
        if (!candidates)
            continue;
        uint64_t overlapping = CHOOSE_KERNEL(walker->frame->instructions, group_overlaps)(
            &walker->groups, g, candidates, walker->facets.items, leaf->facets, own,
            rect_grown(box, -SLIVER / 2), own->plane.bounds.low);
        FOR_EACH_BIT (bit, overlapping) {
            overlaps++;
            uint32_t index = leaf->facets[64 * g + bit];
            const facet *other = &walker->facets.items[index];
            ramp lead = lead_over(walker->frame, other, own, region, box, coplanar);
            if (ramp_is_constant(lead) && lead.base <= 0)
                continue;
            if (ramp_is_constant(lead))
                finder->wholly_before.items[index] = finder->turn;
            uint32_t occluder = walker->occluders.links.items[index].occluder;
            if (!array_push(&finder->parts.covers, (cover){other, lead, ~0U, occluder}))
                return false;
        }
    }
    finder->pairs += overlaps > MANY_OVERLAPS ? overlaps : 0;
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

static void drop_pieces(partitioner *p, size_t first)
{
    if (p->pieces.count > first)
        p->corners.count = p->pieces.items[first].first_corner;
    p->pieces.count = first;
}

/* Adds the pieces that the cell's first `end` facets leave of a region of facet `i`. */
static bool cut_region(region_finder *finder, const cell *leaf, size_t i, size_t end,
                       const convex *region)
{
    uint32_t face = cell_facet(&finder->walker, leaf, i)->plane.face;
    if (!list_covers(finder, leaf, i, end, region))
        return false;
    if (finder->parts.covers.count == 0)
        return partitioner_keep(&finder->parts, region, face, NO_VEIL);
    find_contours(finder);
    return CHOOSE_KERNEL(finder->walker.frame->instructions, partition)(&finder->parts, region,
                                                                        face, LEAST_WIDTH);
}

/* Shrinks a region to the box of what the facets before it leave, which may be nothing. Those are
 * few however deep the glass is, since the hidden ones have been taken out. */
static bool trim_glass(region_finder *finder, const cell *leaf, size_t i, convex *region)
{
    partitioner *p = &finder->parts;
    size_t first = p->pieces.count, corner = p->corners.count;
    if (!cut_region(finder, leaf, i, i, region))
        return false;
    if (p->pieces.count == first ||
        !convex_clip_to_rect(
            region, rect_grown(rect_around(p->corners.items + corner, p->corners.count - corner),
                               2 * SLIVER)))
        region->count = 0;
    drop_pieces(p, first);
    return true;
}

/* A search for one point that shows dismisses a hidden facet sooner than its partition would. That
 * saves a sixth of the time. */
static bool add_pieces(region_finder *finder, const cell *leaf, size_t i, bool likely_hidden)
{
    const facet *own = cell_facet(&finder->walker, leaf, i);
    convex region;
    if (own->opacity == 0 || !facet_shape_within(own, leaf->box, &region) ||
        (likely_hidden && !region_shows(&finder->walker, leaf, &region, own)))
        return true;
    if (likely_hidden && !facet_is_opaque(own) && !trim_glass(finder, leaf, i, &region))
        return false;
    return region.count == 0 || cut_region(finder, leaf, i, leaf->facet_count, &region);
}

/* Gives the number of a facet's pieces, which begin at `first`. None is left
 * unless one is wider than `thinnest`. Beside such a one thin pieces stay, or they would leave
 * cracks. */
static size_t count_pieces(partitioner *p, size_t first, double thinnest)
{
    for (const piece *own = p->pieces.items + first; own < p->pieces.items + p->pieces.count;
         own++) {
        const point *corners = p->corners.items + own->first_corner;
        if (polygon_turn(corners, (int)own->corners) >
            thinnest * rect_girth(rect_around(corners, own->corners)))
            return p->pieces.count - first;
    }
    drop_pieces(p, first);
    return 0;
}

static bool spend_cuts(const region_finder *finder, size_t pieces)
{
    return pieces < 2 || allowance_spend(finder->cuts, pieces - 1);
}

/* As where many faces are stacked, and each shows a little. */
static bool has_too_many_pairs(const region_finder *finder)
{
    return finder->search == SEARCH_QUICKEST &&
           finder->pairs > PAIRS_A_FACE * finder->walker.keys.count;
}

/* A facet found hidden hides nothing from then on, since what hides it does that too. Besides, the
 * coplanar rule is not transitive, and a stack of close sheets could hide one another. */
static bool search_cell(void *context, const cell *leaf)
{
    region_finder *finder = context;
    enum { SURE_AFTER = 4 };
    for (size_t i = 0, shown_in_a_row = SURE_AFTER; i < leaf->facet_count; i++) {
        size_t first = finder->parts.pieces.count;
        if (has_too_many_pairs(finder) || !add_pieces(finder, leaf, i, shown_in_a_row < SURE_AFTER))
            return false;
        size_t added = count_pieces(&finder->parts, first,
                                    facet_thinnest_part(cell_facet(&finder->walker, leaf, i)));
        shown_in_a_row = added > 0 ? shown_in_a_row + 1 : 0;
        if (added == 0)
            group_take_out(&finder->walker.groups, i);
        if (!spend_cuts(finder, added))
            return false;
    }
    return true;
}

static bool search_cells(region_finder *finder, rect box)
{
    cell_walker *walker = &finder->walker;
    return walker_build_unoccluded(walker, box) &&
           array_fill(&finder->wholly_before, walker->facets.count, 0) &&
           walk_cells(walker, box, &(cell_walk){.visit = search_cell, .context = finder});
}

static bool search_tree(region_finder *finder, rect box)
{
    cell_walker *walker = &finder->walker;
    const frame *f = walker->frame;
    if (walker->facets.count > 0 &&
        !facet_tree_build(&finder->tree, f, &walker->facets, box, &walker->occluders))
        return false;
    for (uint32_t rank = 0; rank < walker->facets.count; rank++) {
        uint32_t index = finder->tree.order.items[rank];
        const facet *own = &walker->facets.items[index];
        size_t first = finder->parts.pieces.count;
        convex region;
        if (own->opacity > 0 && facet_shape_within(own, box, &region) &&
            !CHOOSE_KERNEL(f->instructions, tree_partition)(&finder->parts, f, &finder->tree, own,
                                                            rank, &region))
            return false;
        /* A fan must not vanish sliver by sliver. */
        size_t added = count_pieces(&finder->parts, first, lesser(facet_width(own) / 64, SLIVER));
        if (added == 0)
            facet_tree_take_out(&finder->tree, index);
        if (!spend_cuts(finder, added))
            return false;
    }
    return true;
}

bool regions_find(region_finder *finder, const tile_bins *bins, size_t tile, allowance *cuts)
{
    cell_walker *walker = &finder->walker;
    rect box = bins_tile_rect(bins, tile);
    finder->parts.pieces.count = finder->parts.corners.count = finder->pairs = finder->turn = 0;
    finder->cuts = cuts;
    if (!bins_sorted_keys(bins, tile, &walker->keys))
        return false;
    if (finder->search == SEARCH_QUICKEST ? slivers_abound(walker->frame, &walker->keys, box)
                                          : finder->search == SEARCH_TREE)
        return facets_build(&walker->facets, walker->frame, &walker->keys) &&
               search_tree(finder, box);
    if (walker->keys.count == 0 || search_cells(finder, box))
        return true;
    drop_pieces(&finder->parts, 0);
    return has_too_many_pairs(finder) && search_tree(finder, box);
}
