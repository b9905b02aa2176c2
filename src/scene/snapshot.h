#ifndef SCENE_SNAPSHOT_H
#define SCENE_SNAPSHOT_H

#include "scene/scene.h"

/* Makes a scene of what painter_scene_snapshot() gave. Only the sizes are checked, so the bytes
 * must be our own. */
painter_scene *scene_from_snapshot(painter_bytes snapshot, painter_error *error);

#endif
