/* What `move` and `hide` ask for, summed by name, so that the time taken does not grow with the
 * product of the statements and the objects. */
#ifndef SCENE_MOVES_H
#define SCENE_MOVES_H

#include "base/names.h"
#include "scene/scene.h"

typedef struct move {
    vec3 shift;
    bool hides;
} move;

/* Start it zeroed, and add no objects to the scene while it is in use. */
typedef struct moves {
    name_map names;
    ARRAY(move) totals;     /* For each name. The first is for none, and stays zero. */
    index_array of_objects; /* The totals that each object answers to. */
} moves;

/* Adds to the total for a name, if any object answers to it. To hide, a name that is no object's
 * is taken as a pattern of the shell's kind. False means no memory. */
bool moves_add(moves *shifts, const painter_scene *scene, const char *name, move asked,
               bool *found);

/* All that has been asked of an object, under any of its names. */
move moves_of_object(const moves *shifts, size_t index);

void moves_apply(const moves *shifts, painter_scene *scene);
void moves_free(moves *shifts);

#endif
