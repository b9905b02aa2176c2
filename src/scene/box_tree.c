#include "scene/box_tree.h"

/* Boxes that dwindle geometrically would make a tree as deep as they are many. */
enum { LEAF_ENTRIES = 12, HALVED_BEYOND = 60 };

static inline float center_along(const box_entry *entry, int axis)
{
    return entry->box.lower[axis] / 2 + entry->box.upper[axis] / 2;
}

/* Parts entries at the middle of their centers' longest extent, and returns where the higher lot
 * starts. */
static uint32_t part(box_entry *entries, uint32_t first, uint32_t end)
{
    float_box centers = EMPTY_BOX;
    for (const box_entry *own = entries + first; own < entries + end; own++)
        box_include_point(
            &centers, (float[]){center_along(own, 0), center_along(own, 1), center_along(own, 2)});
    int axis = box_longest_axis(&centers);
    float middle = centers.lower[axis] / 2 + centers.upper[axis] / 2;
    for (uint32_t i = first; i < end; i++) {
        box_entry held = entries[i];
        entries[i] = entries[first];
        entries[first] = held;
        first += center_along(&held, axis) < middle;
    }
    return first;
}

static bool add_node(box_tree *tree, uint32_t first, uint32_t end, int depth)
{
    size_t own = tree->nodes.count;
    float_box box = EMPTY_BOX;
    if (!array_resize(&tree->nodes, own + 1))
        return false;
    if (end - first <= LEAF_ENTRIES) {
        for (uint32_t i = first; i < end; i++)
            box_include(&box, &tree->entries.items[i].box);
    } else {
        uint32_t middle = depth < HALVED_BEYOND ? part(tree->entries.items, first, end) : first;
        middle = middle > first && middle < end ? middle : first + (end - first) / 2;
        if (!add_node(tree, first, middle, depth + 1) || !add_node(tree, middle, end, depth + 1))
            return false;
        const box_node *child = &tree->nodes.items[own + 1];
        box = child->box;
        box_include(&box, &tree->nodes.items[child->next].box);
    }
    tree->nodes.items[own] = (box_node){box, first, (uint32_t)tree->nodes.count};
    return true;
}

bool box_tree_build(box_tree *tree)
{
    uint32_t count = (uint32_t)tree->entries.count;
    tree->nodes.count = 0;
    if ((count > 0 && !add_node(tree, 0, count, 0)) || !array_make_room(&tree->nodes, 1))
        return false;
    tree->nodes.items[tree->nodes.count].first = count;
    return true;
}

void box_tree_free(box_tree *tree)
{
    array_free(&tree->entries);
    array_free(&tree->nodes);
}
