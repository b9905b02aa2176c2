/* Which parts of a segment show among slivers, as in Appel's algorithm (1967).
 *
 * A hidden edge of one fan passes behind thousands of another's faces, too many to take away one by
 * one. But a surface that is in front of a segment stays so until it ends at a contour, or meets
 * the segment in space. Only the facets at those places are taken away. Between them, one point
 * tells for all.
 *
 * A contour is a side that leads on to no other opaque facet. One too many costs only time. */
#ifndef VISIBILITY_LINE_CONTOURS_H
#define VISIBILITY_LINE_CONTOURS_H

#include "base/hash_table.h"
#include "visibility/hull_tree.h"
#include "visibility/line_occlusion.h"

/* Start it zeroed. */
typedef struct contour_map {
    hull_tree tree;
    hash_table sides;  /* As 4 * facet + lane. */
    byte_array linked; /* By facet: a bit for each side that is no contour. */
    key_array changes; /* Where along the segment in hand its visibility may change. */
} contour_map;

/* Leaves `*mapped` false if the facets are mostly loose, so that contours would save nothing. */
bool contour_map_build(contour_map *map, const frame *f, const facet_array *facets, rect box,
                       bool *mapped);
void contour_map_free(contour_map *map);

/* Gives, in order, the parts of a segment with no opaque facet in front. */
bool contour_map_visible_parts(contour_map *map, const cell_segment *seen, range_array *parts);

/* Lists the facets that come within `reach` pixels of a segment and may be in front. */
bool contour_map_list_near(const contour_map *map, const cell_segment *seen, double reach,
                           bool with_opaque, index_array *near);

#endif
