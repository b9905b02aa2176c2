#include "base/names.h"

#include <search.h>
#include <stdlib.h>

typedef struct named {
    span name;
    uint32_t number;
    char text[];
} named;

static int compare_names(const void *left, const void *right)
{
    span a = ((const named *)left)->name, b = ((const named *)right)->name;
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    return memcmp(a.start, b.start, a.length);
}

const uint32_t *name_map_find(const name_map *map, span name)
{
    named *const *found = tfind(&(named){.name = name}, &map->root, compare_names);
    return found ? &(*found)->number : NULL;
}

bool name_map_put(name_map *map, span name, uint32_t number)
{
    named *added = malloc(sizeof *added + name.length + 1);
    if (!added)
        return false;
    added->name = (span){span_copy(name, added->text, name.length + 1), name.length};
    named **kept = tsearch(added, &map->root, compare_names);
    if (kept)
        (*kept)->number = number;
    if (!kept || *kept != added)
        free(added);
    return kept != NULL; /* NOLINT(clang-analyzer-unix.Malloc): the tree owns `added`. */
}

void name_map_free(name_map *map)
{
    tdestroy(map->root, free);
    map->root = NULL;
}
