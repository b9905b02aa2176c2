#ifndef VIEW_BIN_FACES_H
#define VIEW_BIN_FACES_H

#include "view/bins.h"
#include "view/cluster.h"
#include "view/frame.h"

/* Adds the key of each face to the tiles that it touches. Unless it is NULL, `left_out` has
 * a byte for each face, which is 1 for those to skip. */
bool bin_faces(const frame *f, tile_bins *bins, const uint8_t *left_out);

typedef struct face_bins {
    tile_bins tiles;
    ARRAY(cluster) clusters; /* By their first faces. Only those that have keys mean anything. */

    /* As solids_find() last marked them, and for which scene and tolerance. */
    byte_array marks;
    uint64_t marked_revision;
    double marked_tolerance;
    const uint8_t *solids; /* Those, or NULL if this frame has no use for them. */
} face_bins;

void face_bins_free(face_bins *bins);

/* For the exact order: leaves out what holds no sample and the backs of solids, and bins clusters
 * where it can. The keys have the depths of the farthest corners, which puts a floor behind all
 * that stands on it. The price is more repair where a stack widens toward the eye. See bin_boxes()
 * for `pitch_bits`. */
bool bin_faces_for_samples(const frame *f, face_bins *bins, int pitch_bits);

typedef struct face_binning {
    const frame *frame;
    tile_bins *bins;
    int pitch_bits;
    painter_order order; /* Of the keys. */
    cluster *clusters;   /* NULL if none are wanted. */
    const uint8_t *left_out, *solids;
} face_binning;

DECLARE_KERNEL(parallel_job, bin_face_run);

#endif
