/* Splits the box of colors with the greatest squared error at its mean, until there are enough.
 * giflib's own quantizer keeps five bits a channel, which shows as bands in flat shading. */
#include "write/palette.h"

#include <math.h>
#include <stddef.h>

typedef struct color_cell {
    double weight, sum[3];
} color_cell;

typedef struct color_box {
    size_t first, end;
    double mean[3], error[3];
} color_box;

void palette_free(palette *p)
{
    array_free(&p->cells);
    array_free(&p->of_cell);
}

static inline size_t cell_of(int r, int g, int b)
{
    enum { DROPPED = 8 - CELL_BITS };
    return (size_t)(r >> DROPPED << 2 * CELL_BITS | g >> DROPPED << CELL_BITS | b >> DROPPED);
}

/* The rank of a pixel in Bayer's ordered dither of 8x8, from 0 to 63. */
static int dither_rank(int x, int y)
{
    int rank = 0;
    for (int bit = 0; bit < 3; bit++)
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return rank;
}

/* A pixel of a GIF is clear or opaque. An even translucent area, such as a shadow or glass, is
 * dithered, in a pattern that stays still. That would fray an edge, and so an edge is rounded. */
static inline bool is_clear(const painter_image *image, const uint8_t *pixel, int x, int y)
{
    if (image->channels % 2)
        return false;
    const uint8_t *alpha = pixel + image->channels - 1;
    ptrdiff_t across = image->channels, down = across * image->width;
    bool even = *alpha % 255 != 0 && (x == 0 || alpha[-across] == *alpha) &&
                (x + 1 == image->width || alpha[across] == *alpha) &&
                (y == 0 || alpha[-down] == *alpha) &&
                (y + 1 == image->height || alpha[down] == *alpha);
    return *alpha < (even ? 4 * dither_rank(x, y) + 2 : 128);
}

bool palette_add_sample(palette *p, const painter_image *image)
{
    if (p->cells.count == 0 && !array_fill(&p->cells, COLOR_CELLS, 0))
        return false;
    size_t step = image->channels > 2, count = (size_t)image->width * (size_t)image->height;
    p->has_color |= step;
    p->has_transparency |= image->channels % 2 == 0;
    const uint8_t *pixel = image->pixels;
    for (size_t i = 0; i < count; i++, pixel += image->channels) {
        color_cell *cell = &p->cells.items[cell_of(pixel[0], pixel[step], pixel[2 * step])];
        double weight = image->channels % 2 || pixel[image->channels - 1] > 0;
        cell->weight += weight;
        for (size_t c = 0; c < 3; c++)
            cell->sum[c] += weight * pixel[c * step];
    }
    return true;
}

/* Weights count by their root, so that a small thing keeps its color beside a large sky. */
static color_box box_of(const color_cell *cells, size_t first, size_t end)
{
    color_box box = {.first = first, .end = end};
    for (int c = 0; c < 3; c++) {
        double weights = 0, sum = 0, roots = 0, root_sum = 0, squares = 0;
        for (size_t i = first; i < end; i++) {
            double root = sqrt(cells[i].weight), value = cells[i].sum[c] / cells[i].weight;
            weights += cells[i].weight;
            sum += cells[i].sum[c];
            roots += root;
            root_sum += root * value;
            squares += root * value * value;
        }
        box.mean[c] = weights > 0 ? sum / weights : 0;
        box.error[c] = end - first > 1 ? squares - root_sum * root_sum / roots : 0;
    }
    return box;
}

static int cut_into_boxes(color_cell *cells, size_t used, int wanted, color_box *boxes)
{
    int count = 1;
    for (boxes[0] = box_of(cells, 0, used); count < wanted; count++) {
        color_box *worst = boxes;
        int channel = 0;
        for (int i = 0; i < 3 * count; i++)
            if (boxes[i / 3].error[i % 3] > worst->error[channel])
                worst = &boxes[i / 3], channel = i % 3;
        if (worst->error[channel] < 0.5)
            break;
        size_t middle = worst->first;
        for (size_t i = worst->first; i < worst->end; i++) {
            color_cell held = cells[i];
            if (held.sum[channel] / held.weight < worst->mean[channel]) {
                cells[i] = cells[middle];
                cells[middle++] = held;
            }
        }
        boxes[count] = box_of(cells, middle, worst->end);
        *worst = box_of(cells, worst->first, middle);
    }
    return count;
}

/* For a row of cells along blue at once, which the compiler makes wide. */
static void find_nearest_along_blue(const palette *p, int r, int g, uint8_t *nearest)
{
    enum { ACROSS = 1 << CELL_BITS, STEP = 256 / ACROSS };
    int32_t best[ACROSS];
    memset(best, 0x7f, sizeof best);
    for (int i = 0; i < p->count; i++) {
        int dr = 2 * (r * STEP - p->colors[i][0]) + STEP - 1,
            dg = 2 * (g * STEP - p->colors[i][1]) + STEP - 1;
        for (int b = 0; b < ACROSS; b++) {
            int16_t db = (int16_t)(2 * (b * STEP - p->colors[i][2]) + STEP - 1);
            int32_t scored = (dr * dr + dg * dg + db * db) << 8 | i;
            best[b] = scored < best[b] ? scored : best[b];
        }
    }
    for (int b = 0; b < ACROSS; b++)
        nearest[b] = (uint8_t)best[b];
}

bool palette_choose(palette *p)
{
    p->count = PALETTE_SIZE - p->has_transparency;
    if (!p->has_color) {
        for (int level = 0; level < 256; level++) {
            p->of_gray[level] = (uint8_t)(level - (p->has_transparency && level > 0));
            memset(p->colors[p->of_gray[level]], level == 1 && p->has_transparency ? 0 : level, 3);
        }
        return true;
    }
    size_t used = 0;
    for (size_t i = 0; i < COLOR_CELLS; i++)
        if (p->cells.items[i].weight > 0)
            p->cells.items[used++] = p->cells.items[i];
    color_box boxes[PALETTE_SIZE];
    p->count = cut_into_boxes(p->cells.items, used, p->count, boxes);
    for (int i = 0; i < 3 * p->count; i++)
        p->colors[i / 3][i % 3] = (uint8_t)lround(boxes[i / 3].mean[i % 3]);
    if (!array_resize(&p->of_cell, COLOR_CELLS))
        return false;
    for (int row = 0; row < 1 << 2 * CELL_BITS; row++)
        find_nearest_along_blue(p, row >> CELL_BITS, row % (1 << CELL_BITS),
                                p->of_cell.items + ((size_t)row << CELL_BITS));
    for (int level = 0; level < 256; level++)
        p->of_gray[level] = p->of_cell.items[cell_of(level, level, level)];
    return true;
}

void palette_map_row(const palette *p, const painter_image *image, int y, uint8_t *indices)
{
    const uint8_t *pixel =
        image->pixels + (size_t)y * (size_t)image->width * (size_t)image->channels;
    for (int x = 0; x < image->width; x++, pixel += image->channels)
        indices[x] = is_clear(image, pixel, x, y) ? (uint8_t)p->count
                     : image->channels > 2 ? p->of_cell.items[cell_of(pixel[0], pixel[1], pixel[2])]
                                           : p->of_gray[*pixel];
}
