/* Which parts of a segment show. A part is a range of the way from one end to the other. */
#ifndef VECTOR_OCCLUSION_H
#define VECTOR_OCCLUSION_H

#include "edges/table.h"
#include "vector/cells.h"

typedef ARRAY(range) range_array;

/* Finds, in order, the parts of the segment that lie in the cell with no facet in front. `sides`
 * are those of the edge that it stands for, and none for a line. */
bool find_visible_parts(const cell_walker *walker, const cell *leaf, const segment *s,
                        edge_sides sides, range_array *parts);

#endif
