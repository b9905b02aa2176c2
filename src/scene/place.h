#ifndef SCENE_PLACE_H
#define SCENE_PLACE_H

#include "scene/scene.h"

typedef struct placement {
    vec3 scale, rotate, at;
} placement;

#define UNMOVED ((placement){.scale = {1, 1, 1}})

/* Scales, turns and then moves an object. */
void object_place(painter_scene *scene, size_t index, const placement *where);

#endif
