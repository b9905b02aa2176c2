/* Each face that shows gets one color, and its fragments are painted with it; or, if its color
 * varies, through a stencil. */
#include "raster/a_buffer.h"

SPECIALIZED void fill_blocks(a_buffer *t, int channels)
{
    const uint32_t *colors = t->colors.items;
    if (t->full != EVERY_BIT)
        tile_clear(&t->tile);
    t->tile.blank = false;
    for (const fragment *shown = t->fragments, *end = shown + t->fragment_count; shown < end;
         shown++)
        tile_paint(&t->tile, (int)place_block(shown->place), shown->mask,
                   colors[place_slot(shown->place)], channels);
}

/* A face's fragments mostly follow each other. */
static void fill_through_stencils(a_buffer *t)
{
    const shader *s = t->raster->shader;
    if (t->full != EVERY_BIT) {
        tile_clear(&t->tile);
        KERNEL(ground_fill)(s, &t->tile, t->covered);
    }
    t->tile.blank = false;
    stencil where;
    where.blocks = 0;
    for (const fragment *shown = t->fragments, *end = shown + t->fragment_count; shown < end;
         shown++) {
        stencil_add(&where, (int)place_block(shown->place), shown->mask);
        if (shown + 1 < end && place_slot(shown[1].place) == place_slot(shown->place))
            continue;
        KERNEL(stencil_fill)
        (s, &t->tile, &where,
         (stencil_paint){t->faces.items[place_slot(shown->place)],
                         t->colors.items[place_slot(shown->place)], 1, NULL});
        where.blocks = 0;
    }
}

static void blend_layers(a_buffer *t, int block)
{
    WIDE_ALIGNED float samples[4][BLOCK_SAMPLES] = {{0}};
    block_to_floats(&t->tile, block, samples);
    for (uint32_t i = t->first_layer[block]; i != NO_INDEX; i = t->layers.items[i].next) {
        const layer *glass = &t->layers.items[i];
        uint32_t index = t->faces.items[glass->slot];
        stencil_paint with = {index, t->colors.items[glass->slot], raster_opacity(t->raster, index),
                              &samples};
        stencil where;
        where.blocks = 0;
        stencil_add(&where, block, glass->mask);
        if (t->raster->varies)
            KERNEL(stencil_fill)(t->raster->shader, &t->tile, &where, with);
        else
            blend_block(samples, t->tile.channels, glass->mask, with.color, with.opacity);
    }
    block_from_floats(&t->tile, block, samples);
}

static inline size_t note_shown(uint32_t *shown, size_t count, uint32_t slot, uint32_t *before)
{
    shown[count] = slot;
    count += slot != *before;
    *before = slot;
    return count;
}

/* A face's fragments mostly follow each other, and else it is shaded again. */
static bool shade_shown_faces(a_buffer *t)
{
    if (!array_reserve(&t->shown, 3 * (t->fragment_count + t->layers.count)))
        return false;
    uint32_t *shown = t->shown.items, before = NO_INDEX;
    size_t count = 0;
    for (uint32_t i = 0, end = t->fragment_count; i < end; i++)
        count = note_shown(shown, count, place_slot(t->fragments[i].place), &before);
    for (size_t i = 0; i < t->layers.count; i++)
        count = note_shown(shown, count, t->layers.items[i].slot, &before);
    uint32_t *faces = t->shown.items + count, *colors = faces + count;
    for (size_t i = 0; i < count; i++)
        faces[i] = t->faces.items[shown[i]];
    raster_colors(t->raster, faces, count, colors);
    for (size_t i = 0; i < count; i++)
        t->colors.items[shown[i]] = colors[i];
    return true;
}

void KERNEL(a_buffer_fill)(a_buffer *t)
{
    const raster *r = t->raster;
    if (r->varies && r->shader->smooth && !r->shader->marks)
        memset(t->colors.items, 0, t->faces.count * sizeof *t->colors.items);
    else if (!shade_shown_faces(t))
        t->out_of_memory = true;
    switch (r->varies ? 0 : t->tile.channels) {
    case 0:
        fill_through_stencils(t);
        break;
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
            blend_layers(t, block);
}
