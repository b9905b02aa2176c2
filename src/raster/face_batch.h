/* The next few of a tile's faces, set up together in loops that the compiler makes wide. */
#ifndef RASTER_FACE_BATCH_H
#define RASTER_FACE_BATCH_H

#include "raster/slabs.h"
#include "view/corners.h"

typedef struct face_batch {
    WIDE_ALIGNED triangle_batch triangles;
    corner_depths depths;
    slab_batch *slabs; /* These outlast the batch. */
    const uint32_t *faces;
    uint32_t first_slot;
    uint64_t clipped; /* A bit for each face whose triangle and slab mean nothing. */
    bool is_glass;
} face_batch;

/* A bit for each that is not 0. */
SPECIALIZED uint64_t batch_bits(const int32_t flags[BATCH])
{
    uint64_t set = 0;
    for (int part = 0; part < BATCH / LANES; part++)
        set |= wide_signs(wide_load_ints(flags, part) != 0, part);
    return set;
}

/* Finds the triangles in the tile, and the bounds of their slabs. */
SPECIALIZED void batch_set_up(face_batch *restrict b, const tile *t, int n)
{
    const frame *f = t->frame;
    const int32_t left = tile_origin(t->left, n), top = tile_origin(t->top, n);
    int32_t places[3][BATCH][2], needs_clipping[BATCH];
    double z[3][BATCH];
    for (int i = 0; i < BATCH; i++) {
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            const screen_vertex *v =
                &f->primitives.vertices.items[f->scene->faces.items[b->faces[i]].corners[k]];
            memcpy(places[k][i], v, sizeof places[k][i]);
            z[k][i] = v->z;
        }
    }
    for (int i = 0; i < BATCH; i++) {
        needs_clipping[i] =
            least_of_three(places[0][i][0], places[1][i][0], places[2][i][0]) == NEEDS_CLIPPING;
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            b->triangles.x[k][i] = places[k][i][0] - left;
            b->triangles.y[k][i] = places[k][i][1] - top;
            b->depths.z[k][i] = (float)z[k][i];
        }
        int32_t size =
            abs(places[1][i][0] - places[0][i][0]) + abs(places[2][i][0] - places[0][i][0]) +
            abs(places[1][i][1] - places[0][i][1]) + abs(places[2][i][1] - places[0][i][1]);
        b->depths.size[i] = needs_clipping[i] ? 1e30F : (float)(size + 1);
    }
    b->clipped = batch_bits(needs_clipping);
    triangles_set_up(&b->triangles, BATCH, f->options.cull, n);
    if (f->view.perspective)
        slabs_bound(&f->view, true, &b->depths, b->slabs);
    else
        slabs_bound(&f->view, false, &b->depths, b->slabs);
}

SPECIALIZED float batch_nearest(const face_batch *b)
{
    wide_float nearest = wide_load(b->slabs->high, 0);
    for (int part = 1; part < BATCH / LANES; part++)
        nearest = wide_greater(wide_load(b->slabs->high, part), nearest);
    return wide_greatest(nearest);
}

/* Narrows each triangle's box to these blocks, and returns those that have any left. */
SPECIALIZED uint64_t batch_within(face_batch *b, uint64_t blocks)
{
    int32_t any[BATCH];
    for (int i = 0; i < BATCH; i++)
        any[i] = (int32_t)((b->triangles.box[0][i] &= (uint32_t)blocks) |
                           (b->triangles.box[1][i] &= (uint32_t)(blocks >> 32)));
    return batch_bits(any);
}

/* Those of some faces that are no hidden backs. Binning has not asked this of a cluster's. */
static inline uint64_t batch_without_backs(const face_batch *b, const frame *f,
                                           const uint8_t *solids, uint64_t some)
{
    const triangle_batch *c = &b->triangles;
    int32_t turns[BATCH], may_be_back[BATCH];
    for (int i = 0; i < BATCH; i++) {
        turns[i] =
            sure_turn(c->x[0][i], c->y[0][i], c->x[1][i], c->y[1][i], c->x[2][i], c->y[2][i]);
        may_be_back[i] = turns[i] >= 0;
    }
    FOR_EACH_BIT (i, some & batch_bits(may_be_back))
        some ^= (uint64_t)is_hidden_back(f, solids, b->faces[i], turns[i]) << i;
    return some;
}

SPECIALIZED void batch_finish_slabs(face_batch *b, const view *v, int n)
{
    if (v->perspective)
        slabs_tilt(v, true, &b->triangles, &b->depths, b->slabs, n);
    else
        slabs_tilt(v, false, &b->triangles, &b->depths, b->slabs, n);
}

#endif
