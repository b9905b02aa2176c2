#include "visibility/partition.h"

enum { MANY_COVERS = 32 };

/* A cover, laid out to be tried without a branch. The lanes are three sides and its lead. */
typedef struct packed_cover {
    quad per_x, per_y, base;
    quad box;     /* With left and top negated, so that the lesser of two is what they share. */
    double light; /* The share that it lets through. */
    uint32_t occluder;
    uint8_t contours;
    bool has_fourth_side;

    /* For the part in hand. */
    uint8_t lines; /* Those that pass through it. With none, the cover is over all of it. */
    float promise; /* How much of its box the cover's takes, or 0 if no contour passes through. */
} packed_cover;

static inline quad packed_box(rect box)
{
    return (quad){-box.left, -box.top, box.right, box.bottom};
}

static inline packed_cover pack(const cover *c)
{
    const facet *shape = c->shape;
    return (packed_cover){{shape->per_x[0], shape->per_x[1], shape->per_x[2], c->lead.per_x},
                          {shape->per_y[0], shape->per_y[1], shape->per_y[2], c->lead.per_y},
                          {shape->base[0], shape->base[1], shape->base[2], c->lead.base},
                          packed_box(shape->box),
                          1 - shape->opacity,
                          c->occluder,
                          (uint8_t)c->contours,
                          .has_fourth_side = shape->side_count > 3};
}

SPECIALIZED quad packed_at(const packed_cover *c, point p)
{
    return c->per_x * p.x + c->per_y * p.y + c->base;
}

/* What is in front of one point of a part. */
typedef struct probe {
    point at;
    veil before;
    uint32_t blocker; /* The first opaque cover there, or NO_INDEX. */
    uint64_t veiling; /* A bit for the occluder of each cover there, until they hide it. */
} probe;

/* Sorts the part's covers into those that are over all of it, which join its veil, and those that
 * are over some, which become its new list. */
static inline void narrow(partitioner *p, pending_part *part, rect box, probe *found)
{
    uint32_t *from = p->lists.items + part->first, *to = from + part->count, *end = to;
    const convex *shape = &part->shape;
    const point a = shape->corners[0], b = shape->corners[1], c = shape->corners[2],
                d = shape->corners[shape->count > 3 ? 3 : 2], at = found->at;
    const quad own_box = packed_box(box);
    veil before = found->before;
    uint32_t blocker = NO_INDEX;
    uint64_t veiling = 0;
    for (; from < to; from++) {
        uint32_t index = *from;
        packed_cover *other = &p->packed.items[index];
        quad at_a = packed_at(other, a), at_b = packed_at(other, b), at_c = packed_at(other, c),
             at_d = packed_at(other, d);
        quad low = quad_lesser(quad_lesser(at_a, at_b), quad_lesser(at_c, at_d)),
             high = quad_greater(quad_greater(at_a, at_b), quad_greater(at_c, at_d));
        for (int k = 4; k < shape->count; k++) {
            quad next = packed_at(other, shape->corners[k]);
            low = quad_lesser(low, next), high = quad_greater(high, next);
        }
        quad common = quad_lesser(other->box, own_box),
             size = common + __builtin_shufflevector(common, common, 2, 3, 0, 1);
        unsigned lines = quad_above(quad_of(-TOUCHING), low);
        lines += lines & 8; /* The lead's bit becomes CROSSING_LINE. */
        bool overlaps = (quad_above(high, quad_of(TOUCHING)) & quad_above(size, quad_of(0))) ==
                        ALL_OF_QUAD,
             holds = !quad_above(quad_of(0), packed_at(other, at));
        if (other->has_fourth_side) {
            ramp side = facet_side(p->covers.items[index].shape, 3);
            range insets = convex_range(shape, side);
            lines |= (unsigned)(insets.low < -TOUCHING) << 3;
            overlaps &= insets.high > TOUCHING;
            holds &= ramp_at(side, at) >= 0;
        }
        holds = overlaps & (holds | !lines);
        veiling |= (uint64_t)(holds & (lines != 0) & !veil_hides(before)) << other->occluder % 64;
        before.layers += holds;
        before.light *= (const double[]){1, other->light}[holds];
        uint32_t if_blocking = index | -(uint32_t) !(holds & (other->light == 0));
        blocker = if_blocking < blocker ? if_blocking : blocker;
        other->lines = (uint8_t)lines;
        other->promise = (float)(size[0] * size[1]) * (float)((lines & other->contours) != 0);
        *end = index;
        end += overlaps & (lines != 0);
        if (overlaps & !lines) {
            veil_add(&part->before, p->covers.items[index].shape);
            if (veil_hides(part->before))
                break;
        }
    }
    found->before = before;
    found->blocker = blocker;
    found->veiling = veiling;
    part->first += part->count;
    part->count = (size_t)(end - to);
}

/* The cover that promises to settle most, of those that have a contour through the part; or
 * NO_INDEX. Under an opaque facet, only the contours of its own occluder can bring anything to
 * light, and likewise under enough glass. Among many, those that promise about as much are drawn by
 * lot: taken in their order, each would pare off one end and leave all the rest together. */
