/* Which samples a snapped triangle covers, in exact integers. A sample on a side belongs to the
 * triangle to its right or below it, so faces that share a side neither overlap nor leave a gap.
 * Each side is an edge function (Pineda, 1988). */
#ifndef RASTER_COVERAGE_H
#define RASTER_COVERAGE_H

#include "raster/tile.h"

enum { BATCH = 16, SMALL_BLOCKS = 3 };

/* Triangles are set up a batch at a time, in a loop that the compiler makes wide. */
typedef struct triangle_batch {
    int32_t x[3][BATCH], y[3][BATCH]; /* In subpixels from the tile's first sample line. */

    /* For each side, a function of the steps from there that is negative outside. The guard band
     * keeps the slopes below 2^24. Only a small triangle's bases are good until it is widened. */
    int32_t per_x[3][BATCH], per_y[3][BATCH], base[3][BATCH];

    float turn[BATCH]; /* Twice its area, which is negative if it runs counter-clockwise. */

    /* The tile's blocks that its box touches, as the halves of a mask. Without any, it is not
     * drawn. */
    uint32_t box[2][BATCH];
    int32_t is_small[BATCH];

    /* Once it is widened: the most that each side adds to its base within a block. */
    int32_t most[3][BATCH];
    int32_t is_giant[BATCH];
} triangle_batch;

/* Subpixels to a step, as a shift. */
SPECIALIZED int step_bits(int n)
{
    return SUBPIXEL_BITS - (n == 4 ? 4 : n == 2 ? 2 : 0);
}

/* Steps to a block, as a shift. */
SPECIALIZED int block_bits(int n)
{
    return 3 + n / 2;
}

/* In subpixels: a tile's first sample line, from its first pixel. */
static inline int32_t tile_origin(int pixel, int n)
{
    return pixel * SUBPIXELS + (1 << (step_bits(n) - 1));
}

SPECIALIZED void triangle_put(triangle_batch *b, int i, const point corners[3], const tile *t)
{
    for (int k = 0; k < 3; k++) {
        b->x[k][i] = snap(corners[k].x) - tile_origin(t->left, t->n);
        b->y[k][i] = snap(corners[k].y) - tile_origin(t->top, t->n);
    }
}

/* A side owns the samples on it only if it is a left or a top one, whose function grows with x, or
 * else with y alone. This is per_x < 0 || (per_x == 0 && per_y <= 0) as one comparison, which lets
 * the compiler make the loop below wide. */
static inline int32_t side_excludes_samples(int32_t per_x, int32_t per_y)
{
    return 2 * (uint32_t)per_x + (per_y > 0) - 1 > INT32_MAX;
}

/* A bit for each of a tile's rows or columns of blocks from one to another, inclusive. Unlike
 * mask_of_box(), these two stay in 32 bits, which lets the compiler make their loop wide. */
static inline uint32_t eighths_between(int first, int last)
{
    return 0xffU << lesser_int(greater_int(first, 0), 8) &
           0xffU >> lesser_int(greater_int(7 - last, 0), 8);
}

/* Moves each of four bits to the start of a byte of its own. */
static inline uint32_t bits_to_bytes(uint32_t bits)
{
    return bits * 0x00204081 & 0x01010101;
}

SPECIALIZED void triangles_set_up(triangle_batch *restrict b, int count, bool cull, int n)
{
    const int round_up = (1 << step_bits(n)) - 1, shift = step_bits(n) + block_bits(n);
    const float least_clockwise = cull ? INFINITY : 0;
    for (int i = 0; i < count; i++) {
        int32_t x[] = {b->x[0][i], b->x[1][i], b->x[2][i]};
        int32_t y[] = {b->y[0][i], b->y[1][i], b->y[2][i]};
        float turn = b->turn[i] =
            (float)((double)(x[1] - x[0]) * (y[2] - y[0]) - (double)(y[1] - y[0]) * (x[2] - x[0]));
        int32_t sign = (turn > least_clockwise) - (turn < 0);
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            int32_t per_x = (y[k] - y[(k + 1) % 3]) * sign, per_y = (x[(k + 1) % 3] - x[k]) * sign;
            b->per_x[k][i] = per_x;
            b->per_y[k][i] = per_y;
            b->base[k][i] = (int32_t)(0U - (uint32_t)per_x * x[k] - (uint32_t)per_y * y[k] -
                                      side_excludes_samples(per_x, per_y)) >>
                            step_bits(n);
        }
        int left = (least_of_three(x[0], x[1], x[2]) + round_up) >> shift;
        int top = (least_of_three(y[0], y[1], y[2]) + round_up) >> shift;
        int right = most_of_three(x[0], x[1], x[2]) >> shift;
        int bottom = most_of_three(y[0], y[1], y[2]) >> shift;
        b->is_small[i] = (right - left < SMALL_BLOCKS) & (bottom - top < SMALL_BLOCKS);
        uint32_t columns = eighths_between(left, right) & -(uint32_t)(sign != 0);
        uint32_t rows = eighths_between(top, bottom);
        b->box[0][i] = columns * bits_to_bytes(rows & 15);
        b->box[1][i] = columns * bits_to_bytes(rows >> 4);
    }
}

static inline uint64_t blocks_in_box(const triangle_batch *b, int i)
{
    return (uint64_t)b->box[1][i] << 32 | b->box[0][i];
}

/* A triangle's sides at the first part of a block, less their bases, and their slopes. */
typedef struct wide_sides {
    wide_int first[3], per_x[3], per_y[3];
} wide_sides;

