#include "drawing/strokes.h"

#include "base/quicksort.h"
#include "drawing/outline.h"
#include "drawing/section_ink.h"
#include "drawing/specks.h"
#include "drawing/trails.h"

#define DASH_UNITS 100.0 /* A pixel. */

/* Joining takes several times the memory of the strokes, so more than these are joined apart. */
enum { MOST_JOINED = 1 << 16 };

/* Gets the trails of strokes of the rank of `ink`, with a path for each object. A dot has none. */
typedef bool trail_user(void *context, stroke ink, path_list *trails);

typedef struct joiner {
    const stroke *strokes;
    const frame *frame;
    double units;
    trail_user *use;
    void *context;
    bool by_object; /* Else all of a rank is used at once. */
    key_array keys;
    point_array ends;
    path_list trails;
} joiner;

static painter_path path_of(const frame *f, stroke_ink ink)
{
    size_t faces = f->scene->faces.count;
    bool is_line = ink.source >= faces, hatches = ink_is_of_tier(ink, HATCH_TIER);
    return (painter_path){
        .color = ink.color,
        .opacity = 1,
        .stroke_width = stroke_width(f, ink),
        .source = ink.dot                         ? PAINTER_SOURCE_POINTS
                  : is_line                       ? PAINTER_SOURCE_LINES
                  : hatches                       ? PAINTER_SOURCE_HATCH
                  : ink_is_of_tier(ink, CUT_TIER) ? PAINTER_SOURCE_CUT
                                                  : PAINTER_SOURCE_EDGES,
        .object = (uint32_t)(is_line ? object_of_line(f->scene, (uint32_t)(ink.source - faces))
                                     : object_of_face(f->scene, ink.source)),
        .hidden = ink.hidden && !hatches};
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is for_each_group()'s. */
static bool join_alike(joiner *j, uint64_t *keys, size_t count)
{
    if (!array_resize(&j->ends, 2 * count))
        return false;
    for (size_t i = 0; i < 2 * count; i++)
        j->ends.items[i] =
            on_grid(stroke_end(&j->strokes[(uint32_t)keys[i / 2]], (int)(i % 2)), j->units);
    stroke first = j->strokes[(uint32_t)keys[0]];
    if (j->by_object)
        path_list_clear(&j->trails);
    return trails_join(&j->ends, path_of(j->frame, first.ink), &j->trails) &&
           (!j->by_object || j->use(j->context, first, &j->trails));
}

/* Gives each group of keys with the same high half to `take`, in order, and a large one in parts.
 */
static bool for_each_group(joiner *j, uint64_t *keys, size_t count,
                           bool take(joiner *, uint64_t *, size_t))
{
    uint64_t differences = 0;
    for (size_t i = 1; i < count; i++)
        differences |= keys[i] ^ keys[0];
    if (pair_high(differences))
        quicksort(keys, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = keys_end_of_group(keys, count - first > MOST_JOINED ? first + MOST_JOINED : count,
                                first);
        if (!take(j, keys + first, end - first))
            return false;
    }
    return true;
}

static bool join_rank(joiner *j, uint64_t *keys, size_t count)
{
    stroke first = j->strokes[(uint32_t)keys[0]];
    if (first.ink.dot)
        return j->use(j->context, first, NULL);
    for (size_t i = 0; i < count; i++) {
        stroke_ink ink = j->strokes[(uint32_t)keys[i]].ink;
        painter_path own = path_of(j->frame, ink);
        bool over_dot = ink.rank < rank_in_tier(OVERPASS_TIER, 0);
        keys[i] =
            pair_key(over_dot ? ink.source : 2 * own.object + (own.source == PAINTER_SOURCE_LINES),
                     (uint32_t)keys[i]);
    }
    path_list_clear(&j->trails);
    return for_each_group(j, keys, count, join_alike) &&
           (j->by_object || j->use(j->context, j->strokes[(uint32_t)keys[0]], &j->trails));
}

/* Joins the strokes that are `hidden`, or those that are not, from the bottom rank to the top. */
static bool join_ranks(joiner *j, const stroke *strokes, size_t count, bool hidden)
{
    j->strokes = strokes;
    j->keys.count = 0;
    if (!array_reserve(&j->keys, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (strokes[i].ink.hidden == hidden)
            j->keys.items[j->keys.count++] = pair_key(~strokes[i].ink.rank, i);
    return for_each_group(j, j->keys.items, j->keys.count, join_rank);
}

static void joiner_free(joiner *j)
{
    array_free(&j->keys);
    array_free(&j->ends);
    path_list_free(&j->trails);
}

static point in_pixels(painter_point p)
{
    return (point){p.x / DASH_UNITS, p.y / DASH_UNITS};
}

/* The pattern is stretched so that a trail starts and ends with a dash, and has a gap if it is
 * longer than one. */
static bool add_dashes(stroke_array *out, stroke ink, const painter_point *points, size_t count,
                       double dash, double gap)
{
    double length = 0;
    for (size_t i = 1; i < count; i++)
        length += point_distance(in_pixels(points[i - 1]), in_pixels(points[i]));
    if (length == 0)
        return true;
    double gaps = greater(round((length - dash) / (dash + gap)), length > dash);
    double stretch = length / (gaps * (dash + gap) + dash);
    double period = (dash + gap) * stretch, done = 0;
    bool ok = true;
    for (size_t i = 1; i < count; i++) {
        point from = in_pixels(points[i - 1]), to = in_pixels(points[i]);
        double step = point_distance(from, to);
        for (long k = (long)(done / period); (double)k * period < done + step; k++) {
            double start = greater((double)k * period - done, 0);
            double end = lesser((double)k * period + dash * stretch - done, step);
            if (start < end)
                ok &= array_push(out, stroke_between(ink, point_between(from, to, start / step),
                                                     point_between(from, to, end / step)));
        }
        done += step;
    }
    return ok;
}

typedef struct dasher {
    const medium *on;
    stroke_array dashes;
} dasher;

/* On paper, as in ISO 128, a dash is 12 of its own widths long and a gap 3, with their round ends.
 * Pixels need wider gaps. */
static bool dash_trails(void *context, stroke ink, path_list *trails)
{
    dasher *d = context;
    bool ok = true, on_paper = medium_is_paper(d->on);
    for (size_t i = 0; ok && trails && i < trails->contours.count; i++) {
        double width = greater(array_last(&trails->paths)->stroke_width,
                               on_paper ? 0.4 * d->on->pixels_a_point : 0);
        ok = add_dashes(&d->dashes, ink,
                        trails->points.items + trails->contours.items[i].first_point,
                        trails->contours.items[i].points, on_paper ? 11 * width : 6 * width + 2,
                        on_paper ? 4 * width : 5 * width + 2);
    }
    return ok;
}

/* Whether the hidden strokes, undashed, would ink too much of the box around all strokes. */
static bool hidden_would_crowd(const stroke_array *strokes, const frame *f)
{
    const double most_share = 0.12;
    rect box = EMPTY_RECT;
    double ink = 0;
    for (size_t i = 0; i < strokes->count; i++) {
        const stroke *own = &strokes->items[i];
        point from = stroke_end(own, 0), to = stroke_end(own, 1);
        box = rect_including(rect_including(box, from), to);
        ink += own->ink.hidden ? point_distance(from, to) * stroke_width(f, own->ink) : 0;
    }
    return ink > most_share * (box.right - box.left) * (box.bottom - box.top);
}

/* The dashes take the places of the strokes that they were made from, as far as those go. */
bool strokes_dash_hidden(stroke_array *strokes, const frame *f)
{
    dasher d = {.on = &f->medium};
    joiner j = {
        .frame = f, .units = DASH_UNITS, .use = dash_trails, .context = &d, .by_object = true};
    size_t kept = 0;
    bool ok = true,
         dropped = f->options.hidden == PAINTER_HIDDEN_AUTO && hidden_would_crowd(strokes, f);
    for (size_t first = 0, end; ok && first < strokes->count; first = end) {
        end = strokes->count - first > MOST_JOINED ? first + MOST_JOINED : strokes->count;
        ok = dropped || join_ranks(&j, strokes->items + first, end - first, true);
        for (size_t i = first; i < end; i++)
            if (!strokes->items[i].ink.hidden)
                strokes->items[kept++] = strokes->items[i];
        while (kept < end && d.dashes.count > 0)
            strokes->items[kept++] = d.dashes.items[--d.dashes.count];
    }
    strokes->count = kept;
    ok = ok && array_append(strokes, d.dashes.items, d.dashes.count);
    array_free(&d.dashes);
    joiner_free(&j);
    return ok;
}

typedef struct line_drawer {
    const frame *frame;
    const patch_list *patches;
    key_array order; /* Of the patches, from the bottom rank to the top. */
    size_t done;
    boundary sides;
    outliner outliner;
    path_list *out;
} line_drawer;

static patch patch_in_order(const line_drawer *d, size_t place)
{
    return d->patches->patches.items[(uint32_t)d->order.items[place]];
}

static bool inks_alike(const frame *f, stroke_ink a, stroke_ink b)
{
    return a.rank == b.rank && a.color == b.color && path_of(f, a).object == path_of(f, b).object;
}

/* Adds the patches that are not above this rank. Those that are alike make one path. */
static bool draw_patches(line_drawer *d, uint32_t rank)
{
    while (d->done < d->order.count && patch_in_order(d, d->done).ink.rank >= rank) {
        patch own = patch_in_order(d, d->done++);
        if (!boundary_add_polygon(&d->sides, d->patches->corners.items + own.first_corner,
                                  own.corners))
            return false;
        if (d->done < d->order.count &&
            inks_alike(d->frame, own.ink, patch_in_order(d, d->done).ink))
            continue;
        painter_path style = path_of(d->frame, own.ink);
        style.filled = true;
        style.stroke_width = 0;
        path_list made = {0};
        bool ok = outline(&d->outliner, &d->sides, style, 0, &made) &&
                  path_list_append(d->out, &made, 0, made.paths.count);
        path_list_free(&made);
        d->sides.count = 0;
        if (!ok)
            return false;
    }
    return true;
}

/* Dots that follow each other, and look alike, share a path. */
static bool draw_dot(line_drawer *d, stroke dot)
{
    path_list *out = d->out;
    painter_path own = path_of(d->frame, dot.ink);
    const painter_path *last = out->paths.count > 0 ? array_last(&out->paths) : NULL;
    painter_point at = on_grid(stroke_end(&dot, 0), d->outliner.units);
    bool alike = last && last->source == own.source && last->color == own.color &&
                 last->object == own.object && last->stroke_width == own.stroke_width &&
                 last->contours < LONGEST_STROKE / 2;
    return (alike || path_list_begin(out, own)) &&
           path_list_add_contour(out, (painter_point[]){at, at}, 2);
}

static bool draw_trails(void *context, stroke ink, path_list *trails)
{
    line_drawer *d = context;
    return (ink.ink.hidden || draw_patches(d, ink.ink.rank)) &&
           (trails ? trails_drop_specks(trails, d->outliner.units) &&
                         trails_order_for_pen(trails, d->out)
                   : draw_dot(d, ink));
}

/* Strokes of one rank need no order, and so no keys for all of them at once. */
static bool draw_ranks(joiner *j, const stroke_array *strokes, bool hidden)
{
    const stroke *all = strokes->items;
    size_t part = MOST_JOINED;
    for (size_t i = 1; i < strokes->count; i++)
        part = all[i].ink.rank == all[0].ink.rank ? part : strokes->count;
    bool ok = true;
    for (size_t first = 0; ok && first < strokes->count; first += part)
        ok = join_ranks(j, all + first,
                        strokes->count - first < part ? strokes->count - first : part, hidden);
    return ok;
}

bool strokes_draw(const stroke_array *strokes, const patch_list *patches, const frame *f,
                  path_list *out)
{
    line_drawer d = {f, patches, .outliner.units = units_a_pixel(&f->options), .out = out};
    bool ok = array_resize(&d.order, patches->patches.count);
    for (uint32_t i = 0; i < d.order.count; i++)
        d.order.items[i] = pair_key(~patches->patches.items[i].ink.rank, i);
    quicksort(d.order.items, d.order.count);
    /* A drawing of lines alone may go to a plotter, whose pen should pay no heed to objects. */
    joiner j = {.frame = f,
                .units = d.outliner.units,
                .use = draw_trails,
                .context = &d,
                .by_object = style_paints_faces(f->options.style)};
    ok = ok && draw_ranks(&j, strokes, true) && draw_ranks(&j, strokes, false) &&
         draw_patches(&d, 0);
    joiner_free(&j);
    array_free(&d.order);
    array_free(&d.sides);
    outliner_free(&d.outliner);
    return ok;
}
