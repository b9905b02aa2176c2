/* Wavefront OBJ: parses chunks of the file in parallel, and joins them in order. */
#include "base/pipeline.h"
#include "load/mesh_builder.h"
#include "load/mtl.h"
#include "load/obj_corners.h"
#include "load/tokens.h"

/* Where a `usemtl` takes effect. */
typedef struct material_use {
    span name;
    size_t first_face, first_line;
} material_use;

typedef struct obj_reader {
    loader *load;
    mesh_builder model;
    ARRAY(obj_chunk) chunks;
    size_t chunks_added; /* Their elements wait until the vertices that they use have come. */
    size_t waiting_triangles;
    ARRAY(material_use) uses;
    material_libraries libraries;
    span unknown_material; /* The first that the libraries lack. */

    /* What the next element will get. */
    span part;
    bool part_is_object, starts_object;
} obj_reader;

static void parse_chunk(void *context, size_t index, int worker)
{
    (void)worker;
    obj_reader *obj = context;
    obj_chunk_parse(&obj->chunks.items[index]);
}

static bool add_vertices(obj_reader *obj, obj_chunk *piece)
{
    mesh_builder *model = &obj->model;
    piece->first_vertex = model->positions.count;
    model->any_out_of_range |= piece->non_finite.count > 0;
    obj->waiting_triangles += piece->triangles;
    if (!check_room(obj->load, piece->first_vertex + piece->positions.count,
                    obj->waiting_triangles))
        return false;
    if ((piece->colors.count > 0 && !array_pad(&model->attributes.colors, piece->first_vertex)) ||
        !array_append(&model->attributes.colors, piece->colors.items, piece->colors.count) ||
        !array_append(&model->positions, piece->positions.items, piece->positions.count))
        return FAIL_MEMORY(obj->load->error);
    array_free(&piece->positions);
    array_free(&piece->colors);
    return true;
}

static bool read_libraries(obj_reader *obj)
{
    for (size_t i = 0; i < obj->chunks.count; i++) {
        const obj_chunk *piece = &obj->chunks.items[i];
        for (size_t k = 0; k < piece->events.count; k++) {
            const obj_event *event = &piece->events.items[k];
            if (event->kind == OBJ_LIBRARY &&
                !read_material_libraries(obj->load, event->name, &obj->libraries))
                return false;
        }
    }
    return true;
}

/* Without parsing the rest, which may be long, or damaged. */
static bool read_libraries_alone(obj_reader *obj)
{
    const input *file = &obj->load->file;
    for (const char *at = file->start; at < file->end; at = next_line(at))
        if (take_keyword(&at, "mtllib") &&
            !read_material_libraries(obj->load, take_rest(&at), &obj->libraries))
            return false;
    return true;
}

static material_use end_of_use(const obj_reader *obj, size_t index)
{
    const painter_scene *scene = obj->load->scene;
    return index + 1 < obj->uses.count
               ? obj->uses.items[index + 1]
               : (material_use){.first_face = scene->faces.count, .first_line = scene->lines.count};
}

/* This comes last, because a material may be used above the line that names its library. */
static bool assign_materials(obj_reader *obj)
{
    painter_scene *scene = obj->load->scene;
    for (size_t u = 0; u < obj->uses.count; u++) {
        material_use use = obj->uses.items[u], end = end_of_use(obj, u);
        uint32_t number;
        if (use.first_face == end.first_face && use.first_line == end.first_line)
            continue;
        if (!adopt_material(obj->load, &obj->libraries, use.name, &number))
            return FAIL_MEMORY(obj->load->error);
        bool known = number != NO_INDEX;
        if (!known && obj->libraries.defined.count > 0 && obj->unknown_material.length == 0)
            obj->unknown_material = use.name;
        for (size_t i = use.first_face; known && i < end.first_face; i++)
            scene->faces.items[i].material = number;
        for (size_t i = use.first_line; known && i < end.first_line; i++)
            scene->lines.items[i].material = number;
    }
    return true;
}

static bool read_corners(obj_reader *obj, bool textured)
{
    if (!obj_read_corners(obj->load, obj->chunks.items, obj->chunks.count, textured))
        return FAIL_MEMORY(obj->load->error);
    for (size_t u = 0; textured && u < obj->uses.count; u++)
        place_texture(&obj->libraries, obj->uses.items[u].name, obj->load->scene,
                      obj->uses.items[u].first_face, end_of_use(obj, u).first_face);
    return true;
}

