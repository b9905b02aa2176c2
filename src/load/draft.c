#include "load/draft.h"

draft draft_begin(loader *load)
{
    return (draft){.load = load,
                   .first_object = load->scene->objects.count,
                   .first_face = load->scene->faces.count};
}

void draft_free(draft *model)
{
    array_free(&model->positions);
    array_free(&model->colors);
    triangulator_free(&model->polygons);
}

bool draft_start_part(draft *model, span name)
{
    const loader *load = model->load;
    uint32_t part = 0;
    return ((name.length == 0 || scene_add_text(load->scene, name, &part)) &&
            scene_start_object(load->scene, load->name, part)) ||
           FAIL_MEMORY(load->error);
}

static bool check_total(const loader *load, size_t present, size_t added, const char *what)
{
    return added <= MOST_ELEMENTS - present ||
           FAIL_INPUT(load->error, "%zu more %s would pass the limit of %d in a scene", added, what,
                      MOST_ELEMENTS);
}

bool check_room(const loader *load, size_t vertices, size_t triangles)
{
    return (check_total(load, load->scene->vertices.count, vertices, "vertices") &&
            check_total(load, load->scene->faces.count, triangles, "triangles")) ||
           source_blame(&load->file, NULL, load->error);
}

bool draft_add_polygon(draft *model, const uint32_t *corners, size_t count)
{
    const loader *load = model->load;
    face_array *faces = &load->scene->faces;
    if (count < 3)
        return true;
    if (count > MOST_CORNERS)
        return FAIL_INPUT(load->error, "the polygon has %zu corners, and the limit is %d", count,
                          MOST_CORNERS);
    if (!check_total(load, faces->count, count - 2, "triangles"))
        return false;
    if (!array_make_room(faces, count - 2) ||
        !triangulate(&model->polygons, model->positions.items, corners, count,
                     faces->items + faces->count))
        return FAIL_MEMORY(load->error);
    for (size_t i = 2; i < count; i++)
        faces->items[faces->count++].material = model->material;
    return true;
}

bool draft_add_polyline(draft *model, const uint32_t *corners, size_t count)
{
    painter_scene *scene = model->load->scene;
    if (count > 1 && !check_total(model->load, scene->lines.count, count - 1, "lines"))
        return false;
    for (size_t i = 1; i < count; i++)
        if (!array_push(&scene->lines, (line){{corners[i - 1], corners[i]}, model->material}))
            return FAIL_MEMORY(model->load->error);
    return true;
}

bool color_last_faces(painter_scene *scene, size_t first, uint32_t color)
{
    index_array *colors = &scene->face_colors;
    if (!array_reserve(colors, scene->faces.count))
        return false;
    for (; colors->count < scene->faces.count; colors->count++)
        colors->items[colors->count] = colors->count < first ? 0 : color;
    return true;
}

/* Most models are one object of faces that uses all of its vertices. An empty scene can then have
 * them as they are, which saves a fifth of the time that a binary PLY takes. */
static bool can_hand_over(const draft *model)
{
    const painter_scene *scene = model->load->scene;
    byte_array used = {0};
    if (scene->objects.count != 1 || !array_fill(&used, model->positions.count, false))
        return false;
    const face *faces = scene->faces.items, *end = faces + scene->faces.count;
    for (uint8_t *marks = used.items; faces < end; faces++)
        marks[faces->corners[0]] = marks[faces->corners[1]] = marks[faces->corners[2]] = true;
    bool all_used = !memchr(used.items, false, used.count);
    array_free(&used);
    return all_used;
}

static bool give_vertices(draft *model)
{
    painter_scene *scene = model->load->scene;
    if (scene->faces.count == 0 || !can_hand_over(model))
        return scene_adopt_vertices(scene, model->first_object, model->positions.items,
                                    model->positions.count);
    vec3_array none = scene->vertices;
    scene->vertices = model->positions;
    model->positions = none;
    return true;
}

bool draft_finish(draft *model)
{
    loader *load = model->load;
    painter_scene *scene = load->scene;
    if ((model->colors.count > 0 &&
         !scene_color_faces(scene, model->first_face, model->colors.items)) ||
        !give_vertices(model))
        return FAIL_MEMORY(load->error);
    return scene_check(scene, scene->vertices.count, load->error) ||
           source_blame(&load->file, NULL, load->error);
}

bool refuse_vertex(painter_error *error)
{
    return FAIL_INPUT(error, "the vertex is not finite, or lies beyond %g", LARGEST_COORDINATE);
}

bool draft_refuse_corner(const draft *model, uint32_t vertex)
{
    painter_error *error = model->load->error;
    if (vertex >= model->positions.count)
        return FAIL_INPUT(error, "vertex index %d, but there are %zu vertices, counted from 0",
                          (int32_t)vertex, model->positions.count);
    refuse_vertex(error);
    error_prefix(error, "vertex index %u: ", vertex);
    return false;
}

bool refuse_no_faces(const loader *load, size_t vertices)
{
    if (vertices == 0)
        return FAIL_AT(&load->file, NULL, load->error, "there are no vertices");
    return FAIL_AT(&load->file, NULL, load->error,
                   "%zu vertices but no faces or lines; points are not drawn", vertices);
}
