#include "scene/point_tree.h"

#include "base/quicksort.h"

/* Sixteen bits of the way from `low` to `high`, with a zero bit after each. */
static uint32_t spread_share(double at, double low, double high)
{
    uint32_t bits = high > low ? (uint32_t)((at - low) / (high - low) * 0xffff) : 0;
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

static void fit_box(point_tree *tree, size_t node)
{
    rect a = tree->boxes.items[2 * node], b = tree->boxes.items[2 * node + 1];
    tree->boxes.items[node] = (rect){lesser(a.left, b.left), lesser(a.top, b.top),
                                     greater(a.right, b.right), greater(a.bottom, b.bottom)};
}

bool point_tree_build(point_tree *tree)
{
    const point *points = tree->points.items;
    size_t count = tree->points.count;
    if (!array_resize(&tree->order, count) || !array_resize(&tree->leaves, count) ||
        !array_resize(&tree->boxes, 2 * count))
        return false;
    rect all = rect_around(points, count);
    for (uint32_t i = 0; i < count; i++)
        tree->order.items[i] = pair_key(spread_share(points[i].x, all.left, all.right) << 1 |
                                            spread_share(points[i].y, all.top, all.bottom),
                                        i);
    quicksort(tree->order.items, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t number = (uint32_t)tree->order.items[i];
        tree->leaves.items[number] = (uint32_t)(count + i);
        tree->boxes.items[count + i] = rect_at(points[number]);
    }
    for (size_t node = count; node-- > 1;)
        fit_box(tree, node);
    return true;
}

void point_tree_free(point_tree *tree)
{
    array_free(&tree->points);
    array_free(&tree->order);
    array_free(&tree->leaves);
    array_free(&tree->boxes);
}

void point_tree_remove(point_tree *tree, uint32_t number)
{
    size_t node = tree->leaves.items[number];
    tree->boxes.items[node] = EMPTY_RECT;
    while ((node /= 2) > 0)
        fit_box(tree, node);
}

static bool has_any_under(const point_tree *tree, size_t node, const point triangle[3],
                          const rect *around)
{
    rect box = tree->boxes.items[node];
    if (!rects_touch(box, *around))
        return false;
    for (int k = 0; k < 3; k++) {
        point from = triangle[k], to = triangle[(k + 1) % 3];
        point innermost = {to.y > from.y ? box.left : box.right,
                           to.x > from.x ? box.bottom : box.top};
        if (surely_turns(from, innermost, to) ||
            (point_equal(from, (point){box.left, box.top}) &&
             point_equal(from, (point){box.right, box.bottom})))
            return false;
    }
    return node >= tree->points.count || has_any_under(tree, 2 * node, triangle, around) ||
           has_any_under(tree, 2 * node + 1, triangle, around);
}

bool point_tree_has_any_in(const point_tree *tree, const point triangle[3])
{
    rect around = rect_around(triangle, 3);
    return tree->points.count > 0 && has_any_under(tree, 1, triangle, &around);
}
