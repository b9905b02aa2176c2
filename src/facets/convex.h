/* Convex polygons in the picture, and the one way to cut them.
 *
 * A corner within TOUCHING of a line lies on it, and nothing thinner than SLIVER counts as seen.
 * The gap between the two closes the cracks that rounding would open, without exact arithmetic. */
#ifndef FACETS_CONVEX_H
#define FACETS_CONVEX_H

#include "base/vec.h"

#define TOUCHING 1e-7 /* Pixels. */
#define SLIVER 1e-3

enum { MOST_CONVEX_CORNERS = 40 };

/* The corners turn as point_turn() counts positive. */
typedef struct convex {
    int count;
    point corners[MOST_CONVEX_CORNERS];
    uint32_t lines[MOST_CONVEX_CORNERS]; /* Labels the side from each corner to the next. */
} convex;

/* Whether it could not take the corners that a facet and a depth plane might add. */
static inline bool convex_is_crowded(const convex *shape)
{
    return shape->count > MOST_CONVEX_CORNERS - 10;
}

/* Leaves in `shape` the part where `distance` is positive, and puts the other in `rest` unless
 * that is NULL. Either may come out without corners. Their new side gets the label `line`. */
void convex_split(convex *shape, ramp distance, uint32_t line, convex *rest);

/* These return whether anything is left. */
static inline bool convex_clip(convex *shape, ramp distance)
{
    convex_split(shape, distance, 0, NULL);
    return shape->count > 0;
}

bool convex_clip_to_rect(convex *shape, rect box);

/* Splits along a diagonal, which leaves each half with about half the corners. */
void convex_halve(convex *shape, uint32_t line, convex *rest);

/* Twice the signed area. */
static inline double polygon_turn(const point *corners, int count)
{
    double turn = 0;
    for (int i = 2; i < count; i++)
        turn += point_turn(corners[0], corners[i - 1], corners[i]);
    return turn;
}

static inline rect convex_box(const convex *shape)
{
    return rect_around(shape->corners, (size_t)shape->count);
}

static inline point convex_middle(const convex *shape)
{
    point sum = {0, 0};
    for (int i = 0; i < shape->count; i++)
        sum = (point){sum.x + shape->corners[i].x, sum.y + shape->corners[i].y};
    return (point){sum.x / shape->count, sum.y / shape->count};
}

/* About its least width. */
static inline double convex_width(const convex *shape)
{
    return shape->count < 3
               ? 0
               : polygon_turn(shape->corners, shape->count) / rect_girth(convex_box(shape));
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
