/* The encoders. Each appends to `out`, and fails only for lack of memory. */
#ifndef WRITE_FORMATS_H
#define WRITE_FORMATS_H

#include "base/array.h"
#include "base/parallel.h"

#include <painter/painter.h>

bool encode_png(pool *workers, const painter_image *image, byte_array *out);
bool encode_svg(const painter_drawing *drawing, byte_array *out);
bool encode_pdf(pool *workers, const painter_drawing *drawing, byte_array *out);

#endif
