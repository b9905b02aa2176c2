/* From the options to an eye, a target and an up. */
#include "view/camera.h"

#include "view/ground.h"

#define THREE_QUARTER_AZIMUTH 35.0
#define THREE_QUARTER_ELEVATION 22.0
#define FRAME_FILLED 0.9 /* Of the width or height, by a fitted model. */
#define CLEARANCE 1e-4   /* Between a fitted eye and the model, in diagonals. */
#define DEGREES (180 / M_PI)

/* The camera's axes at azimuth and elevation 0. */
static axes level_axes(const painter_options *options)
{
    vec3 up = upward(options);
    bool z_is_up = fabs(up.z) > fabs(up.x) && fabs(up.z) > fabs(up.y);
    vec3 right = vec3_unit(vec3_cross(up, z_is_up ? (vec3){0, -1, 0} : (vec3){0, 0, 1}));
    return (axes){right, up, vec3_cross(right, up)};
}

static axes turned_axes(axes level, double azimuth, double elevation)
{
    point around = point_on_circle(azimuth), above = point_on_circle(elevation);
    vec3 outward = vec3_step(vec3_scale(level.back, around.x), level.right, around.y);
    vec3 right = vec3_step(vec3_scale(level.right, around.x), level.back, -around.y);
    vec3 back = vec3_step(vec3_scale(outward, above.x), level.up, above.y);
    return (axes){right, vec3_cross(back, right), back};
}

static vec3 along(const axes *frame, vec3 offset)
{
    return (vec3){vec3_dot(offset, frame->right), vec3_dot(offset, frame->up),
                  vec3_dot(offset, frame->back)};
}

typedef struct stance {
    vec3 target;
    double distance;
    double clear_distance; /* The least at which an orthographic eye cuts nothing away. */
} stance;

/* Of the sides of the frustum that a fitted model touches. */
static point fitted_slopes(const painter_options *options, const medium *on)
{
    double slope = half_view_slope(options) * FRAME_FILLED;
    return (point){slope * on->width / (on->height * on->tallness), slope};
}

/* Slides each side of the frustum in until it touches a vertex. */
static extents measure(const painter_scene *scene, pool *workers, const painter_options *options,
                       const medium *on, const axes *frame, vec3 center)
{
    return find_extents(scene, workers, frame, center,
                        options->projection == PAINTER_PERSPECTIVE ? fitted_slopes(options, on)
                                                                   : (point){0, 0});
}

