#include "strokes/join.h"

#include "order/quicksort.h"
#include "paths/trails.h"

#define DASH_UNITS 100.0 /* A pixel. */

/* Gets the trails of one rank, as the last path of a list. */
typedef bool layer_user(void *context, stroke ink, const path_list *trails);

/* Joins the strokes that are `hidden`, or those that are not, from the bottom rank to the top. */
static bool join_layers(const stroke_array *strokes, bool hidden, double units, double width,
                        layer_user *use, void *context)
{
    key_array keys = {0};
    point_array ends = {0};
    path_list trails = {0};
    bool ok = array_reserve(&keys, strokes->count), several = false;
    for (uint32_t i = 0; ok && i < strokes->count; i++) {
        if (strokes->items[i].ink.hidden == hidden)
            keys.items[keys.count++] = pair_key(~strokes->items[i].ink.rank, i);
        several |= strokes->items[i].ink.rank != strokes->items[0].ink.rank;
    }
    if (several)
        quicksort(keys.items, keys.count);
    for (size_t i = 0; ok && i < keys.count; i++) {
        stroke next = strokes->items[(uint32_t)keys.items[i]];
        ok = array_push(&ends, on_grid(stroke_end(&next, 0), units)) &&
             array_push(&ends, on_grid(stroke_end(&next, 1), units));
        if (!ok || (i + 1 < keys.count && pair_high(keys.items[i + 1]) == pair_high(keys.items[i])))
            continue;
        path_list_clear(&trails);
        painter_path style = {.color = next.ink.color, .opacity = 1, .stroke_width = width};
        ok = trails_join(&ends, style, &trails) && use(context, next, &trails);
        ends.count = 0;
    }
    array_free(&keys);
    array_free(&ends);
    path_list_free(&trails);
    return ok;
}

static point in_pixels(painter_point p)
{
    return (point){p.x / DASH_UNITS, p.y / DASH_UNITS};
}

/* The pattern is stretched so that a trail starts and ends with a dash. */
static bool add_dashes(stroke_array *out, stroke ink, const painter_point *points, size_t count,
                       double width)
{
    double length = 0, dash = 3 * width + 2, gap = 2.5 * width + 2;
    for (size_t i = 1; i < count; i++)
        length += point_distance(in_pixels(points[i - 1]), in_pixels(points[i]));
    double stretch =
        length / (round(greater(length - dash, 0) / (dash + gap)) * (dash + gap) + dash);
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

static bool dash_layer(void *context, stroke ink, const path_list *trails)
{
    bool ok = true;
    for (size_t i = 0; ok && i < trails->contours.count; i++)
        ok = add_dashes(context, ink, trails->points.items + trails->contours.items[i].first_point,
                        trails->contours.items[i].points, array_last(&trails->paths)->stroke_width);
    return ok;
}

bool strokes_dash_hidden(stroke_array *strokes, double width)
{
    stroke_array result = {0};
    bool ok = join_layers(strokes, true, DASH_UNITS, width, dash_layer, &result);
    for (size_t i = 0; ok && i < strokes->count; i++)
        ok = strokes->items[i].ink.hidden || array_push(&result, strokes->items[i]);
    array_free(strokes);
    *strokes = result;
    return ok;
}

static bool draw_layer(void *context, stroke ink, const path_list *trails)
{
    (void)ink;
    return trails_order_for_pen(trails, context);
}

bool strokes_draw(const stroke_array *strokes, const painter_options *options, path_list *out)
{
    int units = units_a_pixel(options);
    return join_layers(strokes, true, units, stroke_width(options, true), draw_layer, out) &&
           join_layers(strokes, false, units, stroke_width(options, false), draw_layer, out);
}
