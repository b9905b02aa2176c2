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
    uint32_t slot;          /* The face's place in tile.keys. */
    uint16_t block, before; /* The block's fragment before this one, or else NO_FRAGMENT. */
    float farthest;         /* At most its nearness at any of them. */
    float farthest_before;  /* The same for all the block's fragments before it. */
} fragment;

/* Twice as many as could show. The rest have lost all their samples, and are swept out at times. */
enum { MOST_FRAGMENTS = 2 * TILE_BLOCKS * BLOCK_SAMPLES, NO_FRAGMENT = UINT16_MAX };

/* A translucent face's samples in one block. At each sample, a block's layers run far to near. */
typedef struct layer {
    uint64_t mask;
    uint32_t slot;
    uint32_t next;
} layer;

typedef struct tile {
    /* One plane a channel, premultiplied by alpha. */
    WIDE_ALIGNED uint8_t samples[4][TILE_BLOCKS][BLOCK_SAMPLES];
    float farthest[TILE_BLOCKS]; /* Of each block's fragments. */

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

    /* Fragments never overlap. */
    uint32_t fragment_count;
    fragment fragments[MOST_FRAGMENTS];

    /* For each block. */
    uint64_t covered[TILE_BLOCKS];
    uint16_t last_fragment[TILE_BLOCKS];

    uint64_t full; /* The blocks with every sample covered. */

    ARRAY(layer) layers;
    uint32_t first_layer[TILE_BLOCKS];
    float farthest_layer[TILE_BLOCKS];

    WORKER_PADDING;
} tile;

enum { HAS_PLANE = 1, SHOWS = 2 };

static inline uint32_t tile_face(const tile *t, uint32_t slot)
{
    return key_index(t->keys.items[slot]);
}

static inline size_t tile_note_shown(tile *t, uint32_t slot, size_t count)
{
    t->shown.items[count] = slot;
    count += !(t->marks.items[slot] & SHOWS);
    t->marks.items[slot] |= SHOWS;
    return count;
}

/* Fills `shown` from the fragments and layers, and returns the count. */
static inline size_t tile_list_shown(tile *t)
{
    size_t count = 0;
    for (uint32_t i = 0, end = t->fragment_count; i < end; i++)
        count = tile_note_shown(t, t->fragments[i].slot, count);
    for (size_t i = 0; i < t->layers.count; i++)
        count = tile_note_shown(t, t->layers.items[i].slot, count);
    return count;
}

/* In pixels. */
static inline rect tile_block_rect(const tile *t, int block, int n)
{
    int side = BLOCK_SIDE / n, left = t->left + block % 8 * side, top = t->top + block / 8 * side;
    return (rect){left, top, left + side, top + side};
}

static inline int samples_across(const frame *f)
{
    return f->options.samples == 16 ? 4 : f->options.samples == 4 ? 2 : 1;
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

#define OPAQUE 0xff000000U

/* A channel of a packed color that has its alpha in the top byte. */
SPECIALIZED uint8_t color_channel(uint32_t color, int channel, int channels)
{
    bool is_alpha = channels % 2 == 0 && channel == channels - 1;
    return (uint8_t)(color >> (is_alpha ? 24 : 16 - 8 * channel));
}

SPECIALIZED void tile_paint(tile *t, int block, uint64_t mask, uint32_t color, int channels)
{
#pragma GCC unroll 4
    for (int c = 0; c < channels; c++)
        wide_set_bytes(t->samples[c][block], mask, color_channel(color, c, channels));
}

/* Finds the fragments of the faces in `keys`. The arrays by slot must be ready for them. */
typedef void tile_step(tile *t);
DECLARE_KERNEL(tile_step, tile_cover);

/* Paints the fragments into the samples, and blends the layers over them. */
DECLARE_KERNEL(tile_step, tile_fill);

/* Paints over them the strokes in `stroke_keys`. */
typedef void tile_stroker(tile *t, const stroke_runs *strokes);
DECLARE_KERNEL(tile_stroker, tile_stroke);

/* Averages the samples into the image. */
typedef void tile_resolver(const tile *t, const painter_image *image);
DECLARE_KERNEL(tile_resolver, tile_resolve);

/* Writes the tile's part of raster_chart_nearness(). */
typedef void tile_charter(const tile *t, float *nearness);
DECLARE_KERNEL(tile_charter, tile_chart);

#endif
