/* Parts a convex polygon into convex pieces, behind each of which the same number of covers lie in
 * front, and drops the pieces that too little light leaves.
 *
 * That number changes only across a contour: a silhouette, a border, or the line where two faces
 * cross (Appel, 1967). So the polygon is cut only along those, and one point speaks for a piece. */
#ifndef VISIBILITY_PARTITION_H
#define VISIBILITY_PARTITION_H

#include "visibility/facet.h"

/* In a mask of a cover's sides, stands for the line where its lead changes sign. */
enum { CROSSING_LINE = 1 << 4 };

/* A facet that is in front of the polygon, where it overlaps it and `lead` is positive. */
typedef struct cover {
    const facet *shape;
    ramp lead;         /* A distance, or a constant. */
    unsigned contours; /* Its sides, but for those beyond which another cover goes on alike. */
    uint32_t occluder; /* The same for covers that go on from each other, or NO_INDEX. */
} cover;

static inline cover lone_cover(const facet *shape, ramp lead)
{
    return (cover){shape, lead, .contours = ~0U, .occluder = NO_INDEX};
}

typedef struct piece {
    uint32_t face;
    uint32_t layer; /* How many covers are in front of it. */
    uint32_t first_corner, corners;
} piece;

/* What lies in front of all of a part. */
typedef struct veil {
    uint32_t layers;
    double light; /* The share that gets through. */
} veil;

#define NO_VEIL ((veil){0, 1})

static inline void veil_add(veil *v, const facet *shape)
{
    v->layers++;
    v->light *= 1 - shape->opacity;
}

/* What is behind it then changes no pixel by a level. */
static inline bool veil_hides(veil v)
{
    return v.light < 1.0 / 255;
}

typedef struct pending_part {
    convex shape;
    veil before;
    size_t first, count; /* In the lists. */
} pending_part;

/* Start it zeroed. */
typedef struct partitioner {
    bool keeps_hidden; /* Then no piece is dropped for lack of light. */
    ARRAY(cover) covers;
    ARRAY(piece) pieces;
    ARRAY(point) corners;
    ARRAY(struct packed_cover) packed;
    ARRAY(pending_part) pending;
    index_array lists; /* Of the covers that each pending part has still to meet. */
} partitioner;

/* Adds to the pieces those of `shape`, which is part of a face, under the covers that are listed.
 * Leaves out pieces that are thinner than `thinnest`. Fails only for lack of memory. */
typedef bool shape_partitioner(partitioner *p, const convex *shape, uint32_t face, double thinnest);
DECLARE_KERNEL(shape_partitioner, partition);

/* Off the middle, where the side between two covers is too apt to pass. */
static inline point point_within(const convex *shape, point middle)
{
    return point_between(point_between(middle, shape->corners[0], 0.0731), shape->corners[1],
                         0.0417);
}

static inline bool partitioner_keep(partitioner *p, const convex *shape, uint32_t face, veil before)
{
    piece kept = {face, before.layers, (uint32_t)p->corners.count, (uint32_t)shape->count};
    return array_push(&p->pieces, kept) && array_append(&p->corners, shape->corners, kept.corners);
}

/* Takes the last pending part off, as a piece unless it is hidden. */
static inline bool partitioner_finish_part(partitioner *p, uint32_t face, veil before)
{
    const pending_part *part = &p->pending.items[--p->pending.count];
    return (veil_hides(before) && !p->keeps_hidden) ||
           partitioner_keep(p, &part->shape, face, before);
}

static inline void piece_shape(const partitioner *p, size_t index, convex *shape)
{
    piece own = p->pieces.items[index];
    shape->count = (int)own.corners;
    memcpy(shape->corners, p->corners.items + own.first_corner, own.corners * sizeof(point));
}

static inline void partitioner_free(partitioner *p)
{
    array_free(&p->covers);
    array_free(&p->pieces);
    array_free(&p->corners);
    array_free(&p->packed);
    array_free(&p->pending);
    array_free(&p->lists);
}

#endif
