/* A line sweeps up the outline, and stops at each corner and crossing. Between stops the sides keep
 * their order, and a trapezoid grows for as long as the same two bound it. */
#include "python/trapezoids.h"

/* In pixels. Sides that cross within this of a stop are taken to cross at it. */
#define LEAST_SLAB 1e-6

typedef struct outline_side {
    vec3 low, high; /* By y. */
    int winding;
    /* While the sweep is on it: */
    double x;                         /* In the middle of the present slab. */
    const struct outline_side *right; /* Of the open trapezoid that it is the left side of. */
    double since;
} outline_side;

typedef ARRAY(outline_side) side_array;

typedef struct sweep {
    ARRAY(outline_side *) active;
    vec3_array *corners;
    double y;
} sweep;

static bool add_side(side_array *sides, vec3 from, vec3 to)
{
    return from.y == to.y ||
           array_push(sides, from.y < to.y ? (outline_side){from, to, .winding = 1}
                                           : (outline_side){to, from, .winding = -1});
}

static vec3 side_at(const outline_side *side, double y)
{
    vec3 along = vec3_sub(side->high, side->low);
    vec3 at = vec3_step(side->low, along, (y - side->low.y) / along.y);
    return y == side->high.y ? side->high : (vec3){at.x, y, at.z};
}

/* Ends the trapezoid that a side has open, unless `right` carries it on. */
static bool pair_with(sweep *s, outline_side *left, const outline_side *right)
{
    const outline_side *old = left->right;
    if (old == right)
        return true;
    double since = left->since;
    left->right = right;
    left->since = s->y;
    if (!old)
        return true;
    vec3 corners[] = {side_at(left, since), side_at(old, since), side_at(old, s->y),
                      side_at(left, s->y)};
    return array_append(s->corners, corners, COUNT_OF(corners));
}

/* They are nearly in order already, from the slab before. */
static void sort_at(sweep *s, double y)
{
    outline_side **active = s->active.items;
    for (size_t i = 0; i < s->active.count; i++) {
        outline_side *moved = active[i];
        moved->x = side_at(moved, y).x;
        size_t k = i;
        for (; k > 0 && active[k - 1]->x > moved->x; k--)
            active[k] = active[k - 1];
        active[k] = moved;
    }
}

static double first_crossing(const sweep *s, double end)
{
    double first = end;
    for (size_t i = 1; i < s->active.count; i++) {
        const outline_side *a = s->active.items[i - 1], *b = s->active.items[i];
        double below = side_at(b, s->y).x - side_at(a, s->y).x,
               above = side_at(b, end).x - side_at(a, end).x;
        double y = below * above < 0 ? s->y + (end - s->y) * below / (below - above) : end;
        first = y > s->y + LEAST_SLAB && y < end - LEAST_SLAB ? lesser(first, y) : first;
    }
    return first;
}

/* Takes the slab up to `end`, or to a crossing before that. */
static bool take_slab(sweep *s, double end)
{
    for (bool crossed = true; crossed;) {
        sort_at(s, (s->y + end) / 2);
        double nearer = first_crossing(s, end);
        crossed = nearer < end;
        end = nearer;
    }
    bool ok = true;
    outline_side *left = NULL;
    for (size_t i = 0, winding = 0; ok && i < s->active.count; i++) {
        outline_side *side = s->active.items[i];
        left = winding == 0 ? side : left;
        winding += (size_t)side->winding;
        ok = (side == left || pair_with(s, side, NULL)) &&
             (winding != 0 || pair_with(s, left, side));
    }
    s->y = end;
    return ok;
}

static int by_low_end(const void *left, const void *right)
{
    const outline_side *a = left, *b = right;
    return (a->low.y > b->low.y) - (a->low.y < b->low.y);
}

static bool sweep_up(side_array *sides, vec3_array *corners)
{
    if (sides->count == 0)
        return true;
    qsort(sides->items, sides->count, sizeof(outline_side), by_low_end);
    sweep s = {.corners = corners, .y = sides->items->low.y};
    bool ok = array_reserve(&s.active, sides->count);
    for (size_t next = 0; ok && (next < sides->count || s.active.count > 0);) {
        while (next < sides->count && sides->items[next].low.y <= s.y)
            s.active.items[s.active.count++] = &sides->items[next++];
        double end = next < sides->count ? sides->items[next].low.y : INFINITY;
        for (size_t i = 0; i < s.active.count; i++)
            end = lesser(end, s.active.items[i]->high.y);
        ok = take_slab(&s, end);
        size_t kept = 0;
        for (size_t i = 0; ok && i < s.active.count; i++) {
            if (s.active.items[i]->high.y > s.y)
                s.active.items[kept++] = s.active.items[i];
            else
                ok = pair_with(&s, s.active.items[i], NULL);
        }
        s.active.count = kept;
    }
    array_free(&s.active);
    return ok;
}

/* How many sides a line meets, in the mean, as it sweeps along a direction. */
static double sides_met(const vec3_array *ends, vec3 along)
{
    double sum = 0;
    range extent = {INFINITY, -INFINITY};
    for (size_t i = 0; i < ends->count; i += 2) {
        double from = vec3_dot(ends->items[i], along);
        sum += fabs(vec3_dot(ends->items[i + 1], along) - from);
        extent = (range){lesser(extent.low, from), greater(extent.high, from)};
    }
    return sum / (extent.high - extent.low);
}

static vec3 transposed(vec3 p, bool wanted)
{
    return wanted ? (vec3){p.y, p.x, p.z} : p;
}

/* A level line would meet every peak under a long, noisy curve, so that is swept sideways. */
bool trapezoids_cut(const vec3_array *ends, vec3_array *corners)
{
    bool sideways = sides_met(ends, (vec3){1, 0, 0}) < sides_met(ends, (vec3){0, 1, 0}), ok = true;
    size_t first = corners->count;
    side_array sides = {0};
    for (size_t i = 0; ok && i < ends->count; i += 2)
        ok = add_side(&sides, transposed(ends->items[i], sideways),
                      transposed(ends->items[i + 1], sideways));
    ok = ok && sweep_up(&sides, corners);
    for (size_t i = first; i < corners->count; i++)
        corners->items[i] = transposed(corners->items[i], sideways);
    array_free(&sides);
    return ok;
}
