#ifndef PROJECT_CAMERA_H
#define PROJECT_CAMERA_H

#include "scene/scene.h"

/* The length of the scene's diagonal, or 1 for a scene that is a single point. */
static inline double scene_diagonal(const painter_scene *scene)
{
    double length = vec3_length(vec3_sub(scene->upper, scene->lower));
    return length > 0 ? length : 1;
}

/* The tangent of half the vertical field of view. */
static inline double half_view_slope(const painter_options *options)
{
    point half = point_on_circle(options->fov / 2);
    return half.y / half.x;
}

#endif
