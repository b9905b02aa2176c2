/* From the options to an eye, a target and an up. */
#include "view/ground.h"
#include "view/stance.h"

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

static bool fit_scene(const painter_scene *scene, pool *workers, const painter_options *options,
                      const medium *on, bearing *b, painter_error *error)
{
    painter_scene seen;
    vec3_array own = {0};
    bool ok = list_fitted(scene, options, &b->frame, &seen, &own, error);
    if (ok) {
        extents all = stance_measure(&seen, workers, options, on, &b->frame, b->at.target);
        b->at = stance_fit(scene, options, on, &b->frame, b->at.target, all);
        ok = check_paper_holds(options, on, (point){all.x.high - all.x.low, all.y.high - all.y.low},
                               error);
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
