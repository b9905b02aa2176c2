#include "load/source.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool terminate(source *file, painter_error *error)
{
    if (!array_make_room(&file->bytes, 2))
        return FAIL_MEMORY(error);
    memcpy(file->bytes.items + file->bytes.count, "\n", 2);
    file->start = file->bytes.items;
    file->end = file->start + file->bytes.count;
    return true;
}

static bool read_all(source *file, int descriptor, bool referred, painter_error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return FAIL_AT(file, NULL, error, "%s", strerror(errno));
    if (referred && !S_ISREG(status.st_mode))
        return FAIL_AT(file, NULL, error, "not a regular file");
    file->identity = (file_identity){status.st_dev, status.st_ino};
    for (size_t room = (S_ISREG(status.st_mode) ? (size_t)status.st_size : 0) + 2;; room = 2) {
        if (!array_make_room(&file->bytes, room))
            return FAIL_MEMORY(error);
        ssize_t got = read(descriptor, file->bytes.items + file->bytes.count,
                           file->bytes.capacity - file->bytes.count);
        if (got == 0)
            return terminate(file, error);
        if (got < 0 && errno != EINTR)
            return FAIL_AT(file, NULL, error, "%s", strerror(errno));
        file->bytes.count += got < 0 ? 0 : (size_t)got;
    }
}

bool source_read(source *file, const char *path, bool referred, painter_error *error)
{
    if (!referred && strcmp(path, "-") == 0) {
        *file = (source){.path = "stdin"};
        return read_all(file, STDIN_FILENO, false, error);
    }
    *file = (source){.path = path};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | (referred ? O_NONBLOCK | O_NOCTTY : 0));
    if (descriptor < 0)
        return FAIL_AT(file, NULL, error, "%s", strerror(errno));
    bool ok = read_all(file, descriptor, referred, error);
    close(descriptor);
    return ok;
}

bool source_from_text(source *file, const char *text, painter_error *error)
{
    *file = (source){0};
    size_t length = strlen(text);
    return array_append(&file->bytes, text, length) ? terminate(file, error) : FAIL_MEMORY(error);
}

void source_free(source *file)
{
    array_free(&file->bytes);
}

static bool starts_with(const source *file, const char *at, const char *prefix)
{
    return (size_t)(file->end - at) >= strlen(prefix) &&
           strncasecmp(at, prefix, strlen(prefix)) == 0;
}

static bool convert_utf16(source *file, painter_error *error)
{
    source converted = {.path = file->path, .identity = file->identity};
    size_t left = file->bytes.count, room = left * 3 / 2;
    if (!array_reserve(&converted.bytes, room))
        return FAIL_MEMORY(error);
    char *from = file->bytes.items, *to = converted.bytes.items;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool ok = (intptr_t)converter != -1;
    if (ok) {
        ok = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
        iconv_close(converter);
    }
    converted.bytes.count = (size_t)(to - converted.bytes.items);
    source original = *file;
    *file = converted;
    source_free(&original);
    return ok ? terminate(file, error) : FAIL_AT(file, NULL, error, "damaged UTF-16 text");
}

bool source_prepare_text(source *file, painter_error *error)
{
    if ((starts_with(file, file->start, "\xff\xfe") ||
         starts_with(file, file->start, "\xfe\xff")) &&
        !convert_utf16(file, error))
        return false;
    const char *bytes = file->bytes.items;
    while (file->bytes.count > 0 &&
           (bytes[file->bytes.count - 1] == '\0' || bytes[file->bytes.count - 1] == '\x1a'))
        file->bytes.count--;
    if (!terminate(file, error))
        return false;
    if (starts_with(file, file->start, "\xef\xbb\xbf"))
        file->start += 3;

    const char *first = file->start + strspn(file->start, " \t\r\n");
    if (first >= file->end)
        return FAIL_AT(file, NULL, error, "the file is empty");
    if (starts_with(file, first, "<!doctype html") || starts_with(file, first, "<html"))
        return FAIL_AT(file, first, error, "this is an HTML page, not a model");
    if (starts_with(file, first, "version https://git-lfs"))
        return FAIL_AT(file, first, error,
                       "this is a Git LFS pointer; the model was not downloaded (git lfs pull)");
    return true;
}

/* Lines are counted only for a message, so that readers need not. */
static size_t line_number(const source *file, const char *at)
{
    size_t number = 1;
    for (const char *c = file->start; c < at && c < file->end; c++)
        number += *c == '\n' || (*c == '\r' && c[1] != '\n');
    return number;
}

bool source_blame(const source *file, const char *at, painter_error *error)
{
    if (!error || error->status == PAINTER_NO_MEMORY)
        return false;
    error->status = PAINTER_BAD_INPUT;
    if (file->path && at)
        error_prefix(error, "%s:%zu: ", file->path, line_number(file, at));
    else if (file->path)
        error_prefix(error, "%s: ", file->path);
    return false;
}

bool source_warn(const source *file, const char *at, painter_scene *scene, const char *format, ...)
{
    painter_error warning = {.status = PAINTER_BAD_INPUT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    error_prefix(&warning, "warning: ");
    source_blame(file, at, &warning);
    return scene_add_warning(scene, warning.message);
}

void source_neighbor(const source *file, span name, char path[PATH_MAX])
{
    const char *slash = file->path ? strrchr(file->path, '/') : NULL;
    size_t folder = slash && name.start[0] != '/' ? (size_t)(slash - file->path) + 1 : 0;
    folder = strlen(span_copy((span){folder ? file->path : "", folder}, path, PATH_MAX));
    span_copy(name, path + folder, PATH_MAX - folder);
    for (char *c = path + folder; *c; c++)
        if (*c == '\\')
            *c = '/';
}

/* A path's last part, without the ".gz" that may end it. */
static span unpacked_name(const char *path)
{
    span name = span_of(basename(path));
    if (name.length > 3 && span_is(span_of(name.start + name.length - 3), ".gz"))
        name.length -= 3;
    return name;
}

span path_stem(const char *path)
{
    span name = unpacked_name(path);
    const char *dot = memrchr(name.start, '.', name.length);
    return dot && dot != name.start ? (span){name.start, (size_t)(dot - name.start)} : name;
}

span path_extension(const char *path)
{
    span name = unpacked_name(path);
    const char *end = name.start + name.length, *dot = memrchr(name.start, '.', name.length);
    return dot ? (span){dot + 1, (size_t)(end - dot - 1)} : (span){end, 0};
}