/* For a block that starts `x` and `y` steps from where the bases hold. */
SPECIALIZED wide_sides wide_sides_of(const triangle_batch *b, int i, int x, int y, int n)
{
    wide_sides sides;
    wide_int bits = packed_numbers();
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        sides.per_x[k] = (wide_int){0} + b->per_x[k][i];
        sides.per_y[k] = (wide_int){0} + b->per_y[k][i];
        sides.first[k] = (SAMPLE_STEPS_X(bits, n) + x) * sides.per_x[k] +
                         (SAMPLE_STEPS_Y(bits, n) + y) * sides.per_y[k];
    }
    return sides;
}

SPECIALIZED uint64_t mask_within(const wide_sides *sides, const int32_t base[3], int n)
{
    wide_int values[] = {sides->first[0] + base[0], sides->first[1] + base[1],
                         sides->first[2] + base[2]};
    wide_int outside[PARTS];
    FOR_EACH_PART (part) {
        int bit = packed_first(part), before = packed_first(greater_int(part - 1, 0));
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            values[k] += sides->per_x[k] * (SAMPLE_STEPS_X(bit, n) - SAMPLE_STEPS_X(before, n)) +
                         sides->per_y[k] * (SAMPLE_STEPS_Y(bit, n) - SAMPLE_STEPS_Y(before, n));
        }
        outside[part] = values[0] | values[1] | values[2];
    }
    return ~packed_signs(outside);
}

SPECIALIZED uint64_t samples_of_small(const triangle_batch *b, int i, int block, int n)
{
    wide_sides sides =
        wide_sides_of(b, i, (block & 7) << block_bits(n), (block >> 3) << block_bits(n), n);
    return mask_within(&sides, (int32_t[]){b->base[0][i], b->base[1][i], b->base[2][i]}, n);
}

/* ---- Triangles of any size ---- */

/* A side whose base is beyond this has one sign throughout a block; and unless it is giant,
 * throughout a tile. */
enum { SATURATED = 1 << 30, GIANT_SLOPE = SATURATED / (4 * TILE_SIDE) };

/* At a place so many subpixels from the tile's first sample line. Doubles hold this exactly. */
SPECIALIZED int32_t saturated_base(const triangle_batch *b, int i, int k, int x, int y, int n)
{
    int32_t per_x = b->per_x[k][i], per_y = b->per_y[k][i];
    double base = ((double)per_x * (x - b->x[k][i]) + (double)per_y * (y - b->y[k][i]) -
                   side_excludes_samples(per_x, per_y)) /
                  (1 << step_bits(n));
    return (int32_t)clamp(base + SATURATED, 0, INT32_MAX) - SATURATED;
}

SPECIALIZED void triangles_widen(triangle_batch *restrict b, int count, int n)
{
    for (int i = 0; i < count; i++) {
        int32_t steepest = 0;
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            int32_t across = b->per_x[k][i] * (BLOCK_SIDE * n - 1),
                    down = b->per_y[k][i] * (BLOCK_SIDE * n - 1);
            b->base[k][i] = saturated_base(b, i, k, 0, 0, n);
            b->most[k][i] = greater_int(across, 0) + greater_int(down, 0);
            steepest = greater_int(steepest, abs(b->per_x[k][i]) + abs(b->per_y[k][i]));
        }
        b->is_giant[i] = steepest >= GIANT_SLOPE;
    }
}

/* A widened triangle, in each block of the tile. */
typedef struct large_triangle {
    WIDE_ALIGNED int32_t bases[3][TILE_BLOCKS];
    uint64_t touched; /* The blocks that lie partly within each side. */
} large_triangle;

SPECIALIZED void find_bases(const triangle_batch *b, int i, large_triangle *restrict large, int n)
{
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        wide_int across = ((wide_int){0} + b->per_x[k][i]) * (BLOCK_SIDE * n),
                 down = ((wide_int){0} + b->per_y[k][i]) * (BLOCK_SIDE * n);
        wide_int first = b->base[k][i] + wide_numbers(0) % 8 * across + wide_numbers(0) / 8 * down;
        FOR_EACH_PART (part)
            wide_store_ints(large->bases[k], part,
                            first + part * LANES % 8 * across + part * LANES / 8 * down);
    }
}

/* Most of a giant's sides miss the tile, and have one base throughout. */
SPECIALIZED void find_giant_bases(const triangle_batch *b, int i, large_triangle *restrict large,
                                  int n)
{
    const int side = BLOCK_SIDE / n * SUBPIXELS;
    for (int k = 0; k < 3; k++) {
        int64_t per_x = b->per_x[k][i], per_y = b->per_y[k][i];
        int64_t base = -per_x * b->x[k][i] - per_y * b->y[k][i];
        bool misses = llabs(base) > (llabs(per_x) + llabs(per_y)) * 8 * side;
        for (int block = 0; misses && block < TILE_BLOCKS; block++)
            large->bases[k][block] = base > 0 ? SATURATED - 1 : -SATURATED;
        for (int block = 0; !misses && block < TILE_BLOCKS; block++)
            large->bases[k][block] = saturated_base(b, i, k, block % 8 * side, block / 8 * side, n);
    }
}

SPECIALIZED void large_set_up(const triangle_batch *b, int i, large_triangle *restrict large, int n)
{
    if (b->is_giant[i])
        find_giant_bases(b, i, large, n);
    else
        find_bases(b, i, large, n);
    uint64_t missed = 0;
    FOR_EACH_PART (part) {
        wide_int most = {0};
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++)
            most |= wide_load_ints(large->bases[k], part) + b->most[k][i];
        missed |= wide_signs(most, part);
    }
    large->touched = ~missed;
}

SPECIALIZED uint64_t samples_of_large(const large_triangle *large, const wide_sides *sides,
                                      size_t block, int n)
{
    return mask_within(
        sides, (int32_t[]){large->bases[0][block], large->bases[1][block], large->bases[2][block]},
        n);
}

#endif
