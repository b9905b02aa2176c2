#include "render/cure.h"

#include "view/steps.h"

void cure_free(cure *c)
{
    piece_list_free(&c->list);
    array_free(&c->exact_cuts);
}

bool cuts_fail(allowance *cuts, painter_error *error)
{
    return allowance_is_overdrawn(cuts)
               ? FAIL(error, PAINTER_TOO_COMPLEX, "this scene's polygons would take over %d cuts",
                      MOST_CUTS)
               : FAIL_MEMORY(error);
}

static bool refuse(const piece_list *list, painter_order order, painter_error *error)
{
    painter_text name = painter_options_choice(&(painter_options){.order = order}, "order");
    if (list->cuts.count > MOST_ORDER_CUTS)
        return FAIL(error, PAINTER_TOO_COMPLEX,
                    "the %s order would cut this scene's faces over %d times; use the exact order",
                    name.text, MOST_ORDER_CUTS);
    if (piece_list_is_overtested(list))
        return FAIL(error, PAINTER_TOO_COMPLEX,
                    "the %s order would compare too many pairs of this scene's %zu faces; use the "
                    "exact order",
                    name.text, list->frame->scene->faces.count);
    return FAIL_MEMORY(error);
}

/* The steps count pieces. */
static bool take_step(cure *c, frame *f, const shader *s)
{
    piece_list *list = &c->list;
    list->painted = (size_t)fmin(f->options.step, (double)list->order.count);
    list->unmarked = (size_t)greater((double)list->painted - f->options.marked, 0);
    if (!steps_begin_listing(f, list->order.count))
        return false;
    for (size_t turn = 0; turn < list->order.count; turn++)
        steps_list_face(f, turn, face_in_turn(list, turn));

    c->all_marked = *f;
    c->all_marked.least_unmarked_key = UINT64_MAX;
    c->tinting = *s;
    c->tinting.frame = &c->all_marked;
    list->tinting = &c->tinting;
    return true;
}

bool cure_begin(cure *c, painter_order order, frame *f, shader *s, painter_error *error)
{
    size_t faces = f->scene->faces.count;
    bool cuts =
        order == PAINTER_ORDER_NEWELL || order == PAINTER_ORDER_BSP || order == PAINTER_ORDER_EXACT;
    c->fill = NULL;
    c->count = (painter_pieces){faces, faces};
    c->exact_cuts.count = 0;
    c->shows_cuts = cuts && f->options.show_cuts && !f->as_text;
    s->marks |= c->shows_cuts; /* Even a gray picture then needs color. */
    if (!order_is_cure(order))
        return (frame_take_step(f) || FAIL_MEMORY(error)) &&
               (!c->shows_cuts || exact_cuts_find(f, &c->exact_cuts, &c->count.pieces, error));

    f->options.order = PAINTER_ORDER_EXACT;
    piece_list_begin(&c->list, f);
    if (!(order == PAINTER_ORDER_NEWELL ? newell_order(&c->list)
          : order == PAINTER_ORDER_BSP  ? bsp_order(&c->list)
                                        : zbuffer_order(&c->list)))
        return refuse(&c->list, order, error);
    c->fill = order == PAINTER_ORDER_ZBUFFER ? zbuffer_fill : piece_fill;
    c->count.pieces = c->list.order.count;
    return take_step(c, f, s) || FAIL_MEMORY(error);
}
