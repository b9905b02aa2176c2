/* Wavefront OBJ: parses chunks of the file in parallel, then joins them in order. */
#include "load/mtl.h"
#include "load/obj_chunk.h"
#include "load/tokens.h"
#include "scene/triangulate.h"

enum { CHUNK_BYTES = 256 << 10 };

typedef struct obj_reader {
    loader *load;
    ARRAY(obj_chunk) chunks;
    vec3_array positions;
    index_array colors;
    bool any_non_finite;
    name_map materials, libraries;
    span unknown_material; /* The first that the libraries lack. */
    triangulator polygons;

    /* What the next element will get. */
    uint32_t material;
    span part;
    bool part_is_object, starts_object;
} obj_reader;

/* The start of the first line after `at` that cannot be the continuation of another. */
static const char *chunk_boundary(const source *file, const char *at)
{
    for (at = next_line(at); at < file->end;) {
        const char *start = at;
        at = next_line(at);
        if (!memchr(start, '\\', (size_t)(at - start)))
            break;
    }
    return at < file->end ? at : file->end;
}

static bool parse_chunk(void *context, size_t index, int worker)
{
    (void)worker;
    obj_chunk_parse(&((obj_reader *)context)->chunks.items[index]);
    return true;
}

static bool parse_chunks(obj_reader *obj)
{
    const source *file = &obj->load->file;
    for (const char *at = file->start, *end; at < file->end; at = end) {
        end = file->end - at > CHUNK_BYTES ? chunk_boundary(file, at + CHUNK_BYTES) : file->end;
        if (!array_push(&obj->chunks, (obj_chunk){.start = at, .end = end}))
            return FAIL_MEMORY(obj->load->error);
    }
    parallel_for(obj->load->workers, obj->chunks.count, parse_chunk, obj);
    for (size_t i = 0; i < obj->chunks.count; i++) {
        const obj_chunk *chunk = &obj->chunks.items[i];
        if (!chunk->error_at)
            continue;
        error_set(obj->load->error, chunk->error.status, "%s", chunk->error.message);
        return source_blame(file, chunk->error_at, obj->load->error);
    }
    return true;
}

static bool join_vertices(obj_reader *obj)
{
    size_t vertices = 0, triangles = 0;
    bool colored = false;
    for (size_t i = 0; i < obj->chunks.count; i++) {
        obj_chunk *chunk = &obj->chunks.items[i];
        chunk->first_vertex = vertices;
        vertices += chunk->positions.count;
        triangles += chunk->triangles;
        colored |= chunk->colors.count > 0;
        obj->any_non_finite |= chunk->non_finite.count > 0;
    }
    if (vertices > MOST_ELEMENTS || triangles > MOST_ELEMENTS)
        return FAIL_AT(&obj->load->file, NULL, obj->load->error,
                       "%zu vertices and %zu triangles; the limit is %d of each", vertices,
                       triangles, MOST_ELEMENTS);
    if (!array_resize(&obj->positions, vertices) ||
        !array_fill(&obj->colors, colored ? vertices : 0, 0) ||
        !array_make_room(&obj->load->scene->faces, triangles))
        return FAIL_MEMORY(obj->load->error);
    for (size_t i = 0; i < obj->chunks.count; i++) {
        obj_chunk *chunk = &obj->chunks.items[i];
        if (chunk->positions.count > 0)
            memcpy(obj->positions.items + chunk->first_vertex, chunk->positions.items,
                   chunk->positions.count * sizeof(vec3));
        if (chunk->colors.count > 0)
            memcpy(obj->colors.items + chunk->first_vertex, chunk->colors.items,
                   chunk->colors.count * sizeof(uint32_t));
        array_free(&chunk->positions);
    }
    return true;
}

/* Libraries come first, because a material may be used above the line that names its library. */
static bool read_libraries(obj_reader *obj)
{
    for (size_t i = 0; i < obj->chunks.count; i++) {
        const obj_chunk *chunk = &obj->chunks.items[i];
        for (size_t k = 0; k < chunk->events.count; k++) {
            const obj_event *event = &chunk->events.items[k];
            if (event->kind != OBJ_LIBRARY || name_map_find(&obj->libraries, event->name))
                continue;
            if (!name_map_put(&obj->libraries, event->name, 0))
                return FAIL_MEMORY(obj->load->error);
            if (!read_material_libraries(obj->load, event->name, &obj->materials))
                return false;
        }
    }
    return true;
}

static void apply_event(obj_reader *obj, const obj_event *event)
{
    if (event->kind == OBJ_MATERIAL) {
        const uint32_t *known = name_map_find(&obj->materials, event->name);
        obj->material = known ? *known : DEFAULT_MATERIAL;
        if (!known && obj->materials.root && obj->unknown_material.length == 0)
            obj->unknown_material = event->name;
    } else if (event->kind == OBJ_OBJECT || (event->kind == OBJ_GROUP && !obj->part_is_object)) {
        /* Where a file has both, its groups are pieces of an object, such as one a material. */
        obj->part = event->name;
        obj->part_is_object = event->kind == OBJ_OBJECT;
        obj->starts_object = true;
    }
}

static bool refuse_non_finite(const obj_reader *obj, uint32_t vertex)
{
    for (size_t i = 0; i < obj->chunks.count; i++) {
        const obj_chunk *chunk = &obj->chunks.items[i];
        for (size_t k = 0; k < chunk->non_finite.count; k++)
            if (chunk->first_vertex + (size_t)chunk->non_finite.items[k].value == vertex)
                return FAIL_AT(&obj->load->file, chunk->non_finite.items[k].at, obj->load->error,
                               "the vertex is not finite, or lies beyond %g", LARGEST_COORDINATE);
    }
    return false;
}

