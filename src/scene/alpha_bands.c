/* A face is halved until alpha is about linear on each side of a box's diagonal, where its contours
 * are then straight. So a smooth gradient takes few parts, however many texels it has. */
#include "scene/alpha_bands.h"

#define BAND_WIDTH (255.0 / OPAQUE_BAND)

/* Where alpha is steep, a large error in it is a small one in place. So bands are joined there,
 * until each is a cell wide, or 1/128 of a smaller grid. The steepest rim has one contour. */
static double step_for(const mask_grid *g, ramp alpha)
{
    double narrowest = lesser(greater_int(g->width, g->height) / 128.0, 1),
           rise = narrowest * (fabs(alpha.per_x) + fabs(alpha.per_y)), step = BAND_WIDTH;
    while (step < rise && step < 255)
        step *= 2;
    return step;
}

static bool is_linear(const mask_grid *g, rect box)
{
    ramp sides[] = {mask_grid_slope(g, box, false), mask_grid_slope(g, box, true)};
    double step = lesser(step_for(g, sides[0]), step_for(g, sides[1])),
           tolerance = (step + BAND_WIDTH / 2) / 2;
    int64_t width = (int64_t)(box.right - box.left), height = (int64_t)(box.bottom - box.top);
    for (int64_t y = 0; y <= height; y++) {
        const float *row = g->margins.items + mask_grid_place(g, box.left, box.top + (double)y);
        for (int64_t x = 0; x <= width; x++) {
            point p = {box.left + (double)x, box.top + (double)y};
            if (fabs(ramp_at(sides[y * width > x * height], p) - row[x]) > tolerance)
                return false;
        }
    }
    return true;
}

/* The band of all of a box, or -1 if it has several. */
static int only_band(const mask_grid *g, rect box)
{
    int band = band_of_alpha(mask_grid_margin(g, box.left, box.top)), rim = !g->squares;
    for (int64_t y = (int64_t)box.top; y < (int64_t)box.bottom + rim; y++)
        for (int64_t x = (int64_t)box.left; x < (int64_t)box.right + rim; x++)
            if (band_of_alpha(mask_grid_margin(g, (double)x, (double)y)) != band)
                return -1;
    return band;
}

static bool keep_band(mask_grid *g, grid_part part, int band)
{
    part.band = band;
    return band == 0 || mask_grid_keep(g, part);
}

static range alpha_over(const grid_part *part, ramp alpha)
{
    range found = {255, 0};
    for (int k = 0; k < part->count; k++) {
        double own = clamp(ramp_at(alpha, part->corners[k]), 0, 255);
        found = (range){lesser(found.low, own), greater(found.high, own)};
    }
    return found;
}

/* A joined band keeps within the part's own alphas, or the rim of a pane would have a fringe. */
static bool slice(mask_grid *g, grid_part rest, ramp alpha)
{
    double step = step_for(g, alpha);
    range own = alpha_over(&rest, alpha);
    int i = (int)(own.low / step + 0.5);
    for (; (i + 0.5) * step < own.high; i++) {
        ramp beyond = {alpha.per_x, alpha.per_y, alpha.base - (i + 0.5) * step};
        if (!keep_band(g, part_clip(&rest, ramp_scale(beyond, -1)),
                       band_of_alpha(greater(i * step, own.low))))
            return false;
        rest = part_clip(&rest, beyond);
    }
    return keep_band(g, rest, band_of_alpha(clamp(i * step, own.low, own.high)));
}

static bool divide(mask_grid *g, const grid_part *part, rect box)
{
    int band = part->count < 3 || g->kept.count > 2 * MOST_BANDED_PARTS ? 0 : only_band(g, box);
    if (band >= 0)
        return keep_band(g, *part, band);
    if (!g->squares && is_linear(g, box))
        return slice(g, part_beside_diagonal(part, box, false), mask_grid_slope(g, box, false)) &&
               slice(g, part_beside_diagonal(part, box, true), mask_grid_slope(g, box, true));
    grid_part halves[2];
    rect boxes[2];
    part_halve(part, box, halves, boxes);
    return divide(g, &halves[0], boxes[0]) && divide(g, &halves[1], boxes[1]);
}

bool alpha_bands_find(mask_grid *g)
{
    return divide(g, &g->face, g->box);
}
