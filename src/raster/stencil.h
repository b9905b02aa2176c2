/* Painting a face whose color varies: by smooth shading, a texture or shadows. The fillers find its
 * samples in a tile, and this colors them. Shadows are found for each sample, and colors for each
 * pixel. */
#ifndef RASTER_STENCIL_H
#define RASTER_STENCIL_H

#include "raster/tile.h"
#include "view/shade.h"

/* Some of a tile's samples. Only the masks of the listed blocks mean anything. */
typedef struct stencil {
    uint64_t blocks;
    uint64_t masks[TILE_BLOCKS];
} stencil;

static inline void stencil_add(stencil *where, int block, uint64_t mask)
{
    where->masks[block] = mask | (where->blocks >> block & 1 ? where->masks[block] : 0);
    where->blocks |= (uint64_t)(mask != 0) << block;
}

typedef float block_floats[4][BLOCK_SAMPLES];

typedef struct stencil_paint {
    uint32_t face;
    uint32_t color; /* Its flat one. Smooth shading needs that only if it is marked. */
    double opacity;
    block_floats
        *blends; /* If not NULL, it is blended into these, from the first of its blocks on. */
} stencil_paint;

typedef void stencil_painter(const shader *s, tile *t, const stencil *where, stencil_paint with);
DECLARE_KERNEL(stencil_painter, stencil_fill);

/* Returns the lights that are blocked anywhere on a face's samples, and gives those that each of
 * them reaches. */
typedef uint64_t shadow_finder(const shader *s, const tile *t, const stencil *where, uint32_t index,
                               stencil lit[MOST_LIGHTS]);
DECLARE_KERNEL(shadow_finder, stencil_find_shadows);

/* Paints the ground's shadows on a tile that has only its background as yet, or is blank. It may
 * leave out the samples that are `covered`, unless that is NULL. */
typedef void ground_painter(const shader *s, tile *t, const uint64_t covered[TILE_BLOCKS]);
DECLARE_KERNEL(ground_painter, ground_fill);

#endif
