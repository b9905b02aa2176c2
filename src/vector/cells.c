#include "vector/cells.h"

#include "order/bin_faces.h"

enum {
    FACETS_A_TILE = 100,
    FACETS_A_CELL = 24,
    /* Where facets are stacked on each other, no division parts them. */
    MOST_FUTILE_DIVISIONS = 3
};

typedef struct walk {
    cell_walker *walker;
    unsigned flags;
    cell_visitor *visit;
    void *context;
} walk;

/* A cell whose lists are on the walker's stack, which moves as it grows. */
typedef struct node {
    rect box;
    size_t facets, facet_count, segment_count;
} node;

bool bin_facets(const frame *f, double margin, tile_bins *bins)
{
    double area = (double)f->options.width * f->options.height;
    double side = sqrt(area * FACETS_A_TILE / ((double)f->scene->faces.count + 1));
    int tile_bits = ilogb(clamp(side, 4, sqrt(area) / 4 + 4));
    return bins_reset(bins, f->options.width, f->options.height, margin, tile_bits,
                      pool_size(f->workers)) &&
           bin_faces(f, bins, 0);
}

void cell_walker_free(cell_walker *walker)
{
    array_free(&walker->keys);
    facets_free(&walker->list);
    array_free(&walker->segments);
    array_free(&walker->stack);
}

/* The least, over a facet's sides, of how far within it the box's corners come. */
static range depth_of_box_within(const facet_list *list, const facet *shape, rect box)
{
    range least = {INFINITY, INFINITY};
    for (uint32_t i = 0; i < shape->side_count; i++) {
        range inside = ramp_range(facet_sides(list, shape)[i].inside, box);
        least = (range){lesser(least.low, inside.low), lesser(least.high, inside.high)};
    }
    return least;
}

static inline bool segment_touches(const segment *s, rect box)
{
    point a = s->ends[0], b = s->ends[1];
    range beside = ramp_range((ramp){a.y - b.y, b.x - a.x, a.x * b.y - a.y * b.x}, box);
    return rects_touch(rect_around(s->ends, 2), box) & (beside.low <= SLIVER) &
           (beside.high >= -SLIVER);
}

static double lead_over(const frame *f, const facet *a, const facet *b, rect box)
{
    return ramp_range(plane_lead(f, &a->plane, &b->plane, box), box).low;
}

/* Drops the facets that `cover`, which fills the box, hides there. */
static size_t drop_hidden(const cell_walker *walker, const facet *cover, rect box,
                          uint32_t *members, size_t count)
{
    double farthest = plane_bounds_in(&walker->frame->view, &cover->plane, box).low;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const facet *other = &walker->list.facets.items[members[i]];
        members[kept] = members[i];
        kept += other == cover || (other->plane.bounds.high >= farthest &&
                                   lead_over(walker->frame, cover, other, box) <= 0);
    }
    return kept;
}

/* Of the facets that touch the box by their bounds, keeps those that matter there. */
static size_t refine(const walk *w, rect box, uint32_t *members, size_t count)
{
    const cell_walker *walker = w->walker;
    point middle = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    double size = box.right - box.left;
    const facet *cover = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const facet *shape = &walker->list.facets.items[members[i]];
        members[kept++] = members[i];
        if (shape->box.right - shape->box.left + shape->box.bottom - shape->box.top < size)
            continue;
        range within = depth_of_box_within(&walker->list, shape, box);
        kept -= within.high < -TOUCHING;
        if (within.low >= -TOUCHING && !(w->flags & WALK_KEEP_HIDDEN) &&
            (!cover || lead_over(walker->frame, shape, cover,
                                 (rect){middle.x, middle.y, middle.x, middle.y}) > 0))
            cover = shape;
    }
    return cover ? drop_hidden(walker, cover, box, members, kept) : kept;
}

/* Pushes the lists of the part of `parent` that is in `box`. */
static bool push_node(const walk *w, const node *parent, rect box, node *child)
{
    cell_walker *walker = w->walker;
    index_array *stack = &walker->stack;
    if (!array_make_room(stack, parent->facet_count + parent->segment_count + 1))
        return false;
    const uint32_t *from = stack->items + parent->facets;
    uint32_t *to = stack->items + stack->count;
    rect reach = rect_grown(box, TOUCHING);
    size_t facets = 0, segments = 0;
    for (size_t i = 0; i < parent->facet_count; i++) {
        to[facets] = from[i];
        facets += rects_touch(walker->list.facets.items[from[i]].box, reach);
    }
    facets = refine(w, box, to, facets);
    from += parent->facet_count;
    for (size_t i = 0; i < parent->segment_count; i++) {
        to[facets + segments] = from[i];
        segments += segment_touches(&walker->segments.items[from[i]], box);
    }
    *child = (node){box, stack->count, facets, segments};
    stack->count += facets + segments;
    return true;
}

static bool walk_node(const walk *w, const node *here, int futile)
{
    index_array *stack = &w->walker->stack;
    rect box = here->box;
    if (here->segment_count == 0 && (here->facet_count == 0 || w->flags & WALK_SEGMENTS_ONLY))
        return true;
    if (here->facet_count <= FACETS_A_CELL || futile >= MOST_FUTILE_DIVISIONS ||
        box.right - box.left < 8 * SLIVER) {
        uint32_t *facets = stack->items + here->facets;
        return w->visit(w->context, &(cell){box, facets, facets + here->facet_count,
                                            here->facet_count, here->segment_count});
    }

    double x[] = {box.left, (box.left + box.right) / 2, box.right};
    double y[] = {box.top, (box.top + box.bottom) / 2, box.bottom};
    size_t top_of_stack = stack->count, total = 0;
    int crowded = 0;
    node children[4];
    for (int i = 0; i < 4; i++) {
        if (!push_node(w, here, (rect){x[i % 2], y[i / 2], x[i % 2 + 1], y[i / 2 + 1]},
                       &children[i]))
            return false;
        total += children[i].facet_count;
        crowded += children[i].facet_count * 8 > here->facet_count * 7;
    }
    futile += crowded >= 2 || total > 3 * here->facet_count;
    for (int i = 0; i < 4; i++)
        if (!walk_node(w, &children[i], futile))
            return false;
    stack->count = top_of_stack;
    return true;
}

bool walk_cells(cell_walker *walker, rect box, unsigned flags, cell_visitor *visit, void *context)
{
    walk w = {walker, flags, visit, context};
    node all = {box, 0, walker->list.facets.count, walker->segments.count}, root;
    if (!array_resize(&walker->stack, all.facet_count + all.segment_count))
        return false;
    for (size_t i = 0; i < walker->stack.count; i++)
        walker->stack.items[i] = (uint32_t)(i < all.facet_count ? i : i - all.facet_count);
    return push_node(&w, &all, box, &root) && walk_node(&w, &root, 0);
}
