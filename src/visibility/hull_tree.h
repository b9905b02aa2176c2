/* A bounding volume hierarchy for slivers, such as the triangles of a fan. Their boxes all overlap,
 * and square cells cannot part them. Here a node is bounded by a trapezoid that follows the sides
 * of its facets, and by a slab of nearness about a plane, so a wedge of a fan is bounded by a
 * wedge. */
#ifndef VISIBILITY_HULL_TREE_H
#define VISIBILITY_HULL_TREE_H

#include "visibility/facet.h"

/* A leaf's shape is its facet. Of any other's plane, only the nearness is set. */
typedef struct hull {
    const facet *shape;
    range slab;    /* How far the nearness of what it holds may be from the shape's. */
    rect contours; /* Around the contours of what it holds. The caller sets those of the leaves. */
    double area;
    const struct hull *halves[2]; /* NULL for a leaf. */
} hull;

/* Start it zeroed. */
typedef struct hull_tree {
    ARRAY(hull) hulls; /* First a leaf for each facet, and last the root. */
    facet_array trapezoids;
    ARRAY(struct hull_center) centers;
} hull_tree;

/* Makes the leaves, with no contours. There must be some facets. A leaf's slab holds all that is
 * coplanar with its facet. */
bool hull_tree_begin(hull_tree *tree, const frame *f, const facet_array *facets);
void hull_tree_finish(hull_tree *tree);
void hull_tree_free(hull_tree *tree);

static inline const hull *hull_tree_root(const hull_tree *tree)
{
    return array_last(&tree->hulls);
}

typedef bool facet_pair_visitor(void *context, const facet *a, const facet *b);

/* Visits the pairs of facets that overlap, and whose planes may meet there within the box. */
bool hull_tree_visit_meetings(const hull_tree *tree, rect box, facet_pair_visitor *visit,
                              void *context);

#endif
