/* A face, laid on a grid whose points are the centers of its mask's texels, and the convex parts of
 * it that are kept. As in marching triangles, alpha is linear on each side of a cell's diagonal. */
#ifndef SCENE_MASK_GRID_H
#define SCENE_MASK_GRID_H

#include "scene/remake.h"

enum { MOST_PART_CORNERS = 12 };

typedef struct grid_part {
    int count;
    point corners[MOST_PART_CORNERS];
    int band; /* Of alpha, where the mask blends. */
} grid_part;

/* Start it zeroed. Its memory serves face after face, and false means that there is no more. */
typedef struct mask_grid {
    const texture_use *use;
    const uint32_t *texels;
    int width, height;
    bool squares; /* Each cell is a texel instead, with the alpha that is at its top left. */
    grid_part face;
    rect box; /* Of the cells that it covers. */
    size_t columns;
    ARRAY(float) margins; /* Alpha less the cutoff, at each point of the box. */
    byte_array is_corner; /* Of some part, for each of those points. */
    ARRAY(grid_part) kept;
    vec3_array weights; /* Of the corners of the part that is being added. */
    byte_array on_rim;
} mask_grid;

void mask_grid_free(mask_grid *g);

/* Places a face on one level of its mask. */
void mask_grid_lay(mask_grid *g, const painter_scene *scene, uint32_t index, int level);

/* Finds the margins over a cutoff that is out of 255. No part is kept yet. */
bool mask_grid_read(mask_grid *g, float cutoff);

static inline double cells_in(rect box)
{
    return (box.right - box.left) * (box.bottom - box.top);
}

static inline size_t mask_grid_place(const mask_grid *g, double x, double y)
{
    return (size_t)(y - g->box.top) * g->columns + (size_t)(x - g->box.left);
}

static inline float mask_grid_margin(const mask_grid *g, double x, double y)
{
    return g->margins.items[mask_grid_place(g, x, y)];
}

/* Likewise, at any place on the face. */
double mask_grid_margin_near(const mask_grid *g, point p);

/* The margin that agrees with the three corners on the upper or lower side of a box's diagonal. */
ramp mask_grid_slope(const mask_grid *g, rect box, bool lower);

/* A part without area is dropped. */
bool mask_grid_keep(mask_grid *g, grid_part part);

/* Adds a kept part of the face of this number. Its sides with no margin can be edges, as a rim. */
bool mask_grid_add_part(mask_grid *g, remake *made, uint32_t index, const grid_part *part,
                        bool with_rim);

bool part_has_area(const grid_part *part);

/* Keeps where a function is positive. A crossing of one of the grid's lines is exactly on it. */
grid_part part_clip(const grid_part *whole, ramp f);

grid_part part_beside_diagonal(const grid_part *whole, rect box, bool lower);

/* Along the line of the grid that is nearest the middle of a box's longer side. */
void part_halve(const grid_part *whole, rect box, grid_part halves[2], rect boxes[2]);

#endif