static inline uint32_t choose(const partitioner *p, const pending_part *part, const probe *at)
{
    enum { FRACTION_BITS = 0x00ffffff };
    uint32_t by_lot = part->count > MANY_COVERS ? FRACTION_BITS : 0;
    uint32_t only = at->blocker == NO_INDEX ? NO_INDEX : p->packed.items[at->blocker].occluder;
    uint64_t matter = at->blocker == NO_INDEX && veil_hides(at->before) ? at->veiling : EVERY_BIT;
    uint64_t best = NO_INDEX;
    for (size_t i = 0; i < part->count; i++) {
        uint32_t index = p->lists.items[part->first + i], promise;
        const packed_cover *c = &p->packed.items[index];
        memcpy(&promise, &c->promise, sizeof promise); /* Its bits sort as it does. */
        promise ^= (promise ^ index * 0x9e3779b9U >> 8) & by_lot & -(uint32_t)(promise != 0);
        uint32_t counts = ((only == NO_INDEX) | (c->occluder == only)) & matter >> c->occluder % 64;
        uint64_t key = pair_key(promise & -counts, index);
        best = key > best ? key : best;
    }
    return (uint32_t)best;
}

/* Cuts the last pending part along a cover's contours. Changes nothing, and returns false, if that
 * shows that the cover lies beside it. */
static inline bool divide(partitioner *p, const cover *c, unsigned lines)
{
    pending_part *part = array_last(&p->pending), *end = part + 1;
    convex inside[2];
    const convex *left = &part->shape;
    for (unsigned open = lines & c->contours; open;) {
        int line = open & (open - 1)
                       ? deepest_side(facet_insets_of_convex(c->shape, left), open & ~CROSSING_LINE)
                       : __builtin_ctz(open);
        open ^= 1U << line;
        convex *within = &inside[left == inside];
        convex_side found =
            convex_part(left, 1 << line == CROSSING_LINE ? c->lead : facet_side(c->shape, line),
                        within, &end->shape);
        if (found == CONVEX_OUTSIDE)
            return false;
        end += found == CONVEX_ACROSS;
        left = found == CONVEX_ACROSS ? within : left;
    }
    for (pending_part *other = part + 1; other < end; other++) {
        other->before = part->before;
        other->first = part->first;
        other->count = part->count;
    }
    bool hidden = !p->keeps_hidden && facet_is_opaque(c->shape) && !(lines & ~c->contours);
    if (hidden)
        left = &(--end)->shape;
    convex_copy(&part->shape, left);
    p->pending.count = (size_t)(end - p->pending.items);
    return true;
}

static inline void halve(partitioner *p)
{
    pending_part *part = array_last(&p->pending);
    part[1] = *part;
    convex_halve(&part->shape, &part[1].shape);
    p->pending.count++;
}

static inline void unlist(partitioner *p, pending_part *part, uint32_t index)
{
    uint32_t *list = p->lists.items + part->first;
    size_t i = 0;
    while (list[i] != index)
        i++;
    memmove(list + i, list + i + 1, (--part->count - i) * sizeof *list);
}

/* The box of a long, slanting part holds many small covers that lie beside the part itself. */
static inline void unlist_beside(partitioner *p, pending_part *part)
{
    uint32_t *list = p->lists.items + part->first;
    const convex *shape = &part->shape;
    for (int k = 0, before = shape->count - 1; k < shape->count; before = k++) {
        /* Rounding leaves a very short side without a direction. */
        if (point_distance(shape->corners[before], shape->corners[k]) < SLIVER)
            continue;
        ramp side = ramp_beside(shape->corners[before], shape->corners[k]);
        size_t kept = 0;
        for (size_t i = 0; i < part->count; i++) {
            list[kept] = list[i];
            kept += ramp_range(side, p->covers.items[list[i]].shape->box).high > -TOUCHING;
        }
        part->count = kept;
    }
}

bool KERNEL(partition)(partitioner *p, const convex *shape, uint32_t face, double thinnest)
{
    if (!array_resize(&p->pending, 1) || !array_resize(&p->lists, p->covers.count) ||
        !array_resize(&p->packed, p->covers.count))
        return false;
    for (uint32_t i = 0; i < p->lists.count; i++)
        p->lists.items[i] = i, p->packed.items[i] = pack(&p->covers.items[i]);
    pending_part *whole = p->pending.items;
    convex_copy(&whole->shape, shape);
    whole->before = NO_VEIL;
    whole->first = 0;
    whole->count = p->covers.count;
    while (p->pending.count > 0) {
        if (!array_make_room(&p->pending, 6))
            return false;
        pending_part *part = array_last(&p->pending);
        if (!array_reserve(&p->lists, part->first + 2 * part->count))
            return false;
        convex_measure measure = convex_measure_of(&part->shape);
        if (!convex_is_wider(&measure, thinnest)) {
            p->pending.count--;
            continue;
        }
        probe at = {point_within(&part->shape, measure.middle), part->before, .blocker = NO_INDEX};
        narrow(p, part, measure.box, &at);
        uint32_t chosen = veil_hides(part->before) ? NO_INDEX : choose(p, part, &at);
        if (chosen == NO_INDEX) {
            if (!partitioner_finish_part(p, face, at.before))
                return false;
        } else if (convex_is_crowded(&part->shape)) {
            halve(p);
        } else if (!divide(p, &p->covers.items[chosen], p->packed.items[chosen].lines)) {
            unlist(p, part, chosen);
            if (part->count > MANY_COVERS)
                unlist_beside(p, part);
        }
    }
    return true;
}
