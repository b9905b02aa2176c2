/* Cuts from a face what others hide, and gives the outline of the rest. */
#ifndef VECTOR_TRIM_H
#define VECTOR_TRIM_H

#include "facets/facet.h"
#include "paths/outline.h"

/* One worker's memory. Start it zeroed. */
typedef struct trimmer {
    const frame *frame;
    facet_list covers;
    const depth_plane *plane;
    index_array stack;
    ARRAY(struct side_end) ends;
    uint32_t lines;
    uint64_t dice;
} trimmer;

/* Adds to the outline what the faces in `covers` leave of `shape`, which lies in `plane`. Uses up
 * the shape. */
bool trim(trimmer *t, const frame *f, convex *shape, const depth_plane *plane,
          const key_array *covers, outliner *out);

void trimmer_free(trimmer *t);

#endif
