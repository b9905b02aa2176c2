#ifndef VISIBILITY_COLLINEAR_H
#define VISIBILITY_COLLINEAR_H

#include "view/stroke.h"

/* The same for segments that lie on one line of the picture, to about a hundredth of a pixel. */
uint64_t line_key_through(point a, point b);

/* Merges strokes of one rank that touch or overlap along a line, and takes from hidden strokes what
 * visible ones cover. It takes the strokes from `first` on. `lines` has the key of each of those,
 * and is used up. */
bool strokes_merge_collinear(const frame *f, stroke_array *strokes, size_t first, uint64_t *lines);

#endif
