/* What shows of each face, a tile at a time, as convex pieces.
 *
 * The pieces of opaque faces never overlap. Glass is peeled into layers, as in Everitt's depth
 * peeling (2001): layer k has the k-th translucent surface along each ray, counted from 0. The
 * pieces of one layer do not overlap either, so within it no order matters. */
#ifndef VISIBILITY_REGIONS_H
#define VISIBILITY_REGIONS_H

#include "base/allowance.h"
#include "visibility/cells.h"
#include "visibility/facet_tree.h"
#include "visibility/partition.h"

/* Cells are quicker, unless facets each overlap very many others. Both find the same regions. */
typedef enum region_search { SEARCH_QUICKEST, SEARCH_CELLS, SEARCH_TREE } region_search;

/* One worker's. Start it zeroed, but for the walker's frame. */
typedef struct region_finder {
    region_search search;
    cell_walker walker;
    facet_tree tree;
    partitioner parts;
    index_array wholly_before; /* By facet: the last turn in which it was wholly in front. */
    uint32_t turn;
    size_t pairs; /* Of facets that overlap very many others, in this tile. */
    allowance *cuts;
} region_finder;

/* Leaves the tile's pieces in `parts`. Fails for lack of memory, or if the cuts are overdrawn. */
bool regions_find(region_finder *finder, const tile_bins *bins, size_t tile, allowance *cuts);

void region_finder_free(region_finder *finder);

#endif
