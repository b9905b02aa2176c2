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
    ARRAY(struct grid_point) grid; /* The nearest facet at each of some points, to start from. */
    ARRAY(struct open_side) open;  /* A hash table of the sides. */
    index_array neighbors;         /* By side. */
    index_array stamps;            /* By facet. */
    index_array far_behind;        /* A hash table of faces, which forgets where they collide. */
} front_sheets;

/* As facets_build(), less facets that those before them hide within `box`. */
bool facets_build_front(facet_list *list, const frame *f, const key_array *keys, rect box,
                        front_sheets *sheets);

/* Whether a face is known to lie wholly behind what hides it, so that its edges are hidden too. */
static inline bool face_is_far_behind(const front_sheets *sheets, uint32_t index)
{
    return sheets->far_behind.items[hash_slot(index, sheets->far_behind.count)] == index;
}

void front_sheets_free(front_sheets *sheets);

#endif
