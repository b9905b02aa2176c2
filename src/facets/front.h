/* A quick proof that most hidden facets are hidden, so that they never reach the cells.
 *
 * Facets that share a side, with one on either hand, are linked into a sheet. If a sheet covers one
 * point of a facet, and each side that crosses the facet leads on to more of the sheet, then it
 * covers all of it. That takes no clipping. What it cannot prove is kept. */
#ifndef FACETS_FRONT_H
#define FACETS_FRONT_H

#include "facets/facet.h"

/* Start it zeroed. */
typedef struct front_sheets {
    rect box;
    int across;
    point grid_scale;
    ARRAY(struct grid_point) grid;    /* The nearest facet at each of some points, to start from. */
    ARRAY(struct entered_side) sides; /* A hash table of the sides. */
    ARRAY(struct sheet_links) links;  /* By facet. */
    index_array flood;
} front_sheets;

/* As facets_build(), less facets that those before them hide within `box`. */
typedef bool front_builder(facet_array *facets, const frame *f, const key_array *keys, rect box,
                           front_sheets *sheets);
DECLARE_KERNEL(front_builder, facets_build_front);

static inline void front_sheets_free(front_sheets *sheets)
{
    array_free(&sheets->grid);
    array_free(&sheets->sides);
    array_free(&sheets->links);
    array_free(&sheets->flood);
}

#endif
