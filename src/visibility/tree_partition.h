/* The partition of partition.h, under the facets of a tree. A sliver of a fan, or a face in a deep
 * stack, may lie behind thousands of others, so its covers are never listed. */
#ifndef VISIBILITY_TREE_PARTITION_H
#define VISIBILITY_TREE_PARTITION_H

#include "visibility/facet_tree.h"
#include "visibility/partition.h"

/* As partition(), for a part of a facet under those in the tree. `rank` is its own place in the
 * tree's order, or NO_INDEX. */
typedef bool tree_partitioner(partitioner *p, const frame *f, const facet_tree *tree,
                              const facet *own, uint32_t rank, const convex *shape);
DECLARE_KERNEL(tree_partitioner, tree_partition);

#endif
