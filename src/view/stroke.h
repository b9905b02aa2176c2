#ifndef VIEW_STROKE_H
#define VIEW_STROKE_H

#include "view/frame.h"

enum { MOST_PANES = 63 };

typedef struct stroke_ink {
    uint32_t color : 24;
    uint32_t hidden : 1;
    uint32_t dot : 1;
    uint32_t panes : 6; /* Of glass in front of it, where the caller has the pens. */
    uint32_t rank;   /* Lower ranks go on top. Within a tier, those of one rank have one color. */
    uint32_t source; /* An edge's first face. Lines are numbered after the faces. */
} stroke_ink;

/* A straight piece of an edge or line, in pixels. */
typedef struct stroke {
    float x[2], y[2];
    stroke_ink ink;
} stroke;

typedef ARRAY(stroke) stroke_array;

/* Up to RUN_LENGTH strokes, where they were made. Run i has the numbers from i * RUN_LENGTH on. */
typedef struct stroke_run {
    const stroke *first;
    size_t count;
} stroke_run;

typedef ARRAY(stroke_run) stroke_runs;

/* A convex piece of a line whose width is partly behind a face. */
typedef struct patch {
    stroke_ink ink;
    uint32_t first_corner, corners;
} patch;

typedef struct patch_list {
    ARRAY(patch) patches;
    ARRAY(point) corners;
} patch_list;

static inline bool patch_list_add(patch_list *list, stroke_ink ink, const point *corners,
                                  uint32_t count)
{
    return array_push(&list->patches, (patch){ink, (uint32_t)list->corners.count, count}) &&
           array_append(&list->corners, corners, count);
}

static inline void patch_list_clear(patch_list *list)
{
    list->patches.count = list->corners.count = 0;
}

static inline void patch_list_free(patch_list *list)
{
    array_free(&list->patches);
    array_free(&list->corners);
}

/* All that goes on top of the faces. Patches are numbered from FIRST_PATCH. */
typedef struct linework {
    stroke_runs runs;
    patch_list patches;
} linework;

#define FIRST_PATCH 0x80000000U

static inline bool stroke_runs_add(stroke_runs *runs, const stroke_array *strokes)
{
    for (size_t i = 0; i < run_count(strokes->count); i++)
        if (!array_push(runs, (stroke_run){strokes->items + i * RUN_LENGTH,
                                           run_end(i, strokes->count) - i * RUN_LENGTH}))
            return false;
    return true;
}

static inline const stroke *stroke_numbered(const stroke_runs *runs, uint32_t number)
{
    return &runs->items[number / RUN_LENGTH].first[number % RUN_LENGTH];
}

/* The top byte of a rank. A line's rank is among the lines; the others' hold their color. Above
 * them all, each dot has an odd rank of its own, and what passes over it the even one above that.
 * Of two strokes that cross, the one behind more glass is the farther, so each pane is a tier. */
enum {
    OVERPASS_TIER = 0x40,
    LINE_TIER = 0x41,
    MARK_TIER = 0xde, /* For the cuts that an order makes. */
    EDGE_TIER = 0xdf,
    FIRST_TINTED_TIER = 0xe0,
    LAST_TINTED_TIER = 0xff
};

static inline uint32_t rank_in_tier(uint32_t tier, uint32_t within)
{
    return (tier << 24) + within;
}

/* As on a draftsman's sheet, hidden lines are thinner. */
static inline double stroke_width(const frame *f, stroke_ink ink)
{
    const painter_scene *scene = f->scene;
    double own = scene->widest_line > 0 && ink.source >= scene->faces.count
                     ? line_material(scene, ink.source - scene->faces.count)->line_width
                     : 0;
    return (own > 0   ? width_in_pixels(&f->medium, own)
            : ink.dot ? f->dot_width
                      : f->options.line_width) *
           (ink.hidden ? 0.5 : 1);
}

static inline point stroke_end(const stroke *s, int end)
{
    return (point){s->x[end], s->y[end]};
}

static inline void stroke_place(stroke *s, point from, point to)
{
    s->x[0] = (float)from.x, s->y[0] = (float)from.y;
    s->x[1] = (float)to.x, s->y[1] = (float)to.y;
}

static inline stroke stroke_between(stroke like, point from, point to)
{
    stroke_place(&like, from, to);
    return like;
}

#endif