static bool refuse_index(const obj_reader *obj, const obj_chunk *chunk, const uint32_t *index)
{
    const char *at = obj_chunk_locate(chunk, (size_t)(index - chunk->elements.items));
    long written = strtol(at, NULL, 10);
    if (written < 0)
        return FAIL_AT(&obj->load->file, at, obj->load->error,
                       "vertex index %ld counts back past the first vertex", written);
    return FAIL_AT(&obj->load->file, at, obj->load->error,
                   "vertex index %ld, but there are %zu vertices", written, obj->positions.count);
}

static bool resolve_indices(const obj_reader *obj, const obj_chunk *chunk, uint32_t *indices,
                            uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (IS_RELATIVE(indices[i]))
            indices[i] += (uint32_t)chunk->first_vertex - RELATIVE;
        if (indices[i] >= obj->positions.count)
            return refuse_index(obj, chunk, &indices[i]);
        if (obj->any_non_finite && !vertex_in_range(obj->positions.items[indices[i]]))
            return refuse_non_finite(obj, indices[i]);
    }
    return true;
}

static bool add_polygon(obj_reader *obj, const uint32_t *corners, uint32_t count)
{
    face_array *faces = &obj->load->scene->faces;
    if (!triangulate(&obj->polygons, obj->positions.items, corners, count,
                     faces->items + faces->count))
        return false;
    for (uint32_t i = 2; i < count; i++)
        faces->items[faces->count++].material = obj->material;
    return true;
}

static bool add_element(obj_reader *obj, const uint32_t *indices, uint32_t count, bool polyline)
{
    painter_scene *scene = obj->load->scene;
    if (count < (polyline ? 2 : 3))
        return true;
    if (obj->starts_object) {
        uint32_t part = 0;
        if ((obj->part.length > 0 && !scene_add_text(scene, obj->part, &part)) ||
            !scene_start_object(scene, obj->load->name, part))
            return false;
        obj->starts_object = false;
    }
    if (!polyline)
        return add_polygon(obj, indices, count);
    for (uint32_t i = 1; i < count; i++)
        if (!array_push(&scene->lines, (line){{indices[i - 1], indices[i]}, obj->material}))
            return false;
    return true;
}

static bool add_elements(obj_reader *obj, obj_chunk *chunk)
{
    size_t event = 0;
    for (size_t position = 0;;) {
        while (event < chunk->events.count && chunk->events.items[event].position == position)
            apply_event(obj, &chunk->events.items[event++]);
        if (position == chunk->elements.count)
            break;
        uint32_t header = chunk->elements.items[position], count = header & ~POLYLINE;
        uint32_t *indices = &chunk->elements.items[position + 1];
        if (!resolve_indices(obj, chunk, indices, count))
            return false;
        if (!add_element(obj, indices, count, header & POLYLINE))
            return FAIL_MEMORY(obj->load->error);
        position += 1 + count;
    }
    array_free(&chunk->elements);
    return true;
}

static bool check_contents(const obj_reader *obj, bool anything_drawn)
{
    const source *file = &obj->load->file;
    const char *point_at = NULL, *free_form_at = NULL;
    for (size_t i = obj->chunks.count; i-- > 0;) {
        const obj_chunk *chunk = &obj->chunks.items[i];
        point_at = chunk->first_point ? chunk->first_point : point_at;
        free_form_at = chunk->first_free_form ? chunk->first_free_form : free_form_at;
    }
    if (!anything_drawn && free_form_at)
        return FAIL_AT(
            file, free_form_at, obj->load->error,
            "there are no faces, and free-form surfaces are not supported; export a mesh");
    if (!anything_drawn)
        return FAIL_AT(file, NULL, obj->load->error, "%zu vertices but no faces or lines",
                       obj->positions.count);
    painter_scene *scene = obj->load->scene;
    span unknown = obj->unknown_material;
    return ((unknown.length == 0 ||
             source_warn(file, unknown.start, scene, "no library has the material \"%.*s\"",
                         SPAN_ARGUMENTS(unknown))) &&
            (!point_at || source_warn(file, point_at, scene, "points are not drawn")) &&
            (!free_form_at ||
             source_warn(file, free_form_at, scene, "free-form surfaces are not drawn"))) ||
           FAIL_MEMORY(obj->load->error);
}

static bool assemble(obj_reader *obj)
{
    painter_scene *scene = obj->load->scene, before = scene_begin(scene);
    if (!parse_chunks(obj) || !join_vertices(obj) || !read_libraries(obj))
        return false;
    for (size_t i = 0; i < obj->chunks.count; i++)
        if (!add_elements(obj, &obj->chunks.items[i]))
            return false;
    if (!check_contents(obj, scene->objects.count > before.objects.count))
        return false;
    source_free(&obj->load->file);
    if ((obj->colors.count > 0 &&
         !scene_color_faces(scene, before.faces.count, obj->colors.items)) ||
        !scene_adopt_vertices(scene, before.objects.count, obj->positions.items,
                              obj->positions.count))
        return FAIL_MEMORY(obj->load->error);
    return scene_check(scene, scene->vertices.count, obj->load->error) ||
           source_blame(&obj->load->file, NULL, obj->load->error);
}

bool read_obj(loader *load)
{
    obj_reader obj = {.load = load, .starts_object = true};
    bool ok = assemble(&obj);
    for (size_t i = 0; i < obj.chunks.count; i++)
        obj_chunk_free(&obj.chunks.items[i]);
    array_free(&obj.chunks);
    array_free(&obj.positions);
    array_free(&obj.colors);
    name_map_free(&obj.materials);
    name_map_free(&obj.libraries);
    triangulator_free(&obj.polygons);
    return ok;
}
