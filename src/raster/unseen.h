/* Finds the faces that a picture with every edge drawn can do without.
 *
 * A face is unseen if every sample that its outline could ink shows something wholly nearer. Should
 * it still peep out between samples, or let a hidden edge through by its absence, then the rim of
 * what covers the sample lies closer yet, and inks that sample anyway. Only a rim that is no edge,
 * as where faces cross, can then change a lone sample. */
#ifndef RASTER_UNSEEN_H
#define RASTER_UNSEEN_H

#include "raster/raster.h"

/* Fills the frame's `unseen`, where that is sound and pays. Fails only for lack of memory. */
bool find_unseen_faces(raster *r, frame *f, const shader *s);

typedef struct face_sifter {
    frame *frame;
    const float *nearness; /* From raster_chart_nearness(). */
    int32_t reach;         /* In subpixels, from a face to the middle of a pixel that it may ink. */
} face_sifter;

DECLARE_KERNEL(parallel_job, sift_face_run);

#endif
