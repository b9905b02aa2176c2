#include "visibility/line_contours.h"

#include "base/quicksort.h"

enum { SIDES_A_CONTOUR = 16 }; /* By length, and at the least. */

bool contours_are_few(const facet_tree *tree)
{
    double of_sides = 0, of_contours = 0;
    for (uint32_t i = 0; i < tree->order.count; i++) {
        const facet *shape = &tree->facets[i];
        of_sides += 2 * rect_girth(rect_common(shape->box, tree->box));
        for (int k = 0; k < shape->side_count; k++) {
            if (tree->occluders->links.items[i].neighbors[k] != i)
                continue;
            point a = facet_corner(shape, k), b = facet_corner(shape, k + 1);
            range inside = part_in_box(a, b, tree->box);
            of_contours += greater(inside.high - inside.low, 0) * point_distance(a, b);
        }
    }
    return SIDES_A_CONTOUR * of_contours <= of_sides;
}

/* ---- Nodes ---- */

static const facet_node *child_of(const facet_tree *tree, const facet_node *node, uint32_t which)
{
    return &tree->nodes.items[node->children + which];
}

static const facet *member_of(const facet_tree *tree, const facet_node *leaf, uint32_t i)
{
    return &tree->facets[tree->order.items[leaf->first + i]];
}

/* How far from a plane's nearness a point may be that counts as lying in it. */
static double thickness_of(const frame *f, const depth_plane *plane)
{
    return lesser(coplanar_margin(&f->view, plane->bounds) * plane->slant,
                  plane->bounds.high - plane->bounds.low) +
           TOUCHING * (fabs(plane->nearness.per_x) + fabs(plane->nearness.per_y));
}

static range slab_of(const frame *f, const facet_node *node)
{
    double thickness = thickness_of(f, &node->hull.plane);
    return (range){node->relief.low - thickness, node->relief.high + thickness};
}

/* How far in front of a part of a segment a node's facets may be. */
static range lead_over(const facet_node *node, const cell_segment *seen, range part)
{
    const segment *s = seen->segment;
    ramp nearness = node->hull.plane.nearness;
    double start = ramp_at(nearness, s->ends[0]) - s->nearness[0];
    double growth = ramp_at(nearness, s->ends[1]) - s->nearness[1] - start;
    double first = start + growth * part.low, last = start + growth * part.high;
    range slab = slab_of(seen->walker->frame, node);
    return (range){lesser(first, last) + slab.low, greater(first, last) + slab.high};
}

/* ---- Segments ---- */

static bool holds_point(const facet *shape, point at)
{
    return rects_touch(shape->box, rect_grown(rect_at(at), TOUCHING)) &&
           quad_least(facet_insets(shape, at)) >= -TOUCHING;
}

/* By a facet that is well in front. Any nearer to the segment has been taken away by itself. */
static bool is_hidden_at(const facet_tree *tree, const facet_node *node, const cell_segment *seen,
                         double share)
{
    point at = segment_point(seen->segment, share);
    if (!holds_point(&node->hull, at) || lead_over(node, seen, (range){share, share}).high <= 0)
        return false;
    if (node->children)
        return is_hidden_at(tree, child_of(tree, node, 0), seen, share) ||
               is_hidden_at(tree, child_of(tree, node, 1), seen, share);
    for (uint32_t i = 0; i < node->count; i++) {
        const facet *shape = member_of(tree, node, i);
        if (facet_is_opaque(shape) && holds_point(shape, at) &&
            ramp_at(shape->plane.nearness, at) - segment_nearness(seen->segment, share) >
                thickness_of(seen->walker->frame, &shape->plane))
            return true;
    }
    return false;
}

typedef struct change_search {
    const facet_tree *tree;
    const cell_segment *seen;
    key_array *changes; /* The shares of the way at which visibility may change. */
    range_array *parts;
} change_search;

/* Shares are not negative, and so sort as their bits do. */
typedef union share_key {
    double share;
    uint64_t key;
} share_key;

static bool add_changes(const change_search *search, range part)
{
    return array_push(search->changes, (share_key){fabs(part.low)}.key) &&
           array_push(search->changes, (share_key){fabs(part.high)}.key);
}

static bool take_away(const change_search *search, range hidden)
{
    if (!array_make_room(search->parts, 1))
        return false;
    parts_subtract(search->parts, hidden, search->seen->sliver);
    return true;
}

static range part_meeting(const segment *s, const facet *shape, range part)
{
    return segment_leads_away(s, shape) ? (range){1, 0}
                                        : part_in_facet(shape, s->ends, part, TOUCHING);
}

static bool pass_facet(const change_search *search, const facet *shape, range part)
{
    const segment *s = search->seen->segment;
    if (!facet_is_opaque(shape) || segment_is_side_of(s, shape))
        return true;
    part = part_meeting(s, shape, part);
    if (part.low > part.high || !rects_touch(shape->box, segment_box_of_part(s, part)))
        return true;
    range hidden = part_behind_facet(search->seen, shape);
    return add_changes(search, part) &&
           (hidden.low >= hidden.high ||
            (add_changes(search, hidden) && take_away(search, hidden)));
}

/* Takes away what is hidden by the facets that meet the segment, or have a contour over it. */
static bool pass_node(const change_search *search, const facet_node *node, range part)
{
    const segment *s = search->seen->segment;
    part = part_meeting(s, &node->hull, part);
    if (part.low > part.high || search->parts->count == 0)
        return true;
    range lead = lead_over(node, search->seen, part);
    rect box = segment_box_of_part(s, part);
    if (lead.high < 0 || (lead.low > 0 && !rects_touch(node->contours[0], box) &&
                          !rects_touch(node->contours[1], box)))
        return true;
    if (node->children)
        return pass_node(search, child_of(search->tree, node, 0), part) &&
               pass_node(search, child_of(search->tree, node, 1), part);
    bool ok = true;
    for (uint32_t i = 0; ok && i < node->count; i++)
        ok = pass_facet(search, member_of(search->tree, node, i), part);
    return ok;
}

