#include "visibility/collinear.h"

#include "base/quicksort.h"
#include "visibility/line_occlusion.h"

/* The lowest bit of a line's key: positions along it are best told by y. */
enum { NO_LINE = 0, UPRIGHT = 1, ANY_LINE = 2 };

/* The lines are sorted a quarter at a time, to save memory. */
enum { SLICE_BITS = 2 };

uint64_t line_key_through(point a, point b)
{
    ramp beside = point_equal(a, b) ? (ramp){0, 1, -a.y} : ramp_beside(a, b);
    /* The sign flips at a slope that drawings do not favor. */
    if (beside.per_x + 0.3721 * beside.per_y < 0)
        beside = ramp_scale(beside, -1);
    int32_t x = (int32_t)floor(beside.per_x * 1e5 + 0.5),
            y = (int32_t)floor(beside.per_y * 1e5 + 0.5);
    int32_t offset = (int32_t)floor(beside.base * 100 + 0.5);
    uint64_t key = key_hash(key_hash(pair_key((uint32_t)x, (uint32_t)y)) + (uint32_t)offset);
    return (key & ~(uint64_t)UPRIGHT) | ANY_LINE | (abs(x) > abs(y));
}

typedef struct lined_stroke {
    stroke drawn;
    uint64_t line;
} lined_stroke;

static range extent_of(const lined_stroke *s)
{
    const float *along = s->line & UPRIGHT ? s->drawn.y : s->drawn.x;
    return (range){along[0], along[1]};
}

static int compare_strokes(const void *left, const void *right)
{
    const lined_stroke *a = left, *b = right;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    if (a->drawn.ink.hidden != b->drawn.ink.hidden)
        return a->drawn.ink.hidden ? 1 : -1;
    if (a->drawn.ink.rank != b->drawn.ink.rank)
        return a->drawn.ink.rank < b->drawn.ink.rank ? -1 : 1;
    if (extent_of(a).low != extent_of(b).low)
        return extent_of(a).low < extent_of(b).low ? -1 : 1;
    return memcmp(a, b, offsetof(stroke, ink));
}

/* Edges may run on from one object to the next, but each line stays with its own. */
static bool are_lines_of_two_objects(const painter_scene *scene, stroke_ink a, stroke_ink b)
{
    uint32_t faces = (uint32_t)scene->faces.count;
    return a.source >= faces && b.source >= faces &&
           object_of_line(scene, a.source - faces) != object_of_line(scene, b.source - faces);
}

static bool absorb(const painter_scene *scene, lined_stroke *into, lined_stroke *next)
{
    stroke *drawn = &into->drawn;
    if (into->line != next->line || drawn->ink.hidden != next->drawn.ink.hidden ||
        drawn->ink.rank != next->drawn.ink.rank || drawn->ink.color != next->drawn.ink.color ||
        extent_of(next).low > extent_of(into).high + 2 * SLIVER)
        return false;
    if (extent_of(next).high <= extent_of(into).high)
        return true;
    if (are_lines_of_two_objects(scene, drawn->ink, next->drawn.ink)) {
        stroke_place(&next->drawn, stroke_end(drawn, 1), stroke_end(&next->drawn, 1));
        return false;
    }
    stroke_place(drawn, stroke_end(drawn, 0), stroke_end(&next->drawn, 1));
    return true;
}

static int compare_ranges(const void *left, const void *right)
{
    const range *a = left, *b = right;
    return (a->low > b->low) - (a->low < b->low);
}

/* Gives in order, and apart from each other, what the visible strokes on the first one's line
 * cover. */
static bool list_covered(const lined_stroke *strokes, size_t count, range_array *covered)
{
    covered->count = 0;
    for (size_t i = 0;
         i < count && strokes[i].line == strokes->line && !strokes[i].drawn.ink.hidden; i++)
        if (!array_push(covered, extent_of(&strokes[i])))
            return false;
    if (covered->count < 2)
        return true;
    range *all = covered->items;
    qsort(all, covered->count, sizeof *all, compare_ranges);
    size_t kept = 1;
    for (size_t i = 1; i < covered->count; i++) {
        if (all[i].low > all[kept - 1].high)
            all[kept++] = all[i];
        else
            all[kept - 1].high = greater(all[kept - 1].high, all[i].high);
    }
    covered->count = kept;
    return true;
}

