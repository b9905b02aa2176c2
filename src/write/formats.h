/* The encoders. Each appends to `out`, and fails only for lack of memory. */
#ifndef WRITE_FORMATS_H
#define WRITE_FORMATS_H

#include "base/parallel.h"
#include "paths/page.h"

bool encode_png(pool *workers, const painter_image *image, byte_array *out);
bool encode_text(const painter_image *image, byte_array *out);
bool encode_svg(const page *p, byte_array *out);
bool encode_pdf(pool *workers, const page *p, byte_array *out);

#endif
