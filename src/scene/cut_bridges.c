/* Joins a cap's holes to its rim, so that one polygon remains to be triangulated.
 *
 * A line sweeps the corners from left to right, as for a partition into monotone polygons (Lee and
 * Preparata, 1977). Each hole's first corner gets a bridge to the last corner that the line passed
 * between the same two sides. Nothing can lie across such a bridge. */
#include "scene/cut.h"

/* The cap is to the left of each side, from a corner to the next. */
typedef struct ring_corner {
    point at;
    uint32_t number; /* Among the cut's corners. */
    uint32_t previous, next;
} ring_corner;

/* A corner as it was before any bridge. */
typedef struct event {
    point at;
    uint32_t corner, previous, next;
    bool starts_hole;
} event;

/* A side that the line is on, with the cap above it. */
typedef struct floor_side {
    point from, to;
    uint32_t start;  /* The corner at `from`. */
    uint32_t helper; /* The last corner that was passed with nothing between it and this side. */
} floor_side;

typedef struct bridger {
    ARRAY(ring_corner) ring;
    ARRAY(event) events;
    ARRAY(floor_side) floors; /* From the lowest up. */
} bridger;

static bool is_passed_first(point a, point b)
{
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

static int in_sweep_order(const void *left, const void *right)
{
    const event *a = left, *b = right;
    if (!point_equal(a->at, b->at))
        return is_passed_first(a->at, b->at) ? -1 : 1;
    return (a->corner > b->corner) - (a->corner < b->corner);
}

static bool add_loop(bridger *b, const plane_cut *c, const cut_loop *loop, bool is_hole)
{
    uint32_t first = (uint32_t)b->ring.count, count = loop->count, leftmost = 0;
    if (!array_make_room(&b->ring, count) || !array_make_room(&b->events, count))
        return false;
    for (uint32_t i = 0, step = is_hole ? count - 1 : 1; i < count; i++) {
        uint32_t previous = (i + count - step) % count, next = (i + step) % count;
        point at = is_hole ? cut_inset_corner(c, loop, i) : c->flat.items[loop->first + i];
        b->ring.items[b->ring.count++] =
            (ring_corner){at, loop->first + i, first + previous, first + next};
        b->events.items[b->events.count++] =
            (event){at, first + i, first + previous, first + next, false};
        leftmost = is_passed_first(at, b->ring.items[first + leftmost].at) ? i : leftmost;
    }
    b->events.items[first + leftmost].starts_hole = is_hole;
    return true;
}

static void join(bridger *b, uint32_t from, uint32_t to)
{
    b->ring.items[from].next = to;
    b->ring.items[to].previous = from;
}

/* Adds a second visit to a corner, just after the first or just before it. */
static bool repeat_corner(bridger *b, uint32_t corner, bool after, uint32_t *copy)
{
    ring_corner own = b->ring.items[corner];
    *copy = (uint32_t)b->ring.count;
    if (!array_push(&b->ring, own))
        return false;
    join(b, after ? corner : own.previous, *copy);
    join(b, *copy, after ? own.next : corner);
    return true;
}

/* A corner that opens to the right can have two bridges. The one above its sides comes after the
 * one below them. */
static bool add_bridge(bridger *b, floor_side below, uint32_t start)
{
    bool after = below.helper == below.start;
    uint32_t helper_again, start_again;
    if (!repeat_corner(b, below.helper, after, &helper_again) ||
        !repeat_corner(b, start, false, &start_again))
        return false;
    join(b, after ? below.helper : helper_again, start);
    join(b, start_again, after ? helper_again : below.helper);
    return true;
}

static size_t count_floors_below(const bridger *b, point p)
{
    size_t low = 0, high = b->floors.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (point_turn(b->floors.items[middle].from, b->floors.items[middle].to, p) > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool pass_corner(bridger *b, const event *e)
{
    point before = b->ring.items[e->previous].at, after = b->ring.items[e->next].at;
    size_t place = count_floors_below(b, e->at);
    bool ends_floor = is_passed_first(before, e->at);
    /* It is the next one up, unless loops cross. */
    for (size_t i = 0; ends_floor && i < b->floors.count; i++) {
        size_t own = (place + i) % b->floors.count;
        if (b->floors.items[own].start != e->previous)
            continue;
        memmove(b->floors.items + own, b->floors.items + own + 1,
                (--b->floors.count - own) * sizeof(floor_side));
        place -= own < place;
        break;
    }
    floor_side *below = place > 0 ? &b->floors.items[place - 1] : NULL;
    if (e->starts_hole && !add_bridge(b, below ? *below : (floor_side){0}, e->corner))
        return false;
    bool starts_floor = is_passed_first(e->at, after);
    bool has_cap_below =
        ends_floor == starts_floor ? !starts_floor : point_turn(before, e->at, after) < 0;
    if (below && has_cap_below)
        below->helper = e->starts_hole ? (uint32_t)b->ring.count - 1 : e->corner;
    if (!starts_floor)
        return true;
    if (!array_make_room(&b->floors, 1))
        return false;
    memmove(b->floors.items + place + 1, b->floors.items + place,
            (b->floors.count++ - place) * sizeof(floor_side));
    b->floors.items[place] = (floor_side){e->at, after, e->corner, e->corner};
    return true;
}

bool cut_bridge_holes(const plane_cut *c, const cut_loop *rim, cap_outline *outline)
{
    bridger b = {0};
    bool ok = add_loop(&b, c, rim, false);
    for (uint32_t i = rim->first_hole; ok && i != NO_INDEX; i = c->loops.items[i].next_hole)
        ok = add_loop(&b, c, &c->loops.items[i], true);
    if (ok && rim->first_hole != NO_INDEX) {
        qsort(b.events.items, b.events.count, sizeof(event), in_sweep_order);
        for (size_t i = 0; ok && i < b.events.count; i++)
            ok = pass_corner(&b, &b.events.items[i]);
    }
    ok = ok && array_resize(&outline->corners, b.ring.count) &&
         array_resize(&outline->flat, b.ring.count);
    for (uint32_t i = 0, at = 0; ok && i < b.ring.count; i++, at = b.ring.items[at].next) {
        ring_corner own = b.ring.items[at];
        outline->corners.items[i] = own.number;
        outline->flat.items[i] = (vec3){own.at.x, own.at.y, 0};
    }
    array_free(&b.ring);
    array_free(&b.events);
    array_free(&b.floors);
    return ok;
}
