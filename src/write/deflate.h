/* One zlib stream, compressed a piece at a time on several threads. */
#ifndef WRITE_DEFLATE_H
#define WRITE_DEFLATE_H

#include "base/array.h"
#include "base/parallel.h"

/* Puts the bytes of one piece into `bytes`, which starts empty. False means no memory. */
typedef bool piece_maker(const void *context, size_t piece, byte_array *bytes);

typedef enum deflate_method {
    DEFLATE_FILTERED, /* For rows of a picture that a filter has left mostly zero. */
    DEFLATE_TEXT
} deflate_method;

/* Appends the stream to `out`. Its bytes depend on the pieces, never on the threads. */
bool deflate_pieces(pool *workers, size_t count, piece_maker *make, const void *context,
                    deflate_method method, byte_array *out);

#endif
