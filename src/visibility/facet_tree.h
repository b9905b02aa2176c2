/* A tile's facets in a binary tree of bounds that stay tight around slivers.
 *
 * The slivers of a fan, a cone or a pipe all have boxes that overlap, and no cell parts them. But
 * those whose ends are near each other's make a narrow wedge or strip, which is nearly flat. So the
 * tree divides facets by both ends of their longest sides, and bounds each node by a trapezoid or a
 * triangle in the picture and a slab in depth. */
#ifndef VISIBILITY_FACET_TREE_H
#define VISIBILITY_FACET_TREE_H

#include "visibility/occluders.h"

typedef struct facet_node {
    /* The trapezoid or triangle. Its plane is that of one of the facets, but has the bounds and the
     * greatest slant of them all. */
    facet hull;
    /* How much nearer than that plane the facets are. It also holds their neighbors, along the
     * sides that they share, since in the classic orders nearness steps there. */
    range relief;
    double warp; /* The most that a facet's plane departs from the hull's. */
    range faces; /* Their numbers. The low end holds their neighbors' too. */
    /* Boxes toward each end of the hull: around the sides that have no neighbor, and around those
     * whose neighbor leaves the hull's plane. */
    rect contours[2], creases[2];
    uint64_t occluders;    /* The occluder_bit() of each facet. */
    uint32_t first, count; /* In the tree's order. */
    uint32_t remaining;    /* Those not taken out. */
    uint32_t parent;
    uint32_t children; /* The first of two, or 0 in a leaf. */
} facet_node;

/* Start it zeroed. */
typedef struct facet_tree {
    const facet *facets;
    occluder_mesh *occluders;
    rect box;
    double reach;            /* No corner of the scene is farther from the eye. */
    double flatness;         /* Planes that depart by a few times this are coplanar by the rule. */
    ARRAY(facet_node) nodes; /* The root is the first. */
    ARRAY(struct facet_place) places;
    index_array order;   /* Of the facets. */
    index_array leaf_of; /* By facet. NO_INDEX once it is taken out. */
} facet_tree;

/* For one or more facets, and what is seen of them within `box`. Links them all in `occluders`.
 * Fails only for lack of memory. */
bool facet_tree_build(facet_tree *tree, const frame *f, const facet_array *facets, rect box,
                      occluder_mesh *occluders);

/* Its neighbors then end at it. */
void facet_tree_take_out(facet_tree *tree, uint32_t index);

void facet_tree_free(facet_tree *tree);

#define OPAQUE_OCCLUDERS ((uint64_t)UINT32_MAX)

/* Many occluders share a bit, but opaque ones never share with glass. */
static inline uint64_t occluder_bit(const facet_tree *tree, uint32_t index)
{
    return (uint64_t)1 << (tree->occluders->links.items[index].occluder % 32 +
                           (facet_is_opaque(&tree->facets[index]) ? 0 : 32));
}

/* At least how far a point of the scene that lies in one plane is from the other. */
static inline double planes_depart(const facet_tree *tree, const depth_plane *a,
                                   const depth_plane *b)
{
    double sign = copysign(1, vec3_dot(a->normal, b->normal));
    return vec3_length(vec3_step(a->normal, b->normal, -sign)) * tree->reach +
           fabs(a->offset - sign * b->offset);
}

static inline bool facet_tree_holds(const facet_tree *tree, uint32_t index)
{
    return tree->leaf_of.items[index] != NO_INDEX;
}

#endif
