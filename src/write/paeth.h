/* PNG's Paeth filter, which leaves runs of zero everywhere but on the edges between flat areas. */
#ifndef WRITE_PAETH_H
#define WRITE_PAETH_H

#include "base/kernel.h"

#include <stddef.h>
#include <stdint.h>

/* Filters `size` bytes, with `pixel` to a pixel. The row above must lie just before them. */
typedef void row_filter(uint8_t *rest, const uint8_t *row, size_t size, size_t pixel);
DECLARE_KERNEL(row_filter, paeth_filter);

#endif
