#include "visibility/cells.h"

#include "view/bin_faces.h"
#include "visibility/back_faces.h"
#include "visibility/rule_forms.h"
#include "visibility/slivers.h"

enum {
    FACETS_A_TILE = 400,
    FACETS_A_CELL = 256,

    /* Where facets are not tried against each other. */
    FACETS_AMONG_SEGMENTS = 1024,
    /* With the facets, where segments are tried against each other. */
    SEGMENTS_A_CELL = 96,
    /* Where facets are stacked on each other, no division parts them. */
    MOST_FUTILE_DIVISIONS = 3
};

/* A cell whose lists are on the walker's stack, which moves as it grows. */
typedef struct node {
    rect box;
    size_t facets, facet_count, segment_count;
} node;

bool bin_facets(const frame *f, tile_bins *bins, double halo, const uint8_t *left_out)
{
    double area = (double)f->options.width * f->options.height;
    double side = sqrt(area * FACETS_A_TILE / ((double)f->scene->faces.count + 1));
    side = greater(side, sliver_length_a_face(f));
    int tile_bits = ilogb(clamp(side, 4 + 8 * halo, sqrt(area) / 2 + 4));
    if (!bins_reset(bins, f->options.width, f->options.height, frame_margin(f), tile_bits,
                    pool_size(f->workers)))
        return false;
    bins->halo = halo;
    return bin_faces(f, bins, left_out);
}

bool bin_facets_that_may_show(const frame *f, tile_bins *bins)
{
    byte_array hidden = {0};
    bool ok = find_back_faces(f, &hidden) && bin_facets(f, bins, 0, hidden.items);
    array_free(&hidden);
    return ok;
}

void cell_walker_free(cell_walker *walker)
{
    array_free(&walker->keys);
    array_free(&walker->facets);
    occluder_mesh_free(&walker->occluders);
    array_free(&walker->segments);
    array_free(&walker->stack);
    array_free(&walker->nearby);
    array_free(&walker->groups.memory);
}

static inline bool segment_touches(const segment *s, rect box)
{
    point a = s->ends[0], b = s->ends[1];
    range beside = ramp_range((ramp){a.y - b.y, b.x - a.x, a.x * b.y - a.y * b.x}, box);
    return rects_touch(rect_around(s->ends, 2), box) & (beside.low <= SLIVER) &
           (beside.high >= -SLIVER);
}

/* Drops the facets that `cover`, which fills the box, hides there. */
static size_t drop_hidden(const cell_walker *walker, const facet *cover, rect box,
                          uint32_t *members, size_t count)
{
    range depths = plane_bounds_in(&walker->frame->view, &cover->plane, box);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const facet *other = &walker->facets.items[members[i]];
        if (other == cover || other->plane.bounds.low > depths.high ||
            (other->plane.bounds.high >= depths.low &&
             !plane_wins_box(walker->frame, &cover->plane, &other->plane, box)))
            members[kept++] = members[i];
    }
    return kept;
}

/* Of the facets that touch the box by their bounds, keeps those that matter there. */
static size_t refine(const cell_walker *walker, const cell_walk *how, rect box, uint32_t *members,
                     size_t count)
{
    rect middle = rect_at(rect_middle(box));
    const facet *cover = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const facet *shape = &walker->facets.items[members[i]];
        members[kept++] = members[i];
        if (rect_girth(shape->box) < rect_girth(box) / 2)
            continue;
        quad_range within = facet_insets_of_box(shape, box);
        kept -= !insets_reach(within, -TOUCHING);
        if (!facet_sides_cutting(shape, within) && facet_is_opaque(shape) && !how->keep_hidden &&
            (!cover || plane_wins_box(walker->frame, &shape->plane, &cover->plane, middle)))
            cover = shape;
    }
    return cover ? drop_hidden(walker, cover, box, members, kept) : kept;
}

/* Pushes the lists of the part of `parent` that is in `box`. */
static bool push_node(cell_walker *walker, const cell_walk *how, const node *parent, rect box,
                      node *child)
{
    index_array *stack = &walker->stack;
    if (!array_make_room(stack, parent->facet_count + parent->segment_count + 1))
        return false;
    const uint32_t *from = stack->items + parent->facets;
    uint32_t *to = stack->items + stack->count;
    rect reach = rect_grown(box, how->halo + TOUCHING);
    size_t facets = 0, segments = 0;
    for (size_t i = 0; i < parent->facet_count; i++) {
        to[facets] = from[i];
        facets += rects_touch(walker->facets.items[from[i]].box, reach);
    }
    facets = refine(walker, how, rect_grown(box, how->halo), to, facets);
    from += parent->facet_count;
    for (size_t i = 0; i < parent->segment_count; i++) {
        to[facets + segments] = from[i];
        segments += segment_touches(&walker->segments.items[from[i]], rect_grown(box, how->halo));
    }
    *child = (node){box, stack->count, facets, segments};
    stack->count += facets + segments;
    return true;
}

