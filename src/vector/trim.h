/* Cuts from a face what opaque faces hide, and gives the outline of the rest.
 *
 * Nothing may be cut away behind a translucent face. Where those cross or form a cycle, each is
 * instead parted into layers by how many of the others lie behind it, and the layers are painted in
 * turn. Either way, every cut follows an edge or a crossing, where the color changes anyhow. */
#ifndef VECTOR_TRIM_H
#define VECTOR_TRIM_H

#include "facets/facet.h"
#include "vector/survey.h"

/* Gets a side of the outline of one layer. */
typedef bool side_taker(void *context, uint32_t layer, point from, point to);

/* One worker's. Start it zeroed, but for the first four. */
typedef struct trimmer {
    const frame *frame;
    allowance *cuts;
    side_taker *take;
    void *context;

    facet_list others;
    const depth_plane *plane;
    index_array stack;
    ARRAY(struct side_end) ends;
    uint32_t lines;
    uint64_t dice;
} trimmer;

/* Outlines what the faces in `others` make of `shape`, which lies in `plane` and is used up. Each
 * translucent one spends from the allowance. */
bool trim(trimmer *t, convex *shape, const depth_plane *plane, const key_array *others);

void trimmer_free(trimmer *t);

#endif
