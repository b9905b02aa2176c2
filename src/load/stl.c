/* STL, binary and text: parses chunks of the file in parallel, and joins them in order. */
#include "load/stl.h"

#include "base/pipeline.h"
#include "load/binary.h"
#include "load/mesh_builder.h"
#include "load/share.h"
#include "load/stl_chunk.h"
#include "load/tokens.h"

enum { TITLE_BYTES = 80, HEADER_BYTES = 84 };

typedef struct stl_reader {
    loader *load;
    bool binary;
    const char *start, *end; /* Of the facets. */
    ARRAY(stl_chunk) chunks;
    recent_vertices *recent; /* For each worker. */
    size_t expected_faces;
    vertex_sharer sharer;
    index_array numbers; /* In the scene, of a chunk's vertices. */
} stl_reader;

static size_t claimed_count(const input *file)
{
    return bits_at(file->start + TITLE_BYTES, 4, false);
}

bool has_size_of_stl(const input *file)
{
    return input_size(file) >= HEADER_BYTES &&
           input_size(file) - HEADER_BYTES == (uint64_t)claimed_count(file) * STL_RECORD_BYTES;
}

/* Binary headers start with "solid" too, and their counts lie, but few lack a zero byte. */
static bool is_binary(const input *file)
{
    size_t size = input_size(file);
    if (has_size_of_stl(file))
        return true;
    return memchr(file->start, '\0', size < HEADER_BYTES ? size : HEADER_BYTES) &&
           !input_is_utf16(file) && !memmem(file->start, size < 512 ? size : 512, "outer loop", 10);
}

static bool find_records(stl_reader *stl)
{
    const loader *load = stl->load;
    const input *file = &load->file;
    if (input_size(file) < HEADER_BYTES)
        return FAIL_AT(file, NULL, load->error,
                       "the file has %zu bytes, and the header of a binary STL alone has %d",
                       input_size(file), HEADER_BYTES);
    size_t bytes = input_size(file) - HEADER_BYTES, present = bytes / STL_RECORD_BYTES;
    size_t claimed = claimed_count(file);
    if (claimed > present)
        return FAIL_AT(file, NULL, load->error,
                       "the file is cut short: its header says %zu triangles, but it has %zu",
                       claimed, present);
    /* Programs that write as they go leave the count behind. Anything else that follows is not
     * likely to have the size of whole records. */
    size_t count = claimed == 0 || bytes % STL_RECORD_BYTES == 0 ? present : claimed;
    stl->start = file->start + HEADER_BYTES;
    stl->end = stl->start + count * STL_RECORD_BYTES;
    return check_room(load, 0, count) &&
           (claimed == 0 || claimed == present ||
            input_warn(file, NULL, load->scene,
                       "the header says %zu triangles, and there is room for %zu; reading %zu",
                       claimed, present, count) ||
            FAIL_MEMORY(load->error));
}

static bool find_text(stl_reader *stl)
{
    input *file = &stl->load->file;
    if (!input_prepare_text(file, stl->load->error))
        return false;
    stl->start = file->start;
    stl->end = file->end;
    return true;
}

static const char *chunk_end(const stl_reader *stl, const char *start)
{
    /* Vertices on the border of two chunks are not shared, so these are large. */
    size_t size = (size_t)(stl->binary ? 2 : 8) * CHUNK_BYTES / STL_RECORD_BYTES * STL_RECORD_BYTES;
    if ((size_t)(stl->end - start) <= size)
        return stl->end;
    if (stl->binary)
        return start + size;
    for (const char *at = next_line(start + size); at < stl->end; at = next_line(at)) {
        const char *line_start = at;
        if (take_keyword(&at, "facet"))
            return line_start;
    }
    return stl->end;
}

static void parse_chunk(void *context, size_t index, int worker)
{
    stl_reader *stl = context;
    stl_chunk *piece = &stl->chunks.items[index];
    (stl->binary ? stl_chunk_parse_records : stl_chunk_parse_text)(piece, &stl->recent[worker]);
    input_release(&stl->load->file, piece->bytes.start, piece->bytes.end);
}

/* Without `numbers`, the vertices are taken as they are. */
static bool take_vertices(stl_reader *stl, const stl_chunk *piece, size_t first, size_t end,
                          uint32_t *numbers)
{
    if (!numbers)
        return array_append(stl->sharer.kept, piece->vertices.items + first, end - first);
    share_vertices(&stl->sharer, piece->vertices.items + first, end - first, numbers + first);
    return true;
}

/* A surface has about half as many vertices as faces. A chunk has far more where neighbors lie too
 * far apart in the file for it to find them, and those are then sought among all. */
static bool add_chunk(stl_reader *stl, stl_chunk *piece)
{
    painter_scene *scene = stl->load->scene;
    uint32_t *numbers = NULL, offset = (uint32_t)scene->vertices.count;
    size_t most = stl->expected_faces + 32;
    /* Faces that fill the table have next to nothing in common. */
    if (piece->vertices.count > piece->faces.count && offset - stl->sharer.first < most) {
        if (!array_resize(&stl->numbers, piece->vertices.count) ||
            !array_make_room(&scene->vertices, piece->vertices.count) ||
            (!stl->sharer.table.slots.items && !hash_table_reset(&stl->sharer.table, most)))
            return false;
        numbers = stl->numbers.items;
    }
    size_t taken = 0;
    for (size_t i = 0; i < piece->solids.count; i++) {
        stl_solid *solid = &piece->solids.items[i];
        if (!take_vertices(stl, piece, taken, solid->first_vertex, numbers))
            return false;
        taken = solid->first_vertex;
        solid->first_vertex = stl->sharer.first = (uint32_t)scene->vertices.count;
    }
    if (!take_vertices(stl, piece, taken, piece->vertices.count, numbers))
        return false;
    piece->first_face = scene->faces.count;
    for (size_t i = 0; i < piece->faces.count; i++) {
        uint32_t *corners = piece->faces.items[i].corners;
        for (int k = 0; k < 3; k++)
            corners[k] = numbers ? numbers[corners[k]] : corners[k] + offset;
    }
    return array_append(&scene->faces, piece->faces.items, piece->faces.count);
}

