/* Which parts of a segment show among slivers, as in Appel's algorithm (1967).
 *
 * A hidden edge of one fan passes behind thousands of another's faces, too many to take away one by
 * one. But a surface that is in front of a segment stays so until it ends at a contour, or meets
 * the segment in space. Only the facets at those places are taken away. Between them, one point
 * tells for all.
 *
 * A contour is a side that leads on to no other facet. One too many costs only time. */
#ifndef VISIBILITY_LINE_CONTOURS_H
#define VISIBILITY_LINE_CONTOURS_H

#include "visibility/facet_tree.h"
#include "visibility/line_occlusion.h"

/* False if the facets are mostly loose, so that contours would save nothing. */
bool contours_are_few(const facet_tree *tree);

/* Gives, in order, the parts of a segment with no opaque facet in front. `changes` is room to work
 * in. */
bool contours_find_visible_parts(const facet_tree *tree, const cell_segment *seen,
                                 key_array *changes, range_array *parts);

/* Lists the facets that come within `reach` pixels of a segment and may be in front. */
bool list_facets_over(const facet_tree *tree, const cell_segment *seen, double reach,
                      bool with_opaque, index_array *over);

typedef bool meeting_visitor(void *context, const facet *a, const facet *b);

/* Visits the pairs of facets that overlap, and whose planes may meet there. */
bool visit_meetings(const facet_tree *tree, const frame *f, meeting_visitor *visit, void *context);

#endif
