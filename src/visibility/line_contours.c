#include "visibility/line_contours.h"

#include "base/quicksort.h"

enum {
    SIDES_A_CONTOUR = 16, /* By length, and at the least. */
    MOST_ALIKE = 16
};

void contour_map_free(contour_map *map)
{
    hull_tree_free(&map->tree);
    hash_table_free(&map->sides);
    array_free(&map->linked);
    array_free(&map->changes);
}

/* ---- Contours ---- */

static double lead_at(const hull *a, const hull *b, point p)
{
    return ramp_at(ramp_sub(a->shape->plane.nearness, b->shape->plane.nearness), p);
}

/* Links side j of one facet to side k of another, if they are one side with a facet on either hand.
 */
static bool link_if_shared(const frame *f, hull *a, int j, hull *b, int k)
{
    bool meet = true;
    for (int end = 0; end < 2; end++) {
        point p = facet_corner(a->shape, j + end), q = facet_corner(b->shape, k + !end);
        if (fabs(p.x - q.x) + fabs(p.y - q.y) >
            TOUCHING / 2) /* Clipping rounds each its own way. */
            return false;
        meet &= fabs(lead_at(a, b, p)) <= a->slab.high + b->slab.high;
    }
    if (f->options.order == PAINTER_ORDER_EXACT)
        return meet;
    /* A facet's nearness is then its turn, and a surface has a step at each side, which the slabs
     * must span. At a short side, a contour costs less. */
    point start = facet_corner(a->shape, j);
    if (4 * point_distance(start, facet_corner(a->shape, j + 1)) <
        greater(rect_girth(a->shape->box), rect_girth(b->shape->box)))
        return false;
    double step = lead_at(b, a, start);
    a->slab = (range){lesser(a->slab.low, step), greater(a->slab.high, step)};
    return true;
}

static void link_side(contour_map *map, const frame *f, uint32_t index, int k)
{
    hull *leaves = map->tree.hulls.items, *own = &leaves[index];
    point middle = point_between(facet_corner(own->shape, k), facet_corner(own->shape, k + 1), 0.5);
    /* The steps of this grid are at no round number of pixels. */
    uint64_t place =
        pair_key((uint32_t)(int32_t)(middle.x * 4001.3), (uint32_t)(int32_t)(middle.y * 4001.3));
    hash_probe probe = hash_probe_start(&map->sides, hash_of_one(key_hash(place)));
    /* Where sides pile up, as in a stack of faces, a link may be lost, but no more. */
    for (int seen = 0; hash_probe_next(&probe); seen++) {
        uint32_t other = probe.value / 4;
        int lane = (int)(probe.value % 4);
        if (seen == MOST_ALIKE)
            return;
        if (link_if_shared(f, own, k, &leaves[other], lane)) {
            map->linked.items[index] |= 1 << k;
            map->linked.items[other] |= 1 << lane;
            return;
        }
    }
    hash_probe_put(&probe, 4 * index + (uint32_t)k);
}

/* Gives the leaves their contours within the box, and returns whether those are few. */
static bool bound_contours(contour_map *map, rect box)
{
    double of_sides = 0, of_contours = 0;
    for (size_t i = 0; i < map->linked.count; i++) {
        hull *leaf = &map->tree.hulls.items[i];
        of_sides += 2 * rect_girth(rect_common(leaf->shape->box, box));
        if (!facet_is_opaque(leaf->shape))
            continue;
        FOR_EACH_BIT (k, facet_lanes(leaf->shape) & ~map->linked.items[i]) {
            point a = facet_corner(leaf->shape, (int)k), b = facet_corner(leaf->shape, (int)k + 1);
            range inside = part_in_box(a, b, box);
            if (inside.low > inside.high)
                continue;
            rect around = rect_including(rect_at(point_between(a, b, inside.low)),
                                         point_between(a, b, inside.high));
            leaf->contours = rect_joined(leaf->contours, rect_grown(around, 16 * TOUCHING));
            of_contours += rect_girth(around);
        }
    }
    return SIDES_A_CONTOUR * of_contours <= of_sides;
}

bool contour_map_build(contour_map *map, const frame *f, const facet_array *facets, rect box,
                       bool *mapped)
{
    *mapped = false;
    if (facets->count == 0)
        return true;
    if (!hull_tree_begin(&map->tree, f, facets) || !array_fill(&map->linked, facets->count, 0) ||
        !hash_table_reset(&map->sides, 4 * facets->count))
        return false;
    for (uint32_t i = 0; i < facets->count; i++)
        for (int k = 0; facet_is_opaque(&facets->items[i]) && k < facets->items[i].side_count; k++)
            link_side(map, f, i, k);
    *mapped = bound_contours(map, rect_grown(box, SLIVER));
    if (*mapped)
        hull_tree_finish(&map->tree);
    return true;
}

/* ---- Segments ---- */

/* How far in front of a part of a segment a hull's contents may be. */
static range lead_over(const hull *node, const segment *s, range part)
{
    ramp nearness = node->shape->plane.nearness;
    double start = ramp_at(nearness, s->ends[0]) - s->nearness[0];
    double growth = ramp_at(nearness, s->ends[1]) - s->nearness[1] - start;
    double first = start + growth * part.low, last = start + growth * part.high;
    return (range){lesser(first, last) + node->slab.low, greater(first, last) + node->slab.high};
}

