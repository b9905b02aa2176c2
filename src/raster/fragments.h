/* A tile's fragments lie in one list, in which those of each block are linked from last to first.
 */
#ifndef RASTER_FRAGMENTS_H
#define RASTER_FRAGMENTS_H

#include "raster/tile.h"

/* Makes a fragment the last of its block. */
static inline void link_fragment(tile *t, uint32_t index)
{
    fragment *added = &t->fragments[index];
    float farthest = added->farthest_before = t->farthest[added->block];
    added->before = t->last_fragment[added->block];
    t->last_fragment[added->block] = (uint16_t)index;
    t->farthest[added->block] = added->farthest < farthest ? added->farthest : farthest;
}

static inline void unlink_fragments(tile *t, int block)
{
    t->last_fragment[block] = NO_FRAGMENT;
    t->farthest[block] = INFINITY;
}

static inline void unlink_empty_fragments(tile *t, int block)
{
    uint32_t kept[BLOCK_SAMPLES + 1], count = 0;
    for (uint32_t i = t->last_fragment[block]; i != NO_FRAGMENT; i = t->fragments[i].before) {
        kept[count] = i;
        count += t->fragments[i].mask != 0;
    }
    unlink_fragments(t, block);
    while (count-- > 0)
        link_fragment(t, kept[count]);
}

/* Takes back the room of the fragments that have lost all their samples. */
static inline void sweep_fragments(tile *t)
{
    uint32_t count = t->fragment_count;
    t->fragment_count = 0;
    for (int block = 0; block < TILE_BLOCKS; block++)
        unlink_fragments(t, block);
    for (uint32_t i = 0; i < count; i++) {
        if (t->fragments[i].mask) {
            t->fragments[t->fragment_count] = t->fragments[i];
            link_fragment(t, t->fragment_count++);
        }
    }
}

#endif
