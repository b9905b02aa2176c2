/* A picture as polygons and lines, for a back end of your own. */
#ifndef PAINTER_PATHS_H
#define PAINTER_PATHS_H

#include <painter/render.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct painter_point {
    int32_t x, y; /* In the drawing's units. */
} painter_point;

typedef struct painter_contour {
    uint32_t first_point, points;
} painter_contour;

typedef enum painter_source {
    PAINTER_SOURCE_NONE, /* Part of a sheet. */
    PAINTER_SOURCE_FACES,
    PAINTER_SOURCE_EDGES,
    PAINTER_SOURCE_LINES,
    PAINTER_SOURCE_POINTS, /* Each contour is one point twice, and its round ends make the dot. */
    PAINTER_SOURCE_GROUND, /* The shadow on it, which is of no object. */
    PAINTER_SOURCE_CUT,    /* Where a section's plane meets faces. */
    PAINTER_SOURCE_HATCH
} painter_source;

/* A filled path has closed contours and the nonzero rule. Strokes have round joins and ends. */
typedef struct painter_path {
    uint32_t first_contour, contours;
    uint32_t color; /* 0xRRGGBB, of the fill and the stroke. */
    bool filled;
    double opacity;
    double stroke_width; /* In pixels; 0 for no stroke. */
    painter_source source;
    uint32_t object; /* That it came from, for painter_scene_object(). */
    bool hidden;     /* It is the dashes of hidden edges or lines. */
} painter_path;

/* Filled paths that have one opacity and do not overlap. Viewers let the background through between
 * such paths, and stroking them would swell them. To paint them both exactly and without seams,
 * make an opaque group of them: filled and stroked `seam` pixels wide, and then only filled. Clip
 * that group to the outline, and blend it with the opacity. */
typedef struct painter_layer {
    size_t first_path, path_count;
    uint32_t first_contour, contours; /* Of the outline of all its paths together. */
    double opacity, seam;
} painter_layer;

typedef struct painter_drawing {
    int width, height;   /* In pixels. The paths may reach a little beyond. */
    int units_a_pixel;   /* Ten to the power of the decimals. */
    bool has_background; /* A line drawing on white has none, for the sake of plotters. */
    uint32_t background;
    const painter_path *paths; /* In the order of painting. */
    size_t path_count;
    const painter_contour *contours;
    const painter_point *points;
    const painter_layer *layers; /* In the order of their paths. A back end may ignore them. */
    size_t layer_count;
    double paper_width, paper_height; /* In millimeters, or 0. On paper, a pixel is a point. */
} painter_drawing;

/* Turns the scene into polygons and lines, without those that are hidden. Otherwise as
 * painter_render(). */
const painter_drawing *painter_draw(painter_renderer *renderer, const painter_scene *scene,
                                    const painter_options *options, painter_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
