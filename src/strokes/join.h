/* What is done with strokes once they are joined end to end. False means no memory. */
#ifndef STROKES_JOIN_H
#define STROKES_JOIN_H

#include "paths/path_list.h"
#include "strokes/stroke.h"

/* Replaces the hidden strokes with dashes, which run on from one stroke to the next. Each is a
 * stroke of its own, so that a plotter draws dashes too. */
bool strokes_dash_hidden(stroke_array *strokes, double width);

/* Adds the strokes as long paths, a color at a time, in an order that suits a pen plotter. */
bool strokes_draw(const stroke_array *strokes, const painter_options *options, path_list *out);

#endif
