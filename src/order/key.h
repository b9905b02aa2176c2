/* The one sort key. Ascending keys run from the face painted last to the one painted first: by
 * depth, and of equal depths the later face first. No two keys are equal, so the order does not
 * depend on the sort, and sorting the faces of a tile gives the order of all faces within it. */
#ifndef ORDER_KEY_H
#define ORDER_KEY_H

#include "project/frame.h"

/* The depth that an order sorts by, from those of the corners. */
static inline double order_depth(painter_order order, double a, double b, double c)
{
    return order == PAINTER_ORDER_NEAREST    ? lesser(a, lesser(b, c))
           : order == PAINTER_ORDER_FARTHEST ? greater(a, greater(b, c))
           : order == PAINTER_ORDER_FILE     ? 0
                                             : (a + b + c) * (1.0 / 3);
}

/* A float's bits, changed so that they sort as it does. */
static inline uint32_t depth_bits(double depth)
{
    union {
        float rounded;
        uint32_t bits;
    } same = {(float)depth};
    return same.bits ^ ((0U - (same.bits >> 31)) | 0x80000000U);
}

/* Measured from the front of the scene, a float is as fine for a distant eye as for a near one. */
static inline uint64_t order_key(painter_order order, double least_depth, double a, double b,
                                 double c, uint32_t index)
{
    return pair_key(depth_bits(order_depth(order, a, b, c) - least_depth), ~index);
}

static inline uint32_t key_index(uint64_t key)
{
    return ~(uint32_t)key;
}

/* For lists whose order does not matter. */
static inline uint64_t key_of_index(uint32_t index)
{
    return (uint32_t)~index;
}

static inline uint64_t face_key(const frame *f, uint32_t index)
{
    const uint32_t *corners = f->scene->faces.items[index].corners;
    const screen_vertex *v = f->vertices.items;
    return order_key(f->options.order, f->view.least_depth, v[corners[0]].z, v[corners[1]].z,
                     v[corners[2]].z, index);
}

/* Lines are numbered after the faces. */
static inline uint64_t line_key(const frame *f, uint32_t index)
{
    const uint32_t *ends = f->scene->lines.items[index].ends;
    double a = f->vertices.items[ends[0]].z, b = f->vertices.items[ends[1]].z;
    return order_key(f->options.order, f->view.least_depth, a, b, (a + b) / 2,
                     (uint32_t)f->scene->faces.count + index);
}

#endif
