#include "scene/values.h"

#include "base/number.h"
#include "scene/paper.h"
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

/* With their values in CSS. */
static const struct {
    const char *name;
    uint32_t rgb;
} named_colors[] = {{"black", 0x000000},   {"white", 0xffffff},  {"gray", 0x808080},
                    {"grey", 0x808080},    {"red", 0xff0000},    {"green", 0x008000},
                    {"blue", 0x0000ff},    {"yellow", 0xffff00}, {"cyan", 0x00ffff},
                    {"magenta", 0xff00ff}, {"orange", 0xffa500}, {"purple", 0x800080}};

bool parse_color(const char *text, double brightest, painter_color *value, painter_error *error)
{
    for (size_t i = 0; i < COUNT_OF(named_colors); i++) {
        if (span_is(span_of(text), named_colors[i].name)) {
            *value = color_unpack(named_colors[i].rgb);
            return true;
        }
    }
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
    return FAIL_OPTION(
        error,
        "\"%s\" is not a color: one level or R,G,B from 0 to %g, #rrggbb, or a plain "
        "name such as red%s",
        text, brightest, count == 2 ? "; decimals take a point, not a comma" : "");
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

static bool parse_paper(const char *text, point paper, painter_options *options,
                        painter_error *error)
{
    range allowed = {1, floor(MOST_PIXELS_ACROSS / POINTS_A_MM)};
    if (!within(paper.x, allowed) || !within(paper.y, allowed))
        return FAIL_OPTION(error, "\"%s\" is not paper of %g to %g mm a side", text, allowed.low,
                           allowed.high);
    options_set_paper(options, paper);
    return true;
}

bool parse_size(const char *text, painter_options *options, painter_error *error)
{
    point paper;
    if (paper_named(text, &paper))
        return parse_paper(text, paper, options, error);
    span numbers = span_of(text);
    double unit = take_paper_unit(&numbers), sides[2];
    painter_text bare;
    span_copy(numbers, bare.text, sizeof bare.text);
    int count = number_read_list(bare.text, strchr(text, 'X') ? 'X' : 'x', sides, 2);
    if (count == 2 && unit > 0)
        return parse_paper(text, (point){sides[0] * unit, sides[1] * unit}, options, error);
    if (count == 1 && is_side(sides[0]))
        return FAIL_OPTION(error, "\"%s\" is not a size; did you mean %.0fx%.0f%s?", text, sides[0],
                           sides[0], text + numbers.length);
    if (count != 2 || !is_side(sides[0]) || !is_side(sides[1]))
        return FAIL_OPTION(error,
                           "\"%s\" is not a size such as 800x600, from 1 to %d a side, nor paper "
                           "such as 210x297mm, a4 or letter-landscape",
                           text, MOST_PIXELS_ACROSS);
    options->width = (int)sides[0];
    options->height = (int)sides[1];
    options->paper_width = options->paper_height = 0;
    return true;
}

bool parse_ratio(const char *text, range allowed, double *value, painter_error *error)
{
    double parts[2] = {0, 1};
    int count = number_read_list(text, strchr(text, '/') ? '/' : ':', parts, 2);
    *value = parts[0] / parts[1];
    return (count > 0 && parts[0] > 0 && within(*value, allowed)) ||
           FAIL_OPTION(error, "\"%s\" is not a ratio such as 1:2 or 5:1", text);
}

bool parse_section(const char *text, painter_options *options, painter_error *error)
{
    vec3 *at = &options->section_point, *normal = &options->section_normal;
    options->section =
        span_is(span_of(text), "none") ? PAINTER_SECTION_NONE : PAINTER_SECTION_EYE_SIDE;
    *at = (vec3){NAN, NAN, NAN};
    *normal = (vec3){0, 0, 1};
    if (options->section == PAINTER_SECTION_NONE || parse_direction(text, normal, NULL))
        return true;
    size_t length = strcspn(text, "=:");
    painter_text first;
    span_copy((span){text, length}, first.text, sizeof first.text);
    double level;
    if (text[length] == '=' && length == 1 && parse_direction(first.text, normal, NULL)) {
        if (!parse_number(text + 2, (range){-LARGEST_COORDINATE, LARGEST_COORDINATE}, &level,
                          error))
            return false;
        *at = vec3_scale(*normal, level);
        return true;
    }
    return (text[length] == ':' && parse_vector(first.text, at, NULL) &&
            parse_direction(text + length + 1, normal, NULL)) ||
           FAIL_OPTION(error,
                       "\"%s\" is not a plane such as x=5, z for the middle, or a point and a "
                       "normal X,Y,Z:X,Y,Z",
                       text);
}
