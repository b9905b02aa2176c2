/* The scans over all vertices that fitting a camera takes. */
#ifndef PROJECT_OUTERMOST_H
#define PROJECT_OUTERMOST_H

#include "base/kernel.h"
#include "scene/scene.h"

typedef struct axes {
    vec3 right, up, back;
} axes;

/* Along each axis from the center, where the sides of a frustum with these slopes touch the scene.
 */
typedef struct extents {
    range x, y, z;
} extents;

typedef extents extent_finder(const painter_scene *scene, const axes *frame, vec3 center,
                              point slope);
DECLARE_KERNEL(extent_finder, find_extents);

/* The sideways step that centers the picture of the scene, as seen in perspective. Touching the
 * frustum on both sides does that for the tight axis only. */
typedef vec3 centering_finder(const painter_scene *scene, const axes *frame, vec3 eye);
DECLARE_KERNEL(centering_finder, find_centering_step);

#endif
