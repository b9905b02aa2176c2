/* The Stanford polygon format: vertices, faces, triangle strips and edges, with their colors.
 *
 * Nothing but a count says where an element's lines end. So several batches ahead are parsed at
 * once as if they were of this element, and whatever proves to lie beyond it is dropped. */
#include "base/pipeline.h"
#include "load/mesh_builder.h"
#include "load/ply_batch.h"
#include "load/references.h"
#include "load/textures.h"
#include "load/tokens.h"

enum { MOST_BATCHES = 32, BATCH_BYTES = 128 << 10, BATCH_RECORDS = 4096 };

typedef struct ply_reader {
    loader *load;
    mesh_builder model;
    ply_header header;
    ply_batch *batches;
    index_array materials; /* One for each texture that the comments name. */
    corner_finder finder;

    const ply_element *element; /* That is being read. */
    size_t done;                /* Of its records. */
    const char *at;
    ply_kind kind; /* That its records are taken as. */
    size_t most_a_batch;
} ply_reader;

static bool add_vertices(ply_reader *ply, const ply_batch *batch, size_t count)
{
    mesh_builder *model = &ply->model;
    bool all_in_range = true;
    for (size_t i = 0; i < count; i++)
        all_in_range &= vertex_in_range(batch->positions.items[i]);
    model->any_out_of_range |= !all_in_range;
    for (size_t i = 0; ply_has_colors(ply->element) && i < count; i++)
        if (!array_push(&model->attributes.colors, batch->records.items[i].color))
            return false;
    vertex_attributes *of = &model->attributes;
    return array_append(&model->positions, batch->positions.items, count) &&
           (batch->normals.count == 0 || array_append(&of->normals, batch->normals.items, count)) &&
           (batch->texture_points.count == 0 ||
            array_append(&of->texture_points, batch->texture_points.items, count));
}

SPECIALIZED bool add_face(mesh_builder *model, const uint32_t *corners, size_t count)
{
    /* A constant count unrolls the check. */
    return (count == 3 ? builder_check_corners(model, corners, 3)
                       : builder_check_corners(model, corners, count)) &&
           builder_add_face(model, corners, count);
}

/* Every other triangle of a strip runs backward. Those with a repeated corner only join strips. */
static bool add_strips(mesh_builder *model, const uint32_t *corners, size_t count)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length = corners[i] == STRIP_END ? 0 : length + 1;
        if (length < 3)
            continue;
        uint32_t a = corners[i - 2], b = corners[i - 1], c = corners[i];
        uint32_t triangle[] = {length % 2 ? a : b, length % 2 ? b : a, c};
        if (a != b && b != c && a != c && !add_face(model, triangle, 3))
            return false;
    }
    return true;
}

static bool add_edges(mesh_builder *model, const uint32_t *corners, size_t count, uint32_t color)
{
    for (size_t i = 1; i < count; i++)
        if (!builder_add_colored_line(model, corners + i - 1, color))
            return false;
    return true;
}

SPECIALIZED bool add_record(ply_reader *ply, const ply_record *record, const uint32_t *corners)
{
    mesh_builder *model = &ply->model;
    painter_scene *scene = ply->load->scene;
    size_t first_face = scene->faces.count, count = record->corner_count;
    if (ply->element->kind == PLY_EDGE)
        return builder_check_corners(model, corners, count) &&
               add_edges(model, corners, count, record->color);
    return (ply->element->kind == PLY_STRIPS ? add_strips(model, corners, count)
                                             : add_face(model, corners, count)) &&
           (!record->color || color_last_faces(scene, first_face, record->color) ||
            FAIL_MEMORY(ply->load->error));
}

/* Gives the faces from `first` on, which are one record's, its texture and its points there. */
static bool add_texture(ply_reader *ply, const ply_batch *batch, size_t record, size_t corner,
                        size_t first)
{
    painter_scene *scene = ply->load->scene;
    uint32_t number = batch->textures.items[record];
    if (!corner_finder_reset(&ply->finder, batch->corners.items + corner,
                             batch->records.items[record].corner_count) ||
        !array_pad(&scene->texture_points, scene->faces.count))
        return FAIL_MEMORY(ply->load->error);
    for (size_t i = first; i < scene->faces.count; i++) {
        face *own = &scene->faces.items[i];
        own->material =
            number < ply->materials.count ? ply->materials.items[number] : DEFAULT_MATERIAL;
        for (int k = 0; k < 3; k++)
            scene->texture_points.items[i].at[k] =
                batch->texture_points
                    .items[corner + corner_finder_find(&ply->finder, own->corners[k])];
    }
    return true;
}