static bool take_chunk(void *context, size_t index)
{
    stl_reader *stl = context;
    loader *load = stl->load;
    stl_chunk *piece = &stl->chunks.items[index];
    bool ok = chunk_check(&piece->bytes, load, !stl->binary) &&
              check_room(load, piece->vertices.count, piece->faces.count) &&
              (add_chunk(stl, piece) || FAIL_MEMORY(load->error));
    array_free(&piece->vertices);
    array_free(&piece->faces);
    return ok;
}

static bool read_chunks(stl_reader *stl)
{
    loader *load = stl->load;
    painter_scene *scene = load->scene;
    for (const char *at = stl->start, *end; at < stl->end; at = end) {
        end = chunk_end(stl, at);
        if (!array_push(&stl->chunks, (stl_chunk){.bytes = {.start = at, .end = end}}))
            return FAIL_MEMORY(load->error);
    }
    size_t first_face = scene->faces.count;
    stl->expected_faces = (size_t)(stl->end - stl->start) / (stl->binary ? STL_RECORD_BYTES : 150);
    stl->sharer = (vertex_sharer){&scene->vertices, .first = (uint32_t)scene->vertices.count};
    size_t faces = count_to_expect(stl->expected_faces);
    if (!(stl->recent = calloc((size_t)pool_size(load->workers), sizeof *stl->recent)) ||
        !scene_start_object(scene, load->name, 0) || !array_make_room(&scene->vertices, faces) ||
        !array_make_room(&scene->faces, faces))
        return FAIL_MEMORY(load->error);
    return pipeline_run(load->workers, stl->chunks.count, parse_chunk, take_chunk, stl,
                        load->error) &&
           (scene->faces.count > first_face ||
            FAIL_AT(&load->file, NULL, load->error, "there are no triangles"));
}

/* Splits the one object into a part for each solid that has faces. */
static bool name_solids(const stl_reader *stl)
{
    painter_scene *scene = stl->load->scene;
    size_t first_object = scene->objects.count - 1;
    for (size_t i = 0; i < stl->chunks.count; i++) {
        const stl_chunk *piece = &stl->chunks.items[i];
        for (size_t k = 0; k < piece->solids.count; k++) {
            const stl_solid *solid = &piece->solids.items[k];
            object part = *array_last(&scene->objects);
            size_t first_face = piece->first_face + solid->first_face;
            if (first_face == scene->faces.count)
                break;
            scene->objects.count -= first_face == part.first_face;
            part.first_face = (uint32_t)first_face;
            part.first_vertex = (uint32_t)solid->first_vertex;
            if (!scene_add_text(scene, solid->name, &part.part) ||
                !array_push(&scene->objects, part))
                return false;
            array_last(&scene->objects)->part = solid->name.length > 0 ? part.part : 0;
        }
    }
    if (scene->objects.count == first_object + 1)
        array_last(&scene->objects)->part = 0;
    return true;
}

static bool finish_text(const stl_reader *stl)
{
    const input *file = &stl->load->file;
    return name_solids(stl) && (array_last(&stl->chunks)->ends_solid ||
                                input_warn(file, NULL, stl->load->scene,
                                           "there is no \"endsolid\"; the file may be cut short"));
}

/* A record's last two bytes may hold five bits a channel. Materialise Magics, which puts "COLOR="
 * in the title, starts with red and clears the top bit; VisCAM starts with blue and sets it. */
static uint32_t record_color(const char *record, bool magics)
{
    uint64_t bits = bits_at(record + STL_RECORD_BYTES - 2, 2, false);
    if (bits == 0 || bits >> 15 == magics)
        return 0;
    double low = (double)(bits & 31) / 31, high = (double)(bits >> 10 & 31) / 31;
    return own_color(
        (painter_color){magics ? low : high, (double)(bits >> 5 & 31) / 31, magics ? high : low});
}

static bool finish_records(const stl_reader *stl)
{
    const input *file = &stl->load->file;
    painter_scene *scene = stl->load->scene;
    bool magics = memmem(file->start, TITLE_BYTES, "COLOR=", 6);
    for (size_t i = 0; i < stl->chunks.count; i++) {
        const stl_chunk *piece = &stl->chunks.items[i];
        if (!piece->has_attributes)
            continue;
        if (!color_last_faces(scene, piece->first_face, 0))
            return false;
        for (size_t k = 0; k < (size_t)(piece->bytes.end - piece->bytes.start) / STL_RECORD_BYTES;
             k++)
            scene->face_colors.items[piece->first_face + k] =
                record_color(piece->bytes.start + k * STL_RECORD_BYTES, magics);
        input_release(file, piece->bytes.start, piece->bytes.end);
    }
    return true;
}

bool read_stl(loader *load)
{
    stl_reader stl = {.load = load, .binary = is_binary(&load->file)};
    bool ok = (stl.binary ? find_records : find_text)(&stl) && read_chunks(&stl) &&
              ((stl.binary ? finish_records : finish_text)(&stl) || FAIL_MEMORY(load->error));
    for (size_t i = 0; i < stl.chunks.count; i++)
        stl_chunk_free(&stl.chunks.items[i]);
    array_free(&stl.chunks);
    free(stl.recent);
    hash_table_free(&stl.sharer.table);
    array_free(&stl.numbers);
    return ok;
}
