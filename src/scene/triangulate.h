#ifndef SCENE_TRIANGULATE_H
#define SCENE_TRIANGULATE_H

#include "scene/point_tree.h"
#include "scene/scene.h"

/* Working memory, kept from one polygon to the next. Start it zeroed. */
typedef struct triangulator {
    ARRAY(struct polygon_corner) corners;
    index_array queue, run;
    point_tree reflex;
} triangulator;

void triangulator_free(triangulator *work);

/* Splits along the diagonal from the first corner to the third. */
static inline void split_quad(const uint32_t corners[4], face halves[2])
{
    halves[0] = (face){{corners[0], corners[1], corners[2]}, DEFAULT_MATERIAL, 3, false};
    halves[1] = (face){{corners[0], corners[2], corners[3]}, DEFAULT_MATERIAL, 6, true};
}

/* Writes the `count` - 2 triangles of a polygon, which may be concave or have bridged holes, in
 * the default material. `count` is at least 3. False means no memory. */
bool triangulate(triangulator *work, const vec3 *vertices, const uint32_t *corners, size_t count,
                 face *triangles);

/* The same for the polygon of all these points in turn, which stand for the vertices from `first`
 * on. */
bool triangulate_run(triangulator *work, const vec3 *points, size_t count, uint32_t first,
                     face *triangles);

#endif
