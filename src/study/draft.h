/* A technical drawing: three aligned views and an isometric one. Places on it are in millimeters
 * from the paper's top left. */
#ifndef STUDY_DRAFT_H
#define STUDY_DRAFT_H

#include "study/sheet.h"

enum { FRONT_VIEW, TOP_VIEW, SIDE_VIEW, ISO_VIEW, DRAFT_VIEWS };

#define DRAFT_MARGIN 10.0
#define TITLE_WIDTH 150.0
#define TITLE_HEIGHT 16.0
#define DIMENSION_OFFSET 10.0 /* From a view to its dimension line. */

typedef struct draft_view {
    painter_options options;
    axes axes;
    vec3 middle; /* Of what it shows, in the scene. */
    point size;  /* In the scene's units. */
    rect box;    /* That it fills on the paper. */
} draft_view;

typedef struct draft {
    sheet sheet;
    const painter_scene *scene;
    const painter_scene *drawn; /* The same, or else the next, if it has coarse rounds. */
    remake smoothed;
    const painter_scene *whole; /* As the main views show it: staged, but not cut. */
    painter_options options;    /* With the paper and the scale settled. */
    draft_view views[DRAFT_VIEWS];
    cutting_plane plane;
    const draft_view *section; /* The one that looks squarely at the plane, or NULL. */
    bool partial;              /* What is left in that one is smaller than the whole. */
} draft;

/* Millimeters on the paper for one of the scene's units. */
static inline double view_factor(const draft_view *v)
{
    return v->options.scale * units_in_mm(v->options.units);
}

/* draft_rounds.c: keeps the facets of round surfaces from being creases. False means no memory. */
bool draft_smooth_rounds(draft *d, pool *workers);

/* draft_layout.c: settles the paper and the scales, and places the views, whose sizes are known. */
bool draft_lay_out(draft *d, painter_error *error);

/* draft_marks.c: draws all but the views. */
void draft_annotate(draft *d);

#endif
