#include "raycast/tree.h"

enum { LEAF_SOLIDS = 4, DEEPEST = 96, HALVED_BEYOND = 60 };

void ray_tree_free(ray_tree *tree)
{
    array_free(&tree->vertices);
    array_free(&tree->spheres);
    array_free(&tree->solids);
    array_free(&tree->nodes);
}

static inline void include_point(float_box *box, vec3 p)
{
    float_box own = box_between(p, p);
    box_include(box, &own);
}

/* The inverse of the matrix with these rows has the results as its columns, and the reverse. */
static void invert(const vec3 from[3], vec3 to[3])
{
    double volume = vec3_dot(from[0], vec3_cross(from[1], from[2]));
    for (int k = 0; k < 3; k++)
        to[k] = vec3_scale(vec3_cross(from[(k + 1) % 3], from[(k + 2) % 3]), 1 / volume);
}

typedef struct both_bounds {
    float_box in_view, as_seen;
} both_bounds;

static inline void include_both(both_bounds *both, const view *v, vec3 p)
{
    double shrink = v->perspective ? 1 / p.z : 1;
    include_point(&both->in_view, p);
    include_point(&both->as_seen, (vec3){p.x * shrink, p.y * shrink, p.z});
}

static inline void join_both(both_bounds *both, both_bounds other)
{
    box_include(&both->in_view, &other.in_view);
    box_include(&both->as_seen, &other.as_seen);
}

/* Of a box in view space, the part that is not too near. */
static both_bounds bounds_of_box(const view *v, vec3 lower, vec3 upper)
{
    both_bounds both = {EMPTY_BOX, EMPTY_BOX};
    for (int k = 0; k < 8 && upper.z >= v->near; k++)
        include_both(&both, v,
                     (vec3){k & 1 ? upper.x : lower.x, k & 2 ? upper.y : lower.y,
                            k & 4 ? upper.z : greater(lower.z, v->near)});
    return both;
}

static both_bounds bounds_of_sphere(const view *v, const ellipsoid *it)
{
    vec3 axes[3];
    invert(it->rows, axes);
    vec3 reach = {vec3_length((vec3){axes[0].x, axes[1].x, axes[2].x}),
                  vec3_length((vec3){axes[0].y, axes[1].y, axes[2].y}),
                  vec3_length((vec3){axes[0].z, axes[1].z, axes[2].z})};
    return bounds_of_box(v, vec3_sub(it->center, reach), vec3_add(it->center, reach));
}

static both_bounds bounds_of(const ray_tree *tree, solid it)
{
    const view *v = &tree->frame->view;
    if (it.is_sphere)
        return bounds_of_sphere(v, &tree->spheres.items[it.index]);
    vec3 a = ray_tree_corner(tree, it.index, 0), b = ray_tree_corner(tree, it.index, 1),
         c = ray_tree_corner(tree, it.index, 2);
    vec3 lower = vec3_lesser(a, vec3_lesser(b, c));
    if (lower.z < v->near)
        return bounds_of_box(v, lower, vec3_greater(a, vec3_greater(b, c)));
    both_bounds both = {EMPTY_BOX, EMPTY_BOX};
    include_both(&both, v, a);
    include_both(&both, v, b);
    include_both(&both, v, c);
    return both;
}

/* A flattened sphere has no matrix, and stays as faces. */
static bool make_sphere(const frame *f, const object *owner, ellipsoid *made)
{
    const true_sphere *sphere = &f->scene->spheres.items[owner->sphere - 1];
    view turned = f->view;
    turned.eye = (vec3){0, 0, 0};
    vec3 axes[3];
    for (int k = 0; k < 3; k++)
        axes[k] = view_point(&turned, sphere->axes[k]);
    *made = (ellipsoid){
        .center = view_point(&f->view, sphere->center),
        .face = owner->first_face,
        .end_face = object_end(f->scene, (size_t)(owner - f->scene->objects.items)).first_face};
    invert(axes, made->rows);
    return vertex_in_range(made->rows[0]) && vertex_in_range(made->rows[1]) &&
           vertex_in_range(made->rows[2]);
}

/* Leaves out what no ray of the picture can meet. */
static bool add_solid(ray_tree *tree, size_t index, bool is_sphere)
{
    const view *v = &tree->frame->view;
    solid added = {.index = (uint32_t)index, .is_sphere = is_sphere};
    both_bounds both = bounds_of(tree, added);
    point half = {v->center.x / v->focal.x, v->center.y / v->focal.y};
    const float_box *seen = &both.as_seen;
    if (!rects_touch((rect){seen->lower[0], seen->lower[1], seen->upper[0], seen->upper[1]},
                     (rect){-half.x, -half.y, half.x, half.y}))
        return true;
    for (int k = 0; k < 3; k++)
        added.center[k] = (both.in_view.lower[k] + both.in_view.upper[k]) / 2;
    return array_push(&tree->solids, added);
}