static bool apply_event(obj_reader *obj, const obj_event *event)
{
    const painter_scene *scene = obj->load->scene;
    if (event->kind == OBJ_MATERIAL)
        return array_push(&obj->uses,
                          (material_use){event->name, scene->faces.count, scene->lines.count}) ||
               FAIL_MEMORY(obj->load->error);
    if (event->kind == OBJ_OBJECT || (event->kind == OBJ_GROUP && !obj->part_is_object)) {
        /* Where a file has both, its groups are pieces of an object, such as one a material. */
        obj->part = event->name;
        obj->part_is_object = event->kind == OBJ_OBJECT;
        obj->starts_object = true;
    }
    return true;
}

static bool refuse_non_finite(const obj_reader *obj, uint32_t vertex)
{
    refuse_vertex(obj->load->error);
    /* The search ends before it comes to a chunk that is still being parsed. */
    for (size_t i = 0; i < obj->chunks.count; i++) {
        const obj_chunk *piece = &obj->chunks.items[i];
        for (size_t k = 0; k < piece->non_finite.count; k++)
            if (piece->first_vertex + (size_t)piece->non_finite.items[k].value == vertex)
                return input_blame(&obj->load->file, piece->non_finite.items[k].at,
                                   obj->load->error);
    }
    return false;
}

static bool refuse_index(const obj_reader *obj, const obj_chunk *piece, const uint32_t *index)
{
    const char *at = obj_chunk_locate(piece, (size_t)(index - piece->elements.items));
    long written = strtol(at, NULL, 10);
    if (written < 0)
        return FAIL_AT(&obj->load->file, at, obj->load->error,
                       "vertex index %ld counts back past the first vertex", written);
    return FAIL_AT(&obj->load->file, at, obj->load->error,
                   "vertex index %ld, but there are %zu vertices", written,
                   obj->model.positions.count);
}

SPECIALIZED bool resolve_indices(const obj_reader *obj, const obj_chunk *piece, uint32_t *indices,
                                 uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (IS_RELATIVE(indices[i]))
            indices[i] += (uint32_t)piece->first_vertex - RELATIVE;
        if (!builder_can_use(&obj->model, indices[i]))
            return indices[i] >= obj->model.positions.count ? refuse_index(obj, piece, &indices[i])
                                                            : refuse_non_finite(obj, indices[i]);
    }
    return true;
}

static bool add_element(obj_reader *obj, const uint32_t *indices, uint32_t count, uint32_t kind)
{
    if (count < (kind == POINTS ? 1 : kind == POLYLINE ? 2 : 3))
        return true;
    if (obj->starts_object && !builder_start_part(&obj->model, obj->part))
        return false;
    obj->starts_object = false;
    if (kind == 0)
        return builder_add_face(&obj->model, indices, count);
    for (uint32_t i = 0; kind == POINTS && i < count; i++)
        if (!builder_add_point(&obj->model, indices[i]))
            return false;
    return kind == POINTS || builder_add_polyline(&obj->model, indices, count);
}

static bool add_elements(obj_reader *obj, obj_chunk *piece)
{
    size_t event = 0;
    piece->first_face = obj->load->scene->faces.count;
    for (size_t position = 0;;) {
        while (event < piece->events.count && piece->events.items[event].position == position)
            if (!apply_event(obj, &piece->events.items[event++]))
                return false;
        if (position == piece->elements.count)
            break;
        uint32_t header = piece->elements.items[position], count = header & ~(POLYLINE | POINTS);
        uint32_t *indices = &piece->elements.items[position + 1];
        /* A constant count unrolls the loop. */
        if (!(count == 3 ? resolve_indices(obj, piece, indices, 3)
                         : resolve_indices(obj, piece, indices, count)))
            return false;
        if (!add_element(obj, indices, count, header - count))
            return input_blame(&obj->load->file, obj_chunk_locate(piece, position),
                               obj->load->error);
        position += 1 + count;
    }
    array_free(&piece->elements);
    obj->waiting_triangles -= piece->triangles;
    return true;
}