static size_t load_of(const cell_walk *how, const node *here)
{
    return here->facet_count + (how->count_segments ? here->segment_count : 0);
}

static size_t capacity_of(const cell_walk *how)
{
    return how->count_segments  ? SEGMENTS_A_CELL
           : how->segments_only ? FACETS_AMONG_SEGMENTS
                                : FACETS_A_CELL;
}

/* Dividing a stack pays only if that can drop some of it. Where nothing is ever dropped, as
 * among panes of glass, it must lessen the pairs, as it does if the four parts hold at most twice
 * the whole. Segments gain from it sooner. */
static bool division_pays(const cell_walker *walker, const cell_walk *how, const node *here,
                          size_t total)
{
    size_t load = load_of(how, here);
    if (here->facet_count == 0)
        return true;
    if (how->keep_hidden)
        return total <= 2 * load;
    return total * 2 <= (here->segment_count > 0 ? 7 : 4) * load ||
           facet_is_opaque(&walker->facets.items[walker->stack.items[here->facets]]);
}

static bool walk_node(cell_walker *walker, const cell_walk *how, const node *here, int futile)
{
    index_array *stack = &walker->stack;
    rect box = here->box;
    if (here->segment_count == 0 && (here->facet_count == 0 || how->segments_only))
        return true;
    size_t load = load_of(how, here);
    if (load <= capacity_of(how) || futile >= MOST_FUTILE_DIVISIONS ||
        box.right - box.left < 8 * SLIVER + 2 * how->halo) {
        const uint32_t *facets = stack->items + here->facets;
        cell leaf = {box, facets, facets + here->facet_count, here->facet_count,
                     here->segment_count};
        return groups_fill(&walker->groups, walker->facets.items, facets, here->facet_count, box) &&
               how->visit(how->context, &leaf);
    }

    double x[] = {box.left, (box.left + box.right) / 2, box.right};
    double y[] = {box.top, (box.top + box.bottom) / 2, box.bottom};
    size_t top_of_stack = stack->count, total = 0;
    int crowded = 0;
    node children[4];
    for (int i = 0; i < 4; i++) {
        if (!push_node(walker, how, here, (rect){x[i % 2], y[i / 2], x[i % 2 + 1], y[i / 2 + 1]},
                       &children[i]))
            return false;
        total += load_of(how, &children[i]);
        crowded += load_of(how, &children[i]) * 8 > load * 7;
    }
    futile += crowded >= 2 || total > 3 * load;
    if (!division_pays(walker, how, here, total)) {
        stack->count = top_of_stack;
        return walk_node(walker, how, here, MOST_FUTILE_DIVISIONS);
    }
    for (int i = 0; i < 4; i++)
        if (!walk_node(walker, how, &children[i], futile))
            return false;
    stack->count = top_of_stack;
    return true;
}

bool walk_cells(cell_walker *walker, rect box, const cell_walk *how)
{
    node all = {box, 0, walker->facets.count, walker->segments.count}, root;
    if (!array_resize(&walker->stack, all.facet_count + all.segment_count) ||
        !array_reserve(&walker->nearby, all.facet_count / 64 + 1))
        return false;
    for (size_t i = 0; i < walker->stack.count; i++)
        walker->stack.items[i] = (uint32_t)(i < all.facet_count ? i : i - all.facet_count);
    return push_node(walker, how, &all, box, &root) && walk_node(walker, how, &root, 0);
}

bool visit_overlaps(const cell_walker *walker, const cell *leaf, bool in_depth, pair_visitor *visit,
                    void *context)
{
    for (size_t i = 0; i < leaf->facet_count; i++) {
        const facet *a = cell_facet(walker, leaf, i);
        rect reach = rect_common(rect_grown(a->box, -SLIVER), leaf->box);
        convex part;
        if (in_depth && !facet_shape_within(a, rect_grown(leaf->box, SLIVER), &part))
            continue;
        for (size_t g = i / 64; g < walker->groups.count; g++) {
            uint64_t later = g == i / 64 ? UINT64_MAX << i % 64 << 1 : UINT64_MAX;
            if (in_depth && !(later &= CHOOSE_KERNEL(walker->frame->instructions, group_meeting)(
                                  &walker->groups, g, reach, a, &part)))
                continue;
            uint64_t found = CHOOSE_KERNEL(walker->frame->instructions, group_overlaps)(
                &walker->groups, g, later, walker->facets.items, leaf->facets, a, reach,
                in_depth ? a->plane.bounds.low : -INFINITY);
            FOR_EACH_BIT (bit, found) {
                if (!visit(context, leaf, a, cell_facet(walker, leaf, 64 * g + bit)))
                    return false;
            }
        }
    }
    return true;
}
