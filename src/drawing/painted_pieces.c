#include "drawing/painted_pieces.h"

#include "drawing/texture_pieces.h"

void piece_painter_free(piece_painter *p)
{
    array_free(&p->pieces);
    array_free(&p->own_corners);
    array_free(&p->faces);
    array_free(&p->colors);
    shadow_cutter_free(&p->shadows);
}

/* One piece's way through the shadows and the tones. */
typedef struct division {
    piece_painter *painter;
    const shader *shader;
    allowance *cuts;
    paint paint;
    surface surface;
} division;

static bool add_piece(void *context, const convex *piece, uint32_t color)
{
    enum { CUTS_A_COUNT = 1024 };
    division *d = context;
    piece_painter *p = d->painter;
    d->paint.color = color;
    return array_push(&p->pieces, (painted_piece){d->paint, (uint32_t)p->own_corners.count,
                                                  (uint32_t)piece->count}) &&
           array_append(&p->own_corners, piece->corners, (size_t)piece->count) &&
           (p->pieces.count % CUTS_A_COUNT != 0 || allowance_spend(d->cuts, CUTS_A_COUNT));
}

static bool add_lit_piece(void *context, const convex *piece, uint64_t blocked)
{
    division *d = context;
    tone_divider divider = tone_divider_of(d->shader, blocked, add_piece, d);
    return (d->surface.image ? texture_divide : tones_divide)(&divider, &d->surface, piece);
}

static bool add_ground_piece(void *context, const convex *piece, uint64_t blocked)
{
    return !blocked || add_piece(context, piece, 0);
}

/* The ground's shadows go on under the model, so that no seam opens around it. */
static bool add_ground(division *d, rect tile)
{
    const shadow_set *set = d->shader->shadows;
    convex shape;
    convex_of_rect(&shape, tile);
    if (!set || !set->ground_lights ||
        !convex_clip(&shape, ramp_as_distance(ramp_sub(set->ground.nearness,
                                                       (ramp){0, 0, set->ground.bounds.low}))))
        return true;
    FOR_EACH_BIT (light, set->ground_lights) {
        d->paint = (paint){set->darkness[light], .layer = GROUND_LAYER + (uint32_t)light};
        if (!shadows_cut(&d->painter->shadows, set, (uint64_t)1 << light, &set->ground, &shape,
                         add_ground_piece, d))
            return false;
    }
    return true;
}

static bool divide_piece(division *d, const convex *shape, uint32_t index)
{
    const shader *s = d->shader;
    if (shader_marks(s, index))
        return add_piece(d, shape, d->paint.color);
    CHOOSE_KERNEL(s->frame->instructions, surface_make)(s, index, false, &d->surface);
    if (!s->shadows)
        return add_lit_piece(d, shape, 0);
    depth_plane plane;
    plane_of_face(s->frame, index, &plane);
    return shadows_cut(&d->painter->shadows, s->shadows, s->shadows->lights, &plane, shape,
                       add_lit_piece, d);
}

bool pieces_paint(piece_painter *p, const shader *s, const partitioner *visible, rect tile,
                  allowance *cuts)
{
    const piece *pieces = visible->pieces.items;
    size_t count = visible->pieces.count;
    p->pieces.count = p->own_corners.count = 0;
    if (!array_resize(&p->faces, count) || !array_resize(&p->colors, count) ||
        !array_reserve(&p->pieces, count))
        return false;
    for (size_t i = 0; i < count; i++)
        p->faces.items[i] = pieces[i].face;
    shade_faces(s, p->faces.items, count, p->colors.items);
    division d = {p, s, .cuts = cuts};
    bool ok = add_ground(&d, tile), varies = shader_varies(s);
    for (size_t i = 0; ok && i < count; i++) {
        d.paint = (paint){face_opacity(s->scene, pieces[i].face), pieces[i].layer,
                          (uint32_t)object_of_face(s->scene, pieces[i].face), p->colors.items[i]};
        if (!varies) {
            p->pieces.items[p->pieces.count++] =
                (painted_piece){d.paint, pieces[i].first_corner, pieces[i].corners};
            continue;
        }
        convex shape;
        piece_shape(visible, i, &shape);
        ok = divide_piece(&d, &shape, pieces[i].face);
    }
    p->corners = varies ? p->own_corners.items : visible->corners.items;
    return ok;
}
