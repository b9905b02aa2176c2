#include "raycast/tree.h"

#include <float.h>

enum { LEAF_SOLIDS = 4, DEEPEST = 96, HALVED_BEYOND = 60 };

void ray_tree_free(ray_tree *tree)
{
    array_free(&tree->vertices);
    array_free(&tree->balls);
    array_free(&tree->solids);
    array_free(&tree->nodes);
}

static const bounds nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static inline void include(bounds *box, const float lower[3], const float upper[3])
{
    for (int k = 0; k < 3; k++) {
        box->lower[k] = lower[k] < box->lower[k] ? lower[k] : box->lower[k];
        box->upper[k] = upper[k] > box->upper[k] ? upper[k] : box->upper[k];
    }
}

static inline void include_point(bounds *box, vec3 p)
{
    float lower[3], upper[3];
    double xyz[] = {p.x, p.y, p.z};
    for (int k = 0; k < 3; k++) {
        double rounding = fabs(xyz[k]) * FLT_EPSILON + FLT_MIN;
        lower[k] = (float)(xyz[k] - rounding);
        upper[k] = (float)(xyz[k] + rounding);
    }
    include(box, lower, upper);
}

/* The inverse of the matrix with these rows has the results as its columns, and the reverse. */
static void invert(const vec3 from[3], vec3 to[3])
{
    double volume = vec3_dot(from[0], vec3_cross(from[1], from[2]));
    for (int k = 0; k < 3; k++)
        to[k] = vec3_scale(vec3_cross(from[(k + 1) % 3], from[(k + 2) % 3]), 1 / volume);
}

static void include_solid(bounds *box, const ray_tree *tree, solid it)
{
    if (!it.is_ball) {
        for (int k = 0; k < 3; k++)
            include_point(box, ray_tree_corner(tree, it.index, k));
        return;
    }
    const ball *sphere = &tree->balls.items[it.index];
    vec3 axes[3];
    invert(sphere->rows, axes);
    vec3 reach = {vec3_length((vec3){axes[0].x, axes[1].x, axes[2].x}),
                  vec3_length((vec3){axes[0].y, axes[1].y, axes[2].y}),
                  vec3_length((vec3){axes[0].z, axes[1].z, axes[2].z})};
    include_point(box, vec3_sub(sphere->center, reach));
    include_point(box, vec3_add(sphere->center, reach));
}

/* A flattened sphere has no matrix, and stays as faces. */
static bool make_ball(const frame *f, const object *owner, ball *made)
{
    const true_sphere *sphere = &f->scene->spheres.items[owner->sphere - 1];
    view turned = f->view;
    turned.eye = (vec3){0, 0, 0};
    vec3 axes[3];
    for (int k = 0; k < 3; k++)
        axes[k] = view_point(&turned, sphere->axes[k]);
    *made = (ball){.center = view_point(&f->view, sphere->center), .face = owner->first_face};
    invert(axes, made->rows);
    return vertex_in_range(made->rows[0]) && vertex_in_range(made->rows[1]) &&
           vertex_in_range(made->rows[2]);
}

static bool add_solid(ray_tree *tree, vec3 center, size_t index, bool is_ball)
{
    return array_push(
        &tree->solids,
        (solid){{(float)center.x, (float)center.y, (float)center.z}, (uint32_t)index, is_ball});
}

static bool add_object(ray_tree *tree, const frame *f, size_t index)
{
    const object *owner = &f->scene->objects.items[index];
    ball made;
    if (owner->sphere && make_ball(f, owner, &made))
        return add_solid(tree, made.center, tree->balls.count, true) &&
               array_push(&tree->balls, made);
    uint32_t end = object_end(f->scene, index).first_face;
    bool ok = array_make_room(&tree->solids, end - owner->first_face);
    for (uint32_t i = owner->first_face; ok && i < end; i++) {
        vec3 sum = vec3_add(ray_tree_corner(tree, i, 0),
                            vec3_add(ray_tree_corner(tree, i, 1), ray_tree_corner(tree, i, 2)));
        ok = add_solid(tree, vec3_scale(sum, 1.0 / 3), i, false);
    }
    return ok;
}