/* `index` counts from the first record not yet done. */
static bool blame_record(const ply_reader *ply, size_t index, const char *at)
{
    painter_error *error = ply->load->error;
    error_prefix(error, "%.*s %zu of %zu: ", SPAN_ARGUMENTS(ply->element->name),
                 ply->done + index + 1, ply->element->count);
    return input_blame(&ply->load->file, ply->header.encoding == PLY_TEXT ? at : NULL, error);
}

static bool add_batch(ply_reader *ply, const ply_batch *batch, ply_kind kind)
{
    size_t wanted = ply->element->count - ply->done;
    size_t count = batch->records.count < wanted ? batch->records.count : wanted;
    const ply_record *records = batch->records.items;
    if (kind == PLY_VERTEX && !add_vertices(ply, batch, count))
        return FAIL_MEMORY(ply->load->error);
    for (size_t i = 0, corner = 0; kind != PLY_VERTEX && kind != PLY_OTHER && i < count; i++) {
        size_t first = ply->load->scene->faces.count;
        if (!add_record(ply, &records[i], batch->corners.items + corner) ||
            (batch->textures.count > 0 && !add_texture(ply, batch, i, corner, first)))
            return blame_record(ply, i, records[i].end);
        corner += records[i].corner_count;
    }
    if (count < wanted && batch->bytes.error_at) {
        error_set(ply->load->error, batch->bytes.error.status, "%s", batch->bytes.error.message);
        return blame_record(ply, count, batch->bytes.error_at);
    }
    ply->done += count;
    ply->at = count > 0 ? records[count - 1].end : batch->bytes.end;
    return true;
}

/* Binary has no line ends to part it at, and a few records are not worth parting. */
static bool can_part(const ply_reader *ply)
{
    return ply->header.encoding == PLY_TEXT && ply->element->count - ply->done > BATCH_RECORDS;
}

static size_t plan_batches(ply_reader *ply)
{
    const input *file = &ply->load->file;
    size_t most = (size_t)lesser_int(MOST_BATCHES, 4 * pool_size(ply->load->workers)), count = 0;
    const char *at = ply->at;
    do {
        const char *end = can_part(ply) ? chunk_end_at_line(file, at, BATCH_BYTES) : file->end;
        ply->batches[count++].bytes = (chunk){.start = at, .end = end};
        at = end;
    } while (at < file->end && count < most);
    return count;
}

static void parse_batch(void *context, size_t index, int worker)
{
    (void)worker;
    ply_reader *ply = context;
    ply_batch_parse(&ply->batches[index], &ply->load->file, ply->header.encoding, ply->element,
                    ply->most_a_batch);
}

static bool take_batch(void *context, size_t index)
{
    ply_reader *ply = context;
    return ply->done == ply->element->count || add_batch(ply, &ply->batches[index], ply->kind);
}

/* Believes a count only as far as the file has bytes for it. */
static bool reserve_for(ply_reader *ply, ply_kind kind)
{
    loader *load = ply->load;
    size_t claimed = ply->element->count, most = (size_t)(load->file.end - ply->at) / 12;
    size_t count = claimed < most ? claimed : most;
    if (kind == PLY_VERTEX)
        return array_reserve(&ply->model.positions, count) || FAIL_MEMORY(load->error);
    if (kind != PLY_FACE)
        return true;
    return check_room(load, 0, claimed) &&
           (array_make_room(&load->scene->faces, count) || FAIL_MEMORY(load->error));
}

