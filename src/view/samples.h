/* Where the samples are, and how a mask numbers them.
 *
 * With n * n samples a pixel, sample (i, j) lies at ((n * i + n - 1 - j) + 0.5, (n * j + i) + 0.5)
 * in steps of 1 / (n * n) pixel. That is a square grid turned so that no two share a row or column,
 * which makes near-horizontal and near-vertical edges as smooth as any. A block is 8 by 8 samples
 * and a tile 8 by 8 blocks. Blocks are numbered by rows, as are the pixels of a block and the
 * samples of a pixel. */
#ifndef VIEW_SAMPLES_H
#define VIEW_SAMPLES_H

#include "base/vec.h"
#include "base/wide.h"

enum { BLOCK_SIDE = 8, TILE_SIDE = 64, TILE_BLOCKS = 64, BLOCK_SAMPLES = 64 };

/* Macros, to serve a number and a wide one alike. With n = 1 they also place a tile's blocks. */
#define SAMPLE_COLUMN(bit, n) ((bit) / ((n) * (n)) % (BLOCK_SIDE / (n)) * (n) + (bit) % (n))
#define SAMPLE_ROW(bit, n) ((bit) / (BLOCK_SIDE * (n)) * (n) + (bit) / (n) % (n))

/* The steps to a sample from its block's corner. Each bit of its number adds its own share. */
#define SAMPLE_STEPS_X(bit, n) (SAMPLE_COLUMN(bit, n) * (n) + ((n)-1) - SAMPLE_ROW(bit, n) % (n))
#define SAMPLE_STEPS_Y(bit, n) (SAMPLE_ROW(bit, n) * (n) + SAMPLE_COLUMN(bit, n) % (n))

/* In pixels, from the block's corner. */
SPECIALIZED point sample_offset(int n, int bit)
{
    int x = SAMPLE_STEPS_X(bit, n), y = SAMPLE_STEPS_Y(bit, n);
    return (point){(x + 0.5) / (n * n), (y + 0.5) / (n * n)};
}

/* A linear function at a part of a block's samples. It takes pixels from the block's corner. */
SPECIALIZED wide_float ramp_at_samples(ramp f, int part, int n)
{
    wide_int bits = wide_numbers(part);
    wide_float x = (wide_to_float(SAMPLE_STEPS_X(bits, n)) + 0.5F) / (float)(n * n);
    wide_float y = (wide_to_float(SAMPLE_STEPS_Y(bits, n)) + 0.5F) / (float)(n * n);
    return x * (float)f.per_x + (float)f.base + y * (float)f.per_y;
}

/* The blocks of a tile from one column and row to another, inclusive. */
static inline uint64_t mask_of_box(int left, int top, int right, int bottom)
{
    uint64_t columns = ((2U << right) - (1U << left)) * EACH_BYTE;
    return columns & EVERY_BIT << 8 * top & EVERY_BIT >> 8 * (7 - bottom);
}

#endif
