/* A batch of values that is kept a coordinate at a time, so that loops over it can be made wide. */
#ifndef BASE_COLUMNS_H
#define BASE_COLUMNS_H

#include "base/vec.h"

enum { COLUMN_LENGTH = 32 };

typedef double column[COLUMN_LENGTH];

static inline vec3 vec3_at(column columns[3], size_t i)
{
    return (vec3){columns[0][i], columns[1][i], columns[2][i]};
}

static inline void vec3_put(column columns[3], size_t i, vec3 v)
{
    columns[0][i] = v.x, columns[1][i] = v.y, columns[2][i] = v.z;
}

#endif
