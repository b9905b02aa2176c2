/* The one check of whatever loads, for the tests and the fuzzers. */
#ifndef LOAD_SOUNDNESS_H
#define LOAD_SOUNDNESS_H

#include "scene/scene.h"

/* Names a promise of scene.h that the scene breaks, or returns NULL. */
const char *scene_flaw(const painter_scene *scene);

#endif
