/* Generated scenes, shared by the tests and the benchmark. Running out of memory aborts. */
#ifndef SUPPORT_MESHES_H
#define SUPPORT_MESHES_H

#include "scene/scene.h"

/* SplitMix64. The seed is the state. */
double random_between(uint64_t *seed, double low, double high);
vec3 random_vector(uint64_t *seed, double extent);

painter_scene *empty_scene(void);
void add_statements(painter_scene *scene, const char *format, ...) PRINTF_LIKE(2);
void add_triangles(painter_scene *scene, const vec3 *corners, size_t triangles);

/* Each has about that many faces. */
typedef painter_scene *mesh_maker(size_t faces);
mesh_maker make_spheres; /* Overlapping spheres on a floor. */
mesh_maker make_waves;   /* Two height fields that cross. */
mesh_maker make_city;    /* Boxes on a floor. */
mesh_maker make_soup;    /* Random triangles that cross. */

#endif
