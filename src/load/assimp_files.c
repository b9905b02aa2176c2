/* The files that Assimp sees: the one being loaded, from memory, and those that it may refer to. */
#include "load/formats.h"

#ifdef HAVE_ASSIMP

#include "load/assimp.h"
#include "load/isolate.h"
#include "load/path.h"
#include "load/references.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <stdio.h>

typedef struct file_system {
    struct aiFileIO calls;
    loader *load;
    char path[PATH_MAX]; /* Has the extension by which Assimp chooses its reader. */
    const input *model;
    bool out_of_memory;
    painter_text missed; /* The first file that it did not get. */
} file_system;

typedef struct open_file {
    struct aiFile calls;
    input own;
    const input *content;
    size_t position;
} open_file;

static size_t file_size(struct aiFile *handle)
{
    return input_size(((open_file *)handle)->content);
}

static size_t file_tell(struct aiFile *handle)
{
    return ((open_file *)handle)->position;
}

static size_t file_read(struct aiFile *handle, char *buffer, size_t size, size_t count)
{
    open_file *file = (open_file *)handle;
    size_t present = size ? (file_size(handle) - file->position) / size : 0;
    count = count < present ? count : present;
    const char *from = file->content->start + file->position;
    if (count > 0)
        memcpy(buffer, from, count * size);
    input_release(file->content, from, from + count * size);
    file->position += count * size;
    return count;
}

/* An offset backward arrives wrapped around, and the sum wraps back. */
static aiReturn file_seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    size_t target = offset + (origin == aiOrigin_SET   ? 0
                              : origin == aiOrigin_CUR ? file_tell(handle)
                                                       : file_size(handle));
    if (target > file_size(handle))
        return aiReturn_FAILURE;
    ((open_file *)handle)->position = target;
    return aiReturn_SUCCESS;
}

static void file_close(struct aiFileIO *calls, struct aiFile *handle)
{
    (void)calls;
    input_free(&((open_file *)handle)->own);
    free(handle);
}

static bool read_referred(file_system *files, const char *named, input *file)
{
    char path[PATH_MAX];
    painter_error cause = {0};
    files->out_of_memory |= !note_path(files->load->scene, named);
    span_copy(span_of(named), path, sizeof path);
    if (!find_allowed_path(files->load, path)) {
        if (!*files->missed.text)
            files->missed = text_of(" (\"%.200s\" " NOT_ALLOWED ")", named);
        return false;
    }
    bool ok = input_read(file, path, true, &cause);
    files->out_of_memory |=
        cause.status == PAINTER_NO_MEMORY || !note_path(files->load->scene, path);
    isolated_reader_takes(file->bytes.count);
    return ok;
}

static struct aiFile *file_open(struct aiFileIO *calls, const char *path, const char *mode)
{
    (void)mode;
    file_system *files = (file_system *)calls;
    open_file *file = calloc(1, sizeof *file);
    if (!file) {
        files->out_of_memory = true;
        return NULL;
    }
    file->calls = (struct aiFile){.ReadProc = file_read,
                                  .TellProc = file_tell,
                                  .FileSizeProc = file_size,
                                  .SeekProc = file_seek};
    file->content = strcmp(path, files->path) == 0 ? files->model : &file->own;
    if (file->content != &file->own || read_referred(files, path, &file->own))
        return &file->calls;
    file_close(calls, &file->calls);
    return NULL;
}

static const char *find(const char *start, const char *end, const char *word)
{
    return memmem(start, (size_t)(end - start), word, strlen(word));
}

/* Gives what an attribute such as "DEF=" has in quotes, or nothing. */
static span attribute_of(const char *tag, const char *end, const char *name)
{
    const char *quote = find(tag, end, name);
    quote = quote ? quote + strlen(name) : end;
    const char *last = quote < end ? memchr(quote + 1, *quote, (size_t)(end - quote - 1)) : NULL;
    return last ? (span){quote + 1, (size_t)(last - quote - 1)} : span_of("");
}

static bool append(char_array *text, const char *start, const char *end)
{
    return array_append(text, start, (size_t)(end - start));
}

/* Assimp gives X3D's polylines as polygons, with nothing to tell them by. So each shape of lines is
 * put in a group whose name says so. */
static bool group_line_shapes(const input *file, char_array *text)
{
    static const char opening[] = "<Group DEF='" X3D_LINES "'>", closing[] = "</Group>";
    const char *copied = file->start, *end = file->start;
    name_map of_lines = {0};
    bool ok = true;
    for (const char *start, *content; ok && (start = find(end, file->end, "<Shape")) &&
                                      (content = find(start, file->end, ">"));) {
        const char *last = content[-1] == '/' ? content : find(content, file->end, "</Shape>");
        if (!last)
            break;
        end = find(last, file->end, ">") + 1;
        span own = attribute_of(start, content, "DEF=");
        if (find(content, last, "<Shape")) {
            end = content; /* That was in a comment. */
        } else if (find(content, end, "LineSet") || find(content, end, "<Polyline2D") ||
                   name_map_find(&of_lines, attribute_of(start, content, "USE="))) {
            ok = (own.length == 0 || name_map_put(&of_lines, own, 0)) &&
                 append(text, copied, start) && array_append(text, opening, strlen(opening)) &&
                 append(text, start, end) && array_append(text, closing, strlen(closing));
            copied = end;
        }
    }
    name_map_free(&of_lines);
    return ok && (text->count == 0 || append(text, copied, file->end));
}

const struct aiScene *assimp_import(loader *load)
{
    file_system files = {.calls = {.OpenProc = file_open, .CloseProc = file_close},
                         .load = load,
                         .model = &load->file};
    input grouped = {0};
    files.out_of_memory =
        strcmp(load->format->name, "x3d") == 0 && !group_line_shapes(&load->file, &grouped.bytes);
    if (grouped.bytes.count > 0) {
        grouped.start = grouped.bytes.items;
        grouped.end = grouped.start + grouped.bytes.count;
        files.model = &grouped;
    }
    char name[NAME_MAX + 1];
    span stem = path_stem(load->file.path);
    snprintf(name, sizeof name, "%.*s.%s", (int)stem.length, stem.start, load->format->name);
    input_neighbor(&load->file, span_of(name), files.path);

    struct aiPropertyStore *settings = assimp.aiCreatePropertyStore();
    assimp.aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const struct aiScene *imported =
        assimp.aiImportFileExWithProperties(files.path, 0, &files.calls, settings);
    array_free(&grouped.bytes);
    if (files.out_of_memory || (!imported && strstr(assimp.aiGetErrorString(), "std::bad_"))) {
        (void)FAIL_MEMORY(load->error);
        return NULL;
    }
    if (!imported)
        (void)FAIL_AT(&load->file, NULL, load->error, "Assimp cannot read this as %s: %s%s",
                      load->format->name, assimp.aiGetErrorString(), files.missed.text);
    return imported;
}

#endif
