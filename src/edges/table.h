/* The edges of a scene, each with the sides of faces that lie along it. Vertices at about the same
 * position count as one, so faces need not share them. Nothing here depends on the view. */
#ifndef EDGES_TABLE_H
#define EDGES_TABLE_H

#include "base/parallel.h"
#include "scene/scene.h"

/* Side k of face f runs from corner k to the next, and has the number 4 * f + k. */
static inline uint32_t side_face(uint32_t side)
{
    return side / 4;
}

static inline uint32_t side_vertex(const painter_scene *scene, uint32_t side, uint32_t step)
{
    static const uint8_t corner_after[] = {0, 1, 2, 0, 1};
    return scene->faces.items[side / 4].corners[corner_after[side % 4 + step]];
}

static inline bool side_is_outline(const painter_scene *scene, uint32_t side)
{
    return scene->faces.items[side / 4].outline >> side % 4 & 1;
}

typedef struct edge_table {
    size_t count;
    uint32_t *starts; /* Edge e has the sides from starts[e] up to starts[e + 1], ascending. */
    uint32_t sides[];
} edge_table;

typedef struct edge_sides {
    const uint32_t *first, *end;
} edge_sides;

static inline edge_sides edge_table_sides(const edge_table *table, uint32_t edge)
{
    return (edge_sides){table->sides + table->starts[edge], table->sides + table->starts[edge + 1]};
}

/* Builds the table once and leaves it with the scene. Returns NULL without memory. */
const edge_table *scene_edge_table(const painter_scene *scene, pool *workers);

#endif
