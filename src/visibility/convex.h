/* Convex polygons in the picture, and the one way to cut them. */
#ifndef VISIBILITY_CONVEX_H
#define VISIBILITY_CONVEX_H

#include "view/primitives.h"

#include <assert.h>

enum { MOST_CONVEX_CORNERS = 40 };

/* The corners turn as point_turn() counts positive. */
typedef struct convex {
    int count;
    point corners[MOST_CONVEX_CORNERS + 1];
} convex;

/* Whether it could not take the corners that a facet and a depth plane might add. */
static inline bool convex_is_crowded(const convex *shape)
{
    return shape->count > MOST_CONVEX_CORNERS - 10;
}

static inline void convex_copy(convex *to, const convex *from)
{
    enum { USUAL = 6 };
    to->count = from->count;
    memcpy(to->corners, from->corners, USUAL * sizeof(point));
    for (int i = USUAL; i < from->count; i++)
        to->corners[i] = from->corners[i];
}

static inline void convex_of_rect(convex *shape, rect box)
{
    const point corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    shape->count = COUNT_OF(corners);
    memcpy(shape->corners, corners, sizeof corners);
}

typedef enum convex_side { CONVEX_WITHIN, CONVEX_OUTSIDE, CONVEX_ACROSS } convex_side;

/* Where a side leaves the part within a line, given its ends' distances. It is measured from the
 * inner end, so that both polygons on the side round alike. */
SPECIALIZED point side_crossing(point in, double at_in, point out, double at_out)
{
    return point_between(in, out, (at_in > TOUCHING ? at_in : 0) / (at_in - at_out));
}

/* Finds how a shape lies against where `distance` is positive. If across, gives the part within,
 * and the `rest`. Each has at most one corner more than the shape. */
SPECIALIZED convex_side convex_part(const convex *shape, ramp distance, convex *restrict within,
                                    convex *restrict rest)
{
    double at[MOST_CONVEX_CORNERS];
    uint64_t inner = 0, outer = 0;
    const int count = shape->count;
    assert(count <= MOST_CONVEX_CORNERS);
    for (int k = 0; k < shape->count; k++) {
        at[k] = ramp_at(distance, shape->corners[k]);
        inner |= (uint64_t)(at[k] > TOUCHING) << k;
        outer |= (uint64_t)(at[k] < -TOUCHING) << k;
    }
    if (!inner || !outer)
        return inner ? CONVEX_WITHIN : CONVEX_OUTSIDE;

    /* The corners outside make one run, which ends before `back`. */
    int first = __builtin_ctzll(outer & ~(outer << 1 | outer >> (count - 1)));
    int run = __builtin_ctzll(~(outer >> first | outer << (count - first)));
    int back = first + run - (first + run >= count ? count : 0);
    assert(first >= 0 && first < count && back >= 0 && back < count);
    int before = (first > 0 ? first : count) - 1, last = (back > 0 ? back : count) - 1;
    for (int k = 0; k < shape->count; k++) {
        rest->corners[k - first + (k < first ? count : 0)] = shape->corners[k];
        within->corners[k - back + (k < back ? count : 0)] = shape->corners[k];
    }
    point leaving =
              side_crossing(shape->corners[before], at[before], shape->corners[first], at[first]),
          entering = side_crossing(shape->corners[back], at[back], shape->corners[last], at[last]);
    rest->corners[run] = entering;
    rest->corners[run + 1] = leaving;
    rest->count = run + 2;
    int kept = count - run;
    within->corners[kept] = leaving;
    kept += (int)(inner >> before & 1);
    within->corners[kept] = entering;
    within->count = kept + (int)(inner >> back & 1);
    return CONVEX_ACROSS;
}

/* As convex_part(), in place. Either part may come out without corners. */
void convex_split(convex *shape, ramp distance, convex *rest);

/* These return whether anything is left. */
bool convex_clip(convex *shape, ramp distance);
bool convex_clip_to_rect(convex *shape, rect box);

/* Splits along a diagonal, which leaves each half with about half the corners. */
void convex_halve(convex *shape, convex *rest);

/* Twice the signed area. */
static inline double polygon_turn(const point *corners, int count)
{
    double turn = 0;
    for (int i = 2; i < count; i++)
        turn += point_turn(corners[0], corners[i - 1], corners[i]);
    return turn;
}

static inline bool polygon_has_area(double turn, rect box)
{
    return fabs(turn) > TOUCHING / 2 * rect_girth(box);
}

static inline rect convex_box(const convex *shape)
{
    return rect_around(shape->corners, (size_t)shape->count);
}

static inline range convex_range(const convex *shape, ramp f)
{
    range all = EMPTY_RANGE;
    for (int k = 0; k < shape->count; k++) {
        double value = ramp_at(f, shape->corners[k]);
        all = range_joined(all, (range){value, value});
    }
    return all;
}

typedef struct convex_measure {
    rect box;
    point middle;
    double turn;
} convex_measure;

/* For a shape that has corners. */
SPECIALIZED convex_measure convex_measure_of(const convex *shape)
{
    point first = shape->corners[0], sum = first;
    convex_measure m = {.box = rect_at(first)};
    for (int i = 1; i < shape->count; i++) {
        point next = shape->corners[i];
        m.box = rect_including(m.box, next);
        m.turn += point_turn(first, shape->corners[i - 1], next);
        sum = (point){sum.x + next.x, sum.y + next.y};
    }
    m.middle = (point){sum.x / shape->count, sum.y / shape->count};
    return m;
}

/* Judges by about its least width. */
static inline bool convex_is_wider(const convex_measure *m, double width)
{
    return m->turn > width * rect_girth(m->box);
}

/* The distance from the line through two distinct points, positive on the side of a positive
 * turn. */
static inline ramp ramp_beside(point from, point to)
{
    double scale = 1 / point_distance(from, to);
    double per_x = (from.y - to.y) * scale, per_y = (to.x - from.x) * scale;
    return (ramp){per_x, per_y, -per_x * from.x - per_y * from.y};
}

/* The distance from where a function is zero. A constant keeps its sign. */
static inline ramp ramp_as_distance(ramp f)
{
    double slope = sqrt(f.per_x * f.per_x + f.per_y * f.per_y);
    return slope > 0 ? ramp_scale(f, 1 / slope) : (ramp){0, 0, f.base > 0 ? 1 : -1};
}

#endif
