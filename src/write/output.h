/* A file written so that a failure leaves neither part of it nor damage to the old one. */
#ifndef WRITE_OUTPUT_H
#define WRITE_OUTPUT_H

#include <painter/painter.h>

#include <limits.h>

typedef struct output {
    const char *path; /* Borrowed. "-" is standard output. */
    int descriptor;
    char temporary[PATH_MAX]; /* Empty for a device or a pipe, which cannot be replaced. */
    char destination[PATH_MAX];
} output;

/* Each that succeeds must be followed by output_close(). */
bool output_open(output *file, const char *path, painter_error *error);
bool output_write(output *file, painter_bytes bytes, painter_error *error);

/* Puts the file in its place if it is `complete`, and returns whether that was done. */
bool output_close(output *file, bool complete, painter_error *error);

#endif
