#include "load/soundness.h"

static bool owns(const object *start, const object *end, const uint32_t *vertices, int count)
{
    for (int k = 0; k < count; k++)
        if (vertices[k] < start->first_vertex || vertices[k] >= end->first_vertex)
            return false;
    return true;
}

static const char *object_flaw(const painter_scene *scene, size_t index)
{
    object start = scene->objects.items[index], end = object_end(scene, index);
    if (start.first_vertex > end.first_vertex || start.first_face > end.first_face ||
        start.first_line > end.first_line)
        return "the objects are out of order";
    for (size_t i = start.first_face; i < end.first_face; i++)
        if (!owns(&start, &end, scene->faces.items[i].corners, 3) ||
            scene->faces.items[i].material >= scene->materials.count)
            return "a face has another object's vertex, or no material";
    for (size_t i = start.first_line; i < end.first_line; i++)
        if (!owns(&start, &end, scene->lines.items[i].ends, 2) ||
            scene->lines.items[i].material >= scene->materials.count)
            return "a line has another object's vertex, or no material";
    return NULL;
}

const char *scene_flaw(const painter_scene *scene)
{
    object first = scene->objects.count ? scene->objects.items[0] : object_end(scene, 0);
    if (first.first_vertex || first.first_face || first.first_line)
        return "something belongs to no object";
    if (scene->face_colors.count > scene->faces.count)
        return "there are more colors than faces";
    if (!scene_check(scene, 0, NULL))
        return "a vertex is out of range";
    const char *flaw = NULL;
    for (size_t i = 0; !flaw && i < scene->objects.count; i++)
        flaw = object_flaw(scene, i);
    return flaw;
}
