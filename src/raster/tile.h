/* One worker's tile, as it goes from sorted keys to pixels. */
#ifndef RASTER_TILE_H
#define RASTER_TILE_H

#include "order/key.h"
#include "order/plane.h"
#include "raster/samples.h"
#include "shade/shade.h"
#include "strokes/stroke.h"

/* The samples of one block at which one face shows. */
typedef struct fragment {
    uint64_t mask;
    uint32_t slot;         /* The face's place in tile.keys. */
    float farthest;        /* At most its nearness at any of them. */
    float farthest_before; /* The same for all the fragments before it. */
} fragment;

/* A translucent face's samples in one block. At each sample, a block's layers run far to near. */
typedef struct layer {
    uint64_t mask;
    uint32_t slot;
    uint32_t next;
} layer;

typedef struct tile {
    const frame *frame;
    const shader *shader;
    int n;         /* Samples along a pixel's side. */
    int left, top; /* In pixels. */
    key_array keys, stroke_keys;
    size_t opaque_count; /* The opaque faces' keys come first. */
    bool out_of_memory;

    /* By slot. A small face gets a plane only if its samples are disputed, and any face a color
     * only if it shows. */
    byte_array marks;
    ARRAY(depth_plane) planes;
    index_array colors;
    index_array shown; /* The slots that show, and then room for their faces and their colors. */

    /* For each block. Its fragments never overlap. */
    uint64_t covered[TILE_BLOCKS];
    float farthest[TILE_BLOCKS];
    int fragment_count[TILE_BLOCKS];
    fragment fragments[TILE_BLOCKS][BLOCK_SAMPLES + 1];

    ARRAY(layer) layers;
    uint32_t first_layer[TILE_BLOCKS];
    float farthest_layer[TILE_BLOCKS];

    /* By row and column: nothing less near can show in the block. */
    float sealed[BLOCK_SIDE][BLOCK_SIDE];

    /* One plane a channel, premultiplied by alpha. */
    uint8_t samples[4][TILE_SIDE][TILE_SIDE];
    WORKER_PADDING;
} tile;

enum { HAS_PLANE = 1, SHOWS = 2 };

static inline uint32_t tile_face(const tile *t, uint32_t slot)
{
    return key_index(t->keys.items[slot]);
}

/* In pixels. */
static inline rect tile_block_rect(const tile *t, int block, int n)
{
    int side = BLOCK_SIDE / n, left = t->left + block / 8 * side, top = t->top + block % 8 * side;
    return (rect){left, top, left + side, top + side};
}

/* A stroke thinner than the samples' spacing would break up. */
static inline double stroke_radius(const frame *f, bool hidden, int n)
{
    return greater(stroke_width(&f->options, hidden), 1.0 / n) / 2;
}

static inline int shader_channels(const shader *s)
{
    return (s->palette != IN_COLOR && !s->marks ? 1 : 3) + s->transparent;
}

/* Finds the fragments of the faces in `keys`. The arrays by slot must be ready for them. */
typedef void tile_step(tile *t);
DECLARE_KERNEL(tile_step, tile_cover);

/* Paints the fragments into the samples, and blends the layers over them. */
DECLARE_KERNEL(tile_step, tile_fill);

/* Paints over them the strokes in `stroke_keys`. */
typedef void tile_stroker(tile *t, const stroke *strokes);
DECLARE_KERNEL(tile_stroker, tile_stroke);

/* Averages the samples into the image. */
typedef void tile_resolver(const tile *t, const painter_image *image);
DECLARE_KERNEL(tile_resolver, tile_resolve);

#endif
