/* A bounding volume hierarchy over numbered boxes, which finds those that lie in some region. */
#ifndef SCENE_BOX_TREE_H
#define SCENE_BOX_TREE_H

#include "base/array.h"
#include "base/vec.h"

#include <float.h>

typedef struct float_box {
    float lower[3], upper[3];
} float_box;

#define EMPTY_BOX ((float_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* Rounds outward. */
static inline float_box box_between(vec3 lower, vec3 upper)
{
    const double low[] = {lower.x, lower.y, lower.z}, high[] = {upper.x, upper.y, upper.z};
    float_box box;
    for (int k = 0; k < 3; k++) {
        box.lower[k] = (float)(low[k] - (fabs(low[k]) * FLT_EPSILON + FLT_MIN));
        box.upper[k] = (float)(high[k] + (fabs(high[k]) * FLT_EPSILON + FLT_MIN));
    }
    return box;
}

static inline float_box box_of_rect(rect across, range depths)
{
    return box_between((vec3){across.left, across.top, depths.low},
                       (vec3){across.right, across.bottom, depths.high});
}

static inline void box_include(float_box *box, const float_box *other)
{
    for (int k = 0; k < 3; k++) {
        box->lower[k] = other->lower[k] < box->lower[k] ? other->lower[k] : box->lower[k];
        box->upper[k] = other->upper[k] > box->upper[k] ? other->upper[k] : box->upper[k];
    }
}

static inline void box_include_point(float_box *box, const float p[3])
{
    box_include(box, &(float_box){{p[0], p[1], p[2]}, {p[0], p[1], p[2]}});
}

static inline int box_longest_axis(const float_box *box)
{
    int axis = 0;
    for (int k = 1; k < 3; k++)
        if (box->upper[k] - box->lower[k] > box->upper[axis] - box->lower[axis])
            axis = k;
    return axis;
}

typedef struct box_entry {
    float_box box;
    uint32_t number;
} box_entry;

/* A node's first child follows it, and its second is that one's `next`. */
typedef struct box_node {
    float_box box;
    uint32_t first; /* Of its entries, which end where those of the `next` begin. */
    uint32_t next;  /* The first node that is not under it. */
} box_node;

/* Start it zeroed. It may be built again. */
typedef struct box_tree {
    ARRAY(box_entry) entries; /* The caller fills these, and building rearranges them. */
    ARRAY(box_node) nodes;    /* One more lies past their end, to tell where the entries end. */
} box_tree;

/* False means no memory. */
bool box_tree_build(box_tree *tree);
void box_tree_free(box_tree *tree);

/* Whether a region may reach into a box. */
typedef bool box_test(const float_box *box, const void *region);

/* For a region that is a box itself. */
static inline bool boxes_touch(const float_box *box, const void *region)
{
    const float_box *other = region;
    bool touch = true;
    for (int k = 0; k < 3; k++)
        touch &= (box->lower[k] <= other->upper[k]) & (other->lower[k] <= box->upper[k]);
    return touch;
}

/* Start it with the tree, and zeros. */
typedef struct box_walk {
    const box_tree *tree;
    uint32_t node, entry, end;
    size_t tests;
} box_walk;

/* Gives the number of the next entry that passes, if there is one. */
static inline bool box_walk_next(box_walk *walk, box_test *passes, const void *region,
                                 uint32_t *number)
{
    const box_node *nodes = walk->tree->nodes.items;
    for (; walk->entry < walk->end || walk->node < walk->tree->nodes.count; walk->tests++) {
        if (walk->entry < walk->end) {
            const box_entry *own = &walk->tree->entries.items[walk->entry++];
            *number = own->number;
            if (passes(&own->box, region))
                return true;
        } else if (!passes(&nodes[walk->node].box, region)) {
            walk->node = nodes[walk->node].next;
        } else if (nodes[walk->node].next == walk->node + 1) {
            walk->entry = nodes[walk->node].first;
            walk->end = nodes[++walk->node].first;
        } else {
            walk->node++;
        }
    }
    return false;
}

#endif