static rect box_of_part(const segment *s, range part)
{
    return rect_including(rect_at(segment_point(s, part.low)), segment_point(s, part.high));
}

static bool is_hidden_at(const hull *node, const segment *s, double share, point at)
{
    if (!rects_touch(node->shape->box, rect_grown(rect_at(at), TOUCHING)) ||
        quad_least(facet_insets(node->shape, at)) < -TOUCHING)
        return false;
    range lead = lead_over(node, s, (range){share, share});
    if (!node->halves[0])
        return lead.low > 0 && facet_is_opaque(node->shape);
    return lead.high > 0 && (is_hidden_at(node->halves[0], s, share, at) ||
                             is_hidden_at(node->halves[1], s, share, at));
}

/* Shares are not negative, and so sort as their bits do. */
typedef union share_key {
    double share;
    uint64_t key;
} share_key;

static bool add_changes(contour_map *map, range part)
{
    return array_push(&map->changes, (share_key){fabs(part.low)}.key) &&
           array_push(&map->changes, (share_key){fabs(part.high)}.key);
}

static bool take_away(range_array *parts, range hidden, double sliver)
{
    if (!array_make_room(parts, 1))
        return false;
    parts_subtract(parts, hidden, sliver);
    return true;
}

/* Takes away what is hidden by the facets that meet the segment, or have a contour over it. */
static bool pass_changes(contour_map *map, const hull *node, const cell_segment *seen, range part,
                         range_array *parts)
{
    const segment *s = seen->segment;
    if (parts->count == 0 || segment_leads_away(s, node->shape))
        return true;
    part = part_in_facet(node->shape, s->ends, part, TOUCHING);
    if (part.low > part.high)
        return true;
    range lead = lead_over(node, s, part);
    rect box = rect_grown(box_of_part(s, part), TOUCHING);
    if (lead.high < 0 || !rects_touch(lead.low > 0 ? node->contours : node->shape->box, box))
        return true;
    if (node->halves[0])
        return pass_changes(map, node->halves[0], seen, part, parts) &&
               pass_changes(map, node->halves[1], seen, part, parts);
    if (!facet_is_opaque(node->shape) || segment_is_side_of(s, node->shape))
        return true;
    range hidden = part_behind_facet(seen, node->shape);
    return add_changes(map, part) &&
           (hidden.low >= hidden.high ||
            (add_changes(map, hidden) && take_away(parts, hidden, seen->sliver)));
}

static bool parts_overlap(const range_array *parts, range other)
{
    for (size_t i = 0; i < parts->count; i++)
        if (parts->items[i].low < other.high && parts->items[i].high > other.low)
            return true;
    return false;
}

bool contour_map_visible_parts(contour_map *map, const cell_segment *seen, range_array *parts)
{
    const hull *root = hull_tree_root(&map->tree);
    /* What only meets it at an end changes nothing. */
    double hair = lesser(seen->sliver / 2, (seen->inside.high - seen->inside.low) / 4);
    range inner = {seen->inside.low + hair, seen->inside.high - hair};
    parts->count = map->changes.count = 0;
    if (!array_push(parts, seen->inside) || !add_changes(map, inner) ||
        !pass_changes(map, root, seen, inner, parts))
        return false;
    size_t count = quicksort_unique(map->changes.items, map->changes.count);
    for (size_t i = 1; i < count && parts->count > 0; i++) {
        range between = {(share_key){.key = map->changes.items[i - 1]}.share,
                         (share_key){.key = map->changes.items[i]}.share};
        double middle = (between.low + between.high) / 2;
        if (middle > inner.low && middle < inner.high && parts_overlap(parts, between) &&
            is_hidden_at(root, seen->segment, middle, segment_point(seen->segment, middle)) &&
            !take_away(parts, between, seen->sliver))
            return false;
    }
    return true;
}

typedef struct near_search {
    const hull *leaves;
    const segment *segment;
    double reach;
    bool with_opaque;
    index_array *near;
} near_search;

static bool list_near(const near_search *search, const hull *node, range part)
{
    part = part_in_facet(node->shape, search->segment->ends, part, search->reach);
    ramp nearness = node->shape->plane.nearness;
    if (part.low > part.high || lead_over(node, search->segment, part).high <
                                    -search->reach * (fabs(nearness.per_x) + fabs(nearness.per_y)))
        return true;
    if (node->halves[0])
        return list_near(search, node->halves[0], part) && list_near(search, node->halves[1], part);
    return (facet_is_opaque(node->shape) && !search->with_opaque) ||
           array_push(search->near, (uint32_t)(node - search->leaves));
}

bool contour_map_list_near(const contour_map *map, const cell_segment *seen, double reach,
                           bool with_opaque, index_array *near)
{
    near_search search = {map->tree.hulls.items, seen->segment, reach, with_opaque, near};
    near->count = 0;
    return list_near(&search, hull_tree_root(&map->tree), seen->inside);
}
