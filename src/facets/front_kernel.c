#include "facets/front.h"

enum { LONGEST_PROBE = 48, USUAL_WALK = 12 };

typedef struct entered_side {
    uint32_t hash, side; /* As 4 * facet + lane. */
} entered_side;

typedef struct grid_point {
    uint32_t facet;
    float nearness;
} grid_point;

/* A side without a neighbor leads back to its own facet. */
typedef struct sheet_links {
    uint32_t neighbors[4];
    uint32_t stamp; /* Of the last flood that came here. */
} sheet_links;

static inline void link_side(front_sheets *sheets, const facet *facets, uint32_t index, int k,
                             uint32_t hash)
{
    point from = facet_corner(&facets[index], k), to = facet_corner(&facets[index], k + 1);
    entered_side *slot =
        sheets->sides.items + slot_of_hash(hash, sheets->sides.count - LONGEST_PROBE);
    /* A crowded table loses a link, but no more. */
    for (const entered_side *last = slot + LONGEST_PROBE; slot < last && slot->side != NO_INDEX;
         slot++) {
        uint32_t other = slot->side / 4, lane = slot->side % 4;
        if (slot->hash != hash || !point_equal(facet_corner(&facets[other], (int)lane), to) ||
            !point_equal(facet_corner(&facets[other], (int)lane + 1), from))
            continue;
        uint32_t *back = &sheets->links.items[other].neighbors[lane];
        *back = *back == other ? index : *back;
        sheets->links.items[index].neighbors[k] = other;
        return;
    }
    *slot = (entered_side){hash, 4 * index + (uint32_t)k};
}

static inline void link_sides(front_sheets *sheets, const facet *facets, uint32_t index)
{
    const facet *shape = &facets[index];
    /* A hash of each side's middle, with a slope that no lattice of vertices has. */
    quad either_way =
        (shape->x + quad_next(shape->x)) + 0.7548776662466927 * (shape->y + quad_next(shape->y));
    uint64_t bits[4];
    memcpy(bits, &either_way, sizeof bits);
    sheets->links.items[index] = (sheet_links){{index, index, index, index}, NO_INDEX};
    for (int k = 0; k < shape->side_count; k++)
        link_side(sheets, facets, index, k, pair_high(key_hash(bits[k])));
}

/* In the grid's steps, with its points at whole numbers. */
static inline point on_grid_of(const front_sheets *sheets, point p)
{
    return (point){(p.x - sheets->box.left) * sheets->grid_scale.x - 0.5,
                   (p.y - sheets->box.top) * sheets->grid_scale.y - 0.5};
}

static inline void mark_grid(front_sheets *sheets, const facet *shape, uint32_t index)
{
    rect box = sheets->box;
    int across = sheets->across;
    point low = on_grid_of(sheets, (point){shape->box.left, shape->box.top});
    point high = on_grid_of(sheets, (point){shape->box.right, shape->box.bottom});
    point step = {1 / sheets->grid_scale.x, 1 / sheets->grid_scale.y};
    int right = (int)clamp(high.x + 1, 0, across), bottom = (int)clamp(high.y + 1, 0, across);
    for (int row = (int)clamp(low.y + 1, 0, across); row < bottom; row++) {
        for (int column = (int)clamp(low.x + 1, 0, across); column < right; column++) {
            grid_point *top = &sheets->grid.items[row * across + column];
            point p = {box.left + (column + 0.5) * step.x, box.top + (row + 0.5) * step.y};
            grid_point choices[] = {*top, {index, (float)ramp_at(shape->plane.nearness, p)}};
            *top = choices[!(choices[1].nearness <= top->nearness) &
                           !quad_above(quad_of(0), facet_insets(shape, p))];
        }
    }
}

