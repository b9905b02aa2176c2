/* The edges of a scene, each with the sides of faces that lie along it. Vertices at about the same
 * position count as one, so faces need not share them. Nothing here depends on the view. */
#ifndef SCENE_EDGE_TABLE_H
#define SCENE_EDGE_TABLE_H

#include "base/parallel.h"
#include "scene/scene.h"

#include <assert.h>

/* Side k of face f runs from corner k to the next, and has the number 4 * f + k. In the table, the
 * first side of each edge also has this bit. */
#define STARTS_EDGE 0x80000000U

static inline uint32_t side_face(uint32_t side)
{
    return (side & ~STARTS_EDGE) / 4;
}

static inline uint32_t side_vertex(const painter_scene *scene, uint32_t side, uint32_t step)
{
    static const uint8_t corner_after[] = {0, 1, 2, 0, 1};
    return scene->faces.items[side_face(side)].corners[corner_after[side % 4 + step]];
}

static inline bool side_is_outline(const painter_scene *scene, uint32_t side)
{
    return scene->faces.items[side_face(side)].outline >> side % 4 & 1;
}

/* An edge's sides follow each other, ascending, and its number is the place of the first. */
typedef struct edge_table {
    uint32_t side_count;
    uint32_t first_piece; /* From here on, an edge is only a piece of its sides. */
    /* One more ends the last edge. Then come two vertices for each piece's side. */
    uint32_t sides[];
} edge_table;

static inline uint32_t edge_vertex(const painter_scene *scene, const edge_table *table,
                                   uint32_t edge, uint32_t end)
{
    return edge < table->first_piece
               ? side_vertex(scene, table->sides[edge], end)
               : table->sides[table->side_count + 1 + 2 * (edge - table->first_piece) + end];
}

typedef struct edge_sides {
    const uint32_t *first, *end;
} edge_sides;

static inline edge_sides edge_table_sides(const edge_table *table, uint32_t edge)
{
    assert(edge < table->side_count && table->sides[edge] & STARTS_EDGE);
    edge_sides own = {table->sides + edge, table->sides + edge + 1};
    while (!(*own.end & STARTS_EDGE))
        own.end++;
    return own;
}

/* Builds the table once and leaves it with the scene. Returns NULL without memory. If it is
 * `split`, a side is parted where others end on it, so that faces across a T-junction are
 * neighbors. */
const edge_table *scene_edge_table(const painter_scene *scene, pool *workers, bool split);

#endif
