/* Buffers and their views, which meshoptimizer may have compressed. */
#include "load/gltf.h"

#include "load/isolate.h"
#include "load/meshopt.h"
#include "load/references.h"
#include "load/uri.h"

#include <sys/stat.h>

bool gltf_note_references(gltf_reader *gltf)
{
    static const char *const lists[] = {"buffers", "images"};
    const loader *load = gltf->load;
    for (size_t k = 0; k < COUNT_OF(lists); k++) {
        json items = json_member(gltf->root, lists[k]);
        for (size_t i = 0; i < json_count(items); i++) {
            const char *uri = json_text(json_item(items, i), "uri", NULL);
            if (uri && !uri_holds_data(uri) &&
                !note_reference(load->scene, &load->file, span_of(uri)))
                return false;
        }
    }
    return true;
}

/* Some writers leave a name's percent signs as they are. Many buffers may name one file. */
static bool read_buffer_file(gltf_reader *gltf, const char *uri, gltf_bytes *buffer)
{
    char name[PATH_MAX], path[PATH_MAX];
    input *file = &buffer->owner;
    struct stat status = {0};
    if (!find_allowed(gltf->load, uri_unescape(uri, name), path, gltf->error) &&
        !find_allowed(gltf->load, span_of(uri), path, NULL))
        return false;
    stat(path, &status);
    span key = {(const char *)&(file_identity){status.st_dev, status.st_ino},
                sizeof(file_identity)};
    const uint32_t *earlier = name_map_find(&gltf->buffer_files, key);
    if (earlier) {
        buffer->bytes = gltf->buffers.items[*earlier].bytes;
        return true;
    }
    bool ok = input_read(file, path, true, gltf->error);
    file->path = "a buffer";
    buffer->bytes = (span){file->bytes.items, file->bytes.count};
    isolated_reader_takes(file->bytes.count);
    return ok &&
           (name_map_put(&gltf->buffer_files, key, (uint32_t)(buffer - gltf->buffers.items)) ||
            FAIL_MEMORY(gltf->error));
}

static bool read_buffer(gltf_reader *gltf, json described, gltf_bytes *buffer)
{
    const char *uri = json_text(described, "uri", NULL);
    char_array *own = &buffer->owner.bytes;
    bool ok = true;
    if (!uri) {
        buffer->bytes = gltf->binary_chunk;
        ok = buffer->bytes.start || FAIL_INPUT(gltf->error, "it has no data");
    } else if (uri_holds_data(uri)) {
        ok = uri_decode_data(uri, own, gltf->error);
        buffer->bytes = (span){own->items, own->count};
    } else {
        ok = read_buffer_file(gltf, uri, buffer);
    }
    gltf->bytes_decoded += own->count;
    gltf->bytes_read += own->count;
    return ok;
}

/* Finds the bytes that an object's "buffer", "byteOffset" and "byteLength" stand for. */
static bool find_range(gltf_reader *gltf, json range, span *bytes)
{
    size_t index = json_size(range, "buffer", SIZE_MAX);
    json described;
    if (!gltf_find(gltf, "buffers", index, &described))
        return false;
    gltf_bytes *buffer = &gltf->buffers.items[index];
    if (!buffer->bytes.start && !read_buffer(gltf, described, buffer))
        return gltf_blame(gltf, "buffers", index);
    size_t offset = json_size(range, "byteOffset", 0), size = buffer->bytes.length;
    size_t length = json_size(range, "byteLength", SIZE_MAX);
    if (offset > size || length > size - offset)
        return FAIL_INPUT(gltf->error,
                          "buffers[%zu] has %zu bytes, too few for its views; it may be cut short",
                          index, size);
    *bytes = (span){buffer->bytes.start + offset, length};
    return true;
}

static bool read_view(gltf_reader *gltf, json described, size_t index)
{
    gltf_bytes *view = &gltf->views.items[index];
    json packing = gltf_extension(described, "EXT_meshopt_compression");
    if (!packing)
        return find_range(gltf, described, &view->bytes);
    meshopt_stream stream = {.count = json_size(packing, "count", SIZE_MAX),
                             .stride = json_size(packing, "byteStride", SIZE_MAX),
                             .mode = json_text(packing, "mode", ""),
                             .filter = json_text(packing, "filter", "NONE")};
    if (!find_range(gltf, packing, &stream.bytes))
        return false;
    /* Views that unpack the same bytes over and over could fill the memory. */
    if ((gltf->bytes_unpacked += stream.bytes.length) > 4 * gltf->bytes_read)
        return FAIL_INPUT(gltf->error, "its compressed views overlap");
    if (!meshopt_unpack(&stream, &view->owner.bytes, gltf->error))
        return gltf_blame(gltf, "bufferViews", index);
    view->bytes = (span){view->owner.bytes.items, view->owner.bytes.count};
    gltf->bytes_decoded += view->bytes.length;
    return true;
}

bool gltf_view(gltf_reader *gltf, size_t index, span *bytes, size_t *stride)
{
    json described;
    if (!gltf_find(gltf, "bufferViews", index, &described))
        return false;
    if (gltf->views.count == 0 &&
        (!array_fill(&gltf->buffers, json_count(json_member(gltf->root, "buffers")), 0) ||
         !array_fill(&gltf->views, json_count(json_member(gltf->root, "bufferViews")), 0)))
        return FAIL_MEMORY(gltf->error);
    if (!gltf->views.items[index].bytes.start && !read_view(gltf, described, index))
        return false;
    *bytes = gltf->views.items[index].bytes;
    *stride = json_size(described, "byteStride", 0);
    return true;
}

void gltf_release_buffers(const gltf_reader *gltf)
{
    const input *file = &gltf->load->file;
    input_release(file, file->start, file->end);
    for (size_t i = 0; i < gltf->buffers.count; i++) {
        file = &gltf->buffers.items[i].owner;
        input_release(file, file->start, file->end);
    }
}

bool gltf_close_buffers(gltf_reader *gltf, bool ok)
{
    for (size_t i = 0; i < gltf->buffers.count; i++)
        ok = input_close(&gltf->buffers.items[i].owner, ok, gltf->error);
    for (size_t i = 0; i < gltf->views.count; i++)
        input_free(&gltf->views.items[i].owner);
    array_free(&gltf->buffers);
    array_free(&gltf->views);
    name_map_free(&gltf->buffer_files);
    return ok;
}
