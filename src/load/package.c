#include "load/package.h"

#include "base/dynamic.h"
#include "load/uri.h"

#include <zip.h>

#define ZIP_CALLS(each)                                                                    \
    each(zip_source_buffer_create) each(zip_source_free) each(zip_open_from_source)        \
        each(zip_discard) each(zip_name_locate) each(zip_stat_index) each(zip_fopen_index) \
            each(zip_fread) each(zip_fclose) each(zip_strerror) each(zip_file_strerror)    \
                each(zip_error_strerror) each(zip_error_fini)

static struct {
    ZIP_CALLS(DYNAMIC_POINTER)
} zip;

bool package_open(package *opened, loader *load)
{
    const input *file = &load->file;
    *opened = (package){.load = load};
    if (!DYNAMIC_OPEN(ZIP_SONAME, ZIP_CALLS, &zip, load->error))
        return input_blame(file, NULL, load->error);
    zip_error_t cause = {0};
    zip_source_t *bytes = zip.zip_source_buffer_create(file->start, input_size(file), 0, &cause);
    if (bytes && (opened->archive = zip.zip_open_from_source(bytes, ZIP_RDONLY, &cause)))
        return true;
    (void)FAIL_AT(file, NULL, load->error, "its ZIP archive is damaged or cut short: %s",
                  zip.zip_error_strerror(&cause));
    zip.zip_error_fini(&cause);
    zip.zip_source_free(bytes);
    return false;
}

void package_close(package *opened)
{
    if (opened->archive)
        zip.zip_discard(opened->archive);
}

uint32_t package_find(const package *in, const char *name)
{
    char unescaped[PATH_MAX];
    name += *name == '/';
    zip_int64_t index = zip.zip_name_locate(in->archive, name, 0);
    if (index < 0)
        index = zip.zip_name_locate(in->archive, name, ZIP_FL_NOCASE);
    if (index < 0)
        index =
            zip.zip_name_locate(in->archive, uri_unescape(name, unescaped).start, ZIP_FL_NOCASE);
    return index < 0 ? NO_INDEX : (uint32_t)index;
}

static bool refuse_size(const package *in)
{
    return FAIL_INPUT(in->load->error, "the archive unpacks to more than the limit of %d bytes",
                      MOST_STREAMED_BYTES);
}

bool package_read(package *in, uint32_t index, char_array *bytes, painter_error *error)
{
    zip_stat_t stated = {0};
    zip.zip_stat_index(in->archive, index, 0, &stated);
    if (stated.size > MOST_STREAMED_BYTES - in->unpacked)
        return FAIL_INPUT(error, "it unpacks to more than the limit of %d bytes",
                          MOST_STREAMED_BYTES);
    in->unpacked += stated.size;
    if (!array_resize(bytes, stated.size))
        return FAIL_MEMORY(error);
    zip_file_t *file = zip.zip_fopen_index(in->archive, index, 0);
    bool ok = file && zip.zip_fread(file, bytes->items, stated.size) == (zip_int64_t)stated.size;
    if (file)
        zip.zip_fclose(file);
    return ok || FAIL_INPUT(error, "its part of the archive is damaged");
}

/* A part of XML is never all in memory. One block is parsed while the next is unpacked. */
typedef struct part_reader {
    zip_file_t *file;
    xml_walk walk;
    size_t room;
    char *parsing, *unpacking;
    zip_int64_t to_parse, unpacked;
} part_reader;

static bool parse_or_unpack(void *context, size_t job, int worker)
{
    (void)worker;
    part_reader *part = context;
    if (job == 0)
        return xml_feed(&part->walk, part->parsing, (size_t)part->to_parse);
    part->unpacked = zip.zip_fread(part->file, part->unpacking, part->room);
    return true;
}

static bool parse_blocks(package *in, part_reader *part)
{
    for (parse_or_unpack(part, 1, 0); part->unpacked >= 0;) {
        if ((in->unpacked += (size_t)part->unpacked) > MOST_STREAMED_BYTES)
            return refuse_size(in);
        char *full = part->unpacking;
        part->unpacking = part->parsing;
        part->parsing = full;
        part->to_parse = part->unpacked;
        bool is_last = part->to_parse == 0, has_more = (size_t)part->to_parse == part->room;
        if (!parallel_for(has_more ? in->load->workers : NULL, is_last ? 1 : 2, parse_or_unpack,
                          part))
            return false;
        if (is_last)
            return true;
    }
    return FAIL_INPUT(in->load->error, "the part is damaged: %s",
                      zip.zip_file_strerror(part->file));
}

bool package_parse(package *in, uint32_t index, const xml_rule *rules, void *context)
{
    enum { BLOCK = 512 << 10 };
    painter_error *error = in->load->error;
    zip_stat_t stated = {.name = ""};
    zip.zip_stat_index(in->archive, index, 0, &stated);
    part_reader part = {.room = stated.size < BLOCK ? stated.size + 1 : BLOCK};
    if (!xml_begin(&part.walk, rules, context, error))
        return input_blame(&in->load->file, NULL, error);
    part.file = zip.zip_fopen_index(in->archive, index, 0);
    part.parsing = malloc(part.room + 1);
    part.unpacking = malloc(part.room + 1);
    bool ok =
        ((part.parsing && part.unpacking) || FAIL_MEMORY(error)) &&
        (part.file || FAIL_INPUT(error, "cannot unpack it: %s", zip.zip_strerror(in->archive))) &&
        (stated.size <= MOST_STREAMED_BYTES - in->unpacked || refuse_size(in)) &&
        parse_blocks(in, &part);
    if (!ok)
        error_prefix(error, "%.200s:%zu: ", stated.name, xml_line(&part.walk));
    if (part.file)
        zip.zip_fclose(part.file);
    free(part.parsing);
    free(part.unpacking);
    xml_end(&part.walk);
    return ok || input_blame(&in->load->file, NULL, error);
}
