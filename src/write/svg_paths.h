/* The <path> elements of an SVG, and the groups around them. Coordinates are whole units under one
 * scaling, and relative, which makes them short. */
#ifndef WRITE_SVG_PATHS_H
#define WRITE_SVG_PATHS_H

#include "base/parallel.h"
#include "drawing/figure.h"

/* Those of a layer are stroked as well as filled, and leave the opacity and the width to it. */
bool svg_print_paths(pool *workers, byte_array *out, const figure *p, figure_run run);

/* Ends a <path> with its data. */
bool svg_print_contours(byte_array *out, const painter_drawing *drawing, size_t first, size_t count,
                        bool filled);

bool svg_print_escaped(byte_array *out, const char *text);

#endif
