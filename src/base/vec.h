/* Points and vectors in space and in the picture. */
#ifndef BASE_VEC_H
#define BASE_VEC_H

#include <painter/painter.h>

#include <math.h>

typedef painter_vec3 vec3;

typedef struct point {
    double x, y;
} point;

typedef struct rect {
    double left, top, right, bottom;
} rect;

#define EMPTY_RECT ((rect){INFINITY, INFINITY, -INFINITY, -INFINITY})

/* Unlike fmin() and fmax(), these are one instruction each. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}

static inline int lesser_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int greater_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int least_of_three(int a, int b, int c)
{
    return lesser_int(a, lesser_int(b, c));
}

static inline int most_of_three(int a, int b, int c)
{
    return greater_int(a, greater_int(b, c));
}

static inline vec3 vec3_add(vec3 a, vec3 b)
{
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_sub(vec3 a, vec3 b)
{
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_lesser(vec3 a, vec3 b)
{
    return (vec3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

static inline vec3 vec3_greater(vec3 a, vec3 b)
{
    return (vec3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

static inline vec3 vec3_scale(vec3 a, double factor)
{
    return (vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* From `start`, `steps` times along `direction`. */
static inline vec3 vec3_step(vec3 start, vec3 direction, double steps)
{
    return vec3_add(start, vec3_scale(direction, steps));
}

static inline double vec3_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(vec3 a)
{
    return sqrt(vec3_dot(a, a));
}

/* The zero vector stays zero. */
static inline vec3 vec3_unit(vec3 a)
{
    double length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : a;
}

static inline bool vec3_equal(vec3 a, vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Toward the side from which the corners run counter-clockwise, and twice the area long. */
static inline vec3 triangle_normal(vec3 a, vec3 b, vec3 c)
{
    return vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
}

/* Twice the signed area: positive if a, b, c turn from the x axis toward the y axis. */
static inline double point_turn(point a, point b, point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static inline point point_between(point a, point b, double share)
{
    return (point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static inline double point_distance(point a, point b)
{
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

static inline bool point_equal(point a, point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline rect rect_including(rect box, point p)
{
    return (rect){lesser(box.left, p.x), lesser(box.top, p.y), greater(box.right, p.x),
                  greater(box.bottom, p.y)};
}

static inline rect rect_joined(rect a, rect b)
{
    return (rect){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
                  greater(a.bottom, b.bottom)};
}

static inline rect rect_around(const point *points, size_t count)
{
    rect box = EMPTY_RECT;
    for (size_t i = 0; i < count; i++)
        box = rect_including(box, points[i]);
    return box;
}

static inline rect rect_grown(rect box, double margin)
{
    return (rect){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline double rect_girth(rect box)
{
    return box.right - box.left + box.bottom - box.top;
}

static inline rect rect_common(rect a, rect b)
{
    return (rect){greater(a.left, b.left), greater(a.top, b.top), lesser(a.right, b.right),
                  lesser(a.bottom, b.bottom)};
}

static inline point rect_middle(rect box)
{
    return (point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline rect rect_at(point p)
{
    return (rect){p.x, p.y, p.x, p.y};
}

static inline bool rects_touch(rect a, rect b)
{
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}

/* The cosine and sine of an angle, exact at right angles so that boxes turned by them meet. */
static inline point point_on_circle(double degrees)
{
    double quarters = round(fmod(degrees, 360) / 90);
    double rest = (fmod(degrees, 360) - 90 * quarters) * (M_PI / 180);
    point p = {cos(rest), sin(rest)};
    for (int turns = (int)quarters & 3; turns > 0; turns--)
        p = (point){-p.y, p.x};
    return p;
}

/* A function of position in the picture: a depth plane, or the distance from a line. */
typedef struct ramp {
    double per_x, per_y, base;
} ramp;

static inline double ramp_at(ramp f, point p)
{
    return f.per_x * p.x + f.per_y * p.y + f.base;
}

static inline ramp ramp_sub(ramp a, ramp b)
{
    return (ramp){a.per_x - b.per_x, a.per_y - b.per_y, a.base - b.base};
}

static inline ramp ramp_scale(ramp f, double factor)
{
    return (ramp){f.per_x * factor, f.per_y * factor, f.base * factor};
}

typedef struct range {
    double low, high;
} range;

#define EMPTY_RANGE ((range){INFINITY, -INFINITY})

static inline range range_joined(range a, range b)
{
    return (range){lesser(a.low, b.low), greater(a.high, b.high)};
}

static inline range ramp_range(ramp f, rect box)
{
    double left = f.per_x * box.left, right = f.per_x * box.right;
    double top = f.per_y * box.top, bottom = f.per_y * box.bottom;
    return (range){lesser(left, right) + lesser(top, bottom) + f.base,
                   greater(left, right) + greater(top, bottom) + f.base};
}

#endif
