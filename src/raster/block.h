/* The samples of one block, a byte each and a plane a channel, for painting through masks. */
#ifndef RASTER_BLOCK_H
#define RASTER_BLOCK_H

#include "raster/tile.h"

typedef uint8_t u8x32 __attribute__((vector_size(32)));

/* A lane is a row of eight samples. */
typedef struct block_samples {
    u64x4 upper[4], lower[4];
} block_samples;

/* A channel of a packed color that has its alpha in the top byte. */
SPECIALIZED uint8_t color_channel(uint32_t color, int channel, int channels)
{
    bool is_alpha = channels % 2 == 0 && channel == channels - 1;
    return (uint8_t)(color >> (is_alpha ? 24 : 16 - 8 * channel));
}

#define OPAQUE 0xff000000U

SPECIALIZED u64x4 bytes_of_rows(uint64_t mask, u64x4 rows)
{
    u64x4 ones = ((u64x4){mask, mask, mask, mask} >> rows) & EACH_BYTE;
    return (ones << 8) - ones;
}

SPECIALIZED void block_paint(block_samples *block, uint64_t mask, uint32_t color, int channels)
{
    u64x4 upper = bytes_of_rows(mask, (u64x4){0, 1, 2, 3});
    u64x4 lower = bytes_of_rows(mask, (u64x4){4, 5, 6, 7});
#pragma GCC unroll 4
    for (int c = 0; c < channels; c++) {
        u64x4 paint = (u64x4)((u8x32){0} + color_channel(color, c, channels));
        block->upper[c] ^= (block->upper[c] ^ paint) & upper;
        block->lower[c] ^= (block->lower[c] ^ paint) & lower;
    }
}

static inline uint8_t *tile_block_row(tile *t, int channel, int block, int row)
{
    return &t->samples[channel][(block & 7) * BLOCK_SIDE + row][block & ~7];
}

SPECIALIZED void block_store(const block_samples *from, tile *t, int block, int channels)
{
#pragma GCC unroll 4
    for (int c = 0; c < channels; c++) {
#pragma GCC unroll 4
        for (int row = 0; row < 4; row++) {
            uint64_t upper = from->upper[c][row], lower = from->lower[c][row];
            memcpy(tile_block_row(t, c, block, row), &upper, sizeof upper);
            memcpy(tile_block_row(t, c, block, row + 4), &lower, sizeof lower);
        }
    }
}

SPECIALIZED void block_load(block_samples *into, tile *t, int block, int channels)
{
    for (int c = 0; c < channels; c++) {
        uint64_t rows[8];
#pragma GCC unroll 8
        for (int row = 0; row < 8; row++)
            memcpy(&rows[row], tile_block_row(t, c, block, row), sizeof *rows);
        into->upper[c] = (u64x4){rows[0], rows[1], rows[2], rows[3]};
        into->lower[c] = (u64x4){rows[4], rows[5], rows[6], rows[7]};
    }
}

#endif
