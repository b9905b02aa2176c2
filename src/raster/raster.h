/* The filler: a frame's faces and strokes, tile by tile, into pixels. */
#ifndef RASTER_RASTER_H
#define RASTER_RASTER_H

#include "order/bins.h"
#include "project/frame.h"
#include "shade/shade.h"
#include "strokes/stroke.h"

typedef struct sample {
    uint32_t color; /* 0xAARRGGBB, premultiplied. */
    uint32_t face;
} sample;

/* Another way than painting to find what is at a place in the picture. */
typedef struct sampler {
    sample (*take)(const void *context, point at);
    const void *context;
} sampler;

/* Start it zeroed. Its functions fail only for lack of memory. */
typedef struct raster {
    sampler sampler; /* Stands in for the faces if it has a function. */
    tile_bins faces, strokes;
    ARRAY(struct tile) tiles; /* One a worker. */
    byte_array pixels;
    index_array face_numbers;
    ARRAY(float) nearness;
} raster;

void raster_free(raster *r);

/* Hands each face, and each of the strokes, to the tiles that it touches. */
bool raster_bin(raster *r, const frame *f, const stroke_runs *strokes);

/* Sorts, repairs, shades and fills each tile. */
bool raster_paint(raster *r, const frame *f, const shader *s, const stroke_runs *strokes,
                  painter_image *image);

/* Sorts and repairs each tile, and leaves in `face_numbers` which face is on top at each sample. */
bool raster_number_faces(raster *r, const frame *f);

/* Bins, sorts and repairs the faces, and leaves in `nearness` a bound for each pixel: all that
 * shows at its samples is at least that near. Only the faces that show stay binned. A wide value
 * may be read from any pixel on. */
bool raster_chart_nearness(raster *r, const frame *f);

#endif