/* Finds where those sides meet. */
static stance fit(const painter_scene *scene, const painter_options *options, const medium *on,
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

/* Gives a stand-in for the scene, whose vertices are all that a camera has to fit. */
static bool list_fitted(const painter_scene *scene, const painter_options *options,
                        const axes *frame, painter_scene *fitted, vec3_array *own,
                        painter_error *error)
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

static vec3 target_or_middle(const painter_scene *scene, const painter_options *options)
{
    return isnan(options->target.x) ? scene_middle(scene) : options->target;
}

/* Which way the camera looks; and how far from what, if the options give an eye. */
typedef struct bearing {
    double azimuth, elevation;
    axes frame;
    stance at;
} bearing;

static bearing find_bearing(const painter_scene *scene, const painter_options *options)
{
    axes level = level_axes(options);
    bearing b = {THREE_QUARTER_AZIMUTH, THREE_QUARTER_ELEVATION,
                 .at.target = target_or_middle(scene, options)};
    if (!isnan(options->eye.x)) {
        /* An eye in the very middle of the model looks the way that a fitted one would. */
        if (isnan(options->target.x) && vec3_equal(options->eye, b.at.target))
            b.at.target = vec3_step(b.at.target, turned_axes(level, THREE_QUARTER_AZIMUTH, 0).back,
                                    -scene_diagonal(scene) / 4);
        vec3 offset = along(&level, vec3_sub(options->eye, b.at.target));
        b.at.distance = b.at.clear_distance = vec3_length(offset);
        b.azimuth = offset.x == 0 && offset.z == 0 ? 0 : atan2(offset.x, offset.z) * DEGREES;
        b.elevation = atan2(offset.y, hypot(offset.x, offset.z)) * DEGREES;
    }
    b.azimuth = given_or(options->azimuth, b.azimuth);
    b.elevation = given_or(options->elevation, b.elevation);
    b.frame = turned_axes(level, b.azimuth, b.elevation);
    return b;
}

axes camera_axes(const painter_scene *scene, const painter_options *options)
{
    return find_bearing(scene, options).frame;
}

vec3 camera_direction_from(const painter_scene *scene, const painter_options *options, vec3 from)
{
    bearing b = find_bearing(scene, options);
    if (isnan(options->eye.x) || options->projection == PAINTER_ORTHOGRAPHIC)
        return b.frame.back;
    return vec3_unit(
        vec3_sub(vec3_step(b.at.target, b.frame.back, b.at.distance / options->zoom), from));
}

static bool check_scale(const painter_options *options, const medium *on, painter_error *error)
{
    if (isnan(options->scale))
        return true;
    if (!medium_is_paper(on))
        return FAIL_OPTION(error,
                           "a scale needs a size on paper, such as --size a4 or --size 200x100mm");
    if (options->projection == PAINTER_PERSPECTIVE)
        return FAIL_OPTION(
            error,
            "a perspective has no one scale; add --view front, or --projection orthographic");
    return options->zoom == 1 || FAIL_OPTION(error, "a picture has a scale or a zoom, not both");
}

/* `size` is in the model's units. A picture that is aimed at some detail may leave out the rest. */
static bool check_room(const painter_options *options, const medium *on, point size,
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

static bool fit_scene(const painter_scene *scene, pool *workers, const painter_options *options,
                      const medium *on, bearing *b, painter_error *error)
{
    painter_scene seen;
    vec3_array own = {0};
    bool ok = list_fitted(scene, options, &b->frame, &seen, &own, error);
    if (ok) {
        extents all = measure(&seen, workers, options, on, &b->frame, b->at.target);
        b->at = fit(scene, options, on, &b->frame, b->at.target, all);
        ok =
            check_room(options, on, (point){all.x.high - all.x.low, all.y.high - all.y.low}, error);
    }
    if (ok && options->projection == PAINTER_PERSPECTIVE && isnan(options->target.x)) {
        vec3 eye = vec3_step(b->at.target, b->frame.back, b->at.distance);
        b->at.target =
            displaced(b->at.target, &b->frame, find_centering_step(&seen, workers, &b->frame, eye));
    }
    array_free(&own);
    return ok;
}

bool camera_find(const painter_scene *scene, pool *workers, const painter_options *options,
                 const medium *on, painter_camera *camera, painter_error *error)
{
    bool fitted = isnan(options->eye.x), to_scale = !isnan(options->scale);
    bearing b = find_bearing(scene, options);
    if (!check_scale(options, on, error) ||
        (fitted && !fit_scene(scene, workers, options, on, &b, error)))
        return false;
    stance at = b.at;
    if (to_scale)
        at.distance = on->height / (2 * half_view_slope(options) * medium_pixels_a_mm(on) *
                                    options->scale * units_in_mm(options->units));

    /* An orthographic picture does not change as the camera slides back, so it need not cut. */
    double distance = at.distance / options->zoom;
    if (options->projection == PAINTER_ORTHOGRAPHIC && distance < at.clear_distance)
        at.target = vec3_step(at.target, b.frame.back, at.clear_distance - distance);
    bool as_given = !fitted && !to_scale && isnan(options->azimuth) && isnan(options->elevation) &&
                    options->zoom == 1;
    camera->eye = as_given ? options->eye : vec3_step(at.target, b.frame.back, distance);
    camera->target = at.target;
    camera->azimuth = b.azimuth;
    camera->elevation = b.elevation;
    camera->up = fabs(b.elevation) > 89.9999 ? b.frame.up : upward(options);
    return vec3_length(vec3_sub(camera->eye, camera->target)) > 1 / LARGEST_COORDINATE ||
           FAIL_OPTION(error, "the eye and the target are the same point");
}

bool painter_scene_camera(const painter_scene *scene, const painter_options *options,
                          painter_camera *camera, painter_error *error)
{
    options = options ? options : &scene->options;
    staging stage = {0};
    medium on = medium_of(options, PAINTER_FOR_VECTORS);
    bool ok = staging_apply(&stage, scene, options, error) &&
              camera_find(stage.scene, NULL, options, &on, camera, error);
    staging_free(&stage);
    return ok;
}

static bool is_fitted_freely(const painter_options *options)
{
    return isnan(options->eye.x) && isnan(options->scale);
}

static bool look_alike(const painter_scene *scene, const painter_options *a,
                       const painter_options *b)
{
    bearing first = find_bearing(scene, a), second = find_bearing(scene, b);
    return is_fitted_freely(b) && a->projection == b->projection && a->fov == b->fov &&
           a->width == b->width && a->height == b->height &&
           vec3_equal(first.frame.back, second.frame.back) &&
           vec3_equal(first.frame.up, second.frame.up) &&
           vec3_equal(first.at.target, second.at.target);
}

/* Returns whether the two differed. */
static bool widen(range *all, range other)
{
    bool differ = all->low != other.low || all->high != other.high;
    *all = (range){lesser(all->low, other.low), greater(all->high, other.high)};
    return differ;
}

static bool measure_picture(staging *stage, const painter_scene *scene, pool *workers,
                            painter_options *options, extents *found, painter_error *error)
{
    bearing b = find_bearing(scene, options);
    medium on = medium_of(options, PAINTER_FOR_VECTORS);
    painter_scene seen;
    vec3_array own = {0};
    bool ok = staging_apply(stage, scene, options, error) &&
              list_fitted(stage->scene, options, &b.frame, &seen, &own, error);
    if (ok) {
        *found = measure(&seen, workers, options, &on, &b.frame, b.at.target);
        staging_hold_side(stage, options);
    }
    array_free(&own);
    return ok;
}

/* Gives the options this very stance. An orthographic eye stands clear, and zooms to make up. */
static void pin(painter_options *options, bearing b)
{
    double distance = greater(b.at.distance, b.at.clear_distance);
    options->target = b.at.target;
    options->eye = vec3_step(b.at.target, b.frame.back, distance);
    options->azimuth = b.azimuth;
    options->elevation = b.elevation;
    options->zoom *= distance / b.at.distance;
}

bool cameras_share_scale(staging *stage, const painter_scene *scene, pool *workers,
                         painter_options *pictures, size_t count, painter_error *error)
{
    extents own[MOST_SHARING] = {0};
    bearing shared[MOST_SHARING] = {0};
    bool pinned[MOST_SHARING] = {false};
    double widest = 0; /* Half the height of a picture, in the scene at its target. */
    for (size_t i = 0; i < count; i++)
        if (is_fitted_freely(&pictures[i]) &&
            !measure_picture(stage, scene, workers, &pictures[i], &own[i], error))
            return false;
    for (size_t i = 0; i < count; i++) {
        if (!is_fitted_freely(&pictures[i]))
            continue;
        extents all = own[i];
        for (size_t k = 0; k < count; k++) {
            if (!look_alike(scene, &pictures[i], &pictures[k]))
                continue;
            pinned[i] |= widen(&all.x, own[k].x);
            pinned[i] |= widen(&all.y, own[k].y);
            pinned[i] |= widen(&all.z, own[k].z);
        }
        medium on = medium_of(&pictures[i], PAINTER_FOR_VECTORS);
        shared[i] = find_bearing(scene, &pictures[i]);
        shared[i].at = fit(scene, &pictures[i], &on, &shared[i].frame, shared[i].at.target, all);
        widest = greater(widest, shared[i].at.distance * half_view_slope(&pictures[i]));
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_fitted_freely(&pictures[i]))
            continue;
        pictures[i].zoom *= shared[i].at.distance * half_view_slope(&pictures[i]) / widest;
        if (pinned[i])
            pin(&pictures[i], shared[i]);
        pictures[i].zoom = clamp(pictures[i].zoom, 1e-6, 1e6);
    }
    return true;
}

/* As the scene turns, each vertex runs along a circle. For each side of the frustum, this finds how
 * far back the eye must be to clear the whole circle. */
static stance fit_turn(const painter_scene *scene, const painter_options *options, double elevation,
                       const medium *on)
{
    axes level = level_axes(options);
    vec3 center = target_or_middle(scene, options);
    point tilt = point_on_circle(elevation);
    double taper = options->projection == PAINTER_PERSPECTIVE;
    double slope_x = fitted_slopes(options, on).x, slope_y = fitted_slopes(options, on).y;
    /* The distance needed for each unit of a circle's radius (x) and of its height (y). */
    enum { SIDE, TOP, BOTTOM, FRONT, LIMITS };
    point rates[LIMITS] = {
        {hypot(1 / slope_x, taper * tilt.x), taper * tilt.y},
        {fabs(taper * tilt.x - tilt.y / slope_y), taper * tilt.y + tilt.x / slope_y},
        {fabs(taper * tilt.x + tilt.y / slope_y), taper * tilt.y - tilt.x / slope_y},
        {tilt.x, tilt.y}};
    double needed[LIMITS] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < scene->vertices.count; i++) {
        vec3 p = along(&level, vec3_sub(scene->vertices.items[i], center));
        double radius = sqrt(p.x * p.x + p.z * p.z);
        for (int k = 0; k < LIMITS; k++)
            needed[k] = greater(needed[k], radius * rates[k].x + p.y * rates[k].y);
    }
    double lift = isnan(options->target.x) && fabs(elevation) < 80
                      ? (needed[TOP] - needed[BOTTOM]) / (rates[TOP].y - rates[BOTTOM].y)
                      : 0;
    stance fitted = {.target = vec3_step(center, level.up, lift)};
    for (int k = 0; k < LIMITS; k++)
        fitted.distance = greater(fitted.distance, needed[k] - lift * rates[k].y);
    fitted.distance += CLEARANCE * scene_diagonal(scene);
    return fitted;
}

