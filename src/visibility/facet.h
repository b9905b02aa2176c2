/* A facet is a face as the picture has it: a triangle in doubles, with a depth plane. A face that
 * is clipped becomes a few facets of three or four sides. */
#ifndef VISIBILITY_FACET_H
#define VISIBILITY_FACET_H

#include "base/quad.h"
#include "visibility/convex.h"
#include "visibility/rule.h"

/* A lane is a corner and the side that starts there. A triangle's last lane repeats its first. */
typedef struct facet {
    quad x, y;               /* They turn as point_turn() counts positive. */
    quad per_x, per_y, base; /* Of the distance from each side, which is positive within. */
    rect box;
    depth_plane plane;
    int side_count;
    float opacity;
} facet;

typedef ARRAY(facet) facet_array;

/* The corners of a face in the picture, turning as a facet's do. There are none if it is culled or
 * has no area there. */
int facet_corners(const frame *f, uint32_t index, point corners[MOST_CLIPPED_CORNERS]);

/* Makes the facets of the faces in `keys` that have corners. Outside the exact order, their planes
 * are flat and only tell the order of the keys: that of keys[i] has the nearness -i. */
bool facets_build(facet_array *facets, const frame *f, const key_array *keys);

/* Adds the facets of the keys from `first` on, up to a batch of them. */
enum { FACET_BATCH = 32 };
typedef bool facet_maker(facet_array *facets, const frame *f, const key_array *keys, size_t first);
DECLARE_KERNEL(facet_maker, facets_add_batch);

static inline rect facet_window(const frame *f)
{
    return rect_grown(frame_window(f), frame_margin(f) + 1);
}

/* For corners with this polygon_turn() and box. */
static inline bool facet_is_drawn(const frame *f, double turn, rect box)
{
    return polygon_has_area(turn, box) & !(f->options.cull & (turn > 0));
}

static inline bool facet_is_opaque(const facet *shape)
{
    return shape->opacity >= 1;
}

/* In pixels. A thinner piece may be no more than rounding. */
#define LEAST_WIDTH (100 * TOUCHING)

/* Twice its area. */
static inline double facet_turn(const facet *shape)
{
    quad x = shape->x, y = shape->y;
    return (x[2] - x[0]) * (y[3] - y[1]) - (y[2] - y[0]) * (x[3] - x[1]);
}

/* About its least. */
static inline double facet_width(const facet *shape)
{
    return facet_turn(shape) / rect_girth(shape->box);
}

/* A thinner part of it does not count as seen. A model made of specks must not vanish speck by
 * speck. */
static inline double facet_thinnest_part(const facet *shape)
{
    return clamp(rect_girth(shape->box) / 64, LEAST_WIDTH, SLIVER);
}

static inline point facet_corner(const facet *shape, int k)
{
    return (point){shape->x[k % 4], shape->y[k % 4]};
}

static inline ramp facet_side(const facet *shape, int k)
{
    return (ramp){shape->per_x[k], shape->per_y[k], shape->base[k]};
}

static inline void facet_set_lane(facet *shape, int k, point corner, ramp side)
{
    shape->x[k] = corner.x, shape->y[k] = corner.y;
    shape->per_x[k] = side.per_x, shape->per_y[k] = side.per_y, shape->base[k] = side.base;
}

/* How far within each side a point is. */
SPECIALIZED quad facet_insets(const facet *shape, point p)
{
    return shape->per_x * p.x + shape->per_y * p.y + shape->base;
}

/* A ramp at each corner. */
SPECIALIZED quad facet_ramp(const facet *shape, ramp f)
{
    return f.per_x * shape->x + f.per_y * shape->y + f.base;
}

/* The least and the most of some insets. */
typedef struct quad_range {
    quad low, high;
} quad_range;

SPECIALIZED quad_range facet_insets_of_facet(const facet *shape, const facet *other)
{
    quad first = facet_insets(shape, facet_corner(other, 0));
    quad_range all = {first, first};
#pragma GCC unroll 3
    for (int k = 1; k < 4; k++) {
        quad next = facet_insets(shape, facet_corner(other, k));
        all = (quad_range){quad_lesser(all.low, next), quad_greater(all.high, next)};
    }
    return all;
}

SPECIALIZED quad_range facet_insets_of_convex(const facet *shape, const convex *other)
{
    quad_range all = {quad_of(INFINITY), quad_of(-INFINITY)};
    for (int k = 0; k < other->count; k++) {
        quad next = facet_insets(shape, other->corners[k]);
        all = (quad_range){quad_lesser(all.low, next), quad_greater(all.high, next)};
    }
    return all;
}

SPECIALIZED quad_range facet_insets_of_box(const facet *shape, rect box)
{
    quad left = shape->per_x * box.left, right = shape->per_x * box.right;
    quad top = shape->per_y * box.top, bottom = shape->per_y * box.bottom;
    return (quad_range){quad_lesser(left, right) + quad_lesser(top, bottom) + shape->base,
                        quad_greater(left, right) + quad_greater(top, bottom) + shape->base};
}

/* Its lanes that are sides. */
static inline unsigned facet_lanes(const facet *shape)
{
    return (1U << shape->side_count) - 1;
}

/* The sides that some of the insets are outside. */
SPECIALIZED unsigned facet_sides_cutting(const facet *shape, quad_range insets)
{
    return quad_above(quad_of(-TOUCHING), insets.low) & facet_lanes(shape);
}

/* Of some sides, the one that leaves most outside. */
SPECIALIZED int deepest_side(quad_range insets, unsigned sides)
{
    int deepest = __builtin_ctz(sides);
    FOR_EACH_BIT (k, sides & (sides - 1))
        deepest = insets.low[k] < insets.low[deepest] ? (int)k : deepest;
    return deepest;
}

/* Whether each side has some of the insets farther within than `depth`. */
SPECIALIZED bool insets_reach(quad_range insets, double depth)
{
    return quad_above(insets.high, quad_of(depth)) == ALL_OF_QUAD;
}

/* Whether two facets share more than a sliver. */
SPECIALIZED bool facets_overlap(const facet *a, const facet *b)
{
    return (int)insets_reach(facet_insets_of_facet(a, b), SLIVER) &
           (int)insets_reach(facet_insets_of_facet(b, a), SLIVER);
}

static inline void facet_shape(const facet *from, convex *shape)
{
    shape->count = from->side_count;
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++)
        shape->corners[k] = facet_corner(from, k);
}

/* The part of it within a box. Returns whether there is any. */
static inline bool facet_shape_within(const facet *from, rect box, convex *shape)
{
    rect own = from->box;
    facet_shape(from, shape);
    return ((own.left >= box.left) & (own.top >= box.top) & (own.right <= box.right) &
            (own.bottom <= box.bottom)) ||
           convex_clip_to_rect(shape, box);
}

/* Keeps what lies within a facet. Returns whether anything does. */
bool convex_clip_to_facet(convex *shape, const facet *within);

#endif
