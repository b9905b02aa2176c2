#include "visibility/occluders.h"

#include "visibility/rule_forms.h"

enum { MOST_ALIKE = 16, USUAL_WALK = 12 };

typedef struct grid_point {
    uint32_t facet;
    float nearness;
} grid_point;

static inline void link_side(occluder_mesh *occluders, const facet *facets, uint32_t index, int k,
                             uint32_t hash)
{
    point from = facet_corner(&facets[index], k), to = facet_corner(&facets[index], k + 1);
    hash_probe probe = hash_probe_start(&occluders->sides, hash);
    /* Where sides pile up, as in a stack of faces, a link may be lost, but no more. */
    for (int seen = 0; hash_probe_next(&probe); seen++) {
        uint32_t other = probe.value / 4, lane = probe.value % 4;
        if (seen == MOST_ALIKE)
            return;
        uint32_t *back = &occluders->links.items[other].neighbors[lane];
        if (*back != other || facets[other].opacity != facets[index].opacity ||
            !point_equal(facet_corner(&facets[other], (int)lane), to) ||
            !point_equal(facet_corner(&facets[other], (int)lane + 1), from))
            continue;
        *back = index;
        occluders->links.items[index].neighbors[k] = other;
        return;
    }
    if (occluders->sides.room > 0)
        hash_probe_put(&probe, 4 * index + (uint32_t)k);
}

static inline void link_sides(occluder_mesh *occluders, const facet *facets, uint32_t index)
{
    const facet *shape = &facets[index];
    /* A hash of each side's middle, with a slope that no lattice of vertices has. */
    quad either_way =
        (shape->x + quad_next(shape->x)) + 0.7548776662466927 * (shape->y + quad_next(shape->y));
    uint64_t bits[4];
    memcpy(bits, &either_way, sizeof bits);
    occluders->links.items[index] =
        (occluder_links){{index, index, index, index}, NO_INDEX, NO_INDEX};
    for (int k = 0; k < shape->side_count; k++)
        link_side(occluders, facets, index, k, hash_of_one(bits[k]));
}

static void number_occluders(occluder_mesh *occluders, size_t facet_count)
{
    occluder_links *links = occluders->links.items;
    uint32_t *flood = occluders->flood.items;
    for (uint32_t first = 0, number = 0; first < facet_count; first++) {
        if (links[first].occluder != NO_INDEX)
            continue;
        links[flood[0] = first].occluder = number;
        for (size_t done = 0, count = 1; done < count; done++) {
            for (int k = 0; k < 4; k++) {
                uint32_t mate = flood[count] = links[flood[done]].neighbors[k];
                count += links[mate].occluder == NO_INDEX;
                links[mate].occluder = number;
            }
        }
        number++;
    }
}

bool KERNEL(occluders_link)(occluder_mesh *occluders, const facet_array *facets)
{
    if (!hash_table_reset(&occluders->sides, 4 * facets->count) ||
        !array_resize(&occluders->links, facets->count) ||
        !array_reserve(&occluders->flood, facets->count + 1))
        return false;
    for (uint32_t i = 0; i < facets->count; i++)
        link_sides(occluders, facets->items, i);
    number_occluders(occluders, facets->count);
    return true;
}

/* In the grid's steps, with its points at whole numbers. */
static inline point on_grid_of(const occluder_mesh *occluders, point p)
{
    return (point){(p.x - occluders->box.left) * occluders->grid_scale.x - 0.5,
                   (p.y - occluders->box.top) * occluders->grid_scale.y - 0.5};
}

static inline void mark_grid(occluder_mesh *occluders, const facet *shape, uint32_t index)
{
    rect box = occluders->box;
    int across = occluders->across;
    point low = on_grid_of(occluders, (point){shape->box.left, shape->box.top});
    point high = on_grid_of(occluders, (point){shape->box.right, shape->box.bottom});
    point step = {1 / occluders->grid_scale.x, 1 / occluders->grid_scale.y};
    int right = (int)clamp(high.x + 1, 0, across), bottom = (int)clamp(high.y + 1, 0, across);
    for (int row = (int)clamp(low.y + 1, 0, across); row < bottom; row++) {
        for (int column = (int)clamp(low.x + 1, 0, across); column < right; column++) {
            grid_point *top = &occluders->grid.items[row * across + column];
            point p = {box.left + (column + 0.5) * step.x, box.top + (row + 0.5) * step.y};
            grid_point choices[] = {*top, {index, (float)ramp_at(shape->plane.nearness, p)}};
            *top = choices[!(choices[1].nearness <= top->nearness) &
                           !quad_above(quad_of(0), facet_insets(shape, p))];
        }
    }
}

