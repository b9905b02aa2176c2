/* A map from names to numbers. A zeroed one is empty. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/text.h"

#include <stdint.h>

typedef struct name_map {
    void *root;
} name_map;

/* Returns the number kept under a name, or NULL. */
const uint32_t *name_map_find(const name_map *map, span name);

/* Keeps `number` under a copy of the name, in place of any earlier one. */
bool name_map_put(name_map *map, span name, uint32_t number);

void name_map_free(name_map *map);

#endif
