#include "load/formats.h"

#ifdef HAVE_ASSIMP

#include "load/assimp_files.h"
#include "load/path.h"
#include "load/tokens.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <pthread.h>
#include <stdio.h>

typedef struct file_system {
    struct aiFileIO calls;
    loader *load;
    char path[PATH_MAX]; /* Has the extension by which Assimp chooses its reader. */
    bool out_of_memory;
} file_system;

typedef struct open_file {
    struct aiFile calls;
    source own;
    const source *content;
    size_t position;
} open_file;

static size_t file_size(struct aiFile *handle)
{
    return source_size(((open_file *)handle)->content);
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
    source_release(file->content, from, from + count * size);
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
    source_free(&((open_file *)handle)->own);
    free(handle);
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
    file->content = strcmp(path, files->path) == 0 ? &files->load->file : &file->own;
    painter_error cause = {.status = PAINTER_NO_MEMORY};
    if (file->content != &file->own || (source_read(&file->own, path, true, &cause) &&
                                        array_push(&files->load->scene->files, file->own.identity)))
        return &file->calls;
    files->out_of_memory |= cause.status == PAINTER_NO_MEMORY;
    file_close(calls, &file->calls);
    return NULL;
}

/* Assimp takes memory for whatever counts an OFF file starts with. */
static bool check_off_counts(const loader *load)
{
    const source *file = &load->file;
    const char *at = file->start;
    for (int counts = 0; counts < 2 && at < file->end;) {
        double count;
        if (!take_number(&at, &count))
            at = take_word(&at).length > 0 ? at : next_line(at);
        else if (counts++, fabs(count) > (double)source_size(file))
            return FAIL_AT(file, at, load->error, "a count of %.15g does not fit in the file",
                           count);
    }
    return true;
}

const struct aiScene *assimp_import(const assimp_calls *ai, loader *load)
{
    if (strcmp(load->format->name, "off") == 0 && !check_off_counts(load))
        return NULL;
    /* Assimp's C interface keeps the last error of all threads in one string. */
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    file_system files = {.calls = {.OpenProc = file_open, .CloseProc = file_close}, .load = load};
    char name[NAME_MAX + 1];
    span stem = path_stem(load->file.path);
    snprintf(name, sizeof name, "%.*s.%s", (int)stem.length, stem.start, load->format->name);
    source_neighbor(&load->file, span_of(name), files.path);

    pthread_mutex_lock(&turn);
    struct aiPropertyStore *settings = ai->aiCreatePropertyStore();
    ai->aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const struct aiScene *imported =
        ai->aiImportFileExWithProperties(files.path, 0, &files.calls, settings);
    ai->aiReleasePropertyStore(settings);
    if (!imported)
        (void)FAIL_AT(&load->file, NULL, load->error, "Assimp cannot read this as %s: %s",
                      load->format->name, ai->aiGetErrorString());
    pthread_mutex_unlock(&turn);
    if (!files.out_of_memory)
        return imported;
    ai->aiReleaseImport(imported);
    (void)FAIL_MEMORY(load->error);
    return NULL;
}

#endif
