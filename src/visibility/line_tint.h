/* Strokes are painted last, so those behind glass take on its colors beforehand. */
#ifndef VISIBILITY_LINE_TINT_H
#define VISIBILITY_LINE_TINT_H

#include "visibility/line_occlusion.h"

/* A translucent facet in front of a part of a segment. */
typedef struct pane {
    range part;
    const depth_plane *plane;
    painter_color color;
    double opacity;
    double nearness, slack; /* At the piece in hand. See plane_slack(). */
} pane;

typedef ARRAY(pane) pane_array;

/* Adds those among a cell's facets that are over `lit`, a part of the segment. Takes from that
 * part's ends where they let too little of it through to be seen. */
bool panes_find(pane_array *panes, const sources *all, const cell_segment *seen, const cell *leaf,
                range *lit);

/* As much of the start of a part as has the same panes all along. */
range panes_first_piece(const pane_array *panes, range part, double sliver);

/* Tints the ink of a segment at that share of its way, or returns false if it is too faint to see
 * there. Reorders the panes. */
bool panes_tint(pane_array *panes, const sources *all, const segment *s, double share,
                stroke_ink *ink);

#endif
