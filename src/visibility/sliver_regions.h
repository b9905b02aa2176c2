/* What shows of a facet in a tile that is full of slivers. Each of those may lie behind thousands
 * of others, so its covers are never listed. */
#ifndef VISIBILITY_SLIVER_REGIONS_H
#define VISIBILITY_SLIVER_REGIONS_H

#include "visibility/facet_tree.h"
#include "visibility/partition.h"

/* As partition(), for a part of a facet under those in the tree. `rank` is its own place in the
 * tree's order, or NO_INDEX. */
typedef bool sliver_partitioner(partitioner *p, const frame *f, const facet_tree *tree,
                                const facet *own, uint32_t rank, const convex *shape);
DECLARE_KERNEL(sliver_partitioner, partition_sliver);

#endif
