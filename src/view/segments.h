/* The primitives that strokes come from. Their sources are the edges, by their numbers in the
 * table, and after those the lines. */
#ifndef VIEW_SEGMENTS_H
#define VIEW_SEGMENTS_H

#include "view/bin_boxes.h"
#include "view/depth_key.h"
#include "view/edges.h"
#include "view/shade.h"
#include "view/stroke.h"

/* An edge or line in the picture. */
typedef struct segment {
    point ends[2];
    double nearness[2];
    uint32_t source;   /* Its number among the edges and lines. */
    uint32_t faces[2]; /* An edge's first and last. A line has numbers that no face has. */
} segment;

static inline point segment_point(const segment *s, double share)
{
    return share == 1 ? s->ends[1] : point_between(s->ends[0], s->ends[1], share);
}

static inline double segment_nearness(const segment *s, double share)
{
    return s->nearness[0] + (s->nearness[1] - s->nearness[0]) * share;
}

/* With more, memory is given back as soon as it has served, and not kept for the next frame. */
enum { MOST_SOURCES_KEPT = 1 << 19 };

/* Start it zeroed. */
typedef struct sources {
    const frame *frame;
    const shader *shader;
    const edge_table *edges;
    uint32_t first_line, count;
    bool several_inks; /* Some line differs in color from another or from the edges, or there are
                          dots among them. */
    /* Set by a caller that will ink the lines itself: a number for each line's pen. It stands for
     * the color, and later pens go on top. Such strokes are not tinted, merged or trimmed, and one
     * that passes over another may run beyond its line's ends. */
    const uint32_t *pens;
    key_array line_keys;
    index_array line_ranks;
} sources;

bool sources_gather(sources *all, const frame *f, const shader *s);
void sources_free(sources *all);

/* None for a line. */
static inline edge_sides source_sides(const sources *all, uint32_t source)
{
    return source < all->first_line ? edge_table_sides(all->edges, source) : (edge_sides){0};
}

static inline uint32_t source_vertex(const sources *all, uint32_t source, uint32_t end)
{
    const painter_scene *scene = all->frame->scene;
    return source < all->first_line ? edge_vertex(scene, all->edges, source, end)
                                    : scene->lines.items[source - all->first_line].ends[end];
}

/* Lists up to a batch of those that are drawn, from `*next` up to `end`, and counts them. */
enum { SOURCE_BATCH = BOXES_A_BATCH };
size_t sources_list_drawn(const sources *all, uint32_t *next, uint32_t end, uint64_t *numbers);

/* Projects up to a batch of them. Keeps those that are in or near the picture, and counts them. */
typedef size_t source_projector(const sources *all, const uint64_t *numbers, size_t count,
                                segment *segments);
DECLARE_KERNEL(source_projector, sources_project);

static inline size_t sources_project(const sources *all, const uint64_t *numbers, size_t count,
                                     segment *segments)
{
    return CHOOSE_KERNEL(all->frame->instructions, sources_project)(all, numbers, count, segments);
}

static inline stroke_ink line_ink(const sources *all, uint32_t index)
{
    const painter_scene *scene = all->frame->scene;
    uint32_t rank = all->line_ranks.items[index];
    bool dot = rank < rank_in_tier(OVERPASS_TIER, 0);
    return (stroke_ink){
        .color = all->pens ? all->pens[index]
                 : dot ? shade_point(all->shader, index, rank / (2.0 * (double)scene->point_count))
                       : shade_line(all->shader, index),
        .dot = dot,
        .rank = rank,
        .source = (uint32_t)scene->faces.count + index};
}

static inline stroke_ink segment_ink(const sources *all, const segment *s)
{
    if (s->source >= all->first_line && s->source < all->count)
        return line_ink(all, s->source - all->first_line);
    uint32_t color = shade_edge(all->shader, s->faces[0], s->faces[1]);
    return (stroke_ink){
        .color = color, .rank = rank_in_tier(EDGE_TIER, color), .source = s->faces[0]};
}

/* Outside the exact order: the nearness that gives it its turn among the facets of `keys`. */
double source_level(const sources *all, uint32_t source, const key_array *keys);

#endif
