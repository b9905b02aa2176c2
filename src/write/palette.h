/* At most 256 colors for a whole animation. One palette for all frames keeps still parts still. */
#ifndef WRITE_PALETTE_H
#define WRITE_PALETTE_H

#include "base/array.h"

#include <painter/painter.h>

enum { PALETTE_SIZE = 256, CELL_BITS = 6, COLOR_CELLS = 1 << 3 * CELL_BITS };

/* Start it zeroed. */
typedef struct palette {
    ARRAY(struct color_cell) cells; /* What the samples have, in a grid of colors. */
    bool has_color, has_transparency;
    uint8_t colors[PALETTE_SIZE][3];
    int count; /* The transparent entry, if any, follows these. */
    uint8_t of_gray[256];
    byte_array of_cell;
} palette;

bool palette_add_sample(palette *p, const painter_image *image);

/* Chooses the colors: every gray if the samples have nothing else. */
bool palette_choose(palette *p);

void palette_map_row(const palette *p, const painter_image *image, int y, uint8_t *indices);
void palette_free(palette *p);

#endif
