/* The slow reference: a ray a sample, lit where it hits, with spheres as true spheres. It shares
 * with the painter only the scene, the lighting and the rule for coplanar faces. */
#ifndef RAYCAST_RAYCAST_H
#define RAYCAST_RAYCAST_H

#include "raster/raster.h"
#include "raycast/tree.h"

/* Start it zeroed. */
typedef struct ray_caster {
    const shader *shader;
    ray_tree tree;
} ray_caster;

/* Readies the caster for the shader's frame, and gives the sampler that uses it. */
bool ray_caster_prepare(ray_caster *caster, const shader *s, sampler *source);

#endif
