/* View space and the picture.
 *
 * View space has the eye at the origin, x to the right, y down and z ahead. Its unit is the
 * distance to the target, so no later stage depends on the scale of the scene. "Nearness" is the
 * measure of depth that is linear in the picture: 1 / z in perspective, and -z otherwise. */
#ifndef VIEW_VIEW_H
#define VIEW_VIEW_H

#include "scene/scene.h"

typedef struct view {
    vec3 eye;
    vec3 right, down, ahead; /* In the scene, each `scale` long. */
    double scale;
    bool perspective;
    point center, focal; /* In pixels. */
    point inverse_focal;
    double near;        /* What has less z is clipped. */
    double least_depth; /* Nothing in the picture has less z. */

    /* For the coplanar rule. No point in the picture is farther than z * reach + side_reach. */
    double tolerance, diagonal, reach, side_reach;
    double rounding; /* How far the rounding of a file's numbers may have parted flush faces. */
} view;

/* In the scene, what view.rounding is in view space. */
static inline double rounding_gap(const painter_scene *scene, const painter_options *options)
{
    return options->coplanar_tolerance > 0 ? 1.25 * scene->rounding : 0;
}

view view_from_camera(const painter_scene *scene, const painter_options *options,
                      const painter_camera *camera, double tallness);

static inline vec3 view_point(const view *v, vec3 in_scene)
{
    vec3 offset = vec3_sub(in_scene, v->eye);
    return (vec3){vec3_dot(offset, v->right), vec3_dot(offset, v->down),
                  vec3_dot(offset, v->ahead)};
}

/* Turns a vector of view space back, and keeps its length. */
static inline vec3 view_direction_in_scene(const view *v, vec3 direction)
{
    vec3 turned = vec3_step(vec3_step(vec3_scale(v->right, direction.x), v->down, direction.y),
                            v->ahead, direction.z);
    return vec3_scale(turned, 1 / v->scale);
}

static inline void view_corners(const view *v, const painter_scene *scene, uint32_t index,
                                vec3 corners[3])
{
    for (int k = 0; k < 3; k++)
        corners[k] = view_point(v, face_corner(scene, index, k));
}

static inline point view_project(const view *v, vec3 p)
{
    double shrink = v->perspective ? 1 / p.z : 1;
    return (point){v->center.x + v->focal.x * (p.x * shrink),
                   v->center.y + v->focal.y * (p.y * shrink)};
}

static inline double view_nearness(const view *v, double z)
{
    return v->perspective ? 1 / greater(z, v->near / 2) : -z;
}

static inline double view_depth(const view *v, double nearness)
{
    return v->perspective ? 1 / nearness : -nearness;
}

/* The point that lies at a place in the picture, at this depth. */
static inline vec3 view_unproject(const view *v, point at, double z)
{
    double spread = v->perspective ? z : 1;
    return (vec3){(at.x - v->center.x) / v->focal.x * spread,
                  (at.y - v->center.y) / v->focal.y * spread, z};
}

/* Whether the eye sees the corners run counter-clockwise. */
static inline bool view_sees_front(const view *v, const vec3 corners[3])
{
    vec3 normal = triangle_normal(corners[0], corners[1], corners[2]);
    return (v->perspective ? vec3_dot(normal, corners[0]) : normal.z) < 0;
}

#endif
