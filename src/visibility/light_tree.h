/* The faces that may block one light, in a tree of boxes as that light sees them.
 *
 * A point's key is where the light sees it, and then its distance from the light. For parallel
 * rays, the first is a place across them. For a point light it is a direction, as a unit vector, so
 * that one tree serves all round. Whatever blocks a point has the same first part, and less
 * distance. */
#ifndef VISIBILITY_LIGHT_TREE_H
#define VISIBILITY_LIGHT_TREE_H

#include "view/frame.h"

enum { KEY_AXES = 3, KEY_DISTANCE = 3, TREE_WIDTH = 16, MOST_TREE_LEVELS = 8 };

/* A leaf is a face's number; or with this bit, that face and the next. The halves of a quad have
 * much the same box, so sharing it halves the tree. */
#define AND_NEXT_FACE 0x80000000U

typedef float light_key __attribute__((vector_size(16)));

typedef struct light_box {
    light_key low, high;
} light_box;

#define EMPTY_LIGHT_BOX ((light_box){INFINITY + (light_key){0}, -INFINITY + (light_key){0}})

typedef struct light_node {
    float low[KEY_AXES + 1][TREE_WIDTH], high[KEY_AXES][TREE_WIDTH];
} light_node;

/* Start it zeroed. All is in view space. */
typedef struct light_tree {
    bool is_point;
    vec3 place; /* Of the light, or the unit vector toward it. */
    vec3 origin, across[2];
    double scale;
    index_array leaves; /* Along a curve that fills the light's view. */
    /* Child i of a level's node n is number 16 * n + i of the level below, or of the leaves. */
    ARRAY(light_node) nodes;
    size_t first_node[MOST_TREE_LEVELS];
    int levels;

    /* Room to build it in. */
    ARRAY(light_key) keys; /* By vertex. */
    key_array order;       /* The leaves, in the low halves. */
} light_tree;

/* Fails only for lack of memory. */
bool light_tree_build(light_tree *tree, const frame *f, const light *lamp,
                      const index_array *casters);
void light_tree_free(light_tree *tree);

/* Frees the room that it was built in. */
void light_tree_shed(light_tree *tree);

static inline light_key light_key_of(const light_tree *tree, vec3 p)
{
    vec3 offset = vec3_scale(vec3_sub(p, tree->origin), tree->scale);
    double distance = tree->is_point ? vec3_length(offset) : -vec3_dot(offset, tree->place);
    vec3 seen = tree->is_point ? vec3_scale(offset, 1 / greater(distance, 1e-100))
                               : (vec3){vec3_dot(offset, tree->across[0]),
                                        vec3_dot(offset, tree->across[1]), 0};
    return (light_key){(float)seen.x, (float)seen.y, (float)seen.z, (float)distance};
}

static inline light_box light_box_with(light_box box, light_key key)
{
    typedef int32_t bits __attribute__((vector_size(16)));
    bits lower = key<box.low, higher = key> box.high;
    return (light_box){(light_key)((lower & (bits)key) | (~lower & (bits)box.low)),
                       (light_key)((higher & (bits)key) | (~higher & (bits)box.high))};
}

/* From the box of a polygon's corners to one that holds all of it, and `margin` more, despite
 * rounding. Between its corners, a polygon comes nearer to a point light, and its directions bulge.
 */
static inline light_box light_box_grown(const light_tree *tree, light_box box, float margin)
{
    light_key size = box.high - box.low, more = 3e-7F + (light_key){margin, margin, margin, margin};
    if (tree->is_point) {
        float bulge = (size[0] * size[0] + size[1] * size[1] + size[2] * size[2]) / 2 + 3e-7F;
        float turn = bulge + margin / (box.low[KEY_DISTANCE] + 1e-30F);
        box.low[KEY_DISTANCE] *= 1 - bulge;
        more = (light_key){turn, turn, turn, margin + 3e-7F * box.high[KEY_DISTANCE]};
    }
    return (light_box){box.low - more, box.high + more};
}

static inline light_box light_box_of_face(const light_tree *tree, const frame *f, uint32_t index)
{
    light_box box = EMPTY_LIGHT_BOX;
    for (int k = 0; k < 3; k++)
        box = light_box_with(
            box, light_key_of(tree, view_point(&f->view, face_corner(f->scene, index, k))));
    return box;
}

/* A walk to the casters that may block something within a box. */
typedef struct light_walk {
    const light_tree *tree;
    light_box box;
    int level;
    uint32_t next_caster; /* The second of a leaf, or 0. */
    uint32_t node,
        waiting[MOST_TREE_LEVELS]; /* A bit for each child that is still to be visited. */
} light_walk;

SPECIALIZED uint32_t children_reaching(const light_node *node, light_box box)
{
    uint64_t found = 0;
    for (int part = 0; part < TREE_WIDTH / LANES; part++) {
        uint64_t all = wide_at_least(wide_of(box.high[KEY_DISTANCE]),
                                     wide_load(node->low[KEY_DISTANCE], part), part);
#pragma GCC unroll 3
        for (int k = 0; k < KEY_AXES; k++)
            all &= wide_at_least(wide_of(box.high[k]), wide_load(node->low[k], part), part) &
                   wide_at_least(wide_load(node->high[k], part), wide_of(box.low[k]), part);
        found |= all;
    }
    return (uint32_t)found;
}

SPECIALIZED light_walk light_walk_start(const light_tree *tree, light_box box)
{
    light_walk walk = {tree, box, .level = tree->levels - 1};
    walk.waiting[walk.level] = children_reaching(array_last(&tree->nodes), box);
    return walk;
}

SPECIALIZED bool light_walk_next(light_walk *walk, uint32_t *caster)
{
    const light_tree *tree = walk->tree;
    if ((*caster = walk->next_caster)) {
        walk->next_caster = 0;
        return true;
    }
    for (;;) {
        uint32_t *waiting = &walk->waiting[walk->level];
        if (!*waiting) {
            if (walk->level + 1 == tree->levels)
                return false;
            walk->level++;
            walk->node /= TREE_WIDTH;
            continue;
        }
        uint32_t child = walk->node * TREE_WIDTH + (uint32_t)__builtin_ctz(*waiting);
        *waiting &= *waiting - 1;
        if (walk->level == 0) {
            uint32_t leaf = tree->leaves.items[child];
            *caster = leaf & ~AND_NEXT_FACE;
            walk->next_caster = leaf & AND_NEXT_FACE ? *caster + 1 : 0;
            return true;
        }
        walk->node = child;
        walk->level--;
        walk->waiting[walk->level] =
            children_reaching(&tree->nodes.items[tree->first_node[walk->level] + child], walk->box);
    }
}

#endif
