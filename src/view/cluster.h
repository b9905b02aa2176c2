/* A cluster is some consecutive faces that lie close together in the picture, as those of a dense
 * mesh mostly do. They are binned and sorted under one key, and can be found hidden all at once.
 * Faces that come in no such order keep a key each. */
#ifndef VIEW_CLUSTER_H
#define VIEW_CLUSTER_H

#include "view/primitives.h"

/* Its key has the number of its first face, with this bit set. */
enum { CLUSTER_FACES = 16, IS_CLUSTER = 1 << 30 };
_Static_assert((int)MOST_ELEMENTS <= (int)IS_CLUSTER, "no face's number has the bit");

typedef struct cluster {
    int32_t left, top, right, bottom; /* In subpixels. */
    float least_z, most_z;
} cluster;

static inline void ask_for_cluster(const face *first)
{
    enum { FACES_A_CACHE_LINE = 64 / sizeof(face) };
    for (int i = 0; i <= CLUSTER_FACES; i += FACES_A_CACHE_LINE)
        __builtin_prefetch(first + i);
}

/* False unless the faces from `first` on are unclipped, and their box's width and height add up to
 * at most `most_size`.
 *
 * A vertex is bounded as four integers, in one instruction. Depths are positive, so their high
 * halves sort as they do. The low halves are worth 2^-20 of them, which the margin covers. */
static inline bool cluster_find(const primitives *p, uint32_t first, int32_t most_size,
                                cluster *found)
{
    const double margin = 4e-6;
    const face *faces = p->scene->faces.items + first;
    typedef union {
        screen_vertex vertex;
        int32_t words[4];
    } either;
    const either *vertices = (const either *)p->vertices.items;
    either low = vertices[faces[0].corners[0]],
           high = vertices[faces[CLUSTER_FACES - 1].corners[0]];
    if (abs(high.vertex.x - low.vertex.x) + abs(high.vertex.y - low.vertex.y) > most_size)
        return false;
    for (int i = 0; i < CLUSTER_FACES; i++) {
        for (int k = 0; k < 3; k++) {
            const int32_t *own = vertices[faces[i].corners[k]].words;
#pragma GCC unroll 1
            for (int word = 0; word < 4; word++) {
                low.words[word] = lesser_int(low.words[word], own[word]);
                high.words[word] = greater_int(high.words[word], own[word]);
            }
        }
    }
    screen_vertex a = low.vertex, b = high.vertex;
    *found =
        (cluster){a.x, a.y, b.x, b.y, (float)(a.z * (1 - margin)), (float)(b.z * (1 + margin))};
    return a.x != NEEDS_CLIPPING && b.x - a.x + b.y - a.y <= most_size;
}

#endif
