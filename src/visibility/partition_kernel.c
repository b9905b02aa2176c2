#include "visibility/partition.h"

enum { APART = 1 << 5 };

/* The lines of a cover that pass through the shape. With none, it is over all of it. */
static inline unsigned lines_through(const cover *c, const convex *shape, rect box)
{
    if (!rects_touch(c->shape->box, box))
        return APART;
    quad_range insets = facet_insets_of_convex(c->shape, shape);
    if (!insets_reach(insets, TOUCHING))
        return APART;
    unsigned lines = facet_sides_cutting(c->shape, insets);
    if (ramp_is_constant(c->lead))
        return lines;
    range lead = convex_range(shape, c->lead);
    return lead.high <= TOUCHING ? APART : lines | (lead.low < -TOUCHING ? CROSSING_LINE : 0);
}

/* Sorts the part's covers into those that are over all of it, which join its veil, and those that
 * are over some, which become its new list. Returns the one that promises to settle most, of those
 * that have a contour through it; or NULL. */
static inline const cover *narrow(partitioner *p, pending_part *part, rect box, unsigned *its_lines)
{
    uint32_t *from = p->lists.items + part->first, *to = from + part->count, *end = to;
    const cover *chosen = NULL;
    double best = -1;
    for (size_t i = 0; i < part->count && !veil_hides(part->before); i++) {
        const cover *c = &p->covers.items[from[i]];
        unsigned lines = lines_through(c, &part->shape, box);
        if (lines == 0)
            veil_add(&part->before, c->shape);
        if (lines == 0 || lines == APART)
            continue;
        *end++ = from[i];
        rect common = rect_common(c->shape->box, box);
        double promise = (common.right - common.left) * (common.bottom - common.top);
        if (!(lines & c->contours) || promise <= best)
            continue;
        best = promise;
        chosen = c;
        *its_lines = lines;
    }
    part->first += part->count;
    part->count = (size_t)(end - to);
    return chosen;
}

static inline bool keep(partitioner *p, pending_part *part, point middle, uint32_t face)
{
    point at = point_within(&part->shape, middle);
    for (size_t i = 0; i < part->count && !veil_hides(part->before); i++) {
        const cover *c = &p->covers.items[p->lists.items[part->first + i]];
        if (!quad_above(quad_of(0), facet_insets(c->shape, at)) && ramp_at(c->lead, at) > 0)
            veil_add(&part->before, c->shape);
    }
    return (veil_hides(part->before) && !p->keeps_hidden) ||
           partitioner_keep(p, &part->shape, face, part->before);
}

/* Of some lines of a cover, the one that leaves most of the shape outside. */
static inline int deepest_line(const cover *c, unsigned lines, const convex *shape)
{
    quad inset = facet_insets_of_convex(c->shape, shape).low;
    int best = __builtin_ctz(lines);
    FOR_EACH_BIT (k, lines & (lines - 1) & ~CROSSING_LINE)
        best = inset[k] < inset[best] ? (int)k : best;
    return best;
}

/* Cuts the last pending part along a cover's contours. Changes nothing, and returns false, if that
 * shows that the cover lies beside it. */
static inline bool divide(partitioner *p, const cover *c, unsigned lines)
{
    pending_part *part = array_last(&p->pending), *end = part + 1;
    convex inside[2];
    const convex *left = &part->shape;
    for (unsigned open = lines & c->contours; open;) {
        int line = open & (open - 1) ? deepest_line(c, open, left) : __builtin_ctz(open);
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

static inline void unlist(partitioner *p, pending_part *part, const cover *c)
{
    uint32_t *list = p->lists.items + part->first;
    size_t i = 0;
    while (list[i] != (uint32_t)(c - p->covers.items))
        i++;
    memmove(list + i, list + i + 1, (--part->count - i) * sizeof *list);
}

bool KERNEL(partition)(partitioner *p, const convex *shape, uint32_t face, double thinnest)
{
    if (!array_resize(&p->pending, 1) || !array_resize(&p->lists, p->covers.count))
        return false;
    for (uint32_t i = 0; i < p->lists.count; i++)
        p->lists.items[i] = i;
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
        unsigned lines = 0;
        bool matters = convex_is_wider(&measure, thinnest);
        const cover *chosen = matters ? narrow(p, part, measure.box, &lines) : NULL;
        if (chosen && !veil_hides(part->before)) {
            if (convex_is_crowded(&part->shape))
                halve(p);
            else if (!divide(p, chosen, lines))
                unlist(p, part, chosen);
            continue;
        }
        if (matters && !keep(p, part, measure.middle, face))
            return false;
        p->pending.count--;
    }
    return true;
}
