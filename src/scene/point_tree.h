/* Points that can be removed, and asked whether any lies in a triangle. They are the leaves of a
 * tree of boxes, in Morton order, so a long thin triangle meets only the boxes along it. */
#ifndef SCENE_POINT_TREE_H
#define SCENE_POINT_TREE_H

#include "base/array.h"
#include "base/vec.h"

/* Whether point_turn() is positive by more than its rounding (Shewchuk, 1997). Corners that lie in
 * a row could otherwise seem to turn one way in one test, and the other way in the next. */
static inline bool surely_turns(point a, point b, point c)
{
    double left = (b.x - a.x) * (c.y - a.y), right = (b.y - a.y) * (c.x - a.x);
    return left - right > 1e-15 * (fabs(left) + fabs(right));
}

/* Start it zeroed. It may be built again. */
typedef struct point_tree {
    ARRAY(point) points; /* The caller fills these. They are numbered from 0. */
    key_array order;
    index_array leaves; /* Of each point. */
    ARRAY(rect) boxes;  /* Box i holds boxes 2i and 2i + 1. The root is 1. */
} point_tree;

bool point_tree_build(point_tree *tree);
void point_tree_free(point_tree *tree);
void point_tree_remove(point_tree *tree, uint32_t number);

/* The triangle runs counter-clockwise. Its sides count, within rounding, but not its corners. */
bool point_tree_has_any_in(const point_tree *tree, const point triangle[3]);

#endif
