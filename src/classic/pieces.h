/* Convex pieces of faces, and an order to paint them in: what Newell's algorithm and the BSP tree
 * hand to the painter.
 *
 * A piece is painted as its whole face, less what lies beyond its cuts. So it has the face's own
 * shading, texture and shadows. And each cut gives every sample to just one of its two sides, so no
 * crack opens along it and no glass is blended twice. */
#ifndef CLASSIC_PIECES_H
#define CLASSIC_PIECES_H

#include "raster/band.h"
#include "visibility/convex.h"

/* Past either limit an order gives up. A test is one comparison of a
 * piece with a plane, and what costs more counts as several. */
enum { MOST_ORDER_CUTS = 1000000, MOST_ORDER_TESTS = 200000000, MORE_TESTS_A_FACE = 2000 };

/* A whole face is the piece with its own number. The later numbers go in pairs, to the positive and
 * the negative side of each cut. So a face that is not cut takes no memory. */
typedef struct face_cut {
    ramp line; /* In the order's own coordinates, and once it is done, in pixels. */
    uint32_t face;
    uint32_t divided; /* The piece that it made two of. */
} face_cut;

/* Start it zeroed. Its functions fail for lack of memory, or at one of the limits. */
typedef struct piece_list {
    const frame *frame;
    uint32_t faces;
    ARRAY(face_cut) cuts;
    index_array order; /* Of the pieces, far to near. */
    uint64_t tests;

    /* The options --step and --marked: the first `painted` in the order are painted, and those
     * after the first `unmarked` are tinted. */
    size_t painted, unmarked;
    const shader *tinting; /* Tints every face. */
} piece_list;

void piece_list_begin(piece_list *list, const frame *f);
void piece_list_free(piece_list *list);

/* The cut that made a piece, or NULL. */
static inline const face_cut *piece_last_cut(const piece_list *list, uint32_t piece)
{
    return piece < list->faces ? NULL : &list->cuts.items[(piece - list->faces) / 2];
}

static inline uint32_t piece_face(const piece_list *list, uint32_t piece)
{
    return piece < list->faces ? piece : piece_last_cut(list, piece)->face;
}

/* ---- For the orders ---- */

/* Those that have been divided count too. */
static inline uint32_t piece_list_size(const piece_list *list)
{
    return list->faces + 2 * (uint32_t)list->cuts.count;
}

/* Trims the shape of a piece's face to what lies within `slack` of the piece. Returns whether
 * anything is left. */
bool piece_trim(const piece_list *list, uint32_t piece, double slack, convex *shape);

/* A piece with this many corners must be halved before it can be cut again. */
static inline bool piece_is_crowded(const convex *shape)
{
    return shape->count > MOST_CONVEX_CORNERS / 2;
}

/* Makes the list's last two pieces of one that has this shape. The line must pass through it. A
 * crowded piece is cut along a diagonal instead. */
bool piece_cut(piece_list *list, uint32_t piece, const convex *shape, ramp line);

static inline bool piece_list_is_overtested(const piece_list *list)
{
    return list->tests > MOST_ORDER_TESTS + (uint64_t)MORE_TESTS_A_FACE * list->faces;
}

/* For each corner of a face, a function in the picture. Divided by their sum, the three give the
 * point of the face that lies there, as weights of its corners. */
void face_weights(const frame *f, uint32_t index, ramp weights[3]);

/* ---- For painting ---- */

static inline uint32_t face_in_turn(const piece_list *list, size_t turn)
{
    return piece_face(list, list->order.items[turn]);
}

/* Its corners in the picture. Returns whether it has any. */
bool piece_outline(const piece_list *list, uint32_t piece, convex *shape);

/* A box around all its samples. */
rect piece_box(const piece_list *list, uint32_t piece);

/* Paints one piece in a band. */
typedef bool piece_filler(band *canvas, const piece_list *list, uint32_t piece, uint32_t color);
piece_filler piece_fill;

#endif
