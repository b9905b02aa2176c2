/* The options of each frame of an animation. */
#ifndef STUDY_FRAMES_H
#define STUDY_FRAMES_H

#include "scene/scene.h"

/* Start it zeroed. */
typedef struct storyboard {
    painter_options options;
    bool steps;
    int frames;
    index_array step_ends; /* How many faces of the sort each frame paints. */
} storyboard;

bool storyboard_plan(storyboard *board, const painter_scene *scene, const painter_options *options,
                     const painter_animation *animation, painter_error *error);

painter_options storyboard_frame(const storyboard *board, int index);

#endif
