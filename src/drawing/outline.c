#include "drawing/outline.h"

#include "base/quicksort.h"
#include "view/primitives.h"

#define TAKEN (NO_INDEX - 1)

void outliner_free(outliner *o)
{
    boundary_merger_free(&o->merger);
    array_free(&o->merged);
    hash_table_free(&o->starts);
    array_free(&o->runs);
    array_free(&o->next);
    array_free(&o->points);
    array_free(&o->loops);
    array_free(&o->order);
}

static inline painter_point start_of_run(const outliner *o, uint32_t run)
{
    return o->sides[o->runs.items[run]].from;
}

static inline uint32_t first_run_from(const outliner *o, painter_point p, hash_probe *probe)
{
    *probe = hash_probe_start(&o->starts, grid_hash(p));
    while (hash_probe_next(probe))
        if (grid_key(start_of_run(o, probe->value)) == grid_key(p))
            return probe->value;
    return NO_INDEX;
}

/* Sides mostly keep the order that they had in their polygons, so only runs of them are looked up.
 */
static bool link_runs(outliner *o, const boundary *sides)
{
    if (!array_reserve(&o->runs, sides->count + 1))
        return false;
    size_t count = sides->count > 0;
    o->sides = sides->items;
    o->runs.items[0] = 0;
    for (uint32_t i = 1; i < sides->count; i++) {
        o->runs.items[count] = i;
        count += grid_key(o->sides[i].from) != grid_key(o->sides[i - 1].to);
    }
    o->runs.items[count] = (uint32_t)sides->count;
    if (!hash_table_reset(&o->starts, SPARSE * count) || !array_resize(&o->next, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        hash_probe probe;
        o->next.items[i] = first_run_from(o, start_of_run(o, i), &probe);
        hash_probe_put(&probe, i);
    }
    return true;
}

/* Takes a run that starts at `at`, adds its points, and moves `at` to its end. */
static void take_run(outliner *o, painter_point *at)
{
    hash_probe probe;
    uint32_t run = first_run_from(o, *at, &probe);
    /* As many sides leave a point as come to it. */
    assert(run != NO_INDEX && o->next.items[run] != TAKEN);
    if (o->next.items[run] != NO_INDEX)
        hash_probe_put(&probe, o->next.items[run]);
    o->next.items[run] = TAKEN;
    for (uint32_t i = o->runs.items[run]; i < o->runs.items[run + 1]; i++)
        o->points.items[o->points.count++] = o->sides[i].from;
    *at = o->sides[o->runs.items[run + 1] - 1].to;
}

static inline point as_point(painter_point p)
{
    return (point){p.x, p.y};
}

/* Whether the corner at `b` is straight, or is the tip of a spike no wider than a sliver. Pieces
 * that were too thin to keep leave those. */
static inline bool is_needless(painter_point a, painter_point b, painter_point c)
{
    point in = {b.x - a.x, b.y - a.y}, out = {c.x - b.x, c.y - b.y};
    double turn = in.x * out.y - in.y * out.x, along = in.x * out.x + in.y * out.y;
    double longer = greater(fabs(in.x) + fabs(in.y), fabs(out.x) + fabs(out.y));
    return fabs(turn) <= longer * (along < 0 ? 2 * SLIVER * BOUNDARY_UNITS : 1);
}

/* Drops the needless corners of a loop, and returns where the rest now lie. */
static painter_contour tidy(painter_point *points, painter_contour loop)
{
    uint32_t first = loop.first_point, end = first;
    for (uint32_t i = first; i < first + loop.points; i++) {
        while (end - first >= 2 && is_needless(points[end - 2], points[end - 1], points[i]))
            end--;
        points[end++] = points[i];
    }
    while (end - first >= 3) {
        if (is_needless(points[end - 2], points[end - 1], points[first]))
            end--;
        else if (is_needless(points[end - 1], points[first], points[first + 1]))
            first++;
        else
            break;
    }
    return (painter_contour){first, end - first};
}

static bool is_thin(const painter_point *points, size_t count, double width)
{
    double turn = 0, girth = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        point from = as_point(points[before]), to = as_point(points[i]);
        turn += point_turn(as_point(points[0]), from, to);
        girth += greater(fabs(to.x - from.x), fabs(to.y - from.y));
    }
    /* A hole turns the other way, and must stay with what is around it. */
    return turn > 0 && turn < girth * width * BOUNDARY_UNITS;
}

/* Returns how many points are left. */
static uint32_t round_loop(painter_point *points, uint32_t count, double units)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        points[kept] = on_grid(as_point(points[i]), units / BOUNDARY_UNITS);
        kept += kept == 0 || grid_key(points[kept]) != grid_key(points[kept - 1]);
    }
    return kept - (kept > 1 && grid_key(points[0]) == grid_key(points[kept - 1]));
}

/* Thin loops first. Then by rows of the picture, so that the moves between loops are short. */
static uint32_t place_in_order(painter_point start, bool thin)
{
    enum { ROW_BITS = 18, COLUMN_BITS = 15, MARGIN = 1 << 23 };
    return (uint32_t)!thin << 31 | (uint32_t)(start.y + MARGIN) >> ROW_BITS << 16 |
           (uint32_t)(start.x + MARGIN) >> COLUMN_BITS;
}

static bool add_loop(outliner *o, painter_point start, double thin)
{
    painter_contour loop = {(uint32_t)o->points.count, 0};
    painter_point at = start;
    do
        take_run(o, &at);
    while (grid_key(at) != grid_key(start));
    loop.points = (uint32_t)o->points.count - loop.first_point;
    loop = tidy(o->points.items, loop);
    painter_point *points = o->points.items + loop.first_point;
    uint32_t place = place_in_order(*points, is_thin(points, loop.points, thin));
    loop.points = round_loop(points, loop.points, o->units);
    return loop.points < 3 || (array_push(&o->order, pair_key(place, (uint32_t)o->loops.count)) &&
                               array_push(&o->loops, loop));
}

bool outline_merged(outliner *o, const boundary *sides, painter_path style, double thin,
                    path_list *out)
{
    o->points.count = o->loops.count = o->order.count = 0;
    bool ok = link_runs(o, sides) && array_reserve(&o->points, sides->count);
    for (uint32_t i = 0; ok && i < o->next.count; i++)
        while (ok && o->next.items[i] != TAKEN)
            ok = add_loop(o, start_of_run(o, i), thin);
    quicksort(o->order.items, o->order.count);
    size_t i = 0;
    for (uint64_t thick = 0; ok && thick < 2; thick++) {
        ok = path_list_begin(out, style);
        for (; ok && i < o->order.count && o->order.items[i] >> 63 == thick; i++) {
            painter_contour loop = o->loops.items[(uint32_t)o->order.items[i]];
            ok = path_list_add_contour(out, o->points.items + loop.first_point, loop.points);
        }
    }
    return ok;
}

bool outline(outliner *o, const boundary *sides, painter_path style, double thin, path_list *out)
{
    o->merged.count = 0;
    return boundary_merge(&o->merger, sides, &o->merged) &&
           outline_merged(o, &o->merged, style, thin, out);
}
