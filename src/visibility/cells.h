/* Divides a tile into cells that each hold few facets, so that what is quadratic in a cell is
 * linear in the picture. As in Warnock's algorithm (1969), a facet that fills a cell drops those
 * behind it. */
#ifndef VISIBILITY_CELLS_H
#define VISIBILITY_CELLS_H

#include "view/bins.h"
#include "view/segments.h"
#include "visibility/facet_group.h"
#include "visibility/occluders.h"

/* One worker's tile. Start it zeroed. */
typedef struct cell_walker {
    const frame *frame;
    key_array keys;
    facet_array facets;
    occluder_mesh occluders;
    ARRAY(segment) segments;
    index_array stack;
    key_array nearby; /* Room for a mask for each group. */
    group_set groups; /* Of the cell being visited. */
} cell_walker;

/* The facets, in the order of their keys, and the segments that touch a box. */
typedef struct cell {
    rect box;
    const uint32_t *facets, *segments;
    size_t facet_count, segment_count;
} cell;

typedef bool cell_visitor(void *context, const cell *leaf);

typedef struct cell_walk {
    cell_visitor *visit;
    void *context;
    bool segments_only;  /* Skips cells without segments. */
    bool count_segments; /* Divides cells that are crowded with segments, too. */
    bool keep_hidden;    /* Keeps the facets that lie behind one which fills a cell. */
    double halo;         /* A cell also has what lies within this many pixels of it. */
} cell_walk;

/* Bins the faces into tiles of a size that suits their number. A tile also gets the faces within
 * `halo` pixels of it. See bin_faces() for `left_out`. */
bool bin_facets(const frame *f, tile_bins *bins, double halo, const uint8_t *left_out);

/* The same without a halo, and without the faces that back_faces.h proves hidden. */
bool bin_facets_that_may_show(const frame *f, tile_bins *bins);

/* Makes the facets of the walker's keys, less most of those that are hidden within `box`. */
static inline bool walker_build_unoccluded(cell_walker *walker, rect box)
{
    return CHOOSE_KERNEL(walker->frame->instructions, facets_build_unoccluded)(
        &walker->facets, walker->frame, &walker->keys, box, &walker->occluders);
}

/* Visits the cells of `box`, for the facets and segments that the walker holds. */
bool walk_cells(cell_walker *walker, rect box, const cell_walk *how);

static inline const facet *cell_facet(const cell_walker *walker, const cell *leaf, size_t i)
{
    return &walker->facets.items[leaf->facets[i]];
}

typedef bool pair_visitor(void *context, const cell *leaf, const facet *a, const facet *b);

/* Visits the pairs of a cell's facets that overlap, and may do so within it. With `in_depth`, may
 * skip those whose depths keep them apart. */
bool visit_overlaps(const cell_walker *walker, const cell *leaf, bool in_depth, pair_visitor *visit,
                    void *context);

void cell_walker_free(cell_walker *walker);

#endif