static size_t first_ending_after(const range_array *ranges, double place)
{
    size_t first = 0;
    for (size_t end = ranges->count; first < end;) {
        size_t middle = (first + end) / 2;
        if (ranges->items[middle].high > place)
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}

static bool add_part(stroke_array *out, const lined_stroke *s, range part)
{
    range whole = extent_of(s);
    point from = stroke_end(&s->drawn, 0), to = stroke_end(&s->drawn, 1);
    double length = whole.high - whole.low;
    bool is_cut = part.low > whole.low || part.high < whole.high;
    return part.high - part.low <= (is_cut ? 2 * SLIVER : 0) ||
           array_push(out, stroke_between(
                               s->drawn, point_between(from, to, (part.low - whole.low) / length),
                               point_between(from, to, (part.high - whole.low) / length)));
}

/* Adds what the visible strokes leave of a hidden one. */
static bool add_uncovered(stroke_array *out, const lined_stroke *hidden, const range_array *covered)
{
    range rest = extent_of(hidden);
    for (size_t i = first_ending_after(covered, rest.low);
         i < covered->count && covered->items[i].low < rest.high; i++) {
        if (!add_part(out, hidden, (range){rest.low, covered->items[i].low}))
            return false;
        rest.low = covered->items[i].high;
    }
    return add_part(out, hidden, rest);
}

typedef struct merger {
    const painter_scene *scene;
    stroke *all;
    uint64_t *lines;
    ARRAY(lined_stroke) group;
    stroke_array extra;
    range_array covered;
} merger;

/* Leaves the result in the places of the strokes that `keys` name, and in `extra` if it needs more.
 * A place left over gets NO_LINE. */
static bool merge_group(merger *m, const uint64_t *keys, size_t count)
{
    if (!array_resize(&m->group, count))
        return false;
    lined_stroke *strokes = m->group.items;
    for (size_t i = 0; i < count; i++) {
        lined_stroke *own = &strokes[i];
        *own = (lined_stroke){m->all[(uint32_t)keys[i]], m->lines[(uint32_t)keys[i]]};
        if (extent_of(own).low > extent_of(own).high)
            stroke_place(&own->drawn, stroke_end(&own->drawn, 1), stroke_end(&own->drawn, 0));
    }
    qsort(strokes, count, sizeof *strokes, compare_strokes);
    size_t kept = 1, earlier = m->extra.count;
    for (size_t i = 1; i < count; i++)
        if (!absorb(m->scene, &strokes[kept - 1], &strokes[i]))
            strokes[kept++] = strokes[i];
    for (size_t i = 0; i < kept; i++) {
        bool starts_line = i == 0 || strokes[i].line != strokes[i - 1].line;
        if (starts_line && !list_covered(strokes + i, kept - i, &m->covered))
            return false;
        if (!(strokes[i].drawn.ink.hidden ? add_uncovered(&m->extra, &strokes[i], &m->covered)
                                          : array_push(&m->extra, strokes[i].drawn)))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (m->extra.count > earlier)
            m->all[(uint32_t)keys[i]] = m->extra.items[--m->extra.count];
        else
            m->lines[(uint32_t)keys[i]] = NO_LINE;
    }
    return true;
}

/* Of the strokes whose lines' keys start with the same bits. */
static bool merge_slice(merger *m, pool *workers, size_t count, uint64_t slice, key_array *keys)
{
    keys->count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (m->lines[i] >> (64 - SLICE_BITS) == slice &&
            !array_push(keys, pair_key(pair_high(m->lines[i]), i)))
            return false;
    quicksort_on(workers, keys->items, keys->count);
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < keys->count; first = end) {
        end = keys_end_of_group(keys->items, keys->count, first);
        ok = end - first == 1 || merge_group(m, keys->items + first, end - first);
    }
    return ok;
}

bool strokes_merge_collinear(const frame *f, stroke_array *strokes, size_t first, uint64_t *lines)
{
    key_array keys = {0};
    merger m = {.scene = f->scene, .all = strokes->items + first};
    m.lines = lines;
    bool ok = true;
    for (uint64_t slice = 0; ok && slice < 1 << SLICE_BITS; slice++)
        ok = merge_slice(&m, f->workers, strokes->count - first, slice, &keys);
    size_t kept = first;
    for (size_t i = first; i < strokes->count; i++)
        if (lines[i - first] != NO_LINE)
            strokes->items[kept++] = strokes->items[i];
    strokes->count = kept;
    ok = ok && array_append(strokes, m.extra.items, m.extra.count);
    array_free(&keys);
    array_free(&m.group);
    array_free(&m.extra);
    array_free(&m.covered);
    return ok;
}
