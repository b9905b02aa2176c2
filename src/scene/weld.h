#ifndef SCENE_WELD_H
#define SCENE_WELD_H

#include "base/hash_table.h"
#include "scene/scene.h"

/* Gives each vertex the number of the first one that is at its position, but for rounding. */
bool weld_vertices(const painter_scene *scene, index_array *welded);

/* The same for any points, none of them below `lower`, that are within the tolerance. */
bool weld_points(const vec3_array *points, vec3 lower, double tolerance, index_array *welded);

/* Every bit must vary, or products of these could cancel on a symmetric shape. */
static inline uint64_t hash_of_position(vec3 p)
{
    uint64_t bits[3];
    memcpy(bits, (double[]){p.x + 0, p.y + 0, p.z + 0}, sizeof bits);
    uint64_t hash = key_hash(key_hash(key_hash(key_hash(bits[0] + 1) + bits[1]) + bits[2]));
    return hash ^ hash >> 32;
}

#endif