static bool take_chunk(void *context, size_t index)
{
    obj_reader *obj = context;
    if (!chunk_check(&obj->chunks.items[index].bytes, obj->load, true) ||
        !add_vertices(obj, &obj->chunks.items[index]))
        return false;
    input_release_until(&obj->load->file, obj->chunks.items[index].bytes.end);
    for (; obj->chunks_added <= index; obj->chunks_added++) {
        obj_chunk *piece = &obj->chunks.items[obj->chunks_added];
        if ((size_t)piece->highest_index >= obj->model.positions.count &&
            index + 1 < obj->chunks.count)
            break;
        if (!add_elements(obj, piece))
            return false;
    }
    return true;
}

static bool read_chunks(obj_reader *obj)
{
    loader *load = obj->load;
    const input *file = &load->file;
    for (const char *at = file->start, *end; at < file->end; at = end) {
        end = chunk_end_at_line(file, at, CHUNK_BYTES);
        if (!array_push(&obj->chunks, (obj_chunk){.bytes = {.start = at, .end = end}}))
            return FAIL_MEMORY(load->error);
    }
    /* About what the tersest files hold. Memory that stays untouched costs nothing. */
    size_t faces = count_to_expect(input_size(file) / 30);
    if (!array_make_room(&obj->model.positions, faces / 2) ||
        !array_make_room(&load->scene->faces, faces))
        return FAIL_MEMORY(load->error);
    return pipeline_run(load->workers, obj->chunks.count, parse_chunk, take_chunk, obj,
                        load->error) &&
           (obj->model.attributes.colors.count == 0 ||
            array_pad(&obj->model.attributes.colors, obj->model.positions.count) ||
            FAIL_MEMORY(load->error));
}

/* Vertices alone are a cloud of points. So is a mesh that was cut short before its faces. */
static bool take_as_cloud(obj_reader *obj)
{
    loader *load = obj->load;
    bool meant_for_faces = obj->uses.count > 0 || obj->libraries.statements.entries.count > 0;
    for (size_t i = 0; i < obj->chunks.count; i++)
        meant_for_faces |= obj->chunks.items[i].texture_points > 0;
    obj->uses.count = 0;
    return builder_start_part(&obj->model, obj->part) && builder_add_cloud(&obj->model) &&
           (!meant_for_faces ||
            input_warn(&load->file, NULL, load->scene,
                       "there are materials or texture coordinates but no faces, so the file may "
                       "be cut short; its vertices are drawn as points") ||
            FAIL_MEMORY(load->error));
}

static bool check_contents(obj_reader *obj, bool anything_drawn)
{
    const input *file = &obj->load->file;
    const char *free_form_at = NULL;
    for (size_t i = 0; !free_form_at && i < obj->chunks.count; i++)
        free_form_at = obj->chunks.items[i].first_free_form;
    if (!anything_drawn && free_form_at)
        return FAIL_AT(
            file, free_form_at, obj->load->error,
            "there are no faces, and free-form surfaces are not supported; export a mesh");
    if (!anything_drawn)
        return take_as_cloud(obj);
    painter_scene *scene = obj->load->scene;
    span unknown = obj->unknown_material;
    return ((unknown.length == 0 ||
             input_warn(file, unknown.start, scene, "no library has the material \"%.*s\"",
                        SPAN_ARGUMENTS(unknown))) &&
            (!free_form_at ||
             input_warn(file, free_form_at, scene, "free-form surfaces are not drawn"))) ||
           FAIL_MEMORY(obj->load->error);
}

static bool assemble(obj_reader *obj)
{
    loader *load = obj->load;
    if (!input_prepare_text(&load->file, load->error))
        return false;
    if (load->references_only)
        return read_libraries_alone(obj);
    size_t textures_before = load->scene->textures.count;
    if (!read_chunks(obj) || !read_libraries(obj) || !assign_materials(obj) ||
        !read_corners(obj, load->scene->textures.count > textures_before) ||
        !check_contents(obj, load->scene->objects.count > obj->model.first_object))
        return false;
    input_free(&load->file);
    return builder_finish(&obj->model);
}

bool read_obj(loader *load)
{
    obj_reader obj = {.load = load, .model = builder_begin(load), .starts_object = true};
    bool ok = assemble(&obj);
    for (size_t i = 0; i < obj.chunks.count; i++)
        obj_chunk_free(&obj.chunks.items[i]);
    array_free(&obj.chunks);
    array_free(&obj.uses);
    builder_free(&obj.model);
    material_libraries_free(&obj.libraries);
    return ok;
}
