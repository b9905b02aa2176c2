/* Flat shading: each face that shows gets one color, and its fragments are painted with it. */
#include "raster/tile.h"

SPECIALIZED void fill_blocks(tile *t, int channels)
{
    const uint32_t *colors = t->colors.items;
    for (int c = 0; t->full != EVERY_BIT && c < channels; c++)
        memset(t->samples[c], color_channel(t->shader->background, c, channels),
               sizeof t->samples[c]);
    for (const fragment *shown = t->fragments, *end = shown + t->fragment_count; shown < end;
         shown++)
        tile_paint(t, shown->block, shown->mask, colors[shown->slot], channels);
}

/* In floats, so that many thin layers add up as they should. */
static void blend_layers(tile *t, int block, int channels)
{
    WIDE_ALIGNED float samples[4][BLOCK_SAMPLES];
    for (int c = 0; c < channels; c++)
        for (int i = 0; i < BLOCK_SAMPLES; i++)
            samples[c][i] = t->samples[c][block][i];
    for (uint32_t i = t->first_layer[block]; i != NO_INDEX; i = t->layers.items[i].next) {
        const layer *glass = &t->layers.items[i];
        uint32_t color = t->colors.items[glass->slot];
        wide_float opacity =
            wide_of((float)face_opacity(t->frame->scene, tile_face(t, glass->slot)));
        for (int c = 0; c < channels; c++) {
            float paint = color_channel(color, c, channels);
            FOR_EACH_PART (part) {
                wide_float under = wide_load(samples[c], part);
                wide_float share = wide_choose(wide_where(glass->mask, part), opacity, wide_of(0));
                wide_store(samples[c], part, under + (paint - under) * share);
            }
        }
    }
    for (int c = 0; c < channels; c++)
        for (int i = 0; i < BLOCK_SAMPLES; i++)
            t->samples[c][block][i] = (uint8_t)(int)(samples[c][i] + 0.5F);
}

static void shade_shown_faces(tile *t)
{
    const uint32_t *shown = t->shown.items;
    size_t count = tile_list_shown(t);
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
