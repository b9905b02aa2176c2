/* Where the samples are, and how a mask numbers them.
 *
 * With n * n samples a pixel, sample (i, j) lies at ((n * i + n - 1 - j) + 0.5, (n * j + i) + 0.5)
 * in steps of 1 / (n * n) pixel. That is a square grid turned so that no two share a row or column,
 * which makes near-horizontal and near-vertical edges as smooth as any. A block is 8 by 8 samples
 * and a tile 8 by 8 blocks. In a mask of either, bit 8 * column + row stands for that place. */
#ifndef RASTER_SAMPLES_H
#define RASTER_SAMPLES_H

#include "base/vec.h"
#include "base/wide.h"

enum { BLOCK_SIDE = 8, TILE_SIDE = 64, TILE_BLOCKS = 64, BLOCK_SAMPLES = 64 };

#define EVERY_BIT UINT64_MAX
#define EACH_BYTE 0x0101010101010101U

/* The steps to a sample from its block's corner are those of its column plus those of its row. */
SPECIALIZED i32x8 column_steps_x(int n)
{
    return (i32x8){0, 1, 2, 3, 4, 5, 6, 7} * n + (n - 1);
}

SPECIALIZED i32x8 column_steps_y(int n)
{
    return (i32x8){0, 1, 2, 3, 4, 5, 6, 7} & (n - 1);
}

SPECIALIZED int row_steps_x(int n, int row)
{
    return -(row & (n - 1));
}

SPECIALIZED int row_steps_y(int n, int row)
{
    return n * row;
}

/* In pixels, from the block's corner. */
SPECIALIZED point sample_offset(int n, int bit)
{
    int column = bit / 8, row = bit % 8;
    return (point){(column_steps_x(n)[column] + row_steps_x(n, row) + 0.5) / (n * n),
                   (column_steps_y(n)[column] + row_steps_y(n, row) + 0.5) / (n * n)};
}

/* A linear function at the samples of a block's first row, and at those of a later one. The
 * function takes pixels from the block's corner. */
SPECIALIZED f32x8 ramp_on_first_row(ramp f, int n)
{
    f32x8 x = (__builtin_convertvector(column_steps_x(n), f32x8) + 0.5F) / (float)(n * n);
    f32x8 y = (__builtin_convertvector(column_steps_y(n), f32x8) + 0.5F) / (float)(n * n);
    return x * (float)f.per_x + y * (float)f.per_y + (float)f.base;
}

SPECIALIZED f32x8 ramp_on_row(ramp f, f32x8 first_row, int n, int row)
{
    return first_row + ((float)f.per_x * ((float)row_steps_x(n, row) / (float)(n * n)) +
                        (float)f.per_y * ((float)row_steps_y(n, row) / (float)(n * n)));
}

/* The places of a mask from one column and row to another, inclusive. */
static inline uint64_t mask_of_box(int left, int top, int right, int bottom)
{
    uint64_t rows = ((2U << bottom) - (1U << top)) * EACH_BYTE;
    return rows & EVERY_BIT << 8 * left & EVERY_BIT >> 8 * (7 - right);
}

#endif
