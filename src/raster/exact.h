/* The filler of the exact order. */
#ifndef RASTER_EXACT_H
#define RASTER_EXACT_H

#include "raster/raster.h"
#include "view/bin_faces.h"

/* Start it zeroed. */
typedef struct exact_filler {
    raster *raster;
    face_bins faces;
    ARRAY(struct a_buffer) buffers; /* One a worker. */
} exact_filler;

/* Fills a raster that has been begun. Fails only for lack of memory. */
bool exact_paint(exact_filler *filler, raster *r);
void exact_filler_free(exact_filler *filler);

#endif