/* Walks the links from the nearest point of the grid to the facet that holds `p`. */
static inline uint32_t locate(const front_sheets *sheets, const facet *facets, point p)
{
    point place = on_grid_of(sheets, p);
    int last = sheets->across - 1;
    uint32_t index = sheets->grid
                         .items[(int)clamp(place.y + 0.5, 0, last) * sheets->across +
                                (int)clamp(place.x + 0.5, 0, last)]
                         .facet;
    /* A walk could go in circles, but among slivers it has far to go. */
    for (size_t steps = 0; steps < USUAL_WALK + sheets->links.count / 4 && index != NO_INDEX;
         steps++) {
        unsigned outside = quad_above(quad_of(-TOUCHING), facet_insets(&facets[index], p)) &
                           facet_lanes(&facets[index]);
        if (!outside)
            return index;
        const uint32_t *neighbors = sheets->links.items[index].neighbors;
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

/* A long side may cross the facet only outside the box, where the sheet is not known. */
static bool any_cuts_within(const facet *owner, unsigned sides, const facet *shape, rect box)
{
    convex inside;
    facet_shape(shape, &inside);
    return convex_clip_to_rect(&inside, box) &&
           sides & facet_sides_cutting(owner, facet_insets_of_convex(owner, &inside));
}

static inline bool is_in_front(const frame *f, const facet *cover, const facet *shape, rect box)
{
    if (cover->plane.bounds.low > shape->plane.bounds.high)
        return true;
    box = rect_common(box, cover->box);
    return ramp_range(plane_lead(f, &cover->plane, &shape->plane, box), box).low > 0;
}

static inline bool is_covered(front_sheets *sheets, const facet *facets, const frame *f,
                              const facet *shape, uint32_t stamp)
{
    point start = {(shape->x[0] + shape->x[1] + shape->x[2]) * (1.0 / 3),
                   (shape->y[0] + shape->y[1] + shape->y[2]) * (1.0 / 3)};
    if (!rects_touch(rect_at(start), sheets->box)) {
        convex inside;
        facet_shape(shape, &inside);
        if (!convex_clip_to_rect(&inside, sheets->box))
            return true;
        start = convex_measure_of(&inside).middle;
    }
    uint32_t *flood = sheets->flood.items;
    size_t count = 1;
    if ((flood[0] = locate(sheets, facets, start)) == NO_INDEX)
        return false;
    sheet_links *links = sheets->links.items;
    links[flood[0]].stamp = stamp;
    rect box = rect_common(shape->box, sheets->box);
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
        if (open && any_cuts_within(&facets[index], open, shape, sheets->box))
            return false;
    }
    for (size_t i = count; i-- > 0;)
        if (!is_in_front(f, &facets[flood[i]], shape, box))
            return false;
    return true;
}

bool KERNEL(facets_build_front)(facet_array *facets, const frame *f, const key_array *keys,
                                rect box, front_sheets *sheets)
{
    sheets->box = box;
    sheets->across = (int)clamp(sqrt((double)keys->count * 0.6), 1, 64);
    sheets->grid_scale =
        (point){sheets->across / (box.right - box.left), sheets->across / (box.bottom - box.top)};
    facets->count = 0;
    /* The grid starts with a nearness of NAN, which anything beats. */
    if (!array_fill(&sheets->grid, (size_t)sheets->across * sheets->across, 0xff) ||
        !array_fill(&sheets->sides, 6 * keys->count + LONGEST_PROBE, 0xff))
        return false;
    for (uint32_t stamp = 0, first = 0; first < keys->count; first += FACET_BATCH) {
        uint32_t kept = (uint32_t)facets->count;
        if (!KERNEL(facets_add_batch)(facets, f, keys, first) ||
            !array_resize(&sheets->links, facets->count) ||
            !array_reserve(&sheets->flood, 4 * facets->count))
            return false;
        facet *all = facets->items;
        for (size_t i = kept; i < facets->count; i++) {
            if (is_covered(sheets, all, f, &all[i], stamp++))
                continue;
            all[kept] = all[i];
            if (all[kept].opaque) {
                link_sides(sheets, all, kept);
                mark_grid(sheets, &all[kept], kept);
            }
            kept++;
        }
        facets->count = kept;
    }

    return true;
}
