#include "write/formats.h"

#include "base/error.h"

static const output_format formats[] = {
    [PAINTER_FORMAT_PNG] = {"png", PAINTER_FOR_PIXELS, .encode_image = encode_png},
    [PAINTER_FORMAT_SVG] = {"svg", PAINTER_FOR_VECTORS, .encode_figure = encode_svg},
    [PAINTER_FORMAT_PDF] = {"pdf", PAINTER_FOR_VECTORS, .encode_figure = encode_pdf},
    [PAINTER_FORMAT_TEXT] = {"txt", PAINTER_FOR_TEXT, .encode_image = encode_text},
    [PAINTER_FORMAT_GIF] = {"gif", .scope = PAINTER_FOR_PIXELS},
    [PAINTER_FORMAT_DXF] = {"dxf", PAINTER_FOR_VECTORS, .encode_figure = encode_dxf}};

const output_format *output_format_of(painter_format format)
{
    return &formats[(size_t)format < COUNT_OF(formats) ? format : PAINTER_FORMAT_PNG];
}

bool output_format_check(painter_format format, painter_error *error)
{
    return (size_t)format < COUNT_OF(formats) ||
           FAIL_OPTION(error, "%d is not a painter_format", (int)format);
}

unsigned painter_format_scope(painter_format format)
{
    return output_format_of(format)->scope;
}

bool painter_format_find(const char *name, painter_format *format, painter_error *error)
{
    const char *names[COUNT_OF(formats)];
    const char *dot = strrchr(last_part_of(name), '.'), *extension = dot ? dot + 1 : name;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        *format = (painter_format)i;
        if (span_is(span_of(extension), names[i] = formats[i].name))
            return true;
    }
    error_set(error, PAINTER_BAD_OPTION,
              "\"%s\" names no format that painter writes: png, svg, pdf, dxf, txt or gif", name);
    error_suggest(error, extension, names, COUNT_OF(names));
    return false;
}
