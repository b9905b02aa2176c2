/* What is done with strokes once they are joined end to end. False means no memory. */
#ifndef DRAWING_STROKES_H
#define DRAWING_STROKES_H

#include "drawing/path_list.h"
#include "view/stroke.h"

/* Replaces the hidden strokes with dashes, which run on from one stroke to the next. Each is a
 * stroke of its own, so that a plotter draws dashes too. Under `auto`, a crowd of them is dropped.
 */
bool strokes_dash_hidden(stroke_array *strokes, const frame *f);

/* Adds the strokes as long paths, an ink at a time, in an order that suits a pen plotter. */
bool strokes_draw(const stroke_array *strokes, const patch_list *patches, const frame *f,
                  path_list *out);

#endif
