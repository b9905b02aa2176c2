#ifndef STROKES_STROKE_H
#define STROKES_STROKE_H

#include "base/array.h"
#include "base/parallel.h"
#include "base/vec.h"

typedef struct stroke_ink {
    uint32_t color : 24;
    uint32_t hidden : 1;
    uint32_t rank; /* Lower ranks go on top. Strokes of one rank have one color. */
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

static inline const stroke *stroke_numbered(const stroke_runs *runs, uint32_t number)
{
    return &runs->items[number / RUN_LENGTH].first[number % RUN_LENGTH];
}

/* The top byte of a rank. A line's rank is among the lines; the others' hold their color. */
enum { OVERPASS_LAYER = 0x00, LINE_LAYER = 0x01, TINTED_LAYER = 0xfe, EDGE_LAYER = 0xff };

static inline uint32_t rank_in_layer(uint32_t layer, uint32_t within)
{
    return (layer << 24) + within;
}

/* As on a draftsman's sheet, hidden lines are thinner. */
static inline double stroke_width(const painter_options *options, bool hidden)
{
    return options->line_width * (hidden ? 0.5 : 1);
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
