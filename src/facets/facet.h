/* A facet is a face as the picture has it: a convex polygon in doubles, with a depth plane. */
#ifndef FACETS_FACET_H
#define FACETS_FACET_H

#include "facets/convex.h"
#include "order/plane.h"
#include "project/clip.h"

typedef struct facet_side {
    point from;
    ramp inside; /* The distance from the side, positive within. */
} facet_side;

typedef struct facet {
    rect box;
    uint32_t first_side, side_count; /* They turn as point_turn() counts positive. */
    bool opaque;
    depth_plane plane;
} facet;

typedef struct facet_list {
    ARRAY(facet) facets;
    ARRAY(facet_side) sides;
} facet_list;

/* The corners of a face in the picture, turning as a facet's do. There are none if it is culled or
 * has no area there. */
int facet_corners(const frame *f, const vec3 in_view[3], point corners[MOST_CLIPPED_CORNERS]);

/* Makes the facets of the faces in `keys` that have corners. Outside the exact order, their planes
 * are flat and only tell the order of the keys: that of keys[i] has the nearness -i. */
bool facets_build(facet_list *list, const frame *f, const key_array *keys);

/* Adds the facets of the keys from `first` on, up to a batch of them. */
enum { FACET_BATCH = 32 };
typedef bool facet_maker(facet_list *list, const frame *f, const key_array *keys, size_t first);
DECLARE_KERNEL(facet_maker, facets_add_batch);

void facets_free(facet_list *list);

static inline const facet_side *facet_sides(const facet_list *list, const facet *shape)
{
    return list->sides.items + shape->first_side;
}

/* How far beyond the picture anything must be known: a stroke there could reach into it. */
static inline double facet_margin(const frame *f)
{
    return f->options.line_width / 2 + 1;
}

static inline rect facet_window(const frame *f)
{
    return rect_grown(frame_window(f), facet_margin(f) + 1);
}

/* For corners with this polygon_turn() and box. */
static inline bool facet_is_drawn(const frame *f, double turn, rect box)
{
    return (fabs(turn) > TOUCHING / 2 * rect_girth(box)) & !(f->options.cull & (turn > 0));
}

void facet_shape(const facet_list *list, const facet *from, convex *shape);

/* Keeps what lies within a facet. Returns whether anything does. */
bool convex_clip_to_facet(convex *shape, const facet_list *list, const facet *within);

/* Whether two facets share more than a sliver. */
bool facets_overlap(const facet_list *list, const facet *a, const facet *b);

/* How far within the facet a point is. */
static inline double facet_inset(const facet_list *list, const facet *shape, point p)
{
    const facet_side *sides = facet_sides(list, shape);
    double inset = lesser(ramp_at(sides[0].inside, p),
                          lesser(ramp_at(sides[1].inside, p), ramp_at(sides[2].inside, p)));
    for (uint32_t i = 3; i < shape->side_count; i++)
        inset = lesser(inset, ramp_at(sides[i].inside, p));
    return inset;
}

#endif
