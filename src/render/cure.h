/* The stages that serve the historic cures of classic/cures.h, and the option --show-cuts.
 *
 * A cure's pixels come from the textbook painter. Its frame has the exact order, though, for the
 * sake of lines and polygons: pieces that are rightly ordered leave showing just what that order
 * finds. Only a painting that is stopped or marked part way needs the pieces for those too. */
#ifndef RENDER_CURE_H
#define RENDER_CURE_H

#include "base/allowance.h"
#include "classic/cures.h"
#include "drawing/path_list.h"
#include "visibility/lines.h"

/* A magenta, unlike the violet of marked faces and the grays of edges. */
#define CUT_COLOR 0xe6007e

/* Start it zeroed. */
typedef struct cure {
    piece_filler *fill; /* NULL unless the order is a cure. */
    piece_list list;
    frame all_marked; /* A view of the frame, for `tinting`. It owns nothing. */
    shader tinting;

    bool shows_cuts;
    stroke_array exact_cuts;
    painter_pieces count;
} cure;

static inline bool order_is_cure(painter_order order)
{
    return order == PAINTER_ORDER_NEWELL || order == PAINTER_ORDER_BSP ||
           order == PAINTER_ORDER_ZBUFFER;
}

/* Carries out the order, which the frame has been asked for, and takes the options' step. */
bool cure_begin(cure *c, painter_order order, frame *f, shader *s, painter_error *error);
void cure_free(cure *c);

static inline bool cure_is_unfinished(const cure *c)
{
    return c->fill && c->list.painted < c->list.order.count;
}

static inline bool cure_is_marked(const cure *c)
{
    return c->fill && c->list.unmarked < c->list.painted;
}

/* Whether a segment lies along a side of a shape, to within a few slivers. */
bool runs_along_side(const convex *shape, point from, point to);

/* Finds the edges and lines, and the cuts if they are shown. False means no memory. */
bool cure_find_strokes(const cure *c, stroke_finder *lines, const shader *s, bool for_paths);

/* Draws the painted pieces themselves, one over another. */
bool cure_draw_pieces(const cure *c, const shader *s, path_list *out, painter_error *error);

/* Finds where the exact order trims faces to what shows of them. A face counts as a piece for each
 * separate region that is left of it, or as one if none is. */
bool exact_cuts_find(const frame *f, stroke_array *cuts, size_t *pieces, painter_error *error);

/* Tells why the making of polygons has failed, and returns false. */
bool cuts_fail(allowance *cuts, painter_error *error);

static inline stroke_ink cut_ink(uint32_t face)
{
    return (stroke_ink){
        .color = CUT_COLOR, .rank = rank_in_tier(MARK_TIER, CUT_COLOR), .source = face};
}

#endif
