/* A bounding volume hierarchy over the faces and spheres, in view space. */
#ifndef RAYCAST_TREE_H
#define RAYCAST_TREE_H

#include "project/frame.h"

typedef struct ray {
    vec3 origin, direction; /* The direction has a z of 1, so a distance along it is a depth. */
} ray;

typedef struct bounds {
    vec3 lower, upper;
} bounds;

/* A face, or the sphere that it is the first face of. */
typedef struct solid {
    vec3 corners[3]; /* Or the rows of the matrix that makes the sphere a unit one. */
    vec3 center;
    uint32_t face;
    bool is_sphere;
} solid;

/* The first child follows its parent. */
typedef struct tree_node {
    bounds box;
    uint32_t second_child; /* 0 for a leaf. */
    uint32_t first, end;
} tree_node;

/* Start it zeroed. */
typedef struct ray_tree {
    ARRAY(solid) solids;
    ARRAY(tree_node) nodes;
} ray_tree;

bool ray_tree_build(ray_tree *tree, const frame *f);
void ray_tree_free(ray_tree *tree);

/* Gets a solid whose box the ray meets, and returns the depth beyond which no more are wanted. */
typedef double solid_visitor(void *context, const solid *it);

void ray_tree_walk(const ray_tree *tree, ray r, solid_visitor *visit, void *context);

#endif
