#include "write/formats.h"
#include "base/error.h"
#include "base/text.h"

bool painter_format_find(const char *name, painter_format *format, painter_error *error)
{
    static const char *const names[] = {[PAINTER_FORMAT_PNG] = "png",
                                        [PAINTER_FORMAT_SVG] = "svg",
                                        [PAINTER_FORMAT_PDF] = "pdf",
                                        [PAINTER_FORMAT_TEXT] = "txt",
                                        [PAINTER_FORMAT_GIF] = "gif"};
    const char *dot = strrchr(basename(name), '.'), *extension = dot ? dot + 1 : name;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        *format = (painter_format)i;
        if (span_is(span_of(extension), names[i]))
            return true;
    }
    error_set(error, PAINTER_BAD_OPTION,
              "\"%s\" names no format that painter writes: png, svg, pdf, txt or gif", name);
    error_suggest(error, extension, names, COUNT_OF(names));
    return false;
}

unsigned painter_format_scope(painter_format format)
{
    if (format == PAINTER_FORMAT_TEXT)
        return PAINTER_FOR_TEXT;
    return format == PAINTER_FORMAT_SVG || format == PAINTER_FORMAT_PDF ? PAINTER_FOR_VECTORS
                                                                        : PAINTER_FOR_PIXELS;
}
