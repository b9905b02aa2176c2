#include "drawing/texture_pieces.h"

/* In levels out of 255. A texture may range this far within a piece, in each channel. */
enum { TEXTURE_RANGE = 24 };

typedef struct texel_range {
    int low[3], high[3];
} texel_range;

#define NO_TEXELS ((texel_range){{255, 255, 255}, {0, 0, 0}})

/* Returns whether the range is still narrow enough. */
static bool take_probes(const shader *s, const surface *it, const point *at, int count,
                        texel_range *seen)
{
    uint32_t texels[MOST_CONVEX_CORNERS + 1];
    CHOOSE_KERNEL(s->frame->instructions, texture_probe)(s, it, at, count, texels);
    bool narrow = true;
    for (int c = 0; c < 3; c++) {
        for (int i = 0; i < count; i++) {
            seen->low[c] = lesser_int(seen->low[c], (int)(texels[i] >> 8 * c & 255));
            seen->high[c] = greater_int(seen->high[c], (int)(texels[i] >> 8 * c & 255));
        }
        narrow &= seen->high[c] - seen->low[c] <=
                  (it->finish->texture.filter == PAINTER_FILTER_NONE ? 0 : TEXTURE_RANGE);
    }
    return narrow;
}

static bool holds(const convex *shape, point p)
{
    for (int k = 0, before = shape->count - 1; k < shape->count; before = k++)
        if (point_turn(shape->corners[before], shape->corners[k], p) < 0)
            return false;
    return true;
}

/* Looks at the corners, and then at a grid that misses no texel that a pixel could show. */
static bool is_even(const tone_divider *d, const surface *it, const convex *shape,
                    const convex_measure *measure, texel_range *seen)
{
    enum { MOST_ACROSS = MOST_CONVEX_CORNERS };
    point at[MOST_CONVEX_CORNERS + 1] = {measure->middle};
    float level = -INFINITY;
    for (int k = 0; k < shape->count; k++) {
        at[k + 1] = point_between(shape->corners[k], measure->middle, 1.0 / 16);
        level = (float)greater(level, surface_level(it, at[k + 1]));
    }
    double spacing = greater(d->finest, ldexp(0.5, (int)clamp(-level, 0, 20))),
           size = rect_longer_side(measure->box);
    if (!take_probes(d->shader, it, at, shape->count + 1, seen) || size > MOST_ACROSS * spacing)
        return false;
    for (int row = 0, across = (int)(size / spacing); row < across; row++) {
        int count = 0;
        for (int column = 0; column < across; column++) {
            at[count] = (point){measure->box.left + (column + 0.5) * size / across,
                                measure->box.top + (row + 0.5) * size / across};
            count += holds(shape, at[count]);
        }
        if (!take_probes(d->shader, it, at, count, seen))
            return false;
    }
    return true;
}

/* The line along which u or v is the roundest number of texels near the middle of its range, so
 * that pieces end where texels do. Gives the piece's width across that line, or 0. */
static double line_across(const surface *it, int axis, const convex *shape, ramp *line)
{
    ramp own = ramp_scale(surface_texture_ramp(it, axis),
                          axis ? it->image->height : it->image->width),
         sum = surface_texture_ramp(it, 2);
    range texels = {INFINITY, -INFINITY};
    for (int k = 0; k < shape->count; k++) {
        double value = ramp_at(own, shape->corners[k]) / ramp_at(sum, shape->corners[k]);
        texels = (range){lesser(texels.low, value), greater(texels.high, value)};
    }
    double size = texels.high - texels.low;
    if (!(size > 1e-4 && size < 1e12))
        return 0;
    double unit = ldexp(1, ilogb(size * 0.75)),
           cut = round((texels.low + texels.high) / 2 / (2 * unit)) * 2 * unit;
    if (cut < texels.low + size / 64 || cut > texels.high - size / 64)
        cut = round((texels.low + texels.high) / 2 / unit) * unit;
    *line = ramp_as_distance(ramp_sub(own, ramp_scale(sum, cut)));
    range across = convex_range(shape, *line);
    return across.high - across.low;
}

/* How much the texture changes along a line of the picture, through a piece. */
static double change_along(const tone_divider *d, const surface *it, const convex_measure *measure,
                           ramp line)
{
    point at[4];
    for (int i = 0; i < 4; i++) {
        double step = (i - 1.5) * rect_longer_side(measure->box) / 4;
        at[i] =
            (point){measure->middle.x - line.per_y * step, measure->middle.y + line.per_x * step};
    }
    texel_range seen = NO_TEXELS;
    take_probes(d->shader, it, at, 4, &seen);
    return most_of_three(seen.high[0] - seen.low[0], seen.high[1] - seen.low[1],
                         seen.high[2] - seen.low[2]);
}

/* Across the greater change, so that a gradient becomes stripes; or if neither is plain, the wider
 * way. */
static int axis_to_cut(const tone_divider *d, const surface *it, const convex_measure *measure,
                       const ramp lines[2], const double widths[2])
{
    enum { PLAIN_CHANGE = 8 };
    if (lesser(widths[0], widths[1]) > 1.5 * d->finest) {
        double in_u = change_along(d, it, measure, lines[1]),
               in_v = change_along(d, it, measure, lines[0]);
        if (greater(in_u, in_v) > 2 * lesser(in_u, in_v) + PLAIN_CHANGE)
            return in_v > in_u;
    }
    return widths[1] > widths[0];
}

static bool divide(const tone_divider *d, const surface *it, const convex *shape, bool divided)
{
    convex_measure measure = convex_measure_of(shape);
    texel_range seen = NO_TEXELS;
    if (!is_even(d, it, shape, &measure, &seen)) {
        ramp lines[2] = {{0, 0, 1}, {0, 0, 1}};
        double widths[] = {line_across(it, 0, shape, &lines[0]),
                           line_across(it, 1, shape, &lines[1])};
        convex halves[2];
        if (greater(widths[0], widths[1]) > 1.5 * d->finest &&
            tones_split(shape, lines[axis_to_cut(d, it, &measure, lines, widths)], halves))
            return divide(d, it, &halves[0], true) && divide(d, it, &halves[1], true);
        seen = NO_TEXELS;
        take_probes(d->shader, it, &measure.middle, 1, &seen);
    }
    surface even = *it;
    even.image = NULL;
    for (int c = 0; c < 3; c++) {
        int level = (seen.low[c] + seen.high[c] + 1) / 2;
        /* Fewer colors merge into fewer paths. */
        level = divided && seen.low[c] < seen.high[c] ? lesser_int((level + 2) & ~3, 255) : level;
        for (int k = 0; k < (it->blended ? 3 : 1); k++)
            even.color[k][2 - c] *= (float)level / 255;
    }
    return tones_divide(d, &even, shape);
}

bool texture_divide(const tone_divider *d, const surface *it, const convex *shape)
{
    return divide(d, it, shape, false);
}
