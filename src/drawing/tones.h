/* A polygon has one color, so a face whose lighting or color varies is divided along lines of equal
 * tone. The pieces of neighboring faces get the very same colors, and so merge into bands. */
#ifndef DRAWING_TONES_H
#define DRAWING_TONES_H

#include "view/surface.h"
#include "visibility/convex.h"

/* Gets a piece and its color. False abandons the rest. */
typedef bool tone_user(void *context, const convex *piece, uint32_t color);

typedef struct tone_divider {
    const shader *shader;
    uint64_t blocked; /* The lights that are kept from the surface. */
    double finest;    /* In pixels. Nothing smaller is divided. */
    tone_user *use;
    void *context;
} tone_divider;

tone_divider tone_divider_of(const shader *s, uint64_t blocked, tone_user *use, void *context);

/* Divides a part of a surface that has no texture. */
bool tones_divide(const tone_divider *d, const surface *it, const convex *shape);

/* Parts a piece along a line, or anywhere if it has no room for another corner. Returns whether
 * both parts have any area. */
bool tones_split(const convex *shape, ramp line, convex halves[2]);

static inline double rect_longer_side(rect box)
{
    return greater(box.right - box.left, box.bottom - box.top);
}

#endif
