#include "drawing/tile_fills.h"

#include "base/quicksort.h"

void tile_filler_finish(tile_filler *t)
{
    region_finder_free(&t->regions);
    piece_painter_free(&t->painter);
    array_free(&t->order);
    array_free(&t->unmerged);
    boundary_merger_free(&t->merger);
}

/* Finds an order in which equal paints and layers mostly come together. */
static bool order_pieces(tile_filler *t)
{
    if (!array_resize(&t->order, t->painter.pieces.count))
        return false;
    for (uint32_t i = 0; i < t->order.count; i++)
        t->order.items[i] = pair_key(paint_hash(t->painter.pieces.items[i].paint), i);
    quicksort(t->order.items, t->order.count);
    return true;
}

static const painted_piece *piece_in_order(const tile_filler *t, size_t place)
{
    return &t->painter.pieces.items[(uint32_t)t->order.items[place]];
}

/* Makes a fill of the sides from `first` on. */
static bool end_fill(tile_filler *t, paint with, size_t first)
{
    return t->sides.count < UINT32_MAX &&
           array_push(&t->fills,
                      (tile_fill){with, (uint32_t)first, (uint32_t)(t->sides.count - first)});
}

/* Of some pieces that have one paint. The sides of a lone one need no merging. */
static bool add_fill(tile_filler *t, size_t first, size_t end)
{
    size_t first_side = t->sides.count;
    bool ok = true, lone = end - first == 1;
    t->unmerged.count = 0;
    for (size_t i = first; ok && i < end; i++)
        ok = boundary_add_polygon(lone ? &t->sides : &t->unmerged,
                                  t->painter.corners + piece_in_order(t, i)->first_corner,
                                  piece_in_order(t, i)->corners);
    return ok && (lone || boundary_merge(&t->merger, &t->unmerged, &t->sides)) &&
           end_fill(t, piece_in_order(t, first)->paint, first_side);
}

/* Whether the pieces leave less of the tile bare than a cell of the output's grid. */
static bool cover_tile(const tile_filler *t, rect box, double units, size_t first, size_t end)
{
    double bare = (box.right - box.left) * (box.bottom - box.top);
    for (size_t i = first; i < end; i++) {
        const point *corners = t->painter.corners + piece_in_order(t, i)->first_corner;
        for (uint32_t k = 2; k < piece_in_order(t, i)->corners; k++)
            bare -= point_turn(corners[0], corners[k - 1], corners[k]) / 2;
    }
    return fabs(bare) * units * units < 1;
}

/* Of the pieces of one layer: a fill for each paint, and one for their outline. */
static bool add_layer(tile_filler *t, const painter_options *options, rect box, size_t first,
                      size_t end)
{
    size_t first_side = t->sides.count;
    for (size_t from = first, to = first; from < end; from = to) {
        while (to < end &&
               paints_equal(piece_in_order(t, from)->paint, piece_in_order(t, to)->paint))
            to++;
        if (!add_fill(t, from, to))
            return false;
    }
    if (options->seam == 0)
        return true;
    paint with = piece_in_order(t, first)->paint;
    size_t end_side = t->sides.count;
    convex tile;
    convex_of_rect(&tile, box);
    t->unmerged.count = 0;
    return (cover_tile(t, box, units_a_pixel(options), first, end)
                ? boundary_add_polygon(&t->sides, tile.corners, (size_t)tile.count)
                : array_append(&t->unmerged, t->sides.items + first_side, end_side - first_side) &&
                      boundary_merge(&t->merger, &t->unmerged, &t->sides)) &&
           end_fill(t, (paint){with.opacity, with.layer, WHOLE_LAYER, 0}, end_side);
}

bool tile_fills_add(tile_filler *t, const shader *s, const tile_bins *bins, size_t tile,
                    allowance *cuts)
{
    rect box = bins_tile_rect(bins, tile);
    t->regions.walker.frame = s->frame;
    bool ok = regions_find(&t->regions, bins, tile, cuts) &&
              pieces_paint(&t->painter, s, &t->regions.parts, box, cuts) && order_pieces(t);
    for (size_t first = 0, end = 0; ok && first < t->order.count; first = end) {
        while (end < t->order.count &&
               paints_share_layer(piece_in_order(t, first)->paint, piece_in_order(t, end)->paint))
            end++;
        ok = add_layer(t, &s->frame->options, box, first, end);
    }
    return ok;
}
