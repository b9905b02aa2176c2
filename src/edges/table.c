#include "edges/table.h"

#include "edges/weld.h"
#include "order/quicksort.h"

#include <stdatomic.h>

/* The sides, grouped by their lower vertex, each as its higher vertex and its own number. */
typedef struct side_groups {
    index_array ends;
    key_array keys;
} side_groups;

static void visit_sides(const painter_scene *scene, const uint32_t *welded, uint32_t *cursors,
                        uint64_t *keys)
{
    for (uint32_t i = 0; i < scene->faces.count; i++) {
        const uint32_t *corners = scene->faces.items[i].corners;
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t a = welded[corners[k]], b = welded[corners[(k + 1) % 3]];
            if (a == b)
                continue;
            uint32_t place = cursors[a < b ? a : b]++;
            if (keys)
                keys[place] = (uint64_t)(a < b ? b : a) << 32 | (4 * i + k);
        }
    }
}

static bool sort_groups(void *context, size_t run, int worker)
{
    (void)worker;
    const side_groups *groups = context;
    for (size_t i = run * RUN_LENGTH; i < run_end(run, groups->ends.count); i++) {
        uint32_t start = i ? groups->ends.items[i - 1] : 0;
        quicksort(groups->keys.items + start, groups->ends.items[i] - start);
    }
    return true;
}

static bool group_sides(const painter_scene *scene, pool *workers, side_groups *groups)
{
    index_array welded = {0};
    bool ok = weld_vertices(scene, &welded) &&
              array_fill(&groups->ends, scene->vertices.count, 0) &&
              array_reserve(&groups->keys, 3 * scene->faces.count);
    if (ok) {
        uint32_t *cursors = groups->ends.items;
        visit_sides(scene, welded.items, cursors, NULL);
        for (size_t i = 0; i < groups->ends.count; i++) {
            uint32_t size = cursors[i];
            cursors[i] = (uint32_t)groups->keys.count;
            groups->keys.count += size;
        }
        visit_sides(scene, welded.items, cursors, groups->keys.items);
        parallel_for(workers, run_count(groups->ends.count), sort_groups, groups);
    }
    array_free(&welded);
    return ok;
}

static edge_table *table_of_groups(const side_groups *groups)
{
    size_t sides = groups->keys.count;
    edge_table *table = malloc(sizeof *table + (2 * sides + 1) * sizeof(uint32_t));
    if (!table)
        return NULL;
    table->starts = table->sides + sides;
    size_t count = 0;
    for (uint32_t group = 0, i = 0; group < groups->ends.count; group++) {
        for (uint64_t other_end = UINT64_MAX; i < groups->ends.items[group]; i++) {
            uint64_t key = groups->keys.items[i];
            table->sides[i] = (uint32_t)key;
            table->starts[count] = i;
            count += key >> 32 != other_end;
            other_end = key >> 32;
        }
    }
    table->starts[count] = (uint32_t)sides;
    table->count = count;
    return table;
}

const edge_table *scene_edge_table(const painter_scene *scene, pool *workers)
{
    edge_table *kept = scene->edges;
    if (kept)
        return kept;
    side_groups groups = {0};
    edge_table *built = group_sides(scene, workers, &groups) ? table_of_groups(&groups) : NULL;
    array_free(&groups.ends);
    array_free(&groups.keys);
    /* Of threads that share the scene, the first to finish leaves its table. */
    if (!built || atomic_compare_exchange_strong(&((painter_scene *)scene)->edges, &kept, built))
        return built;
    free(built);
    return kept;
}
