/* A bounding volume hierarchy over the faces and spheres.
 *
 * Most boxes are as the eye sees them: their x and y say where rays pass the depth 1, so a ray is a
 * point to test. That fits long faces badly where they recede, so a deep box is in view space. */
#ifndef RAYCAST_TREE_H
#define RAYCAST_TREE_H

#include "scene/box_tree.h"
#include "view/frame.h"

typedef struct ray {
    vec3 origin, direction; /* The direction has a z of 1, so a distance along it is a depth. */
} ray;

/* A true sphere, in place of some faces. */
typedef struct ellipsoid {
    vec3 rows[3]; /* Of the matrix that makes it a unit one. */
    vec3 center;
    uint32_t face, end_face;
} ellipsoid;

static inline vec3 in_unit_sphere(const ellipsoid *sphere, vec3 v)
{
    return (vec3){vec3_dot(sphere->rows[0], v), vec3_dot(sphere->rows[1], v),
                  vec3_dot(sphere->rows[2], v)};
}

/* Gives how many times its direction a line goes to enter the sphere and to leave it, if it does.
 */
static inline bool line_meets_sphere(const ellipsoid *sphere, vec3 origin, vec3 direction,
                                     range *within)
{
    origin = in_unit_sphere(sphere, vec3_sub(origin, sphere->center));
    direction = in_unit_sphere(sphere, direction);
    double speed = vec3_dot(direction, direction), closest = -vec3_dot(origin, direction) / speed;
    vec3 miss = vec3_step(origin, direction, closest);
    double half_chord = sqrt(greater(1 - vec3_dot(miss, miss), 0) / speed);
    *within = (range){closest - half_chord, closest + half_chord};
    return vec3_dot(miss, miss) <= 1;
}

/* A face or a sphere. */
typedef struct solid {
    float center[3];
    uint32_t index : 31;
    uint32_t is_sphere : 1;
} solid;

typedef struct tree_node {
    float_box box;
    uint16_t is_deep;
    uint16_t count; /* Of a leaf's solids; 0 if it has children. */
    uint32_t first; /* A leaf's solid, or else the second child. The other follows its parent. */
} tree_node;

/* Start it zeroed. */
typedef struct ray_tree {
    const frame *frame;
    vec3_array vertices; /* In view space. */
    ARRAY(ellipsoid) spheres;
    ARRAY(solid) solids;
    ARRAY(tree_node) nodes;
} ray_tree;

static inline vec3 ray_tree_corner(const ray_tree *tree, uint32_t index, int corner)
{
    return tree->vertices.items[tree->frame->scene->faces.items[index].corners[corner]];
}

bool ray_tree_build(ray_tree *tree, const frame *f);
void ray_tree_free(ray_tree *tree);

/* Gets a solid whose box the ray meets, and returns the depth beyond which no more are wanted. */
typedef double solid_visitor(void *context, solid it);

void ray_tree_walk(const ray_tree *tree, ray r, solid_visitor *visit, void *context);

#endif
