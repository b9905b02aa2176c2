/* Physical sizes: paper, the units of models, and the scales between them. */
#ifndef SCENE_PAPER_H
#define SCENE_PAPER_H

#include "base/text.h"
#include "base/vec.h"
#include "scene/limits.h"

#define MM_AN_INCH 25.4
#define POINTS_A_MM (72 / MM_AN_INCH)

/* What a picture is made on. */
typedef struct medium {
    int width, height; /* In pixels. */
    double tallness;   /* How many times as tall as wide a pixel is. */
    point paper;       /* In millimeters; or zero. */
    double
        pixels_a_point; /* What the options' widths are multiplied by: 1, but in images on paper. */
    bool is_panel;      /* It is only a part of a sheet. */
} medium;

/* For a picture of the given PAINTER_FOR_ kind. A side may be longer than is allowed. */
medium medium_of(const painter_options *options, unsigned kind);
bool medium_check(const medium *on, painter_error *error);

static inline bool medium_is_paper(const medium *on)
{
    return on->paper.x > 0;
}

static inline double medium_pixels_a_mm(const medium *on)
{
    return on->pixels_a_point * POINTS_A_MM;
}

static inline double width_in_pixels(const medium *on, double width)
{
    return lesser(width * on->pixels_a_point, WIDEST_LINE);
}

void options_set_paper(painter_options *options, point paper);

/* Gives a size in pixels in place of any paper, and so drops any scale. */
void options_leave_paper(painter_options *options, int width, int height);

/* Gives the options the size of a box on a larger medium, of which they keep the kind. */
void options_fit_box(painter_options *options, const medium *on, point pixels);

/* Finds a size such as "a4" or "letter-landscape". */
bool paper_named(const char *name, point *paper);

/* The smallest of A4 to A0 that is this large, or else the size itself, as --size takes them. */
painter_text paper_that_holds(point needed);

/* Takes "mm", "cm", "in" or "pt" from the end of the text, and gives it in millimeters; or 0. */
double take_paper_unit(span *text);

double units_in_mm(painter_units units);

/* The unit that is this many millimeters long, or PAINTER_UNITS_AUTO. */
painter_units units_of_length(double millimeters);

/* The largest of ISO 5455's scales, 1, 2 or 5 times a power of ten, that is no larger. */
double standard_scale_within(double most);

/* Such as "1:2". */
painter_text scale_text(double scale);

/* Says that what is drawn needs more paper, and what would do. `largest` is the scale that would
 * just fit, or 0 if none would. Is false. */
bool refuse_scale(double scale, point needed, point paper, double largest, painter_error *error);

/* Likewise, but paper that would hold one panel would not hold its sheet. */
bool refuse_scale_of_panel(double scale, point needed, point paper, double largest,
                           painter_error *error);

#endif
