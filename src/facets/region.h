/* The one question that decides what a drawing keeps: is any of this region visible? */
#ifndef FACETS_REGION_H
#define FACETS_REGION_H

#include "facets/cells.h"

/* Whether some of `region`, a part of `shape` within the cell, has none of the cell's hiding facets
 * in front of it. Uses up the region. */
bool region_shows(cell_walker *walker, const cell *leaf, convex *region, const facet *shape);

/* Takes from `shape` where a facet covers it and `lead` is positive. What is left comes as pieces,
 * whose new sides are labelled from `first_line` on. Returns how many, and leaves what was
 * taken in `shape`. */
enum { MOST_REMAINS = MOST_CLIPPED_CORNERS + 1 };
int convex_subtract(convex *shape, const facet_list *list, const facet *cover, ramp lead,
                    uint32_t first_line, convex remains[MOST_REMAINS]);

#endif
