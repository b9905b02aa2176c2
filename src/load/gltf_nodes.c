/* The tree of nodes, and the meshes that they place. */
#include "load/gltf_primitive.h"

typedef struct gltf_mesh {
    ARRAY(gltf_primitive) primitives;
    bool is_open;
    size_t elements; /* Triangles and lines. */
} gltf_mesh;

typedef struct node_walk {
    gltf_reader *gltf;
    json nodes;
    index_array parents, stack;
    index_array drawn; /* The nodes that have a mesh, in order. */
    ARRAY(gltf_mesh) meshes;
    gltf_pose pose;
} node_walk;

static json instancing_of(json node)
{
    return json_member(gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
}

static transform own_transform(json node)
{
    double m[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    double t[3] = {0, 0, 0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
    json_numbers(node, "matrix", m, 16);
    json_numbers(node, "translation", t, 3);
    json_numbers(node, "rotation", r, 4);
    json_numbers(node, "scale", s, 3);
    return json_member(node, "matrix")
               ? transform_from_columns(m, 4)
               : transform_from_parts((vec3){t[0], t[1], t[2]}, r, (vec3){s[0], s[1], s[2]});
}

static bool find_parents(node_walk *walk)
{
    if (!array_fill(&walk->parents, json_count(walk->nodes), 0xff))
        return FAIL_MEMORY(walk->gltf->error);
    for (uint32_t i = 0; i < walk->parents.count; i++) {
        json children = json_member(json_item(walk->nodes, i), "children"), found;
        for (size_t k = 0; k < json_count(children); k++) {
            size_t child = json_size(json_item(children, k), NULL, 0);
            if (!gltf_find(walk->gltf, "nodes", child, &found))
                return false;
            if (walk->parents.items[child] != NO_INDEX)
                return FAIL_INPUT(walk->gltf->error, "nodes[%zu] has two parents", child);
            walk->parents.items[child] = i;
        }
    }
    return true;
}

/* Lists a tree's nodes, parents first. It may be far deeper than the call stack. */
static bool list_tree(node_walk *walk, uint32_t root, bool only_visible, index_array *list)
{
    bool ok = array_push(&walk->stack, root);
    while (ok && walk->stack.count > 0) {
        uint32_t index = walk->stack.items[--walk->stack.count];
        json node = json_item(walk->nodes, index), children = json_member(node, "children");
        if (only_visible &&
            !json_flag(gltf_extension(node, "KHR_node_visibility"), "visible", true))
            continue;
        ok = array_push(list, index);
        for (size_t k = json_count(children); ok && k-- > 0;)
            ok = array_push(&walk->stack, (uint32_t)json_size(json_item(children, k), NULL, 0));
    }
    return ok || FAIL_MEMORY(walk->gltf->error);
}

static bool list_all_trees(node_walk *walk, bool only_visible, index_array *list)
{
    for (uint32_t i = 0; i < walk->parents.count; i++)
        if (walk->parents.items[i] == NO_INDEX && !list_tree(walk, i, only_visible, list))
            return false;
    return true;
}

/* All are placed, since a joint need not be in the scene that is drawn. */
static bool place_nodes(node_walk *walk)
{
    gltf_reader *gltf = walk->gltf;
    index_array order = {0};
    bool ok = list_all_trees(walk, false, &order) &&
              (order.count == walk->parents.count ||
               FAIL_INPUT(gltf->error, "a node is its own ancestor")) &&
              (array_resize(&gltf->places, order.count) || FAIL_MEMORY(gltf->error));
    for (size_t i = 0; ok && i < order.count; i++) {
        uint32_t index = order.items[i], parent = walk->parents.items[index];
        transform own = own_transform(json_item(walk->nodes, index));
        gltf->places.items[index] =
            parent == NO_INDEX ? own : transform_within(&gltf->places.items[parent], own);
    }
    array_free(&order);
    return ok;
}

/* The scene that the file chooses, or else its first, or else all of its nodes. */
static bool list_drawn(node_walk *walk)
{
    gltf_reader *gltf = walk->gltf;
    json scene, found;
    if (json_count(json_member(gltf->root, "scenes")) == 0)
        return list_all_trees(walk, true, &walk->drawn);
    if (!gltf_find(gltf, "scenes", json_size(gltf->root, "scene", 0), &scene))
        return false;
    json roots = json_member(scene, "nodes");
    for (size_t i = 0; i < json_count(roots); i++) {
        size_t root = json_size(json_item(roots, i), NULL, 0);
        if (!gltf_find(gltf, "nodes", root, &found) ||
            !list_tree(walk, (uint32_t)root, true, &walk->drawn))
            return false;
        if (walk->drawn.count > 2 * walk->parents.count)
            return FAIL_INPUT(gltf->error, "the scene lists its nodes over and over");
    }
    return true;
}

static bool open_mesh(node_walk *walk, size_t index, double *claimed)
{
    gltf_reader *gltf = walk->gltf;
    json described;
    if (!gltf_find(gltf, "meshes", index, &described))
        return false;
    gltf_mesh *mesh = &walk->meshes.items[index];
    json list = json_member(described, "primitives");
    if (mesh->is_open)
        return true;
    mesh->is_open = true;
    if (!array_fill(&mesh->primitives, json_count(list), 0))
        return FAIL_MEMORY(gltf->error);
    for (size_t i = 0; i < mesh->primitives.count; i++) {
        gltf_primitive *opened = &mesh->primitives.items[i];
        if (!gltf_primitive_open(gltf, json_item(list, i), opened))
            return gltf_blame(gltf, "meshes", index);
        size_t elements = opened->corners.count / opened->size;
        mesh->elements += elements;
        if (!check_repeats(*claimed += (double)elements, gltf->bytes_decoded, gltf->error))
            return false;
    }
    return true;
}

static size_t count_instances(const gltf_reader *gltf, json node)
{
    static const char *const parts[] = {"TRANSLATION", "ROTATION", "SCALE"};
    for (size_t k = 0; k < COUNT_OF(parts); k++)
        if (json_member(instancing_of(node), parts[k]))
            return accessor_count(gltf, json_size(instancing_of(node), parts[k], 0));
    return 1;
}

/* Instances let a small file ask for a great deal, so all are counted before any is made. */
static bool open_meshes(node_walk *walk)
{
    gltf_reader *gltf = walk->gltf;
    double opened = 0, placed = 0;
    size_t kept = 0;
    for (size_t i = 0; i < walk->drawn.count; i++) {
        json node = json_item(walk->nodes, walk->drawn.items[i]);
        size_t mesh = json_size(node, "mesh", 0);
        if (!json_member(node, "mesh"))
            continue;
        if (!open_mesh(walk, mesh, &opened))
            return false;
        placed += (double)walk->meshes.items[mesh].elements * (double)count_instances(gltf, node);
        if (walk->meshes.items[mesh].elements > 0)
            walk->drawn.items[kept++] = walk->drawn.items[i];
    }
    walk->drawn.count = kept;
    return check_repeats(placed, gltf->bytes_decoded, gltf->error);
}

/* A joint takes a vertex from the pose in which it was bound to where the joint's node now is. */
static bool find_joints(gltf_reader *gltf, json node, transform_array *joints)
{
    json skin, found;
    joints->count = 0;
    if (!json_member(node, "skin"))
        return true;
    if (!gltf_find(gltf, "skins", json_size(node, "skin", 0), &skin))
        return false;
    json list = json_member(skin, "joints"), bound = json_member(skin, "inverseBindMatrices");
    accessor matrices = {0};
    bool ok = !bound || accessor_open(gltf, json_size(bound, NULL, 0),
                                      (accessor_shape){16, json_count(list)}, &matrices);
    for (size_t i = 0; ok && i < json_count(list); i++) {
        size_t joint = json_size(json_item(list, i), NULL, 0);
        double m[16];
        for (size_t k = 0; k < 16; k++)
            m[k] = bound ? accessor_value(&matrices, i, k) : k % 5 == 0;
        ok = gltf_find(gltf, "nodes", joint, &found) &&
             (array_push(joints, transform_within(&gltf->places.items[joint],
                                                  transform_from_columns(m, 4))) ||
              FAIL_MEMORY(gltf->error));
    }
    accessor_free(&matrices);
    return ok;
}

/* The translations, rotations and scales of a node's instances. Each may be empty. */
static bool open_instances(gltf_reader *gltf, json node, size_t count, accessor parts[3])
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    for (size_t k = 0; k < 3; k++) {
        json index = json_member(instancing_of(node), names[k]);
        if (index && !accessor_open(gltf, json_size(index, NULL, 0),
                                    (accessor_shape){k == 1 ? 4 : 3, count}, &parts[k]))
            return false;
    }
    return true;
}

static transform instance_transform(const accessor parts[3], size_t i)
{
    double turn[4] = {0, 0, 0, 1};
    for (size_t k = 0; parts[1].count > 0 && k < 4; k++)
        turn[k] = accessor_value(&parts[1], i, k);
    return transform_from_parts(parts[0].count ? accessor_vector(&parts[0], i) : (vec3){0, 0, 0},
                                turn,
                                parts[2].count ? accessor_vector(&parts[2], i) : (vec3){1, 1, 1});
}

static bool add_node(node_walk *walk, uint32_t index)
{
    gltf_reader *gltf = walk->gltf;
    json node = json_item(walk->nodes, index);
    json described = json_item(json_member(gltf->root, "meshes"), json_size(node, "mesh", 0));
    const gltf_mesh *mesh = &walk->meshes.items[json_size(node, "mesh", 0)];
    const char *name = json_text(node, "name", "");
    gltf_pose *pose = &walk->pose;
    pose->morph_weights = json_member(json_member(node, "weights") ? node : described, "weights");
    size_t count = count_instances(gltf, node);
    accessor parts[3] = {{0}};
    bool ok = count == 0 ||
              (find_joints(gltf, node, &pose->joints) && open_instances(gltf, node, count, parts) &&
               builder_start_part(&gltf->model,
                                  span_of(*name ? name : json_text(described, "name", ""))));
    for (size_t i = 0; ok && i < count; i++) {
        pose->place = transform_within(&gltf->places.items[index], instance_transform(parts, i));
        for (size_t k = 0; ok && k < mesh->primitives.count; k++)
            ok = gltf_primitive_add(gltf, &mesh->primitives.items[k], pose);
    }
    for (size_t k = 0; k < 3; k++)
        accessor_free(&parts[k]);
    return (ok && builder_flush(&gltf->model)) || gltf_blame(gltf, "nodes", index);
}

bool gltf_add_scene(gltf_reader *gltf)
{
    node_walk walk = {.gltf = gltf, .nodes = json_member(gltf->root, "nodes")};
    bool ok = (array_fill(&walk.meshes, json_count(json_member(gltf->root, "meshes")), 0) ||
               FAIL_MEMORY(gltf->error)) &&
              find_parents(&walk) && place_nodes(&walk) && list_drawn(&walk) && open_meshes(&walk);
    gltf_release_buffers(gltf); /* The indices, which are most of them, have been copied. */
    for (size_t i = 0; ok && i < walk.drawn.count; i++)
        ok = add_node(&walk, walk.drawn.items[i]);
    for (size_t i = 0; i < walk.meshes.count; i++) {
        for (size_t k = 0; k < walk.meshes.items[i].primitives.count; k++)
            gltf_primitive_free(&walk.meshes.items[i].primitives.items[k]);
        array_free(&walk.meshes.items[i].primitives);
    }
    array_free(&walk.meshes);
    array_free(&walk.parents);
    array_free(&walk.stack);
    array_free(&walk.drawn);
    array_free(&walk.pose.joints);
    return ok;
}
