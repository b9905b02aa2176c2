/* The formats that painter writes. An encoder appends to `out`, and fails only for lack of memory.
 */
#ifndef WRITE_FORMATS_H
#define WRITE_FORMATS_H

#include "base/parallel.h"
#include "drawing/figure.h"

typedef bool image_encoder(pool *workers, const painter_image *image, byte_array *out);
typedef bool figure_encoder(pool *workers, const figure *drawn, byte_array *out);
image_encoder encode_png, encode_text;
figure_encoder encode_svg, encode_pdf, encode_dxf;

/* As painter_file_write(), a part at a time: a DXF is many times the size of its figure. */
bool write_dxf(const figure *drawn, const char *path, painter_error *error);

/* Adds the pixels an inch to a PNG that fills `out`. */
bool png_state_resolution(byte_array *out, double dpi);

/* A format has one of the two encoders, unless it is only for animations. */
typedef struct output_format {
    const char *name; /* Also its extension. */
    unsigned scope;
    image_encoder *encode_image;
    figure_encoder *encode_figure;
} output_format;

/* A program can pass any number for a format. One that is none is looked up as PNG. */
bool output_format_check(painter_format format, painter_error *error);
const output_format *output_format_of(painter_format format);

#endif
