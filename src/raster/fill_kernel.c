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

/* In floats, so that many thin layers add up as they should. */
static void blend_layers(tile *t, int block, int channels)
{
    typedef uint8_t u8x8 __attribute__((vector_size(8)));
    f32x8 samples[4][BLOCK_SIDE];
    for (int c = 0; c < channels; c++) {
        for (int row = 0; row < BLOCK_SIDE; row++) {
            u8x8 bytes;
            memcpy(&bytes, tile_block_row(t, c, block, row), sizeof bytes);
            samples[c][row] = __builtin_convertvector(__builtin_convertvector(bytes, i32x8), f32x8);
        }
    }
    for (uint32_t i = t->first_layer[block]; i != NO_INDEX; i = t->layers.items[i].next) {
        const layer *glass = &t->layers.items[i];
        uint32_t color = t->colors.items[glass->slot];
        float opacity = (float)face_opacity(t->frame->scene, tile_face(t, glass->slot));
        u8x8 bytes;
        memcpy(&bytes, &glass->mask, sizeof bytes);
        i32x8 columns = __builtin_convertvector(bytes, i32x8);
        for (int c = 0; c < channels; c++) {
            float paint = color_channel(color, c, channels);
#pragma GCC unroll 8
            for (int row = 0; row < BLOCK_SIDE; row++)
                samples[c][row] += (paint - samples[c][row]) *
                                   (__builtin_convertvector(columns >> row & 1, f32x8) * opacity);
        }
    }
    for (int c = 0; c < channels; c++) {
        for (int row = 0; row < BLOCK_SIDE; row++) {
            u8x8 bytes = __builtin_convertvector(
                __builtin_convertvector(samples[c][row] + 0.5F, i32x8), u8x8);
            memcpy(tile_block_row(t, c, block, row), &bytes, sizeof bytes);
        }
    }
}

static inline size_t note_shown(tile *t, uint32_t slot, size_t count)
{
    t->shown.items[count] = slot;
    count += !(t->marks.items[slot] & SHOWS);
    t->marks.items[slot] |= SHOWS;
    return count;
}

static void shade_shown_faces(tile *t)
{
    const uint32_t *shown = t->shown.items;
    size_t count = 0;
    for (int block = 0; block < TILE_BLOCKS; block++)
        for (int i = t->fragment_count[block]; i-- > 0;)
            count = note_shown(t, t->fragments[block][i].slot, count);
    for (size_t i = 0; i < t->layers.count; i++)
        count = note_shown(t, t->layers.items[i].slot, count);
    uint32_t *faces = t->shown.items + count, *colors = faces + count;
    for (size_t i = 0; i < count; i++)
        faces[i] = tile_face(t, shown[i]);
    shade_faces(t->shader, faces, count, colors);
    for (size_t i = 0; i < count; i++)
        t->colors.items[shown[i]] = OPAQUE | colors[i];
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
    for (int block = 0; t->layers.count > 0 && block < TILE_BLOCKS; block++)
        if (t->first_layer[block] != NO_INDEX)
            blend_layers(t, block, shader_channels(t->shader));
}