/* The default lights turn with the camera, so their shadows are taken from all round. */
static bool fit_turn_with_shadows(const painter_scene *scene, const painter_options *options,
                                  double elevation, const medium *on, stance *at,
                                  painter_error *error)
{
    bool ok = true;
    *at = (stance){.distance = 0};
    for (int azimuth = 0; ok && azimuth < (has_ground(options) ? 360 : 1); azimuth += 30) {
        axes frame = turned_axes(level_axes(options), azimuth, elevation);
        painter_scene seen;
        vec3_array own = {0};
        if ((ok = list_fitted(scene, options, &frame, &seen, &own, error))) {
            stance here = fit_turn(&seen, options, elevation, on);
            *at = here.distance > at->distance ? here : *at;
        }
        array_free(&own);
    }
    return ok;
}

static bool fix_for_turn(const painter_scene *scene, painter_options *options, const medium *on,
                         painter_error *error)
{
    painter_camera first;
    if (!camera_find(scene, NULL, options, on, &first, error))
        return false;
    if (isnan(options->eye.x)) {
        stance at;
        point slope = fitted_slopes(options, on);
        if (!fit_turn_with_shadows(scene, options, first.elevation, on, &at, error) ||
            !check_room(options, on, (point){2 * at.distance * slope.x, 2 * at.distance * slope.y},
                        error))
            return false;
        options->target = at.target;
        options->eye = vec3_step(at.target, level_axes(options).back, at.distance);
        options->elevation = first.elevation;
    }
    options->azimuth = first.azimuth;
    return true;
}

bool camera_fix_for_turn(const painter_scene *scene, painter_options *options, double tallness,
                         painter_error *error)
{
    staging stage = {0};
    medium on = medium_of(options, tallness > 1 ? PAINTER_FOR_TEXT : PAINTER_FOR_VECTORS);
    bool ok = staging_apply(&stage, scene, options, error) &&
              fix_for_turn(stage.scene, options, &on, error);
    if (ok)
        staging_hold_side(&stage, options);
    staging_free(&stage);
    return ok;
}
