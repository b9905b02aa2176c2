#include "view/view.h"

#include "view/camera.h"

view view_from_camera(const painter_scene *scene, const painter_options *options,
                      const painter_camera *camera, double tallness)
{
    vec3 gaze = vec3_sub(camera->target, camera->eye), ahead = vec3_unit(gaze);
    vec3 right = vec3_unit(vec3_cross(ahead, camera->up));
    double scale = 1 / vec3_length(gaze), slope = half_view_slope(options);
    double focal = options->height / 2.0 / slope;
    view v = {.eye = camera->eye,
              .right = vec3_scale(right, scale),
              .down = vec3_scale(vec3_cross(ahead, right), scale),
              .ahead = vec3_scale(ahead, scale),
              .scale = scale,
              .perspective = options->projection == PAINTER_PERSPECTIVE,
              .center = {options->width / 2.0, options->height / 2.0},
              .focal = {focal * tallness, focal},
              .inverse_focal = {1 / (focal * tallness), 1 / focal},
              /* Even at 0, rounding must not part a face from its own plane. */
              .tolerance = greater(options->coplanar_tolerance, 1e-12),
              .diagonal = scene_diagonal(scene) * scale,
              .rounding = rounding_gap(scene, options) * scale};

    /* Depths are doubles, so the near plane can be too close for anyone to meet it. */
    v.near = 1e-9 * lesser(1, v.diagonal);
    vec3 front = {ahead.x > 0 ? scene->lower.x : scene->upper.x,
                  ahead.y > 0 ? scene->lower.y : scene->upper.y,
                  ahead.z > 0 ? scene->lower.z : scene->upper.z};
    v.least_depth = greater(view_point(&v, front).z, 0);
    double corner = hypot(v.center.x / v.focal.x, v.center.y / v.focal.y);
    v.reach = v.perspective ? hypot(1, corner) : 1;
    v.side_reach = v.perspective ? 0 : corner;
    return v;
}
