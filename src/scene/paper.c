#include "scene/paper.h"

#include "base/array.h"
#include "base/error.h"

/* Upright, in millimeters. Those that are suggested come first, from the smallest. */
enum { SUGGESTED_PAPERS = 5 };
static const struct {
    const char *name;
    point size;
} papers[] = {{"a4", {210, 297}},         {"a3", {297, 420}},         {"a2", {420, 594}},
              {"a1", {594, 841}},         {"a0", {841, 1189}},        {"a5", {148, 210}},
              {"a6", {105, 148}},         {"letter", {215.9, 279.4}}, {"legal", {215.9, 355.6}},
              {"tabloid", {279.4, 431.8}}};

static const double unit_lengths[] = {
    [PAINTER_UNITS_AUTO] = 1,        [PAINTER_UNITS_MM] = 1,
    [PAINTER_UNITS_CM] = 10,         [PAINTER_UNITS_M] = 1000,
    [PAINTER_UNITS_IN] = MM_AN_INCH, [PAINTER_UNITS_FT] = 12 * MM_AN_INCH,
    [PAINTER_UNITS_UM] = 0.001};

static int pixels_along(double millimeters, double pixels_a_point)
{
    return (int)clamp(round(millimeters * POINTS_A_MM * pixels_a_point), 1, 1e9);
}

bool painter_options_on_paper(const painter_options *options)
{
    return options->paper_width > 0 && options->paper_height > 0 &&
           options->width == pixels_along(options->paper_width, 1) &&
           options->height == pixels_along(options->paper_height, 1);
}

medium medium_of(const painter_options *options, unsigned kind)
{
    medium on = {options->width, options->height, kind == PAINTER_FOR_TEXT ? 2 : 1,
                 .pixels_a_point = 1};
    if (kind == PAINTER_FOR_TEXT || !painter_options_on_paper(options))
        return on;
    on.paper = (point){options->paper_width, options->paper_height};
    on.pixels_a_point = kind == PAINTER_FOR_PIXELS ? options->dpi / 72 : 1;
    on.width = pixels_along(on.paper.x, on.pixels_a_point);
    on.height = pixels_along(on.paper.y, on.pixels_a_point);
    return on;
}

bool medium_check(const medium *on, painter_error *error)
{
    return greater_int(on->width, on->height) <= MOST_PIXELS_ACROSS ||
           FAIL_OPTION(error, "at %g dpi this paper has %dx%d pixels, and the limit is %d a side",
                       72 * on->pixels_a_point, on->width, on->height, MOST_PIXELS_ACROSS);
}

void options_set_paper(painter_options *options, point paper)
{
    options->paper_width = paper.x;
    options->paper_height = paper.y;
    options->width = pixels_along(paper.x, 1);
    options->height = pixels_along(paper.y, 1);
}

void options_leave_paper(painter_options *options, int width, int height)
{
    options->width = width;
    options->height = height;
    options->paper_width = options->paper_height = 0;
    options->scale = NAN;
}

void options_fit_box(painter_options *options, const medium *on, point pixels)
{
    double a_mm = medium_pixels_a_mm(on);
    if (medium_is_paper(on)) {
        options_set_paper(options, (point){pixels.x / a_mm, pixels.y / a_mm});
        options->dpi = 72 * on->pixels_a_point;
        return;
    }
    options->width = (int)pixels.x;
    options->height = (int)pixels.y;
    options->paper_width = options->paper_height = 0;
}

bool paper_named(const char *name, point *paper)
{
    span sort = {name, strcspn(name, "-")}, way = span_of(name + sort.length);
    bool turned = span_is(way, "-landscape");
    for (size_t i = 0; i < COUNT_OF(papers); i++) {
        *paper = turned ? (point){papers[i].size.y, papers[i].size.x} : papers[i].size;
        if (span_is(sort, papers[i].name))
            return turned || way.length == 0 || span_is(way, "-portrait");
    }
    return false;
}

painter_text paper_that_holds(point needed)
{
    for (size_t i = 0; i < SUGGESTED_PAPERS; i++)
        if (lesser(needed.x, needed.y) <= papers[i].size.x &&
            greater(needed.x, needed.y) <= papers[i].size.y)
            return text_of("%s%s", papers[i].name, needed.x > needed.y ? "-landscape" : "");
    return text_of("%.0fx%.0fmm", ceil(needed.x), ceil(needed.y));
}

double take_paper_unit(span *text)
{
    static const struct {
        const char *name;
        double length;
    } units[] = {{"mm", 1}, {"cm", 10}, {"in", MM_AN_INCH}, {"pt", 1 / POINTS_A_MM}};
    for (size_t i = 0; text->length > 2 && i < COUNT_OF(units); i++) {
        if (span_is((span){text->start + text->length - 2, 2}, units[i].name)) {
            text->length -= 2;
            return units[i].length;
        }
    }
    return 0;
}

double units_in_mm(painter_units units)
{
    return unit_lengths[units];
}

painter_units units_of_length(double millimeters)
{
    for (size_t i = PAINTER_UNITS_MM; i < COUNT_OF(unit_lengths); i++)
        if (fabs(millimeters / unit_lengths[i] - 1) < 1e-5)
            return (painter_units)i;
    return PAINTER_UNITS_AUTO;
}

double standard_scale_within(double most)
{
    most *= 1 + 1e-9;
    double power = pow(10, floor(log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

painter_text scale_text(double scale)
{
    /* A ratio such as 2:3 is given back as it was typed. */
    double larger = greater(scale, 1 / scale), smaller = 1;
    while (smaller < 10 && fabs(larger * smaller / round(larger * smaller) - 1) > 1e-9)
        smaller++;
    smaller = smaller < 10 ? smaller : 1;
    larger *= smaller;
    return text_of("%.9g:%.9g", scale < 1 ? smaller : larger, scale < 1 ? larger : smaller);
}

static painter_text shortage_text(double scale, point needed, point paper)
{
    return text_of("at %s this needs %.5g by %.5g mm, and has %.5g by %.5g", scale_text(scale).text,
                   needed.x, needed.y, paper.x, paper.y);
}

bool refuse_scale(double scale, point needed, point paper, double largest, painter_error *error)
{
    bool has_paper = greater(needed.x, needed.y) * POINTS_A_MM < MOST_PIXELS_ACROSS - 3;
    return FAIL_OPTION(error, "%s; use %s%s%s%s%s", shortage_text(scale, needed, paper).text,
                       largest > 0 ? "--scale " : "",
                       largest > 0 ? scale_text(standard_scale_within(largest)).text : "",
                       largest > 0 ? " or " : "", has_paper ? "--size " : "other --units",
                       has_paper ? paper_that_holds(needed).text : "");
}

bool refuse_scale_of_panel(double scale, point needed, point paper, double largest,
                           painter_error *error)
{
    return FAIL_OPTION(error, "in a panel, %s; use --scale %s",
                       shortage_text(scale, needed, paper).text,
                       scale_text(standard_scale_within(largest)).text);
}
