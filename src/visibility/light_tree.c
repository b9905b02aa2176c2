#include "visibility/light_tree.h"

#include "base/quicksort.h"

typedef struct tree_builder {
    light_tree *tree;
    const frame *frame;
} tree_builder;

void light_tree_shed(light_tree *tree)
{
    array_free(&tree->keys);
    array_free(&tree->order);
}

void light_tree_free(light_tree *tree)
{
    light_tree_shed(tree);
    array_free(&tree->leaves);
    array_free(&tree->nodes);
}

static void place_light(light_tree *tree, const frame *f, const light *lamp)
{
    const view *v = &f->view;
    vec3 middle = view_point(v, vec3_scale(vec3_add(f->scene->lower, f->scene->upper), 0.5));
    view turned = *v;
    turned.eye = (vec3){0, 0, 0};
    tree->place = view_point(lamp->is_point ? v : &turned, lamp->place);
    /* So far off, its rays are parallel to within what floats can tell. */
    tree->is_point =
        lamp->is_point && vec3_length(vec3_sub(tree->place, middle)) < 1e7 * v->diagonal;
    tree->place = tree->is_point
                      ? tree->place
                      : vec3_unit(vec3_sub(tree->place, vec3_scale(middle, lamp->is_point)));
    tree->origin = tree->is_point ? tree->place : middle;
    tree->scale = 1 / v->diagonal;
    tree->across[0] = vec3_unit(
        vec3_cross(tree->place, fabs(tree->place.x) < 0.7 ? (vec3){1, 0, 0} : (vec3){0, 1, 0}));
    tree->across[1] = vec3_cross(tree->place, tree->across[0]);
}

static bool find_keys(void *context, size_t run, int worker)
{
    (void)worker;
    const tree_builder *b = context;
    for (size_t i = run * RUN_LENGTH; i < run_end(run, b->tree->keys.count); i++)
        b->tree->keys.items[i] =
            light_key_of(b->tree, view_point(&b->frame->view, b->frame->scene->vertices.items[i]));
    return true;
}

