/* The projected corners of consecutive faces, laid out for loops that the compiler makes wide. */
#ifndef VIEW_CORNERS_H
#define VIEW_CORNERS_H

#include "view/frame.h"

#include <float.h>

typedef struct corner_batch {
    int32_t x[3][FACES_A_BATCH], y[3][FACES_A_BATCH];
    double z[3][FACES_A_BATCH];
} corner_batch;

/* Asking ahead saves 15% of a frame whose faces come in no order. */
static inline void fetch_corners(const frame *f, uint32_t first, int count,
                                 corner_batch *restrict b)
{
    enum { AHEAD = 2 * FACES_A_BATCH };
    const face *faces = f->scene->faces.items + first;
    const screen_vertex *vertices = f->primitives.vertices.items;
    size_t ahead = first + (size_t)count + AHEAD <= f->scene->faces.count ? AHEAD : 0;
    for (int i = 0; i < count; i++) {
        __builtin_prefetch(&vertices[faces[i + ahead].corners[1]]);
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            const screen_vertex *v = &vertices[faces[i].corners[k]];
            b->x[k][i] = v->x;
            b->y[k][i] = v->y;
            b->z[k][i] = v->z;
        }
    }
}

/* 1 if a face with these snapped corners is surely seen from behind, and -1 if from the front. It
 * is 0 for a sliver, which snapping may have turned over. */
static inline int32_t sure_turn(int32_t x0, int32_t y0, int32_t x1, int32_t y1, int32_t x2,
                                int32_t y2)
{
    float x[] = {(float)(x1 - x0), (float)(x2 - x0)}, y[] = {(float)(y1 - y0), (float)(y2 - y0)};
    float turn = x[0] * y[1] - y[0] * x[1],
          size = fabsf(x[0]) + fabsf(x[1]) + fabsf(y[0]) + fabsf(y[1]) + 2;
    float doubt = size * (1 + size * FLT_EPSILON);
    return (turn > doubt) - (turn < -doubt);
}

/* Whether a face with this turn is the back of a one-sided material, or of one of the `solids`,
 * which may be NULL. */
static inline bool is_hidden_back(const frame *f, const uint8_t *solids, uint32_t index,
                                  int32_t turn)
{
    return turn == 0 ? face_shows_no_side(f, index)
                     : turn > 0 &&
                           ((solids && solids[index]) || face_material(f->scene, index)->one_sided);
}

#endif
