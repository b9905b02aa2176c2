/* Translucent faces that cross or form a cycle. Nothing of them may be cut away, so they are split
 * by one another's planes until an order exists: a BSP tree, for these faces alone. */
#ifndef VECTOR_TANGLE_H
#define VECTOR_TANGLE_H

#include "facets/facet.h"
#include "vector/survey.h"

/* Gets a piece of the facet at `index`, and may use it up. */
typedef bool piece_painter(void *context, size_t index, convex *piece);

/* Paints the pieces far to near. Each split is spent from the allowance. */
bool untangle(const frame *f, const facet_list *list, allowance *cuts, piece_painter *paint,
              void *context);

#endif
