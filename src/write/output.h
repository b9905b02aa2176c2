/* A file written so that a failure or an interrupt leaves neither part of it nor damage to the old
 * one. painter_file_write() does it at once, and this piece by piece. */
#ifndef WRITE_OUTPUT_H
#define WRITE_OUTPUT_H

#include <painter/front_end.h>

typedef struct output {
    const char *path; /* Borrowed. "-" is standard output. */
    int descriptor;
    /* The pieces wait in a file without a name, which no interrupt can leave behind. */
    bool spooled;
} output;

/* Each that succeeds must be followed by output_close(). */
bool output_open(output *file, const char *path, painter_error *error);
bool output_write(output *file, painter_bytes bytes, painter_error *error);

/* Puts the file in its place if it is `complete`, and returns whether that was done. */
bool output_close(output *file, bool complete, painter_error *error);

#endif
