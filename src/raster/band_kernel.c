#include "raster/band.h"
#include "raster/coverage.h"

static void touch_tile(band *b, int column)
{
    tile *t = &b->tiles.items[column];
    tile_clear(t);
    if (b->raster->varies)
        KERNEL(ground_fill)(b->raster->shader, t, NULL);
    for (int block = 0; b->raster->blends && block < TILE_BLOCKS; block++)
        block_to_floats(t, block, b->blends.items[column].samples[block]);
}

SPECIALIZED void paint_block(band *b, int column, int block, uint64_t mask, stencil_paint with,
                             const sieve *through, stencil *where)
{
    tile *t = &b->tiles.items[column];
    if (through && !(mask = through->pass(through->context, t, block, mask)))
        return;
    if (b->raster->varies)
        stencil_add(where, block, mask);
    else if (b->raster->blends)
        blend_block(b->blends.items[column].samples[block], t->channels, mask, with.color,
                    with.opacity);
    else
        tile_paint(t, block, mask, with.color, t->channels);
}

SPECIALIZED void fill_in_tile(band *b, int column, const point corners[3], stencil_paint with,
                              const sieve *through, stencil *where, int n)
{
    tile *t = &b->tiles.items[column];
    triangle_batch one;
    triangle_put(&one, 0, corners, t);
    triangles_set_up(&one, 1, t->frame->options.cull, n);
    uint64_t blocks =
        blocks_in_box(&one, 0) & (through ? tile_blocks_touching(t, through->box, n) : EVERY_BIT);
    if (!blocks)
        return;
    if (t->blank)
        touch_tile(b, column);
    if (one.is_small[0]) {
        FOR_EACH_BIT (block, blocks)
            paint_block(b, column, (int)block, samples_of_small(&one, 0, (int)block, n), with,
                        through, where);
        return;
    }
    large_triangle large;
    triangles_widen(&one, 1, n);
    large_set_up(&one, 0, &large, n);
    wide_sides sides = wide_sides_of(&one, 0, 0, 0, n);
    FOR_EACH_BIT (block, blocks & large.touched)
        paint_block(b, column, (int)block, samples_of_large(&large, &sides, block, n), with,
                    through, where);
}

SPECIALIZED void fill(band *b, const polygon *shape, stencil_paint with, const sieve *through,
                      int n)
{
    const double tiles_a_pixel = (double)n / TILE_SIDE, last = b->raster->columns - 1;
    for (int i = 1; i + 1 < shape->count; i++) { /* As a fan of triangles. */
        point corners[] = {shape->corners[0], shape->corners[i], shape->corners[i + 1]};
        rect box = rect_around(corners, 3);
        box = through ? rect_common(box, through->box) : box;
        for (int column = (int)clamp(box.left * tiles_a_pixel, 0, last);
             column <= (int)clamp(box.right * tiles_a_pixel, 0, last); column++) {
            stencil where;
            where.blocks = 0;
            fill_in_tile(b, column, corners, with, through, &where, n);
            if (!where.blocks)
                continue;
            with.blends = b->raster->blends
                              ? &b->blends.items[column].samples[__builtin_ctzll(where.blocks)]
                              : NULL;
            KERNEL(stencil_fill)(b->shader, &b->tiles.items[column], &where, with);
        }
    }
}

void KERNEL(band_fill)(band *b, const polygon *shape, uint32_t face, uint32_t color,
                       const sieve *through)
{
    stencil_paint with = {face, color, raster_opacity(b->raster, face), NULL};
    if (b->tiles.items->n == 1)
        fill(b, shape, with, through, 1);
    else if (b->tiles.items->n == 2)
        fill(b, shape, with, through, 2);
    else
        fill(b, shape, with, through, 4);
}
