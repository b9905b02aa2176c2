/* Meshes from a program's own arrays. */
#include "scene/scene.h"

static bool find_material(const painter_scene *scene, const char *name, uint32_t *index,
                          painter_error *error)
{
    *index = DEFAULT_MATERIAL;
    if (!name)
        return true;
    for (*index = (uint32_t)scene->materials.count - 1; *index > DEFAULT_MATERIAL; --*index)
        if (strcmp(scene_text(scene, scene->materials.items[*index].name), name) == 0)
            return true;
    return FAIL_INPUT(error, "there is no material named \"%s\"", name);
}

static bool add_mesh(painter_scene *scene, const painter_mesh *mesh, painter_error *error)
{
    uint32_t name, surface;
    if (mesh->triangle_count > MOST_ELEMENTS || mesh->vertex_count > MOST_ELEMENTS)
        return FAIL_INPUT(error, "a mesh has at most %d vertices and triangles", MOST_ELEMENTS);
    if (!find_material(scene, mesh->material, &surface, error))
        return false;
    if (!scene_add_text(scene, span_of(mesh->name ? mesh->name : "mesh"), &name) ||
        !scene_start_object(scene, name, 0) ||
        !array_make_room(&scene->faces, mesh->triangle_count))
        return FAIL_MEMORY(error);

    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->corners[3 * i];
        for (int k = 0; k < 3; k++)
            if (corners[k] >= mesh->vertex_count)
                return FAIL_INPUT(error, "triangle %zu has vertex %u, but there are %zu vertices",
                                  i, corners[k], mesh->vertex_count);
        scene->faces.items[scene->faces.count++] =
            (face){{corners[0], corners[1], corners[2]}, surface, ALL_SIDES};
    }

    _Static_assert(sizeof(vec3) == 3 * sizeof(double), "positions are read as vectors");
    size_t first_vertex = scene->vertices.count;
    if (!scene_adopt_vertices(scene, scene->objects.count - 1, (const vec3 *)mesh->positions,
                              mesh->vertex_count))
        return FAIL_MEMORY(error);
    return scene_check(scene, first_vertex, error);
}

bool painter_scene_add_mesh(painter_scene *scene, const painter_mesh *mesh, painter_error *error)
{
    painter_scene before = scene_begin(scene);
    bool added = add_mesh(scene, mesh, error);
    if (added)
        scene_commit(scene, &before);
    else
        scene_roll_back(scene, &before);
    return added;
}
