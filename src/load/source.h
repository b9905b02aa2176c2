/* A file in memory, and the messages that point into it. */
#ifndef LOAD_SOURCE_H
#define LOAD_SOURCE_H

#include "scene/scene.h"

#include <limits.h>

/* A line end and a NUL follow the last byte, so readers never check for the end mid-line. */
typedef struct source {
    const char *path; /* Borrowed. NULL for text that came from no file. */
    const char *start, *end;
    ARRAY(char) bytes;
    file_identity identity;
} source;

/* Reads a whole file; "-" is standard input. A file that another one refers to must be a regular
 * file, so that a model cannot make us wait on a pipe or a device. */
bool source_read(source *file, const char *path, bool referred, painter_error *error);
bool source_from_text(source *file, const char *text, painter_error *error);
void source_free(source *file);

/* Drops a byte-order mark and trailing padding, and converts UTF-16. Refuses what is plainly
 * some other kind of file. */
bool source_prepare_text(source *file, painter_error *error);

/* Makes the error one of input, at the line that holds `at`, or in the whole file if that is
 * NULL. Returns false. */
bool source_blame(const source *file, const char *at, painter_error *error);

#define FAIL_AT(file, at, error, ...) \
    (error_set(error, PAINTER_BAD_INPUT, __VA_ARGS__), source_blame(file, at, error), false)

/* Leaves a warning with the scene. False means no memory. */
bool source_warn(const source *file, const char *at, painter_scene *scene, const char *format, ...)
    PRINTF_LIKE(4);

/* The path of a file that this one names, relative to this one's folder. */
void source_neighbor(const source *file, span name, char path[PATH_MAX]);

/* A path's last part is its stem, a dot and its extension, and then perhaps ".gz". */
span path_stem(const char *path);
span path_extension(const char *path);

#endif
