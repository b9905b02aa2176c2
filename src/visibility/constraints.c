#include "visibility/constraints.h"

#include "base/quicksort.h"
#include "view/depth_key.h"
#include "visibility/region.h"

enum { RECENT_BITS = 9, SPENT_AT_ONCE = 4096, MANY_IN_A_TILE = 16384 };

typedef struct constraint_worker {
    constraint_finder *finder;
    cell_walker walker;
    byte_array seen; /* By facet. */
    key_array found;
    uint64_t recent[1 << RECENT_BITS]; /* Constraints, which neighboring cells would find again. */
    size_t overlaps;
    WORKER_PADDING;
} constraint_worker;

void constraint_finder_free(constraint_finder *s)
{
    for (size_t i = 0; i < s->workers.count; i++) {
        constraint_worker *worker = &s->workers.items[i];
        cell_walker_free(&worker->walker);
        array_free(&worker->seen);
        array_free(&worker->found);
    }
    array_free(&s->workers);
    array_free(&s->shows);
    array_free(&s->constraints);
    bins_free(&s->bins);
}

/* ---- Which faces show ---- */

static bool shows_in_cell(constraint_worker *worker, const cell *leaf, size_t i)
{
    const facet *shape = cell_facet(&worker->walker, leaf, i);
    convex region;
    return worker->seen.items[leaf->facets[i]] ||
           (facet_shape_within(shape, leaf->box, &region) &&
            region_shows(&worker->walker, leaf, &region, shape));
}

static bool find_visible_in_cell(void *context, const cell *leaf)
{
    constraint_worker *worker = context;
    for (size_t i = 0; i < leaf->facet_count; i++) {
        worker->seen.items[leaf->facets[i]] = shows_in_cell(worker, leaf, i);
        if (!worker->seen.items[leaf->facets[i]])
            group_take_out(&worker->walker.groups, i);
    }
    return true;
}

static bool find_visible_in_tile(void *context, size_t tile, int worker_index)
{
    constraint_finder *s = context;
    constraint_worker *worker = &s->workers.items[worker_index];
    cell_walker *walker = &worker->walker;
    if (!bins_sorted_keys(&s->bins, tile, &walker->keys) ||
        !walker_build_unoccluded(walker, bins_tile_rect(&s->bins, tile)) ||
        !array_fill(&worker->seen, walker->facets.count, 0) ||
        !walk_cells(walker, bins_tile_rect(&s->bins, tile),
                    &(cell_walk){.visit = find_visible_in_cell, .context = worker}))
        return false;
    for (size_t i = 0; i < walker->facets.count; i++) {
        uint32_t index = walker->facets.items[i].plane.face;
        if (worker->seen.items[i] && face_opacity(walker->frame->scene, index) > 0)
            atomic_store_explicit(&s->shows.items[index], true, memory_order_relaxed);
    }
    return true;
}

bool find_visible_faces(constraint_finder *s, const frame *f)
{
    if (s->workers.count == 0 && !array_fill(&s->workers, (size_t)pool_size(f->workers), 0))
        return false;
    for (size_t i = 0; i < s->workers.count; i++) {
        s->workers.items[i].finder = s;
        s->workers.items[i].walker.frame = f;
        s->workers.items[i].found.count = 0;
    }
    allowance_reset(&s->overlaps, MOST_OVERLAPS);
    return array_fill(&s->shows, f->scene->faces.count, 0) &&
           bin_facets_that_may_show(f, &s->bins) &&
           parallel_for(f->workers, bins_tile_count(&s->bins), find_visible_in_tile, s);
}

/* ---- Which must go before which ---- */

static uint64_t *recent_slot(constraint_worker *worker, uint64_t constraint)
{
    return &worker->recent[key_hash(constraint) >> (64 - RECENT_BITS)];
}

static bool is_known(constraint_worker *worker, const facet *front, const facet *back)
{
    uint64_t constraint = pair_key(front->plane.face, back->plane.face);
    return *recent_slot(worker, constraint) == constraint;
}

static bool note(constraint_worker *worker, const facet *front, const facet *back)
{
    uint64_t constraint = pair_key(front->plane.face, back->plane.face);
    *recent_slot(worker, constraint) = constraint;
    return array_push(&worker->found, constraint);
}

/* The order matters only if it can be seen. */
static bool constrain(constraint_worker *worker, const cell *leaf, const facet *front,
                      const facet *back, convex *region)
{
    if (region->count == 0 || is_known(worker, front, back) ||
        !region_shows(&worker->walker, leaf, region, front))
        return true;
    return note(worker, front, back);
}

static bool constrain_pair(void *context, const cell *leaf, const facet *a, const facet *b)
{
    constraint_worker *worker = context;
    rect box = rect_common(rect_common(a->box, b->box), leaf->box);
    ramp lead = plane_lead(worker->walker.frame, &a->plane, &b->plane, box);
    range leads = ramp_range(lead, box);
    if ((leads.high <= 0 || is_known(worker, a, b)) && (leads.low >= 0 || is_known(worker, b, a)))
        return true;
    if (++worker->overlaps % SPENT_AT_ONCE == 0 &&
        !allowance_spend(&worker->finder->overlaps, SPENT_AT_ONCE))
        return false;

    convex a_over_b, b_over_a;
    if (!facet_shape_within(a, leaf->box, &a_over_b) || !convex_clip_to_facet(&a_over_b, b))
        return true;
    convex_split(&a_over_b, ramp_as_distance(lead), &b_over_a);
    return constrain(worker, leaf, a, b, &a_over_b) && constrain(worker, leaf, b, a, &b_over_a);
}

static bool constrain_cell(void *context, const cell *leaf)
{
    return visit_overlaps(&((constraint_worker *)context)->walker, leaf, false, constrain_pair,
                          context);
}

static bool constrain_tile(void *context, size_t tile, int worker_index)
{
    constraint_finder *s = context;
    constraint_worker *worker = &s->workers.items[worker_index];
    cell_walker *walker = &worker->walker;
    key_array *keys = &walker->keys, *found = &worker->found;
    if (!bins_keys(&s->bins, tile, keys))
        return false;
    size_t kept = 0, first = found->count;
    for (size_t i = 0; i < keys->count; i++) {
        keys->items[kept] = keys->items[i];
        kept += s->shows.items[key_index(keys->items[i])];
    }
    if ((keys->count = kept) < 2)
        return true;

    quicksort(keys->items, kept);
    memset(worker->recent, 0, sizeof worker->recent);
    worker->overlaps = 0;
    if (!facets_build(&walker->facets, walker->frame, keys) ||
        !walk_cells(walker, bins_tile_rect(&s->bins, tile),
                    &(cell_walk){.visit = constrain_cell, .context = worker}))
        return false;
    /* Repeats are few, and all are sorted later, so this only bounds the memory. */
    if (found->count - first > MANY_IN_A_TILE)
        found->count = first + quicksort_unique(found->items + first, found->count - first);
    return allowance_spend(&s->overlaps, worker->overlaps % SPENT_AT_ONCE);
}

bool find_constraints(constraint_finder *s, const frame *f)
{
    key_array *all = &s->constraints;
    all->count = 0;
    if (!parallel_for(f->workers, bins_tile_count(&s->bins), constrain_tile, s))
        return false;
    for (size_t i = 0; i < s->workers.count; i++)
        if (!array_append(all, s->workers.items[i].found.items, s->workers.items[i].found.count))
            return false;
    quicksort_on(f->workers, all->items, all->count);
    all->count = keys_drop_repeats(all->items, all->count);
    return true;
}
