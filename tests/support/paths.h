/* Paints a drawing's fills the plain way: a path at a time, by winding numbers along each row. */
#ifndef SUPPORT_PATHS_H
#define SUPPORT_PATHS_H

#include "support/reference.h"

/* Four times the picture's size. */
sample_grid fine_grid_of(const painter_options *options);

/* The color at each sample. The caller frees the result. */
painter_color *paint_paths(const painter_drawing *drawing, sample_grid grid);

/* The renderer that owns the result lasts until the next call. */
const painter_drawing *drawn(const painter_scene *scene);

/* Compares the drawing with the depth reference, face by face. Recolors the scene. */
size_t count_wrong_in_drawing(painter_scene *scene);

#endif
