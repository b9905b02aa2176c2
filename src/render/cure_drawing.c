/* A cure's painting part way through, as polygons. Each piece is drawn whole in its turn, and a
 * stroke of its own color closes the seams. */
#include "drawing/tile_fills.h"
#include "render/cure.h"

typedef struct piece_drawer {
    const piece_list *list;
    partitioner shapes;
    piece_painter painter;
    allowance cuts;
    point_array points;
    path_list *out;
} piece_drawer;

/* Glass gets a layer for each face. Otherwise faces that overlap could share a path, and be blended
 * only once. */
static bool gather_shapes(piece_drawer *d, size_t first, size_t end)
{
    const painter_scene *scene = d->list->frame->scene;
    partitioner *shapes = &d->shapes;
    shapes->pieces.count = shapes->corners.count = 0;
    for (size_t turn = first; turn < end; turn++) {
        uint32_t index = face_in_turn(d->list, turn);
        double opacity = face_opacity(scene, index);
        convex shape;
        if (opacity == 0 || !piece_outline(d->list, d->list->order.items[turn], &shape))
            continue;
        piece added = {index, opacity < 1 ? index : 0, (uint32_t)shapes->corners.count,
                       (uint32_t)shape.count};
        if (!array_push(&shapes->pieces, added) ||
            !array_append(&shapes->corners, shape.corners, (size_t)shape.count))
            return false;
    }
    return true;
}

static bool add_path(piece_drawer *d, paint with)
{
    double seam = d->list->frame->options.seam;
    return path_list_begin(d->out, (painter_path){.color = with.color,
                                                  .filled = true,
                                                  .opacity = with.opacity,
                                                  .stroke_width = with.opacity < 1 ? 0 : seam,
                                                  .source = with.layer < GROUND_LAYER
                                                                ? PAINTER_SOURCE_FACES
                                                                : PAINTER_SOURCE_GROUND,
                                                  .object = with.object});
}

static bool add_contour(piece_drawer *d, painted_piece own)
{
    double units = units_a_pixel(&d->list->frame->options);
    if (!array_resize(&d->points, own.corners))
        return false;
    for (uint32_t k = 0; k < own.corners; k++)
        d->points.items[k] = on_grid(d->painter.corners[own.first_corner + k], units);
    return path_list_add_contour(d->out, d->points.items, own.corners);
}

/* Pieces that follow each other, and have one paint, share a path. */
static bool draw_turns(piece_drawer *d, const shader *s, size_t first, size_t end)
{
    bool ok = gather_shapes(d, first, end) &&
              pieces_paint(&d->painter, s, &d->shapes, frame_window(s->frame), &d->cuts);
    const painted_piece *all = d->painter.pieces.items;
    for (size_t i = 0; ok && i < d->painter.pieces.count; i++) {
        bool shares = i > 0 && paints_equal(all[i - 1].paint, all[i].paint) &&
                      array_last(&d->out->paths)->contours < LONGEST_STROKE;
        ok = (shares || add_path(d, all[i].paint)) && add_contour(d, all[i]);
    }
    return ok;
}

bool cure_draw_pieces(const cure *c, const shader *s, path_list *out, painter_error *error)
{
    piece_drawer d = {.list = &c->list, .out = out};
    allowance_reset(&d.cuts, MOST_CUTS);
    bool ok = draw_turns(&d, s, 0, c->list.unmarked) &&
              draw_turns(&d, &c->tinting, c->list.unmarked, c->list.painted);
    partitioner_free(&d.shapes);
    piece_painter_free(&d.painter);
    array_free(&d.points);
    return ok || cuts_fail(&d.cuts, error);
}
