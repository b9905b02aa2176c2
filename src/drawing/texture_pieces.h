/* Divides a textured face along the lines of its texels, until one color will do for each piece. */
#ifndef DRAWING_TEXTURE_PIECES_H
#define DRAWING_TEXTURE_PIECES_H

#include "drawing/tones.h"

/* Each piece then goes through tones_divide(), with its color in place of the texture. */
bool texture_divide(const tone_divider *d, const surface *it, const convex *shape);

#endif
