/* Flat shading: each face that shows gets one color, and its fragments are painted with it. */
#include "raster/block.h"

SPECIALIZED void fill_blocks(tile *t, int channels)
{
    const uint32_t *colors = t->colors.items;
    block_samples blank = {0};
    if (!t->shader->transparent)
        block_paint(&blank, EVERY_BIT, t->shader->background, channels);
    for (int block = 0; block < TILE_BLOCKS; block++) {
        block_samples samples = blank;
        for (int i = t->fragment_count[block]; i-- > 0;) {
            const fragment *shown = &t->fragments[block][i];
            block_paint(&samples, shown->mask, colors[shown->slot], channels);
        }
        block_store(&samples, t, block, channels);
    }
}

static void shade_shown_faces(tile *t)
{
    const painter_scene *scene = t->frame->scene;
    uint32_t *shown = t->shown.items;
    uint8_t *marks = t->marks.items;
    size_t count = 0;
    for (int block = 0; block < TILE_BLOCKS; block++) {
        for (int i = t->fragment_count[block]; i-- > 0;) {
            uint32_t slot = shown[count] = t->fragments[block][i].slot;
            count += !(marks[slot] & SHOWS);
            marks[slot] |= SHOWS;
        }
    }
    enum { AHEAD = 24 };
    for (size_t i = 0; i < count + AHEAD; i++) {
        for (int k = 0; k < 3 && i < count; k++)
            __builtin_prefetch(
                &scene->vertices.items[scene->faces.items[tile_face(t, shown[i])].corners[k]]);
        if (i >= AHEAD)
            t->colors.items[shown[i - AHEAD]] =
                OPAQUE | shade_face(t->shader, tile_face(t, shown[i - AHEAD]));
    }
}

void KERNEL(tile_fill)(tile *t)
{
    shade_shown_faces(t);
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
