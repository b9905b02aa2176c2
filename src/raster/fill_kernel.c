/* Flat shading: each face that shows gets one color, and its fragments are painted with it. */
#include "raster/block.h"

SPECIALIZED void fill_blocks(tile *t, int channels)
{
    const tile_face *faces = t->faces.items;
    block_samples blank = {0};
    if (!t->shader->transparent)
        block_paint(&blank, EVERY_BIT, t->shader->background, channels);
    for (int block = 0; block < TILE_BLOCKS; block++) {
        block_samples samples = blank;
        for (int i = t->fragment_count[block]; i-- > 0;) {
            const fragment *shown = &t->fragments[block][i];
            block_paint(&samples, shown->mask, faces[shown->slot].color, channels);
        }
        block_store(&samples, t, block, channels);
    }
}

void KERNEL(tile_fill)(tile *t)
{
    for (size_t i = 0; i < t->faces.count; i++)
        t->faces.items[i].color = OPAQUE | shade_face(t->shader, t->faces.items[i].index);
    switch (shader_channels(t->shader)) {
    case 1:
        fill_blocks(t, 1);
        break;
    case 2:
        fill_blocks(t, 2);
        break;
    case 3:
        fill_blocks(t, 3);
        break;
    default:
        fill_blocks(t, 4);
    }
}
