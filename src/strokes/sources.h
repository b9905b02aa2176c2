/* What strokes come from: the edges, numbered first, and then the lines. */
#ifndef STROKES_SOURCES_H
#define STROKES_SOURCES_H

#include "edges/select.h"
#include "facets/cells.h"
#include "order/key.h"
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

static inline uint32_t source_vertex(const sources *all, uint32_t source, uint32_t end)
{
    const painter_scene *scene = all->frame->scene;
    return source < all->edge_count ? side_vertex(scene, *source_sides(all, source).first, end)
                                    : scene->lines.items[source - all->edge_count].ends[end];
}

static inline bool source_is_drawn(const sources *all, uint32_t source)
{
    return source < all->edge_count
               ? edge_is_drawn(all->frame, source_sides(all, source))
               : line_key(all->frame, source - all->edge_count) >= all->frame->least_key;
}

/* Projects up to a batch of them. Keeps those that are in or near the picture, and counts them. */
enum { SOURCE_BATCH = 64 };
typedef size_t source_projector(const sources *all, const uint64_t *numbers, size_t count,
                                segment *segments);
DECLARE_KERNEL(source_projector, sources_project);

static inline size_t sources_project(const sources *all, const uint64_t *numbers, size_t count,
                                     segment *segments)
{
    return CHOOSE_KERNEL(all->frame->instructions, sources_project)(all, numbers, count, segments);
}

static inline stroke_ink segment_ink(const sources *all, const segment *s)
{
    if (s->source >= all->edge_count && s->source < all->count)
        return (stroke_ink){.color = shade_line(all->shader, s->source - all->edge_count),
                            .rank = all->line_ranks.items[s->source - all->edge_count]};
    uint32_t color = shade_edge(all->shader, s->faces[0], s->faces[1]);
    return (stroke_ink){.color = color, .rank = rank_in_layer(EDGE_LAYER, color)};
}

/* Outside the exact order: the nearness that gives it its turn among the facets of `keys`. */
double source_level(const sources *all, uint32_t source, const key_array *keys);

#endif
