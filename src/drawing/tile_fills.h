/* One worker's share of the fills: for each of its tiles, the boundary of all that has one paint.
 */
#ifndef DRAWING_TILE_FILLS_H
#define DRAWING_TILE_FILLS_H

#include "drawing/boundary.h"
#include "drawing/painted_pieces.h"
#include "visibility/regions.h"

static inline bool paints_share_layer(paint a, paint b)
{
    return a.opacity == b.opacity && a.layer == b.layer;
}

static inline bool paints_equal(paint a, paint b)
{
    return paints_share_layer(a, b) && a.object == b.object && a.color == b.color;
}

/* The high bits depend only on the layer. */
static inline uint32_t paint_hash(paint p)
{
    enum { LOW_BITS = 20 };
    uint32_t layer = hash_of_one(pair_key(p.layer, (uint32_t)(p.opacity * 0x1p24)));
    return layer ^ hash_of_one(pair_key(p.object, p.color)) >> (32 - LOW_BITS);
}

typedef struct tile_fill {
    paint paint;
    uint32_t first_side, sides; /* Among its worker's. */
} tile_fill;

/* Start it zeroed. */
typedef struct tile_filler {
    ARRAY(tile_fill) fills;
    boundary sides;

    region_finder regions;
    piece_painter painter;
    key_array order;
    boundary unmerged;
    boundary_merger merger;
    WORKER_PADDING;
} tile_filler;

bool tile_fills_add(tile_filler *t, const shader *s, const tile_bins *bins, size_t tile,
                    allowance *cuts);

/* Frees all but the fills and their sides. */
void tile_filler_finish(tile_filler *t);

#endif
