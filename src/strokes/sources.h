/* What strokes come from: the edges, numbered first, and then the lines. */
#ifndef STROKES_SOURCES_H
#define STROKES_SOURCES_H

#include "edges/table.h"
#include "facets/cells.h"
#include "shade/shade.h"
#include "strokes/stroke.h"

/* Start it zeroed. */
typedef struct sources {
    const frame *frame;
    const shader *shader;
    const edge_table *edges;
    uint32_t edge_count, count;
    bool several_inks; /* Some line differs in color from another, or from the edges. */
    key_array line_keys;
    index_array line_ranks;
} sources;

bool sources_gather(sources *all, const frame *f, const shader *s);
void sources_free(sources *all);

/* None for a line. */
static inline edge_sides source_sides(const sources *all, uint32_t source)
{
    return source < all->edge_count ? edge_table_sides(all->edges, source) : (edge_sides){0};
}

bool source_is_drawn(const sources *all, uint32_t source);

/* Returns whether any of it is in or near the picture. */
bool source_project(const sources *all, uint32_t source, segment *s);

/* A stroke with its color and rank. */
stroke source_ink(const sources *all, uint32_t source);

/* Outside the exact order: the nearness that gives it its turn among the facets of `keys`. */
double source_level(const sources *all, uint32_t source, const key_array *keys);

#endif
