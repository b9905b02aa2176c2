#include "drawing/boundary.h"

#include "base/quicksort.h"

/* The lowest bit of a line's key: places along it are best told by y. */
enum { UPRIGHT = 1 };

#define BEYOND UINT64_MAX /* Every place on a line. */

/* Rounds the line's slope and intercept, by far more than their errors and far less than would
 * show. Should rounding part two sides even so, they only fail to cancel. */
static inline uint64_t line_through(point a, point b)
{
    /* Not at the diagonal, which drawings favor. */
    bool upright = fabs(b.y - a.y) > 1.0372 * fabs(b.x - a.x);
    /* An index swaps the axes, since a branch here would be a coin's toss. */
    const double start[] = {a.x, a.y}, step[] = {b.x - a.x, b.y - a.y};
    double slope = step[!upright] / step[upright],
           intercept = start[!upright] - slope * start[upright];
    uint64_t key = pair_key((uint32_t)((slope + 2) * 0x1p24 + 0.5),
                            (uint32_t)((intercept + 0x1p17) * 0x1p12 + 0.5));
    return (key_hash(key) & ~(uint64_t)UPRIGHT) | upright;
}

bool boundary_add_polygon(boundary *sides, const point *corners, size_t count)
{
    if (!array_make_room(sides, count))
        return false;
    point last = corners[count - 1];
    painter_point from = on_grid(last, BOUNDARY_UNITS);
    for (size_t i = 0; i < count; last = corners[i++]) {
        painter_point to = on_grid(corners[i], BOUNDARY_UNITS);
        if (grid_key(from) != grid_key(to))
            sides->items[sides->count++] =
                (boundary_side){line_through(last, corners[i]), from, to};
        from = to;
    }
    return true;
}

void boundary_merger_free(boundary_merger *m)
{
    hash_table_free(&m->lines);
    array_free(&m->firsts);
    array_free(&m->other);
    array_free(&m->next);
    array_free(&m->ends);
}

/* Two sides on one line that meet end to start add up to one, which may have no length. */
static inline bool join(boundary_side *side, const boundary_side *other)
{
    bool follows = grid_key(side->to) == grid_key(other->from),
         leads = grid_key(side->from) == grid_key(other->to);
    side->from = leads && !follows ? other->from : side->from;
    side->to = follows ? other->to : side->to;
    return follows || leads;
}

/* Finds the first side of each line, and joins the others to it, or else links them to it. */
static bool gather_by_line(boundary_merger *m, const boundary *sides)
{
    if (!hash_table_reset(&m->lines, SPARSE * sides->count) ||
        !array_reserve(&m->firsts, sides->count) || !array_reserve(&m->other, sides->count) ||
        !array_reserve(&m->next, sides->count))
        return false;
    boundary_side *firsts = m->firsts.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < sides->count; i++) {
        const boundary_side *side = &sides->items[i];
        hash_probe probe = hash_probe_start(&m->lines, pair_high(side->line));
        bool known = false;
        while (!known && hash_probe_next(&probe))
            known = firsts[probe.value].line == side->line;
        if (!known) {
            hash_probe_put(&probe, count);
            m->other.items[count] = NO_INDEX;
            firsts[count++] = *side;
        } else if (!join(&firsts[probe.value], side)) {
            m->next.items[i] = m->other.items[probe.value];
            m->other.items[probe.value] = i;
        }
    }
    m->firsts.count = count;
    return true;
}

/* A point of a line, as a key that sorts along it. */
static inline uint64_t place_on(uint64_t line, painter_point p)
{
    return grid_key(line & UPRIGHT ? p : (painter_point){p.y, p.x});
}

static inline painter_point point_on(uint64_t line, uint64_t place)
{
    painter_point p = grid_point(place);
    return line & UPRIGHT ? p : (painter_point){p.y, p.x};
}

/* Walks along a line, and keeps count of how many more sides run forward than back. The places
 * where they start and stop are sorted, and each list ends with BEYOND. */
static bool sweep(uint64_t line, const uint64_t *start, const uint64_t *stop, boundary *merged)
{
    painter_point from = {0, 0};
    int running = 0;
    for (uint64_t place; (place = *start < *stop ? *start : *stop) != BEYOND;) {
        int change = 0;
        while (*start == place || *stop == place) {
            bool starts = *start == place, stops = *stop == place;
            change += starts - stops;
            start += starts;
            stop += stops;
        }
        if (change == 0)
            continue;
        painter_point to = point_on(line, place);
        for (int k = 0; k < abs(running); k++)
            if (!array_push(merged, (boundary_side){line, running > 0 ? from : to,
                                                    running > 0 ? to : from}))
                return false;
        running += change;
        from = to;
    }
    return true;
}

static bool merge_line(boundary_merger *m, const boundary *sides, size_t index, boundary *merged)
{
    const boundary_side *side = &m->firsts.items[index];
    if (m->other.items[index] == NO_INDEX) {
        if (!array_push(merged, *side))
            return false;
        merged->count -= grid_key(side->from) == grid_key(side->to);
        return true;
    }
    uint64_t *starts = m->ends.items, *stops = starts + sides->count + 1;
    size_t count = 1;
    starts[0] = place_on(side->line, side->from);
    stops[0] = place_on(side->line, side->to);
    for (uint32_t i = m->other.items[index]; i != NO_INDEX; i = m->next.items[i], count++) {
        starts[count] = place_on(side->line, sides->items[i].from);
        stops[count] = place_on(side->line, sides->items[i].to);
    }
    quicksort(starts, count);
    quicksort(stops, count);
    starts[count] = stops[count] = BEYOND;
    return sweep(side->line, starts, stops, merged);
}

bool boundary_merge(boundary_merger *m, const boundary *sides, boundary *merged)
{
    bool ok = gather_by_line(m, sides) && array_reserve(&m->ends, 2 * (sides->count + 1));
    for (size_t i = 0; ok && i < m->firsts.count; i++)
        ok = merge_line(m, sides, i, merged);
    return ok;
}
