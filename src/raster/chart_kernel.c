/* From a tile's fragments to a bound of the nearness at each of its pixels. */
#include "raster/tile.h"

SPECIALIZED void chart(const tile *t, float *nearness, int n)
{
    WIDE_ALIGNED float samples[TILE_BLOCKS][BLOCK_SAMPLES];
    for (int block = 0; block < TILE_BLOCKS; block++)
        FOR_EACH_PART (part)
            wide_store(samples[block], part, wide_of(-INFINITY));
    for (const fragment *shown = t->fragments, *end = shown + t->fragment_count; shown < end;
         shown++)
        FOR_EACH_PART (part)
            wide_store(samples[shown->block], part,
                       wide_choose(wide_where(shown->mask, part), wide_of(shown->farthest),
                                   wide_load(samples[shown->block], part)));

    float *pixels = samples[0];
    for (int i = 0; n > 1 && i < TILE_BLOCKS * BLOCK_SAMPLES / (n * n); i++) {
        float least = INFINITY;
#pragma GCC unroll 16
        for (int k = 0; k < n * n; k++)
            least = pixels[i * n * n + k] < least ? pixels[i * n * n + k] : least;
        pixels[i] = least;
    }
    const int side = BLOCK_SIDE / n, width = t->frame->options.width;
    int columns = lesser_int(8 * side, width - t->left);
    for (int y = 0; y < lesser_int(8 * side, t->frame->options.height - t->top); y++) {
        float row[TILE_SIDE];
        for (int block = 0; block < 8; block++)
            memcpy(row + block * side, pixels + ((y / side * 8 + block) * side + y % side) * side,
                   side * sizeof *row);
        memcpy(nearness + (size_t)(t->top + y) * width + t->left, row, columns * sizeof *row);
    }
}

void KERNEL(tile_chart)(const tile *t, float *nearness)
{
    if (t->n == 1)
        chart(t, nearness, 1);
    else if (t->n == 2)
        chart(t, nearness, 2);
    else
        chart(t, nearness, 4);
}
