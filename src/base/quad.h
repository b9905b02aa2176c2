/* Four doubles at once. Unlike a wide value, a quad is the same in every file. */
#ifndef BASE_QUAD_H
#define BASE_QUAD_H

#include "base/vec.h"
#include "base/wide.h"

typedef double quad __attribute__((vector_size(32), aligned(8)));

SPECIALIZED quad quad_of(double value)
{
    return (quad){value, value, value, value};
}

SPECIALIZED quad quad_lesser(quad a, quad b)
{
#if WIDE_BYTES >= 32
    return _mm256_min_pd(a, b);
#else
    return (quad){lesser(a[0], b[0]), lesser(a[1], b[1]), lesser(a[2], b[2]), lesser(a[3], b[3])};
#endif
}

SPECIALIZED quad quad_greater(quad a, quad b)
{
#if WIDE_BYTES >= 32
    return _mm256_max_pd(a, b);
#else
    return (quad){greater(a[0], b[0]), greater(a[1], b[1]), greater(a[2], b[2]),
                  greater(a[3], b[3])};
#endif
}

/* A bit for each lane in which `a` is above `b`. */
SPECIALIZED unsigned quad_above(quad a, quad b)
{
#if WIDE_BYTES >= 32
    return (unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_GT_OQ));
#else
    return (unsigned)((a[0] > b[0]) | (a[1] > b[1]) << 1 | (a[2] > b[2]) << 2 | (a[3] > b[3]) << 3);
#endif
}

enum { ALL_OF_QUAD = 15 };

/* Each lane gets the next one's value. */
SPECIALIZED quad quad_next(quad values)
{
    return __builtin_shufflevector(values, values, 1, 2, 3, 0);
}

SPECIALIZED range quad_extent(quad values)
{
    return (range){lesser(lesser(values[0], values[1]), lesser(values[2], values[3])),
                   greater(greater(values[0], values[1]), greater(values[2], values[3]))};
}

SPECIALIZED double quad_least(quad values)
{
    return quad_extent(values).low;
}

#endif
