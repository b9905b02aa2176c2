/* What shows in one tile, as in Carpenter's A-buffer (1984): a list of fragments, each a face and a
 * mask of the samples that it has in one block. No sample has a depth. Fragments and blocks have
 * only bounds of it, which say when a closer look is needed. */
#ifndef RASTER_A_BUFFER_H
#define RASTER_A_BUFFER_H

#include "raster/raster.h"
#include "raster/slabs.h"
#include "view/bin_faces.h"

/* The samples of one block at which one face shows. */
typedef struct fragment {
    uint64_t mask;
    uint32_t place; /* See place_of(). */
    float farthest; /* At most its nearness at any of them. */
} fragment;

/* A block, and a face's slot: its place in a_buffer.faces. */
static inline uint32_t place_of(uint32_t slot, size_t block)
{
    return slot * TILE_BLOCKS + (uint32_t)block;
}

enum { MOST_SLOTS = UINT32_MAX / TILE_BLOCKS };

static inline uint32_t place_slot(uint32_t place)
{
    return place / TILE_BLOCKS;
}

static inline uint32_t place_block(uint32_t place)
{
    return place % TILE_BLOCKS;
}

/* Twice as many as could show. The rest have lost all their samples, and are swept out at times. */
enum { MOST_FRAGMENTS = 2 * TILE_BLOCKS * BLOCK_SAMPLES };

enum { MOST_DISPUTES = BATCH * TILE_BLOCKS };

/* A translucent face's samples in one block. At each sample, a block's layers run far to near. */
typedef struct layer {
    uint64_t mask;
    uint32_t slot;
    uint32_t next;
} layer;

enum { KEPT_PLANES = 64, KEPT_PAIRS = 8 };

typedef struct a_buffer {
    tile tile;
    /* The least nearness of each block's fragments. Once glass has made a block dark, nothing below
     * this shows. */
    WIDE_ALIGNED float farthest[TILE_BLOCKS];
    uint64_t covered[TILE_BLOCKS];
    uint64_t full; /* The blocks with every sample covered; or while glass is added, dark. */

    const raster *raster;
    const face_bins *bins;
    key_array keys;
    size_t opaque_count; /* The opaque faces' keys come first. */
    bool out_of_memory;

    /* By slot. Only a face that gains a sample gets a color. */
    index_array faces, colors;
    ARRAY(slab_batch) slabs;
    index_array shown; /* The slots that show, and then room for their faces and their colors. */

    /* Fragments never overlap. Once there is a dispute, the first so many are entered as the owners
     * of their samples, by the two bytes of their numbers. */
    uint32_t fragment_count, entered_count, dispute_count;
    fragment fragments[MOST_FRAGMENTS];
    WIDE_ALIGNED uint8_t owners[TILE_BLOCKS][2][BLOCK_SAMPLES];

    /* Samples that a face covers, but that others had first, which may be behind it. */
    fragment disputes[MOST_DISPUTES + 1];

    /* The exact planes that were last needed, and a bit for each that is of this tile. */
    depth_plane planes[KEPT_PLANES];
    uint64_t has_plane;
    /* Slots that were found coplanar, as pair_key() has them, at the second modulo KEPT_PAIRS. */
    uint64_t coplanar[KEPT_PAIRS];

    ARRAY(layer) layers;
    uint32_t first_layer[TILE_BLOCKS];
    float farthest_layer[TILE_BLOCKS];
    uint64_t layered[TILE_BLOCKS]; /* The samples that have a layer. */
    WIDE_ALIGNED float light[TILE_BLOCKS]
                            [BLOCK_SAMPLES]; /* The share that the layers let through. */

    WORKER_PADDING;
} a_buffer;

/* Finds the fragments and layers of the faces in `keys`. */
typedef void a_buffer_step(a_buffer *t);
DECLARE_KERNEL(a_buffer_step, a_buffer_cover);

/* Settles the disputes. */
DECLARE_KERNEL(a_buffer_step, a_buffer_repair);

/* Adds a translucent face's samples in one block, once the opaque faces are done. */
typedef void layer_adder(a_buffer *t, fragment glass, float nearest);
DECLARE_KERNEL(layer_adder, a_buffer_add_layer);

/* Paints the fragments into the tile, and blends the layers over them. */
DECLARE_KERNEL(a_buffer_step, a_buffer_fill);

#endif
