#include "drawing/tones.h"

/* In pixels. Nothing smaller is divided, in a picture of up to a million. */
#define FINEST 1.0

tone_divider tone_divider_of(const shader *s, uint64_t blocked, tone_user *use, void *context)
{
    const painter_options *options = &s->frame->options;
    double millions = (double)options->width * options->height / 1e6;
    return (tone_divider){s, blocked, FINEST * greater(sqrt(millions), 1), use, context};
}

static double channel_of(vec3 levels, int channel)
{
    return channel == 0 ? levels.x : channel == 1 ? levels.y : levels.z;
}

bool tones_split(const convex *shape, ramp line, convex halves[2])
{
    if (convex_is_crowded(shape)) {
        convex_copy(halves, shape);
        convex_halve(&halves[0], &halves[1]);
        return true;
    }
    return convex_part(shape, ramp_as_distance(line), &halves[0], &halves[1]) == CONVEX_ACROSS;
}

/* Each channel, as a plane in the picture. */
typedef struct tone_planes {
    ramp levels[3];
    int steepest;
    double step; /* Of the bands, in levels. */
} tone_planes;

static bool cut_bands(const tone_divider *d, const tone_planes *planes, const convex *shape)
{
    uint32_t color = 0;
    for (int channel = 0; channel < 3; channel++) {
        ramp level = planes->levels[channel];
        range within = convex_range(shape, level);
        double low = floor(within.low / planes->step + 1e-3),
               high = floor(within.high / planes->step - 1e-3);
        convex halves[2];
        if (high > low &&
            (channel == planes->steepest || within.high - within.low > 1.001 * planes->step) &&
            tones_split(shape,
                        ramp_sub(level, (ramp){0, 0, planes->step * floor((low + high + 1) / 2)}),
                        halves))
            return cut_bands(d, planes, &halves[0]) && cut_bands(d, planes, &halves[1]);
        double middle = (within.low + within.high) / 2;
        bool constant = level.per_x == 0 && level.per_y == 0;
        color = color << 8 |
                (uint32_t)clamp(constant ? middle + 0.5001
                                         : planes->step * (floor(middle / planes->step) + 0.5),
                                0, 255);
    }
    return d->use(d->context, shape, color);
}

/* Fits a plane by least squares, and returns how far the worst value is from it. */
static double fit_plane(const point *at, const vec3 *levels, int count, int channel, ramp *fitted)
{
    point mean = {0, 0}, slope = {0, 0};
    double level = 0, xx = 1e-9, xy = 0, yy = 1e-9, worst = 0;
    bool varies = false;
    for (int i = 0; i < count; i++) {
        mean = (point){mean.x + at[i].x / count, mean.y + at[i].y / count};
        level += channel_of(levels[i], channel) / count;
        varies |= channel_of(levels[i], channel) != channel_of(levels[0], channel);
    }
    for (int i = 0; varies && i < count; i++) {
        double x = at[i].x - mean.x, y = at[i].y - mean.y,
               rise = channel_of(levels[i], channel) - level;
        xx += x * x, xy += x * y, yy += y * y;
        slope = (point){slope.x + x * rise, slope.y + y * rise};
    }
    double spread = xx * yy - xy * xy + 1e-9 * xx * yy;
    *fitted =
        (ramp){(slope.x * yy - slope.y * xy) / spread, (slope.y * xx - slope.x * xy) / spread, 0};
    fitted->base = level - ramp_at(*fitted, mean);
    for (int i = 0; i < count; i++)
        worst = greater(worst, fabs(ramp_at(*fitted, at[i]) - channel_of(levels[i], channel)));
    return worst;
}

bool tones_divide(const tone_divider *d, const surface *it, const convex *shape)
{
    /* In pixels: a highlight could lie between the probes of anything larger. */
    enum { WIDEST_UNDER_GLINTS = 24 };
    const shader *s = d->shader;
    convex_measure measure = convex_measure_of(shape);
    if (!surface_varies(it))
        return d->use(d->context, shape,
                      CHOOSE_KERNEL(s->frame->instructions, surface_color)(s, it, measure.middle,
                                                                           d->blocked));
    point at[2 * MOST_CONVEX_CORNERS + 1] = {measure.middle};
    vec3 levels[COUNT_OF(at)];
    double size = rect_longer_side(measure.box), worst = 0, steepest = -1;
    int count = 1;
    for (int k = 0; k < shape->count; k++) {
        at[count++] = shape->corners[k];
        at[count++] = point_between(shape->corners[k], shape->corners[(k + 1) % shape->count], 0.5);
    }
    CHOOSE_KERNEL(s->frame->instructions, surface_probe)(s, it, at, count, d->blocked, levels);
    tone_planes planes;
    for (int channel = 0; channel < 3; channel++) {
        ramp *own = &planes.levels[channel];
        worst = greater(worst, fit_plane(at, levels, count, channel, own));
        double slope = point_distance((point){0, 0}, (point){own->per_x, own->per_y});
        planes.steepest = slope > steepest ? channel : planes.steepest;
        steepest = greater(steepest, slope);
    }
    /* Bands that would be narrower than a pixel span more levels. */
    planes.step = steepest > 2 ? 4 : 2;
    bool wide = measure.box.right - measure.box.left == size;
    point middle = rect_middle(measure.box);
    convex halves[2];
    if (size > 2 * d->finest &&
        (worst > planes.step / 4 || (s->glints && size > WIDEST_UNDER_GLINTS)) &&
        tones_split(shape, (ramp){wide, !wide, wide ? -middle.x : -middle.y}, halves))
        return tones_divide(d, it, &halves[0]) && tones_divide(d, it, &halves[1]);
    for (int channel = 0; size <= d->finest && channel < 3; channel++)
        planes.levels[channel] = (ramp){0, 0, 4 * floor(channel_of(levels[0], channel) / 4) + 2};
    return cut_bands(d, &planes, shape);
}
