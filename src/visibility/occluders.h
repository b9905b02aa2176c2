/* A quick proof that most hidden facets are hidden, so that they never reach the cells.
 *
 * Facets that share a side, with one on either hand, are linked into an occluder. If that covers
 * one point of a facet, and each side that crosses the facet leads on to more of the occluder, then
 * it covers all of it. That takes no clipping. What it cannot prove is kept. */
#ifndef VISIBILITY_OCCLUDERS_H
#define VISIBILITY_OCCLUDERS_H

#include "visibility/facet.h"

/* Neighbors are mutual, and have the same opacity. A side without one leads to its own facet. */
typedef struct occluder_links {
    uint32_t neighbors[4];
    uint32_t occluder; /* The same for all facets that links lead to. */
    uint32_t stamp;    /* Of the last flood that came here. */
} occluder_links;

/* Start it zeroed. */
typedef struct occluder_mesh {
    rect box;
    int across;
    point grid_scale;
    ARRAY(struct grid_point) grid; /* The nearest facet at each of some points, to start from. */
    hash_table sides;              /* As 4 * facet + lane. */
    ARRAY(occluder_links) links;   /* By facet. */
    index_array flood;
} occluder_mesh;

/* As facets_build(), less facets that those before them hide within `box`. */
typedef bool unoccluded_builder(facet_array *facets, const frame *f, const key_array *keys,
                                rect box, occluder_mesh *occluders);
DECLARE_KERNEL(unoccluded_builder, facets_build_unoccluded);

/* Only links the facets. Fails for lack of memory. */
typedef bool occluder_linker(occluder_mesh *occluders, const facet_array *facets);
DECLARE_KERNEL(occluder_linker, occluders_link);

static inline void occluder_mesh_free(occluder_mesh *occluders)
{
    array_free(&occluders->grid);
    hash_table_free(&occluders->sides);
    array_free(&occluders->links);
    array_free(&occluders->flood);
}

#endif
