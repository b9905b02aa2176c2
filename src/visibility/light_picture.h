/* The casters as one light sees them: the facets of a picture taken from there. A point is in
 * shadow if it is hidden in that picture (Atherton, Weiler and Greenberg, 1978).
 *
 * It serves where slivers abound, or faces are stacked. The boxes of a light's tree then all
 * overlap, and each face would be cut by the shadows of thousands. */
#ifndef VISIBILITY_LIGHT_PICTURE_H
#define VISIBILITY_LIGHT_PICTURE_H

#include "visibility/facet_tree.h"
#include "visibility/partition.h"
#include "visibility/shadows.h"

typedef struct light_picture {
    frame frame;       /* It has no primitives, since no face needs clipping. */
    vec3 eye, axes[3]; /* Of that view, in the view space of the main picture. */
    facet_array facets;
    occluder_mesh occluders;
    facet_tree tree;
} light_picture;

/* Takes one from each of the set's lights that needs it. Fails only for lack of memory. */
bool light_pictures_take(shadow_set *set);
void light_pictures_free(shadow_set *set);

/* It does not where the light grazes the plane, or is behind it. */
bool light_picture_serves(const shadow_search *search, const convex *shape);

/* Parts a polygon on the search's plane into pieces, whose layer is 0 if they are lit. Fails only
 * for lack of memory. */
bool light_picture_cut(const light_picture *picture, const shadow_search *search,
                       const convex *shape, partitioner *parts);

#endif
