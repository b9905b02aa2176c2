/* A square of 64 by 64 samples, on its way to becoming pixels. */
#ifndef RASTER_TILE_H
#define RASTER_TILE_H

#include "view/frame.h"
#include "view/samples.h"
#include "view/stroke.h"

typedef struct tile {
    /* One plane a channel, premultiplied by alpha. */
    WIDE_ALIGNED uint8_t samples[4][TILE_BLOCKS][BLOCK_SAMPLES];
    bool blank; /* Then it shows the background, and the samples mean nothing. */
    const frame *frame;
    size_t index;
    int n;         /* Samples along a pixel's side. */
    int left, top; /* In pixels. */
    int channels;
    uint32_t background;
} tile;

/* In pixels. */
static inline rect tile_block_rect(const tile *t, int block, int n)
{
    int side = BLOCK_SIDE / n, left = t->left + block % 8 * side, top = t->top + block / 8 * side;
    return (rect){left, top, left + side, top + side};
}

static inline uint64_t tile_blocks_touching(const tile *t, rect box, int n)
{
    const double blocks_a_pixel = (double)n / BLOCK_SIDE;
    return mask_of_box((int)clamp((box.left - t->left) * blocks_a_pixel, 0, 7),
                       (int)clamp((box.top - t->top) * blocks_a_pixel, 0, 7),
                       (int)clamp((box.right - t->left) * blocks_a_pixel, 0, 7),
                       (int)clamp((box.bottom - t->top) * blocks_a_pixel, 0, 7));
}

static inline point tile_sample_place(const tile *t, int block, int bit)
{
    /* With a constant for n, the divisions are shifts. */
    rect box = t->n == 1   ? tile_block_rect(t, block, 1)
               : t->n == 2 ? tile_block_rect(t, block, 2)
                           : tile_block_rect(t, block, 4);
    point offset = t->n == 1   ? sample_offset(1, bit)
                   : t->n == 2 ? sample_offset(2, bit)
                               : sample_offset(4, bit);
    return (point){box.left + offset.x, box.top + offset.y};
}

static inline int samples_across(const frame *f)
{
    return f->options.samples == 16 ? 4 : f->options.samples == 4 ? 2 : 1;
}

/* A stroke thinner than the samples' spacing would break up. */
static inline double stroke_radius(double width, int n)
{
    return greater(width, 1.0 / n) / 2;
}

#define OPAQUE 0xff000000U

/* A channel of a packed color that has its alpha in the top byte. */
SPECIALIZED uint8_t color_channel(uint32_t color, int channel, int channels)
{
    bool is_alpha = channels % 2 == 0 && channel == channels - 1;
    return (uint8_t)(color >> (is_alpha ? 24 : 16 - 8 * channel));
}

SPECIALIZED void tile_paint(tile *t, int block, uint64_t mask, uint32_t color, int channels)
{
#pragma GCC unroll 4
    for (int c = 0; c < channels; c++)
        wide_put_bytes(t->samples[c][block], mask, NULL, color_channel(color, c, channels));
}

static inline void tile_clear(tile *t)
{
    for (int c = 0; c < t->channels; c++)
        memset(t->samples[c], color_channel(t->background, c, t->channels), sizeof t->samples[c]);
    t->blank = false;
}

/* Glass is blended in floats, so that many thin layers add up as they should. */
static inline void block_to_floats(const tile *t, int block, float samples[4][BLOCK_SAMPLES])
{
    for (int c = 0; c < t->channels; c++)
        for (int i = 0; i < BLOCK_SAMPLES; i++)
            samples[c][i] = t->samples[c][block][i];
}

static inline void blend_block(float samples[4][BLOCK_SAMPLES], int channels, uint64_t mask,
                               uint32_t color, double opacity)
{
    for (int c = 0; c < channels; c++) {
        float paint = color_channel(color, c, channels);
        FOR_EACH_PART (part) {
            wide_float under = wide_load(samples[c], part);
            wide_float share =
                wide_choose(wide_where(mask, part), wide_of((float)opacity), wide_of(0));
            wide_store(samples[c], part, under + (paint - under) * share);
        }
    }
}

static inline void block_from_floats(tile *t, int block, float samples[4][BLOCK_SAMPLES])
{
    for (int c = 0; c < t->channels; c++)
        for (int i = 0; i < BLOCK_SAMPLES; i++)
            t->samples[c][block][i] = (uint8_t)(int)(samples[c][i] + 0.5F);
}

/* Paints the strokes that the keys name, from the last key to the first. */
typedef void tile_stroker(tile *t, const linework *strokes, const key_array *keys);
DECLARE_KERNEL(tile_stroker, tile_stroke);

/* Averages the samples into the image. */
typedef void tile_resolver(const tile *t, const painter_image *image);
DECLARE_KERNEL(tile_resolver, tile_resolve);

#endif
