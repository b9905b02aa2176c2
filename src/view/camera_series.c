/* Cameras that must agree over several pictures: the panels of a sheet, and the frames of a turn.
 */
#include "view/ground.h"
#include "view/stance.h"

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
        *found = stance_measure(&seen, workers, options, &on, &b.frame, b.at.target);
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
        shared[i].at =
            stance_fit(scene, &pictures[i], &on, &shared[i].frame, shared[i].at.target, all);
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
        vec3 p = along_axes(&level, vec3_sub(scene->vertices.items[i], center));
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
            !check_paper_holds(
                options, on, (point){2 * at.distance * slope.x, 2 * at.distance * slope.y}, error))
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