static bool add_object(ray_tree *tree, size_t index)
{
    const frame *f = tree->frame;
    const object *owner = &f->scene->objects.items[index];
    ellipsoid made;
    if (owner->sphere && make_sphere(f, owner, &made))
        return array_push(&tree->spheres, made) && add_solid(tree, tree->spheres.count - 1, true);
    uint32_t end = object_end(f->scene, index).first_face;
    bool ok = array_make_room(&tree->solids, end - owner->first_face);
    for (uint32_t i = owner->first_face; ok && i < end; i++)
        ok = add_solid(tree, i, false);
    return ok;
}

/* Parts solids at the middle of their centers' longest extent, and returns the second lot's start.
 * If that is in depth, the nearer come first. */
static uint32_t part(solid *solids, uint32_t first, uint32_t end)
{
    float_box centers = EMPTY_BOX;
    for (uint32_t i = first; i < end; i++)
        box_include_point(&centers, solids[i].center);
    int axis = box_longest_axis(&centers);
    float middle = (centers.lower[axis] + centers.upper[axis]) / 2;
    for (uint32_t i = first; i < end; i++) {
        solid held = solids[i];
        solids[i] = solids[first];
        solids[first] = held;
        first += held.center[axis] < middle;
    }
    return first;
}

/* Also gives the node's bounds. */
static bool add_node(ray_tree *tree, uint32_t first, uint32_t end, int depth, both_bounds *both)
{
    size_t own = tree->nodes.count;
    tree_node node = {.first = first};
    if (!array_push(&tree->nodes, node))
        return false;
    *both = (both_bounds){EMPTY_BOX, EMPTY_BOX};
    if (end - first <= LEAF_SOLIDS) {
        node.count = (uint16_t)(end - first);
        for (uint32_t i = first; i < end; i++)
            join_both(both, bounds_of(tree, tree->solids.items[i]));
    } else {
        uint32_t middle = depth < HALVED_BEYOND ? part(tree->solids.items, first, end) : first;
        middle = middle > first && middle < end ? middle : (first + end) / 2;
        both_bounds second;
        if (!add_node(tree, first, middle, depth + 1, both))
            return false;
        node.first = (uint32_t)tree->nodes.count;
        if (!add_node(tree, middle, end, depth + 1, &second))
            return false;
        join_both(both, second);
    }
    node.is_deep =
        tree->frame->view.perspective && both->in_view.upper[2] > 2 * both->in_view.lower[2];
    node.box = node.is_deep ? both->in_view : both->as_seen;
    tree->nodes.items[own] = node;
    return true;
}

bool ray_tree_build(ray_tree *tree, const frame *f)
{
    tree->frame = f;
    tree->spheres.count = tree->solids.count = tree->nodes.count = 0;
    if (!array_resize(&tree->vertices, f->scene->vertices.count))
        return false;
    for (size_t i = 0; i < tree->vertices.count; i++)
        tree->vertices.items[i] = view_point(&f->view, f->scene->vertices.items[i]);
    for (size_t i = 0; i < f->scene->objects.count; i++)
        if (!add_object(tree, i))
            return false;
    both_bounds all;
    return tree->solids.count == 0 || add_node(tree, 0, (uint32_t)tree->solids.count, 0, &all);
}

/* Narrows depths to where a ray from the eye is between two planes. */
static inline range slab(range depths, double lower, double upper, double slope)
{
    double inverse = 1 / (slope + 1e-200), a = lower * inverse, b = upper * inverse;
    return (range){greater(depths.low, lesser(a, b)), lesser(depths.high, greater(a, b))};
}

/* `passing` is where the ray is at the depth 1. */
static inline bool is_met(const tree_node *node, point passing, double limit)
{
    const float_box *box = &node->box;
    float x = (float)passing.x, y = (float)passing.y;
    if (!node->is_deep)
        return x >= box->lower[0] && x <= box->upper[0] && y >= box->lower[1] &&
               y <= box->upper[1] && box->lower[2] <= limit;
    range depths = {box->lower[2], lesser(box->upper[2], limit)};
    depths = slab(depths, box->lower[0], box->upper[0], passing.x);
    depths = slab(depths, box->lower[1], box->upper[1], passing.y);
    return depths.low <= depths.high * (1 + 1e-12);
}

/* Neighboring rays go the same way, so the processor foresees the branches. */
void ray_tree_walk(const ray_tree *tree, ray r, solid_visitor *visit, void *context)
{
    point passing = {r.origin.x + r.direction.x, r.origin.y + r.direction.y};
    const tree_node *pending[DEEPEST];
    double limit = INFINITY;
    pending[0] = tree->nodes.items;
    for (size_t count = tree->nodes.count > 0; count > 0;) {
        for (const tree_node *node = pending[--count]; is_met(node, passing, limit); node++) {
            for (uint32_t i = 0; i < node->count; i++)
                limit = visit(context, tree->solids.items[node->first + i]);
            if (node->count > 0)
                break;
            pending[count++] = &tree->nodes.items[node->first];
        }
    }
}
