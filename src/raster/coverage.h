/* Which samples a snapped triangle covers, in exact integers. A sample on a side belongs to the
 * triangle to its right or below it, so faces that share a side neither overlap nor leave a gap. */
#ifndef RASTER_COVERAGE_H
#define RASTER_COVERAGE_H

#include "project/frame.h"
#include "raster/samples.h"

/* For each side, a function of the steps from the tile's first sample line that is negative
 * outside. The guard band keeps the slopes below 2^24, so a block's values fit in 32 bits. */
typedef struct sides {
    int32_t per_x[3], per_y[3];
    int64_t base[3];
} sides;

/* Subpixels to a step, as a shift. */
SPECIALIZED int step_bits(int n)
{
    return SUBPIXEL_BITS - (n == 4 ? 4 : n == 2 ? 2 : 0);
}

/* The corners are in subpixels from the tile's first sample line, and turn as point_turn() counts
 * positive if `sign` is 1, or the other way if it is -1. */
SPECIALIZED sides sides_of(const int32_t x[3], const int32_t y[3], int32_t sign, int n)
{
    sides s;
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        int32_t per_x = (y[k] - y[(k + 1) % 3]) * sign, per_y = (x[(k + 1) % 3] - x[k]) * sign;
        bool excluded = 2 * per_x + (per_y > 0) <= 0;
        s.per_x[k] = per_x;
        s.per_y[k] = per_y;
        s.base[k] = (-(int64_t)per_x * x[k] - (int64_t)per_y * y[k] - excluded) >> step_bits(n);
    }
    return s;
}

SPECIALIZED uint64_t mask_within(const sides *s, const int32_t base[3], int n)
{
    i32x8 values[3];
    u32x8 gathered = {0};
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++)
        values[k] = column_steps_x(n) * s->per_x[k] + column_steps_y(n) * s->per_y[k] + base[k];
#pragma GCC unroll 8
    for (int row = 0; row < 8; row++) {
        gathered = gather_signs(gathered, (u32x8)(values[0] | values[1] | values[2]));
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++)
            values[k] +=
                s->per_x[k] * (row_steps_x(n, row + 1) - row_steps_x(n, row)) + s->per_y[k] * n;
    }
    return mask_of_gathered(gathered);
}

/* Beyond this, a side has one sign throughout. */
SPECIALIZED int32_t saturate(int64_t value)
{
    const int64_t most = 1 << 30;
    return (int32_t)(value < -most ? -most : value > most ? most : value);
}

SPECIALIZED uint64_t samples_covered(const sides *s, int block, int n, bool small)
{
    int32_t base[3];
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        int64_t value = s->base[k] +
                        ((int64_t)s->per_x[k] * (block >> 3) + (int64_t)s->per_y[k] * (block & 7)) *
                            BLOCK_SIDE * n;
        base[k] = small ? (int32_t)value : saturate(value);
    }
    return mask_within(s, base, n);
}

/* The blocks that lie wholly within every side, or else partly within each. */
SPECIALIZED uint64_t blocks_covered(const sides *s, bool wholly, int n)
{
    int32_t base[3];
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        int64_t corner = wholly ? lesser_int(s->per_x[k], 0) + lesser_int(s->per_y[k], 0)
                                : greater_int(s->per_x[k], 0) + greater_int(s->per_y[k], 0);
        base[k] = saturate((s->base[k] + corner * (BLOCK_SIDE * n - 1)) >> (3 + n / 2));
    }
    return mask_within(s, base, 1);
}

#endif