/* For a number from -1 to 1: its 16 bits, with a gap after each. */
static uint32_t spread_bits(float value)
{
    uint32_t bits = (uint32_t)clamp(value * 32768 + 32768, 0, 65535);
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

/* In Morton order. Directions are first laid flat, as on an octahedron that is unfolded. */
static bool order_leaves(void *context, size_t run, int worker)
{
    (void)worker;
    const tree_builder *b = context;
    const light_key *keys = b->tree->keys.items;
    for (size_t i = run * RUN_LENGTH; i < run_end(run, b->tree->order.count); i++) {
        uint32_t leaf = b->tree->leaves.items[i];
        const uint32_t *corners = b->frame->scene->faces.items[leaf & ~AND_NEXT_FACE].corners;
        light_key sum = keys[corners[0]] + keys[corners[1]] + keys[corners[2]];
        sum /= b->tree->is_point ? fabsf(sum[0]) + fabsf(sum[1]) + fabsf(sum[2]) + 1e-30F : 1.5F;
        float x = sum[2] < 0 ? copysignf(1 - fabsf(sum[1]), sum[0]) : sum[0],
              y = sum[2] < 0 ? copysignf(1 - fabsf(sum[0]), sum[1]) : sum[1];
        b->tree->order.items[i] = pair_key(spread_bits(x) | spread_bits(y) << 1, leaf);
    }
    return true;
}

/* For the ray caster, a true sphere's first face stands for all of it. */
static light_box box_of_leaf(const tree_builder *b, uint32_t leaf)
{
    uint32_t index = leaf & ~AND_NEXT_FACE;
    const painter_scene *scene = b->frame->scene;
    const object *owner =
        b->frame->casts_rays ? &scene->objects.items[object_of_face(scene, index)] : NULL;
    light_box box = EMPTY_LIGHT_BOX;
    for (uint32_t i = index; i <= index + (leaf != index); i++)
        for (int k = 0; k < 3; k++)
            box = light_box_with(box, b->tree->keys.items[scene->faces.items[i].corners[k]]);
    for (int k = 0; owner && owner->sphere && owner->first_face == index && k < 8; k++) {
        const true_sphere *own = &scene->spheres.items[owner->sphere - 1];
        vec3 corner = own->center;
        for (int axis = 0; axis < 3; axis++)
            corner = vec3_step(corner, own->axes[axis], k >> axis & 1 ? 1 : -1);
        box = light_box_with(box, light_key_of(b->tree, view_point(&b->frame->view, corner)));
    }
    return light_box_grown(b->tree, box, 0);
}

static void put_child(light_node *nodes, size_t index, light_box box)
{
    light_node *node = &nodes[index / TREE_WIDTH];
    for (int k = 0; k <= KEY_AXES; k++)
        node->low[k][index % TREE_WIDTH] = box.low[k];
    for (int k = 0; k < KEY_AXES; k++)
        node->high[k][index % TREE_WIDTH] = box.high[k];
}

static size_t nodes_over(size_t children)
{
    return children ? (children + TREE_WIDTH - 1) / TREE_WIDTH : 1;
}

static bool fill_leaves(void *context, size_t run, int worker)
{
    (void)worker;
    const tree_builder *b = context;
    const index_array *leaves = &b->tree->leaves;
    for (size_t i = run * RUN_LENGTH; i < run_end(run, TREE_WIDTH * nodes_over(leaves->count)); i++)
        put_child(b->tree->nodes.items, i,
                  i < leaves->count ? box_of_leaf(b, leaves->items[i]) : EMPTY_LIGHT_BOX);
    return true;
}

static light_box box_of_node(const light_node *node)
{
    light_box box = EMPTY_LIGHT_BOX;
    for (int i = 0; i < TREE_WIDTH; i++) {
        for (int k = 0; k <= KEY_AXES; k++)
            box.low[k] = node->low[k][i] < box.low[k] ? node->low[k][i] : box.low[k];
        for (int k = 0; k < KEY_AXES; k++)
            box.high[k] = node->high[k][i] > box.high[k] ? node->high[k][i] : box.high[k];
    }
    return box;
}

static bool share_a_side(const face *a, const face *b)
{
    int shared = 0;
    for (int k = 0; k < 9; k++)
        shared += a->corners[k / 3] == b->corners[k % 3];
    return shared >= 2;
}

static bool list_leaves(index_array *leaves, const painter_scene *scene, const index_array *casters)
{
    leaves->count = 0;
    if (!array_reserve(leaves, casters->count))
        return false;
    for (size_t i = 0; i < casters->count; i++) {
        uint32_t index = casters->items[i];
        bool paired = i + 1 < casters->count && casters->items[i + 1] == index + 1 &&
                      share_a_side(&scene->faces.items[index], &scene->faces.items[index + 1]);
        leaves->items[leaves->count++] = paired ? index | AND_NEXT_FACE : index;
        i += paired;
    }
    return true;
}

static void build_lowest_level(light_tree *tree, const frame *f)
{
    tree_builder b = {tree, f};
    size_t leaves = tree->leaves.count;
    parallel_for(f->workers, run_count(tree->keys.count), find_keys, &b);
    parallel_for(f->workers, run_count(leaves), order_leaves, &b);
    quicksort_on(f->workers, tree->order.items, leaves);
    for (size_t i = 0; i < leaves; i++)
        tree->leaves.items[i] = (uint32_t)tree->order.items[i];
    parallel_for(f->workers, run_count(TREE_WIDTH * nodes_over(leaves)), fill_leaves, &b);
}

bool light_tree_build(light_tree *tree, const frame *f, const light *lamp,
                      const index_array *casters)
{
    if (!list_leaves(&tree->leaves, f->scene, casters))
        return false;
    size_t leaves = tree->leaves.count, total = 0;
    tree->levels = 0;
    for (size_t count = leaves; tree->levels == 0 || count > 1; total += count = nodes_over(count))
        tree->first_node[tree->levels++] = total;
    if (!array_resize(&tree->nodes, total) || !array_resize(&tree->order, leaves) ||
        !array_resize(&tree->keys, f->scene->vertices.count))
        return false;
    place_light(tree, f, lamp);
    build_lowest_level(tree, f);
    for (int level = 1; level < tree->levels; level++) {
        const light_node *below = tree->nodes.items + tree->first_node[level - 1];
        size_t count = tree->first_node[level] - tree->first_node[level - 1];
        for (size_t i = 0; i < TREE_WIDTH * nodes_over(count); i++)
            put_child(tree->nodes.items + tree->first_node[level], i,
                      i < count ? box_of_node(&below[i]) : EMPTY_LIGHT_BOX);
    }
    return true;
}