static bool parts_overlap(const range_array *parts, range other)
{
    for (size_t i = 0; i < parts->count; i++)
        if (parts->items[i].low < other.high && parts->items[i].high > other.low)
            return true;
    return false;
}

bool contours_find_visible_parts(const facet_tree *tree, const cell_segment *seen,
                                 key_array *changes, range_array *parts)
{
    const facet_node *root = tree->nodes.items;
    change_search search = {tree, seen, changes, parts};
    /* What only meets it at an end changes nothing. */
    double hair = lesser(seen->sliver / 2, (seen->inside.high - seen->inside.low) / 4);
    range inner = {seen->inside.low + hair, seen->inside.high - hair};
    parts->count = changes->count = 0;
    if (!array_push(parts, seen->inside) || !add_changes(&search, inner) ||
        !pass_node(&search, root, inner))
        return false;
    size_t count = quicksort_unique(changes->items, changes->count);
    for (size_t i = 1; i < count; i++) {
        range between = {(share_key){.key = changes->items[i - 1]}.share,
                         (share_key){.key = changes->items[i]}.share};
        double middle = (between.low + between.high) / 2;
        if (middle > inner.low && middle < inner.high && parts_overlap(parts, between) &&
            is_hidden_at(tree, root, seen, middle) && !take_away(&search, between))
            return false;
    }
    return true;
}

typedef struct cover_search {
    const facet_tree *tree;
    const cell_segment *seen;
    double reach;
    bool with_opaque;
    index_array *over;
} cover_search;

static bool list_covers(const cover_search *search, const facet_node *node, range part)
{
    part = part_in_facet(&node->hull, search->seen->segment->ends, part, search->reach);
    ramp nearness = node->hull.plane.nearness;
    if (part.low > part.high || !(search->with_opaque || node->occluders & ~OPAQUE_OCCLUDERS) ||
        lead_over(node, search->seen, part).high <
            -search->reach * (fabs(nearness.per_x) + fabs(nearness.per_y)))
        return true;
    if (node->children)
        return list_covers(search, child_of(search->tree, node, 0), part) &&
               list_covers(search, child_of(search->tree, node, 1), part);
    return array_append(search->over, search->tree->order.items + node->first, node->count);
}

bool list_facets_over(const facet_tree *tree, const cell_segment *seen, double reach,
                      bool with_opaque, index_array *over)
{
    over->count = 0;
    return list_covers(&(cover_search){tree, seen, reach, with_opaque, over}, tree->nodes.items,
                       seen->inside);
}

/* ---- Facets that meet ---- */

typedef struct meeting_search {
    const facet_tree *tree;
    const frame *frame;
    meeting_visitor *visit;
    void *context;
} meeting_search;

static bool may_meet(const meeting_search *search, const facet_node *a, const facet_node *b)
{
    rect box =
        rect_common(rect_grown(search->tree->box, SLIVER), rect_common(a->hull.box, b->hull.box));
    if (box.left > box.right || box.top > box.bottom)
        return false;
    ramp apart = ramp_sub(a->hull.plane.nearness, b->hull.plane.nearness);
    /* Faces that only touch may each end a sliver short. */
    double slack = SLIVER * (fabs(apart.per_x) + fabs(apart.per_y));
    range of_a = slab_of(search->frame, a), of_b = slab_of(search->frame, b);
    range meeting = {of_b.low - of_a.high - slack, of_b.high - of_a.low + slack};
    range over = ramp_range(apart, box);
    if (over.low > meeting.high || over.high < meeting.low || !facets_overlap(&a->hull, &b->hull))
        return false;
    convex common;
    facet_shape(&a->hull, &common);
    if (!convex_clip_to_facet(&common, &b->hull))
        return false;
    over = convex_range(&common, apart);
    return over.low <= meeting.high && over.high >= meeting.low;
}

/* They may be the same leaf. */
static bool visit_leaves(const meeting_search *search, const facet_node *a, const facet_node *b)
{
    for (uint32_t i = 0; i < a->count; i++) {
        for (uint32_t k = a == b ? i + 1 : 0; k < b->count; k++) {
            const facet *one = member_of(search->tree, a, i),
                        *other = member_of(search->tree, b, k);
            if (facets_overlap(one, other) &&
                !search->visit(search->context, one < other ? one : other,
                               one < other ? other : one))
                return false;
        }
    }
    return true;
}

static bool visit_between(const meeting_search *search, const facet_node *a, const facet_node *b)
{
    if (!may_meet(search, a, b))
        return true;
    if (!a->children && !b->children)
        return visit_leaves(search, a, b);
    const facet_node *larger = a->count > b->count ? a : b, *smaller = larger == a ? b : a;
    return visit_between(search, child_of(search->tree, larger, 0), smaller) &&
           visit_between(search, child_of(search->tree, larger, 1), smaller);
}

bool visit_meetings(const facet_tree *tree, const frame *f, meeting_visitor *visit, void *context)
{
    meeting_search search = {tree, f, visit, context};
    bool ok = true;
    for (size_t i = 0; ok && i < tree->nodes.count; i++) {
        const facet_node *node = &tree->nodes.items[i];
        ok = node->children
                 ? visit_between(&search, child_of(tree, node, 0), child_of(tree, node, 1))
                 : visit_leaves(&search, node, node);
    }
    return ok;
}
