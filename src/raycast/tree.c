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

static inline void include_seen(bounds *box, const view *v, vec3 p)
{
    double shrink = v->perspective ? 1 / p.z : 1;
    include_point(box, (vec3){p.x * shrink, p.y * shrink, p.z});
}

/* Of a box in view space, the part that is not too near. */
static bounds bounds_of_box(const view *v, vec3 lower, vec3 upper)
{
    bounds box = nothing;
    for (int k = 0; k < 8 && upper.z >= v->near; k++)
        include_seen(&box, v,
                     (vec3){k & 1 ? upper.x : lower.x, k & 2 ? upper.y : lower.y,
                            k & 4 ? upper.z : greater(lower.z, v->near)});
    return box;
}

static bounds bounds_of_ball(const view *v, const ball *sphere)
{
    vec3 axes[3];
    invert(sphere->rows, axes);
    vec3 reach = {vec3_length((vec3){axes[0].x, axes[1].x, axes[2].x}),
                  vec3_length((vec3){axes[0].y, axes[1].y, axes[2].y}),
                  vec3_length((vec3){axes[0].z, axes[1].z, axes[2].z})};
    return bounds_of_box(v, vec3_sub(sphere->center, reach), vec3_add(sphere->center, reach));
}

static bounds bounds_of(const ray_tree *tree, solid it)
{
    const view *v = &tree->frame->view;
    if (it.is_ball)
        return bounds_of_ball(v, &tree->balls.items[it.index]);
    vec3 a = ray_tree_corner(tree, it.index, 0), b = ray_tree_corner(tree, it.index, 1),
         c = ray_tree_corner(tree, it.index, 2);
    vec3 lower = vec3_lesser(a, vec3_lesser(b, c));
    if (lower.z < v->near)
        return bounds_of_box(v, lower, vec3_greater(a, vec3_greater(b, c)));
    bounds box = nothing;
    include_seen(&box, v, a);
    include_seen(&box, v, b);
    include_seen(&box, v, c);
    return box;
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

/* In perspective, a step in the logarithm of depth is as long as a like step aside. Unlike logf(),
 * this is the same on every machine. */
static float about_log(float depth)
{
    int exponent;
    float fraction = frexpf(depth, &exponent);
    return ((float)exponent + 2 * fraction) * (float)M_LN2;
}

/* Leaves out what no ray of the picture can meet. */
static bool add_solid(ray_tree *tree, size_t index, bool is_ball)
{
    const view *v = &tree->frame->view;
    solid added = {.index = (uint32_t)index, .is_ball = is_ball};
    bounds box = bounds_of(tree, added);
    point half = {v->center.x / v->focal.x, v->center.y / v->focal.y};
    rect seen = rect_common((rect){box.lower[0], box.lower[1], box.upper[0], box.upper[1]},
                            (rect){-half.x, -half.y, half.x, half.y});
    if (seen.left > seen.right || seen.top > seen.bottom)
        return true;

    float depth = (box.lower[2] + box.upper[2]) / 2;
    added.center[0] = (float)rect_middle(seen).x;
    added.center[1] = (float)rect_middle(seen).y;
    added.center[2] = v->perspective ? about_log(depth) : depth;
    return array_push(&tree->solids, added);
}

static bool add_object(ray_tree *tree, size_t index)
{
    const frame *f = tree->frame;
    const object *owner = &f->scene->objects.items[index];
    ball made;
    if (owner->sphere && make_ball(f, owner, &made))
        return array_push(&tree->balls, made) && add_solid(tree, tree->balls.count - 1, true);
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
        for (uint32_t i = first; i < end; i++) {
            bounds box = bounds_of(tree, tree->solids.items[i]);
            include(&tree->nodes.items[own].box, box.lower, box.upper);
        }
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
    tree->frame = f;
    tree->balls.count = tree->solids.count = tree->nodes.count = 0;
    if (!array_resize(&tree->vertices, f->scene->vertices.count))
        return false;
    for (size_t i = 0; i < tree->vertices.count; i++)
        tree->vertices.items[i] = view_point(&f->view, f->scene->vertices.items[i]);
    for (size_t i = 0; i < f->scene->objects.count; i++)
        if (!add_object(tree, i))
            return false;
    return tree->solids.count == 0 || add_node(tree, 0, (uint32_t)tree->solids.count, 0);
}

static inline bool holds(const bounds *box, float x, float y)
{
    return x >= box->lower[0] && x <= box->upper[0] && y >= box->lower[1] && y <= box->upper[1];
}

void ray_tree_walk(const ray_tree *tree, ray r, solid_visitor *visit, void *context)
{
    float x = (float)(r.origin.x + r.direction.x), y = (float)(r.origin.y + r.direction.y);
    const tree_node *pending[DEEPEST];
    double limit = INFINITY;
    pending[0] = tree->nodes.items;
    for (size_t count = tree->nodes.count > 0; count > 0;) {
        for (const tree_node *node = pending[--count];
             holds(&node->box, x, y) && node->box.lower[2] <= limit; node++) {
            for (uint32_t i = 0; i < node->count; i++)
                limit = visit(context, tree->solids.items[node->first + i]);
            if (node->count > 0)
                break;
            pending[count++] = &tree->nodes.items[node->first];
        }
    }
}
