/* A slab is a cheap stand-in for a face's depth plane in one tile: a plane in floats, through the
 * snapped corners, and a thickness within which the true one is sure to lie. The thickness includes
 * the coplanar tolerance, so where two slabs are apart, the rule would say what they do. */
#ifndef RASTER_SLABS_H
#define RASTER_SLABS_H

#include "raster/coverage.h"
#include "visibility/rule.h"

#include <float.h>

typedef struct slab_batch {
    /* The nearness, from the steps from the tile's first sample line, and how far it may be out. */
    float per_x[BATCH], per_y[BATCH], base[BATCH], slack[BATCH];
    float low[BATCH], high[BATCH]; /* Its bounds over the whole face. */
} slab_batch;

/* The few roundings of any float here add up to less than this share of it. */
#define FLOAT_SLACK (8 * FLT_EPSILON)

static inline float lesser_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater_float(float a, float b)
{
    return a > b ? a : b;
}

/* As tolerance_at_depth(), for what may stick out of the picture by so many subpixels. */
SPECIALIZED float float_tolerance(const view *v, bool perspective, float z, float beyond)
{
    float slope = beyond * (float)(greater(v->inverse_focal.x, v->inverse_focal.y) / SUBPIXELS);
    float distance = z * (float)v->reach + (float)v->side_reach + slope * (perspective ? z : 1);
    return greater_float((float)v->tolerance * lesser_float((float)v->diagonal, distance / 2),
                         (float)v->rounding);
}

/* As view_nearness(). */
SPECIALIZED float float_nearness(const view *v, bool perspective, float z)
{
    return perspective ? 1 / greater_float(z, (float)v->near / 2) : -z;
}

/* What slabs are made from, besides their triangles. */
typedef struct corner_depths {
    float z[3][BATCH];
    float size[BATCH]; /* At least any side's length, in subpixels. Huge for a clipped face. */
    float tolerance[BATCH];
} corner_depths;

/* Also finds the tolerances. */
SPECIALIZED void slabs_bound(const view *restrict v, bool perspective, corner_depths *restrict d,
                             slab_batch *restrict s)
{
    for (int i = 0; i < BATCH; i++) {
        float least = lesser_float(d->z[0][i], lesser_float(d->z[1][i], d->z[2][i]));
        float most = greater_float(d->z[0][i], greater_float(d->z[1][i], d->z[2][i]));
        float tolerance = d->tolerance[i] =
            float_tolerance(v, perspective, most, d->size[i]) * (1 + FLOAT_SLACK);
        s->low[i] = float_nearness(v, perspective, most + tolerance + FLOAT_SLACK * fabsf(most));
        s->high[i] = float_nearness(v, perspective, least - tolerance - FLOAT_SLACK * fabsf(least));
    }
}

/* Snapping moves a corner by half a subpixel each way. That shifts the plane, and tilts it by a
 * share that is at most the face's thinness: its size over twice its area. A sliver's slab is
 * level, and as thick as its bounds. */
SPECIALIZED void slabs_tilt(const view *restrict v, bool perspective,
                            const triangle_batch *restrict b, const corner_depths *restrict d,
                            slab_batch *restrict s, int n)
{
    const float step = (float)(1 << step_bits(n));
    /* In subpixels. With a plane's slope, this bounds its slant. */
    const float lever =
        (float)(SUBPIXELS * (greater(v->focal.x, v->focal.y) +
                             (perspective ? greater(v->center.x, v->center.y) : 0)));
    for (int i = 0; i < BATCH; i++) {
        float first = float_nearness(v, perspective, d->z[0][i]);
        float rise[] = {float_nearness(v, perspective, d->z[1][i]) - first,
                        float_nearness(v, perspective, d->z[2][i]) - first};
        float x[] = {(float)(b->x[1][i] - b->x[0][i]), (float)(b->x[2][i] - b->x[0][i])};
        float y[] = {(float)(b->y[1][i] - b->y[0][i]), (float)(b->y[2][i] - b->y[0][i])};
        float turn = b->turn[i], inverse = 1 / (turn != 0 ? turn : 1);
        float per_x = (rise[0] * y[1] - rise[1] * y[0]) * inverse;
        float per_y = (rise[1] * x[0] - rise[0] * x[1]) * inverse;

        float low = s->low[i], high = s->high[i], largest = greater_float(fabsf(low), fabsf(high));
        float size = d->size[i], thinness = size * fabsf(inverse), scale = perspective ? high : 1;
        /* At least the true slope, and so the most that a subpixel of snapping adds. */
        float slope = (1 + 2 * thinness) * (fabsf(per_x) + fabsf(per_y));
        float coplanar = d->tolerance[i] * scale * (scale + slope * lever);
        float rounding = FLOAT_SLACK * (largest + slope * (size + TILE_SIDE * SUBPIXELS) +
                                        (high - low) * thinness * size);
        float slack = slope + coplanar + rounding;
        bool level = (thinness > 0.5F) | !(slack < high - low);
        s->per_x[i] = level ? 0 : per_x * step;
        s->per_y[i] = level ? 0 : per_y * step;
        s->base[i] = level ? (low + high) / 2
                           : first - per_x * (float)b->x[0][i] - per_y * (float)b->y[0][i];
        s->slack[i] = level ? (high - low) / 2 + FLOAT_SLACK * largest : slack;
    }
}

/* For a face that is clipped, and so has no corners in the picture. */
static inline void slab_from_plane(const tile *t, const depth_plane *plane, slab_batch *s, int i)
{
    double step = 1.0 / (t->n * t->n), side = (double)TILE_SIDE / t->n;
    ramp own = plane->nearness;
    double base = ramp_at(own, (point){t->left + step / 2, t->top + step / 2});
    double slope = fabs(own.per_x) + fabs(own.per_y), largest = fabs(base) + slope * side;
    double slack = slope / SUBPIXELS + FLOAT_SLACK * largest +
                   2 * plane_slack(&t->frame->view, plane, largest, plane->tolerance);
    s->per_x[i] = (float)(own.per_x * step);
    s->per_y[i] = (float)(own.per_y * step);
    s->base[i] = (float)base;
    s->slack[i] = plane->slant > 0 ? (float)slack : INFINITY;
}

typedef struct float_ramp {
    float per_x, per_y, base;
} float_ramp;

/* At these samples of a block; or with n = 1 and other units, at these blocks of a tile. */
SPECIALIZED wide_float float_ramp_at(float_ramp f, wide_int bits, int n)
{
    return wide_to_float(SAMPLE_STEPS_X(bits, n)) * f.per_x + f.base +
           wide_to_float(SAMPLE_STEPS_Y(bits, n)) * f.per_y;
}

#endif
