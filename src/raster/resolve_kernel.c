/* From a tile's planes of samples to the image's pixels. The loops have constant bounds, so that
 * the compiler makes them wide. */
#include "raster/tile.h"

SPECIALIZED void average_row(const uint8_t (*restrict samples)[TILE_SIDE], uint8_t *restrict pixels,
                             int n)
{
    uint16_t columns[TILE_SIDE];
    for (int x = 0; x < TILE_SIDE; x++) {
        columns[x] = samples[0][x];
#pragma GCC unroll 4
        for (int j = 1; j < n; j++)
            columns[x] += samples[j][x];
    }
    for (int x = 0; x < TILE_SIDE / n; x++) {
        uint16_t sum = (uint16_t)(n * n / 2);
#pragma GCC unroll 4
        for (int i = 0; i < n; i++)
            sum += columns[n * x + i];
        pixels[x] = (uint8_t)(sum / (n * n));
    }
}

/* Divides by the alpha of the samples' sum, so that an edge keeps its face's very color. */
static void unpremultiply(const tile *t, int y, int channels, uint8_t *pixels)
{
    int n = t->n;
    for (int x = 0; x < TILE_SIDE / n; x++, pixels += channels) {
        if (pixels[channels - 1] == 255)
            continue;
        unsigned sums[4] = {0};
        for (int c = 0; c < channels; c++)
            for (int k = 0; k < n * n; k++)
                sums[c] += t->samples[c][n * y + k / n][n * x + k % n];
        unsigned alpha = sums[channels - 1];
        for (int c = 0; alpha && c < channels - 1; c++)
            pixels[c] = (uint8_t)((sums[c] * 255 + alpha / 2) / alpha);
    }
}

SPECIALIZED void resolve(const tile *t, const painter_image *image, int n, int channels)
{
    const int side = TILE_SIDE / n;
    int width = lesser_int(side, image->width - t->left);
    int height = lesser_int(side, image->height - t->top);
    for (int y = 0; y < height; y++) {
        uint8_t planes[4][TILE_SIDE], pixels[4 * TILE_SIDE];
        const uint8_t *rows[4];
#pragma GCC unroll 4
        for (int c = 0; c < channels; c++) {
            if (n > 1)
                average_row(&t->samples[c][(size_t)n * y], planes[c], n);
            rows[c] = n > 1 ? planes[c] : t->samples[c][y];
        }
        for (int x = 0; x < side; x++)
#pragma GCC unroll 4
            for (int c = 0; c < channels; c++)
                pixels[channels * x + c] = rows[c][x];
        if (channels % 2 == 0)
            unpremultiply(t, y, channels, pixels);
        uint8_t *row = image->pixels + ((size_t)(t->top + y) * image->width + t->left) * channels;
        if (width == side)
            memcpy(row, pixels, (size_t)side * channels);
        else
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
