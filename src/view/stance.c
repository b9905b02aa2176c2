#include "view/stance.h"

#include "view/ground.h"

#define THREE_QUARTER_AZIMUTH 35.0
#define THREE_QUARTER_ELEVATION 22.0
#define FRAME_FILLED 0.9 /* Of the width or height, by a fitted model. */
#define DEGREES (180 / M_PI)

axes level_axes(const painter_options *options)
{
    vec3 up = upward(options);
    bool z_is_up = fabs(up.z) > fabs(up.x) && fabs(up.z) > fabs(up.y);
    vec3 right = vec3_unit(vec3_cross(up, z_is_up ? (vec3){0, -1, 0} : (vec3){0, 0, 1}));
    return (axes){right, up, vec3_cross(right, up)};
}

axes turned_axes(axes level, double azimuth, double elevation)
{
    point around = point_on_circle(azimuth), above = point_on_circle(elevation);
    vec3 outward = vec3_step(vec3_scale(level.back, around.x), level.right, around.y);
    vec3 right = vec3_step(vec3_scale(level.right, around.x), level.back, -around.y);
    vec3 back = vec3_step(vec3_scale(outward, above.x), level.up, above.y);
    return (axes){right, vec3_cross(back, right), back};
}

vec3 along_axes(const axes *frame, vec3 offset)
{
    return (vec3){vec3_dot(offset, frame->right), vec3_dot(offset, frame->up),
                  vec3_dot(offset, frame->back)};
}

point fitted_slopes(const painter_options *options, const medium *on)
{
    double slope = half_view_slope(options) * FRAME_FILLED;
    return (point){slope * on->width / (on->height * on->tallness), slope};
}

extents stance_measure(const painter_scene *scene, pool *workers, const painter_options *options,
                       const medium *on, const axes *frame, vec3 center)
{
    return find_extents(scene, workers, frame, center,
                        options->projection == PAINTER_PERSPECTIVE ? fitted_slopes(options, on)
                                                                   : (point){0, 0});
}

stance stance_fit(const painter_scene *scene, const painter_options *options, const medium *on,
                  const axes *frame, vec3 center, extents all)
{
    point slope = fitted_slopes(options, on);
    range x = all.x, y = all.y, z = all.z;
    vec3 middle = {(x.low + x.high) / 2, (y.low + y.high) / 2, (z.low + z.high) / 2};
    if (!isnan(options->target.x))
        middle = (vec3){0, 0, 0};
    double clearance = CLEARANCE * scene_diagonal(scene);
    stance fitted = {displaced(center, frame, middle),
                     greater(greater(x.high - middle.x, middle.x - x.low) / slope.x,
                             greater(y.high - middle.y, middle.y - y.low) / slope.y),
                     greater(z.high - middle.z, 0) + clearance};
    fitted.distance = options->projection == PAINTER_PERSPECTIVE
                          ? greater(fitted.distance - middle.z, fitted.clear_distance)
                          : greater(fitted.distance, clearance);
    return fitted;
}

bool list_fitted(const painter_scene *scene, const painter_options *options, const axes *frame,
                 painter_scene *fitted, vec3_array *own, painter_error *error)
{
    *fitted =
        (painter_scene){.vertices = scene->vertices, .lower = scene->lower, .upper = scene->upper};
    if (!has_ground(options) || vec3_dot(frame->back, upward(options)) <= 0)
        return true;
    bool ok = list_with_shadows(scene, options, frame, own);
    fitted->vertices = *own;
    return ok || FAIL_MEMORY(error);
}

static double given_or(double given, double otherwise)
{
    return isnan(given) ? otherwise : given;
}

vec3 target_or_middle(const painter_scene *scene, const painter_options *options)
{
    return isnan(options->target.x) ? scene_middle(scene) : options->target;
}

bearing find_bearing(const painter_scene *scene, const painter_options *options)
{
    axes level = level_axes(options);
    bearing b = {THREE_QUARTER_AZIMUTH, THREE_QUARTER_ELEVATION,
                 .at.target = target_or_middle(scene, options)};
    if (!isnan(options->eye.x)) {
        /* An eye in the very middle of the model looks the way that a fitted one would. */
        if (isnan(options->target.x) && vec3_equal(options->eye, b.at.target))
            b.at.target = vec3_step(b.at.target, turned_axes(level, THREE_QUARTER_AZIMUTH, 0).back,
                                    -scene_diagonal(scene) / 4);
        vec3 offset = along_axes(&level, vec3_sub(options->eye, b.at.target));
        b.at.distance = b.at.clear_distance = vec3_length(offset);
        b.azimuth = offset.x == 0 && offset.z == 0 ? 0 : atan2(offset.x, offset.z) * DEGREES;
        b.elevation = atan2(offset.y, hypot(offset.x, offset.z)) * DEGREES;
    }
    b.azimuth = given_or(options->azimuth, b.azimuth);
    b.elevation = given_or(options->elevation, b.elevation);
    b.frame = turned_axes(level, b.azimuth, b.elevation);
    return b;
}

bool check_paper_holds(const painter_options *options, const medium *on, point size,
                       painter_error *error)
{
    if (isnan(options->scale) || !isnan(options->target.x))
        return true;
    double factor = options->scale * units_in_mm(options->units);
    point needed = {size.x * factor, size.y * factor};
    double excess = greater(needed.x / on->paper.x, needed.y / on->paper.y);
    return excess <= 1 + 1e-6 ||
           (on->is_panel ? refuse_scale_of_panel : refuse_scale)(options->scale, needed, on->paper,
                                                                 options->scale / excess, error);
}
