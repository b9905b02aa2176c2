/* Divides a tile into cells that each hold few facets, so that what is quadratic in a cell is
 * linear in the picture. */
#ifndef VECTOR_CELLS_H
#define VECTOR_CELLS_H

#include "order/bins.h"
#include "vector/facet.h"

/* An edge or line in the picture. */
typedef struct segment {
    point ends[2];
    double nearness[2];
    uint32_t source; /* An edge's number, or the number of edges plus a line's. */
} segment;

/* One worker's tile. Start it zeroed. */
typedef struct cell_walker {
    const frame *frame;
    key_array keys;
    facet_list list;
    ARRAY(segment) segments;
    index_array stack;
} cell_walker;

/* The facets, in the order of their keys, and the segments that touch a box. */
typedef struct cell {
    rect box;
    uint32_t *facets, *segments;
    size_t facet_count, segment_count;
} cell;

typedef bool cell_visitor(void *context, const cell *leaf);

typedef enum walk_flags {
    WALK_SEGMENTS_ONLY = 1, /* Skips cells without segments. */
    WALK_KEEP_HIDDEN = 2    /* Keeps facets that lie behind one which fills the cell. */
} walk_flags;

/* Bins the faces into tiles of a size that suits their number. */
bool bin_facets(const frame *f, double margin, tile_bins *bins);

/* Visits the cells of `box`, for the facets and segments that the walker holds. */
bool walk_cells(cell_walker *walker, rect box, unsigned flags, cell_visitor *visit, void *context);

void cell_walker_free(cell_walker *walker);

#endif
