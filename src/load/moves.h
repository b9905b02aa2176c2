/* The shifts that `move` statements ask for, summed by name, so that the time taken does not grow
 * with the product of the moves and the objects. */
#ifndef LOAD_MOVES_H
#define LOAD_MOVES_H

#include "base/names.h"
#include "scene/scene.h"

/* Start it zeroed, and add no objects to the scene while it is in use. */
typedef struct moves {
    name_map names;
    vec3_array totals;      /* For each name. The first is for none, and stays zero. */
    index_array of_objects; /* The totals that each object answers to. */
} moves;

/* Gives the total for a name, or NULL if no object answers to it. False means no memory. */
bool moves_find(moves *shifts, const painter_scene *scene, const char *name, vec3 **total);

void moves_apply(const moves *shifts, painter_scene *scene);
void moves_free(moves *shifts);

#endif