/* Walks the links from the nearest point of the grid to the facet that holds `p`. */
static inline uint32_t locate(const occluder_mesh *occluders, const facet *facets, point p)
{
    point place = on_grid_of(occluders, p);
    int last = occluders->across - 1;
    uint32_t index = occluders->grid
                         .items[(int)clamp(place.y + 0.5, 0, last) * occluders->across +
                                (int)clamp(place.x + 0.5, 0, last)]
                         .facet;
    /* A walk could go in circles, but among slivers it has far to go. */
    for (size_t steps = 0; steps < USUAL_WALK + occluders->links.count / 4 && index != NO_INDEX;
         steps++) {
        unsigned outside = quad_above(quad_of(-TOUCHING), facet_insets(&facets[index], p)) &
                           facet_lanes(&facets[index]);
        if (!outside)
            return index;
        const uint32_t *neighbors = occluders->links.items[index].neighbors;
        uint32_t one = neighbors[__builtin_ctz(outside)],
                 other = neighbors[31 - __builtin_clz(outside)];
        uint32_t next = one != index ? one : other;
        index = next != index ? next : NO_INDEX;
    }
    return NO_INDEX;
}

/* The sides of `owner` that cross `shape` within the box. May include some that only come near. */
static inline unsigned sides_crossing(const facet *owner, const facet *shape, rect box)
{
    quad within = quad_of(INFINITY);
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++) {
        quad inset = facet_ramp(owner, facet_side(shape, k));
        within = quad_lesser(within, quad_greater(inset, quad_next(inset)));
    }
    quad x = owner->x, y = owner->y, to_x = quad_next(x), to_y = quad_next(y);
    quad outside = quad_greater(
        quad_greater(box.left - quad_greater(x, to_x), quad_lesser(x, to_x) - box.right),
        quad_greater(box.top - quad_greater(y, to_y), quad_lesser(y, to_y) - box.bottom));
    return facet_sides_cutting(owner, facet_insets_of_facet(owner, shape)) &
           quad_above(within, quad_of(TOUCHING)) & ~quad_above(outside, quad_of(0));
}

/* A long side may cross the facet only outside the box, where the occluder is not known. */
static bool any_cuts_within(const facet *owner, unsigned sides, const facet *shape, rect box)
{
    convex inside;
    return facet_shape_within(shape, box, &inside) &&
           sides & facet_sides_cutting(owner, facet_insets_of_convex(owner, &inside));
}

static inline bool is_covered(occluder_mesh *occluders, const facet *facets, const frame *f,
                              const facet *shape, uint32_t stamp)
{
    point start = {(shape->x[0] + shape->x[1] + shape->x[2]) * (1.0 / 3),
                   (shape->y[0] + shape->y[1] + shape->y[2]) * (1.0 / 3)};
    if (!rects_touch(rect_at(start), occluders->box)) {
        convex inside;
        if (!facet_shape_within(shape, occluders->box, &inside))
            return true;
        start = convex_measure_of(&inside).middle;
    }
    uint32_t *flood = occluders->flood.items;
    size_t count = 1;
    if ((flood[0] = locate(occluders, facets, start)) == NO_INDEX)
        return false;
    occluder_links *links = occluders->links.items;
    links[flood[0]].stamp = stamp;
    rect box = rect_common(shape->box, occluders->box);
    for (size_t done = 0; done < count; done++) {
        uint32_t index = flood[done];
        unsigned crossing = sides_crossing(&facets[index], shape, box);
        unsigned open = 0, fresh = 0;
        const uint32_t *neighbors = links[index].neighbors;
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++) {
            open |= (unsigned)(neighbors[k] == index) << k;
            fresh |= (unsigned)(links[neighbors[k]].stamp != stamp) << k;
        }
        open &= crossing;
        FOR_EACH_BIT (k, crossing & fresh) {
            flood[count++] = neighbors[k];
            links[neighbors[k]].stamp = stamp;
        }
        if (open && any_cuts_within(&facets[index], open, shape, occluders->box))
            return false;
    }
    for (size_t i = count; i-- > 0;)
        if (!plane_wins_box(f, &facets[flood[i]].plane, &shape->plane,
                            rect_common(box, facets[flood[i]].box)))
            return false;
    return true;
}

bool KERNEL(facets_build_unoccluded)(facet_array *facets, const frame *f, const key_array *keys,
                                     rect box, occluder_mesh *occluders)
{
    occluders->box = box;
    occluders->across = (int)clamp(sqrt((double)keys->count * 0.6), 1, 64);
    occluders->grid_scale = (point){occluders->across / (box.right - box.left),
                                    occluders->across / (box.bottom - box.top)};
    facets->count = 0;
    /* The grid starts with a nearness of NAN, which anything beats. */
    if (!array_fill(&occluders->grid, (size_t)occluders->across * occluders->across, 0xff) ||
        !hash_table_reset(&occluders->sides, 4 * keys->count + 16))
        return false;
    for (uint32_t stamp = 0, first = 0; first < keys->count; first += FACET_BATCH) {
        uint32_t kept = (uint32_t)facets->count;
        if (!KERNEL(facets_add_batch)(facets, f, keys, first) ||
            !array_resize(&occluders->links, facets->count) ||
            !array_reserve(&occluders->flood, 4 * facets->count + 1))
            return false;
        facet *all = facets->items;
        for (size_t i = kept; i < facets->count; i++) {
            if (is_covered(occluders, all, f, &all[i], stamp++))
                continue;
            all[kept] = all[i];
            link_sides(occluders, all, kept);
            if (facet_is_opaque(&all[kept]))
                mark_grid(occluders, &all[kept], kept);
            kept++;
        }
        facets->count = kept;
    }
    number_occluders(occluders, facets->count);
    return true;
}
