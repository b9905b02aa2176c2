/* From a tile's planes of samples to the image's pixels. The loops have constant bounds, so that
 * the compiler makes them wide. */
#include "raster/tile.h"

enum { TILE_SAMPLES = TILE_BLOCKS * BLOCK_SAMPLES };

/* Of a pixel's samples, which are four or more. */
SPECIALIZED uint32_t sum_of_samples(const uint8_t *samples, int n)
{
    uint32_t pairs = 0;
#pragma GCC unroll 4
    for (int i = 0; i < n * n; i += 4) {
        uint32_t four;
        memcpy(&four, samples + i, sizeof four);
        pairs += (four & 0x00ff00ff) + (four >> 8 & 0x00ff00ff);
    }
    return (pairs + (pairs >> 16)) & 0xffff;
}

SPECIALIZED void average(const uint8_t *restrict samples, uint8_t *restrict means, int n)
{
    for (size_t i = 0; i < TILE_SAMPLES / (size_t)(n * n); i++)
        means[i] = (uint8_t)((sum_of_samples(samples + i * n * n, n) + n * n / 2) / (n * n));
}

/* Divides by the alpha of the samples' sum, so that an edge keeps its face's very color. */
static void unpremultiply(const tile *t, int channel, int alpha_channel, uint8_t *means)
{
    const uint8_t *values = t->samples[channel][0], *alphas = t->samples[alpha_channel][0];
    int count = t->n * t->n;
    for (int i = 0; i < TILE_SAMPLES / count; i++) {
        unsigned value = 0, alpha = 0;
        for (int k = 0; k < count; k++) {
            value += *values++;
            alpha += *alphas++;
        }
        if (alpha > 0 && alpha < 255U * count)
            means[i] = (uint8_t)((value * 255 + alpha / 2) / alpha);
    }
}

SPECIALIZED void blocks_to_rows(const uint8_t *restrict blocks, uint8_t *restrict rows, int n)
{
    const size_t side = BLOCK_SIDE / n, band = 8 * side * side;
    for (size_t first = 0; first < 8 * band; first += band)
        for (size_t block = 0; block < 8; block++)
#pragma GCC unroll 8
            for (size_t row = 0; row < side; row++)
                memcpy(rows + first + (8 * row + block) * side,
                       blocks + first + (block * side + row) * side, side);
}

SPECIALIZED void resolve_plane(const tile *t, int channel, int channels, uint8_t *plane, int n)
{
    WIDE_ALIGNED uint8_t means[TILE_SAMPLES];
    const uint8_t *samples = t->samples[channel][0];
    bool has_alpha = channels % 2 == 0 && channel < channels - 1;
    if (n > 1)
        average(samples, means, n);
    else if (has_alpha)
        memcpy(means, samples, sizeof means);
    if (has_alpha)
        unpremultiply(t, channel, channels - 1, means);
    blocks_to_rows(n > 1 || has_alpha ? means : samples, plane, n);
}

SPECIALIZED void interleave(uint8_t (*restrict planes)[TILE_SAMPLES], int y,
                            uint8_t *restrict pixels, int n, int channels)
{
    for (int x = 0; x < TILE_SIDE / n; x++)
#pragma GCC unroll 4
        for (int c = 0; c < channels; c++)
            pixels[channels * x + c] = planes[c][TILE_SIDE / n * y + x];
}

SPECIALIZED void resolve(const tile *t, const painter_image *image, int n, int channels)
{
    const int side = TILE_SIDE / n;
    int width = lesser_int(side, image->width - t->left);
    int height = lesser_int(side, image->height - t->top);
    WIDE_ALIGNED uint8_t planes[4][TILE_SAMPLES], pixels[4 * TILE_SIDE];
    for (int c = 0; c < channels; c++)
        resolve_plane(t, c, channels, planes[c], n);
    size_t stride = (size_t)image->width * channels;
    uint8_t *row = image->pixels + (size_t)t->top * stride + (size_t)t->left * channels;
    for (int y = 0; y < height; y++, row += stride) {
        interleave(planes, y, width == side ? row : pixels, n, channels);
        if (width < side)
            memcpy(row, pixels, (size_t)width * channels);
    }
}

SPECIALIZED void resolve_channels(const tile *t, const painter_image *image, int n)
{
    if (image->channels == 1)
        resolve(t, image, n, 1);
    else if (image->channels == 2)
        resolve(t, image, n, 2);
    else if (image->channels == 3)
        resolve(t, image, n, 3);
    else
        resolve(t, image, n, 4);
}

void KERNEL(tile_resolve)(const tile *t, const painter_image *image)
{
    if (t->n == 1)
        resolve_channels(t, image, 1);
    else if (t->n == 2)
        resolve_channels(t, image, 2);
    else
        resolve_channels(t, image, 4);
}
