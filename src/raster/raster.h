/* The filler: a frame's faces and strokes, tile by tile, into pixels. */
#ifndef RASTER_RASTER_H
#define RASTER_RASTER_H

#include "order/bins.h"
#include "project/frame.h"
#include "shade/shade.h"
#include "strokes/stroke.h"

/* Start it zeroed. Its functions fail only for lack of memory. */
typedef struct raster {
    tile_bins faces, strokes;
    ARRAY(struct tile) tiles; /* One a worker. */
    byte_array pixels;
    index_array face_numbers;
} raster;

void raster_free(raster *r);

/* Hands each face, and each of the strokes, to the tiles that it touches. */
bool raster_bin(raster *r, const frame *f, const stroke_array *strokes);

/* Sorts, repairs, shades and fills each tile. */
bool raster_paint(raster *r, const frame *f, const shader *s, const stroke_array *strokes,
                  painter_image *image);

/* Sorts and repairs each tile, and leaves in `face_numbers` which face is on top at each sample. */
bool raster_number_faces(raster *r, const frame *f);

#endif
