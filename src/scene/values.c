#include "scene/values.h"

#include "base/number.h"
#include "scene/scene.h"

bool parse_number(const char *text, range allowed, double *value, painter_error *error)
{
    double parts[2];
    int count = number_read_list(text, ',', parts, 2);
    if (count == 2)
        return FAIL_OPTION(error, "\"%s\" is not a number; decimals take a point, not a comma",
                           text);
    if (count == 0 || !within(parts[0], allowed))
        return FAIL_OPTION(error, "\"%s\" is not a number from %g to %g", text, allowed.low,
                           allowed.high);
    *value = parts[0];
    return true;
}

bool parse_vector(const char *text, vec3 *value, painter_error *error)
{
    double parts[6];
    int count = number_read_list(text, ',', parts, 6);
    if (count != 3)
        return FAIL_OPTION(error, "\"%s\" is not three numbers X,Y,Z%s", text,
                           count > 3 ? "; decimals take a point, not a comma" : "");
    *value = (vec3){parts[0], parts[1], parts[2]};
    return vertex_in_range(*value) ||
           FAIL_OPTION(error, "\"%s\" lies beyond %g", text, LARGEST_COORDINATE);
}

bool parse_color(const char *text, double brightest, painter_color *value, painter_error *error)
{
    if (text[0] == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6) {
        *value = color_unpack((uint32_t)strtoul(text + 1, NULL, 16));
        return true;
    }
    double parts[3];
    int count = number_read_list(text, ',', parts, 3);
    if (count == 1 || count == 3) {
        *value = (painter_color){parts[0], parts[count / 2], parts[count - 1]};
        if (color_within(*value, brightest))
            return true;
    }
    return FAIL_OPTION(error,
                       "\"%s\" is not a color: one level or R,G,B from 0 to %g, or #rrggbb%s", text,
                       brightest, count == 2 ? "; decimals take a point, not a comma" : "");
}

bool parse_direction(const char *text, vec3 *value, painter_error *error)
{
    double sign = text[0] == '-' ? -1 : 1;
    span axis = span_of(text + (text[0] == '-' || text[0] == '+'));
    *value = (vec3){span_is(axis, "x") ? sign : 0, span_is(axis, "y") ? sign : 0,
                    span_is(axis, "z") ? sign : 0};
    return ((vec3_length(*value) > 0 || parse_vector(text, value, NULL)) &&
            vec3_length(*value) > 0) ||
           FAIL_OPTION(error, "\"%s\" is not x, y, z or a direction X,Y,Z", text);
}

static bool is_side(double length)
{
    return length == floor(length) && within(length, (range){1, MOST_PIXELS_ACROSS});
}

static bool is_of_paper(const char *size)
{
    return strcasestr(size, "mm") || strcasestr(size, "cm") || strcasestr(size, "in") ||
           span_is(span_of(size), "letter") || (strspn(size, "aA") == 1 && is_digit(size[1]));
}

bool parse_size(const char *text, int *width, int *height, painter_error *error)
{
    double sides[2];
    int count = number_read_list(text, strchr(text, 'X') ? 'X' : 'x', sides, 2);
    if (count == 1 && is_side(sides[0]))
        return FAIL_OPTION(error, "\"%s\" is not a size; did you mean %.0fx%.0f?", text, sides[0],
                           sides[0]);
    if (is_of_paper(text))
        return FAIL_OPTION(error,
                           "\"%s\" is not a size in pixels; an inch is 72 in PDF and 96 in SVG, so "
                           "A4 is 595x842 and 794x1123",
                           text);
    if (count != 2 || !is_side(sides[0]) || !is_side(sides[1]))
        return FAIL_OPTION(error, "\"%s\" is not a size such as 800x600, from 1 to %d a side", text,
                           MOST_PIXELS_ACROSS);
    *width = (int)sides[0];
    *height = (int)sides[1];
    return true;
}
