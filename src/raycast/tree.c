#include "raycast/tree.h"

enum { LEAF_SOLIDS = 4, DEEPEST = 96, HALVED_BEYOND = 60 };

void ray_tree_free(ray_tree *tree)
{
    array_free(&tree->solids);
    array_free(&tree->nodes);
}

static const bounds nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static bounds including(bounds box, vec3 p)
{
    return (bounds){
        {lesser(box.lower.x, p.x), lesser(box.lower.y, p.y), lesser(box.lower.z, p.z)},
        {greater(box.upper.x, p.x), greater(box.upper.y, p.y), greater(box.upper.z, p.z)}};
}

/* The inverse of the matrix with these rows has the results as its columns, and the reverse. */
static void invert(const vec3 from[3], vec3 to[3])
{
    double volume = vec3_dot(from[0], vec3_cross(from[1], from[2]));
    for (int k = 0; k < 3; k++)
        to[k] = vec3_scale(vec3_cross(from[(k + 1) % 3], from[(k + 2) % 3]), 1 / volume);
}

static bounds including_solid(bounds box, const solid *it)
{
    if (!it->is_sphere)
        return including(including(including(box, it->corners[0]), it->corners[1]), it->corners[2]);
    vec3 axes[3];
    invert(it->corners, axes);
    vec3 reach = {vec3_length((vec3){axes[0].x, axes[1].x, axes[2].x}),
                  vec3_length((vec3){axes[0].y, axes[1].y, axes[2].y}),
                  vec3_length((vec3){axes[0].z, axes[1].z, axes[2].z})};
    return including(including(box, vec3_sub(it->center, reach)), vec3_add(it->center, reach));
}

/* A flattened sphere has no matrix, and stays as faces. */
static bool make_sphere(const frame *f, const object *owner, solid *made)
{
    const true_sphere *sphere = &f->scene->spheres.items[owner->sphere - 1];
    view turned = f->view;
    turned.eye = (vec3){0, 0, 0};
    vec3 axes[3];
    for (int k = 0; k < 3; k++)
        axes[k] = view_point(&turned, sphere->axes[k]);
    *made = (solid){.center = view_point(&f->view, sphere->center),
                    .face = owner->first_face,
                    .is_sphere = true};
    invert(axes, made->corners);
    return vertex_in_range(made->corners[0]) && vertex_in_range(made->corners[1]) &&
           vertex_in_range(made->corners[2]);
}

static bool add_object(ray_tree *tree, const frame *f, size_t index)
{
    const object *owner = &f->scene->objects.items[index];
    solid made;
    if (owner->sphere && make_sphere(f, owner, &made))
        return array_push(&tree->solids, made);
    bool ok = true;
    for (uint32_t i = owner->first_face; ok && i < object_end(f->scene, index).first_face; i++) {
        made = (solid){.face = i};
        view_corners(&f->view, f->scene, i, made.corners);
        made.center = vec3_scale(
            vec3_add(made.corners[0], vec3_add(made.corners[1], made.corners[2])), 1.0 / 3);
        ok = array_push(&tree->solids, made);
    }
    return ok;
}

/* Parts solids at the middle of their centers' longest extent. Returns where the second lot starts.
 */
static uint32_t part(solid *solids, uint32_t first, uint32_t end)
{
    bounds centers = nothing;
    for (uint32_t i = first; i < end; i++)
        centers = including(centers, solids[i].center);
    vec3 size = vec3_sub(centers.upper, centers.lower);
    vec3 axis = size.x >= size.y && size.x >= size.z ? (vec3){1, 0, 0}
                : size.y >= size.z                   ? (vec3){0, 1, 0}
                                                     : (vec3){0, 0, 1};
    double middle = vec3_dot(axis, vec3_step(centers.lower, size, 0.5));
    for (uint32_t i = first; i < end; i++) {
        if (vec3_dot(axis, solids[i].center) < middle) {
            solid held = solids[i];
            solids[i] = solids[first];
            solids[first++] = held;
        }
    }
    return first;
}

static bool add_node(ray_tree *tree, uint32_t first, uint32_t end, int depth)
{
    size_t own = tree->nodes.count;
    bounds box = nothing;
    if (!array_push(&tree->nodes, (tree_node){.first = first, .end = end}))
        return false;
    if (end - first <= LEAF_SOLIDS) {
        for (uint32_t i = first; i < end; i++)
            box = including_solid(box, &tree->solids.items[i]);
        tree->nodes.items[own].box = box;
        return true;
    }
    uint32_t middle = depth < HALVED_BEYOND ? part(tree->solids.items, first, end) : first;
    middle = middle > first && middle < end ? middle : (first + end) / 2;
    if (!add_node(tree, first, middle, depth + 1))
        return false;
    uint32_t second = tree->nodes.items[own].second_child = (uint32_t)tree->nodes.count;
    if (!add_node(tree, middle, end, depth + 1))
        return false;
    tree_node *nodes = tree->nodes.items;
    nodes[own].box =
        including(including(nodes[own + 1].box, nodes[second].box.lower), nodes[second].box.upper);
    return true;
}

bool ray_tree_build(ray_tree *tree, const frame *f)
{
    tree->solids.count = tree->nodes.count = 0;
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
        range depths = {greater(box.lower.z, 0), lesser(box.upper.z, limit)};
        depths = slab(depths, box.lower.x, box.upper.x, r.origin.x, inverse.x);
        depths = slab(depths, box.lower.y, box.upper.y, r.origin.y, inverse.y);
        if (depths.low > depths.high * (1 + 1e-12))
            continue;
        for (uint32_t i = node->first; !node->second_child && i < node->end; i++)
            limit = visit(context, &tree->solids.items[i]);
        if (node->second_child) {
            bool second_is_nearer =
                tree->nodes.items[node->second_child].box.lower.z < node[1].box.lower.z;
            pending[count++] = second_is_nearer ? index + 1 : node->second_child;
            pending[count++] = second_is_nearer ? node->second_child : index + 1;
        }
    }
}
