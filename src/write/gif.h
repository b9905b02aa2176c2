/* A looping GIF in parts, so that frames can be encoded at once and written in order. Each appends
 * to `out`, and fails only for lack of memory. */
#ifndef WRITE_GIF_H
#define WRITE_GIF_H

#include "write/palette.h"

bool encode_gif_start(const palette *p, int width, int height, byte_array *out);

/* The delay is in hundredths of a second. */
bool encode_gif_frame(const palette *p, const painter_image *image, int delay, byte_array *out);

bool encode_gif_end(byte_array *out);

#endif
