/* A facet is a face as the picture has it: a convex polygon in doubles, with a depth plane.
 *
 * Containment is generous by TOUCHING, and nothing thinner than SLIVER counts as seen. The gap
 * between the two closes the cracks that rounding would open, without exact arithmetic. */
#ifndef VECTOR_FACET_H
#define VECTOR_FACET_H

#include "order/plane.h"

#define TOUCHING 1e-7 /* Pixels. */
#define SLIVER 1e-3

typedef struct facet_side {
    point from;
    ramp inside; /* The distance from the side, positive within. */
} facet_side;

typedef struct facet {
    rect box;
    uint32_t first_side, side_count; /* They turn as point_turn() counts positive. */
    depth_plane plane;
} facet;

typedef struct facet_list {
    ARRAY(facet) facets;
    ARRAY(facet_side) sides;
} facet_list;

/* Makes the facets of the faces in `keys`, leaving out those that are culled or have no area in
 * the window. Outside the exact order, their planes are flat and only tell the order of the keys:
 * that of keys[i] has the nearness -i. */
bool facets_build(facet_list *list, const frame *f, rect window, const key_array *keys);

void facets_free(facet_list *list);

static inline const facet_side *facet_sides(const facet_list *list, const facet *shape)
{
    return list->sides.items + shape->first_side;
}

/* The distance from the line through two distinct points, positive on the side of a positive turn.
 */
static inline ramp ramp_beside(point from, point to)
{
    double scale = 1 / point_distance(from, to);
    double per_x = (from.y - to.y) * scale, per_y = (to.x - from.x) * scale;
    return (ramp){per_x, per_y, -per_x * from.x - per_y * from.y};
}

#endif
