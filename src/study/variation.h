/* The values that one option takes across a sheet, from text such as "order=exact,centroid". */
#ifndef STUDY_VARIATION_H
#define STUDY_VARIATION_H

#include <painter/painter.h>

enum { MOST_VALUES = 32 };

typedef struct variation {
    painter_text words; /* The name and the values, each terminated. */
    const char *name, *values[MOST_VALUES];
    size_t count;
} variation;

/* Checks each value against `base`, and that the option has a meaning in the format. */
bool parse_variation(const char *text, const painter_options *base, painter_format format,
                     variation *v, painter_error *error);

#endif
