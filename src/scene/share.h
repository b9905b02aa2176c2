#ifndef SCENE_SHARE_H
#define SCENE_SHARE_H

#include "scene/scene.h"

/* Within each object from `first_object` on, gives faces one vertex for those that are exactly
 * equal, and returns the memory saved. The objects have no lines. False means no memory. */
bool scene_share_vertices(painter_scene *scene, size_t first_object);

#endif