/* The records are taken as being of `kind`, so that they can be passed over as PLY_OTHER. */
static bool read_element(ply_reader *ply, const ply_element *element, ply_kind kind)
{
    ply->element = element;
    ply->kind = kind;
    ply->done = 0;
    if (!reserve_for(ply, kind))
        return false;
    while (element->properties.count > 0 && ply->done < element->count) {
        size_t wanted = element->count - ply->done;
        ply->most_a_batch = can_part(ply) || wanted < BATCH_RECORDS ? wanted : BATCH_RECORDS;
        if (!pipeline_run(ply->load->workers, plan_batches(ply), parse_batch, take_batch, ply,
                          ply->load->error))
            return false;
        input_release_until(&ply->load->file, ply->at);
    }
    return true;
}

/* The vertices come first, wherever they are. What follows the last thing drawn is left unread. */
static bool read_body(ply_reader *ply)
{
    const ply_element *first = ply->header.elements.items, *vertices = first;
    const ply_element *last = array_last(&ply->header.elements);
    while (last->kind == PLY_OTHER)
        last--;
    for (; vertices->kind != PLY_VERTEX; vertices++)
        if (!read_element(ply, vertices, PLY_OTHER))
            return false;
    if (!read_element(ply, vertices, PLY_VERTEX))
        return false;
    const char *after_vertices = ply->at;
    ply->at = ply->header.body;
    for (const ply_element *each = first; each <= last; each++) {
        if (each == vertices)
            ply->at = after_vertices;
        else if (!read_element(ply, each, each->kind))
            return false;
    }
    return true;
}

static bool add_material(ply_reader *ply, span name)
{
    loader *load = ply->load;
    material textured = default_material;
    if (!texture_from_file(load, &load->file, name, ALPHA_IGNORED, &textured.texture.image))
        return false;
    uint32_t number =
        textured.texture.image ? (uint32_t)load->scene->materials.count : DEFAULT_MATERIAL;
    ply->model.material = ply->materials.count == 0 ? number : ply->model.material;
    return array_push(&ply->materials, number) &&
           (!textured.texture.image || scene_add_material(load->scene, name, textured));
}

/* As MeshLab and scanners name them. */
static bool read_textures(ply_reader *ply)
{
    loader *load = ply->load;
    for (const char *at = load->file.start;
         at < load->file.end && !input_starts_with(&load->file, at = skip_blanks(at), "end_header");
         at = next_line(at)) {
        if (!take_keyword(&at, "comment") || !span_is(take_word(&at), "TextureFile"))
            continue;
        span name = take_rest(&at);
        if (!note_reference(load->scene, &load->file, name) ||
            (!load->references_only && !add_material(ply, name)))
            return FAIL_MEMORY(load->error);
    }
    return true;
}

static bool assemble(ply_reader *ply)
{
    loader *load = ply->load;
    input *file = &load->file;
    const painter_scene *scene = load->scene;
    size_t textures_before = scene->textures.count;
    if ((!input_starts_with(file, file->start, "ply") && !input_prepare_text(file, load->error)) ||
        !read_textures(ply))
        return false;
    ply->header.unwanted = (load->without_normals ? PLY_NORMALS : 0) |
                           (scene->textures.count > textures_before ? 0 : PLY_TEXTURING);
    if (!ply_header_read(&ply->header, file, load->error) ||
        (ply->header.encoding == PLY_TEXT && !input_prepare_text(file, load->error)))
        return false;
    ply->at = ply->header.body = ply->header.body < file->end ? ply->header.body : file->end;
    if (load->references_only)
        return true;
    if (!(ply->batches = calloc(MOST_BATCHES, sizeof *ply->batches)))
        return FAIL_MEMORY(load->error);
    size_t elements_before = scene->faces.count + scene->lines.count;
    return builder_start_part(&ply->model, span_of("")) && read_body(ply) &&
           (scene->faces.count + scene->lines.count > elements_before ||
            builder_add_cloud(&ply->model)) &&
           builder_finish(&ply->model);
}

bool read_ply(loader *load)
{
    ply_reader ply = {.load = load, .model = builder_begin(load)};
    bool ok = assemble(&ply);
    builder_free(&ply.model);
    ply_header_free(&ply.header);
    for (size_t i = 0; ply.batches && i < MOST_BATCHES; i++)
        ply_batch_free(&ply.batches[i]);
    free(ply.batches);
    array_free(&ply.materials);
    array_free(&ply.finder.sorted);
    return ok;
}
