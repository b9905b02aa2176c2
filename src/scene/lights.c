#include "scene/scene.h"

void painter_scene_clear_lights(painter_scene *scene)
{
    scene->lights.count = 0;
    scene->ambient = (painter_color){NAN, NAN, NAN};
    scene_commit(scene, NULL);
}