/* Parts solids at the middle of their centers' longest extent, and returns the second lot's start.
 */
static uint32_t part(solid *solids, uint32_t first, uint32_t end)
{
    bounds centers = nothing;
    for (uint32_t i = first; i < end; i++)
        include(&centers, solids[i].center, solids[i].center);
    int axis = 0;
    for (int k = 1; k < 3; k++)
        if (centers.upper[k] - centers.lower[k] > centers.upper[axis] - centers.lower[axis])
            axis = k;
    float middle = (centers.lower[axis] + centers.upper[axis]) / 2;
    for (uint32_t i = first; i < end; i++) {
        solid held = solids[i];
        solids[i] = solids[first];
        solids[first] = held;
        first += held.center[axis] < middle;
    }
    return first;
}

static bool add_node(ray_tree *tree, uint32_t first, uint32_t end, int depth)
{
    size_t own = tree->nodes.count;
    if (!array_push(&tree->nodes, (tree_node){nothing, end - first, first}))
        return false;
    if (end - first <= LEAF_SOLIDS) {
        for (uint32_t i = first; i < end; i++)
            include_solid(&tree->nodes.items[own].box, tree, tree->solids.items[i]);
        return true;
    }
    uint32_t middle = depth < HALVED_BEYOND ? part(tree->solids.items, first, end) : first;
    middle = middle > first && middle < end ? middle : (first + end) / 2;
    if (!add_node(tree, first, middle, depth + 1))
        return false;
    uint32_t second = (uint32_t)tree->nodes.count;
    if (!add_node(tree, middle, end, depth + 1))
        return false;
    tree_node *nodes = tree->nodes.items;
    nodes[own] = (tree_node){nodes[own + 1].box, 0, second};
    include(&nodes[own].box, nodes[second].box.lower, nodes[second].box.upper);
    return true;
}

bool ray_tree_build(ray_tree *tree, const frame *f)
{
    tree->scene = f->scene;
    tree->balls.count = tree->solids.count = tree->nodes.count = 0;
    if (!array_resize(&tree->vertices, f->scene->vertices.count))
        return false;
    for (size_t i = 0; i < tree->vertices.count; i++)
        tree->vertices.items[i] = view_point(&f->view, f->scene->vertices.items[i]);
    for (size_t i = 0; i < f->scene->objects.count; i++)
        if (!add_object(tree, f, i))
            return false;
    return tree->solids.count == 0 || add_node(tree, 0, (uint32_t)tree->solids.count, 0);
}

static inline range slab(range depths, double lower, double upper, double origin, double inverse)
{
    double a = (lower - origin) * inverse, b = (upper - origin) * inverse;
    return (range){greater(depths.low, lesser(a, b)), lesser(depths.high, greater(a, b))};
}

void ray_tree_walk(const ray_tree *tree, ray r, solid_visitor *visit, void *context)
{
    point inverse = {1 / (r.direction.x + 1e-200), 1 / (r.direction.y + 1e-200)};
    double limit = INFINITY;
    uint32_t pending[DEEPEST] = {0};
    for (size_t count = tree->nodes.count > 0; count > 0;) {
        uint32_t index = pending[--count];
        const tree_node *node = &tree->nodes.items[index];
        bounds box = node->box;
        range depths = {greater(box.lower[2], 0), lesser(box.upper[2], limit)};
        depths = slab(depths, box.lower[0], box.upper[0], r.origin.x, inverse.x);
        depths = slab(depths, box.lower[1], box.upper[1], r.origin.y, inverse.y);
        if (depths.low > depths.high * (1 + 1e-12))
            continue;
        for (uint32_t i = 0; i < node->count; i++)
            limit = visit(context, tree->solids.items[node->first + i]);
        if (node->count == 0) {
            bool second_is_nearer =
                tree->nodes.items[node->first].box.lower[2] < node[1].box.lower[2];
            pending[count++] = second_is_nearer ? index + 1 : node->first;
            pending[count++] = second_is_nearer ? node->first : index + 1;
        }
    }
}
