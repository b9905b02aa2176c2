#include "visibility/line_tint.h"

bool panes_find(pane_array *panes, const sources *all, const cell_segment *seen, const cell *leaf)
{
    /* The facets come near to far, and the panes will be wanted far to near. */
    for (size_t i = leaf->facet_count; i-- > 0;) {
        const facet *shape = cell_facet(seen->walker, leaf, i);
        range part = facet_is_opaque(shape) ? (range){1, 0} : part_behind_facet(seen, shape);
        uint32_t face = shape->plane.face;
        if (part.low < part.high &&
            !array_push(panes, (pane){.part = part,
                                      .plane = &shape->plane,
                                      .color = color_unpack(shade_face(all->shader, face)),
                                      .opacity = face_opacity(all->frame->scene, face)}))
            return false;
    }
    return true;
}

range panes_first_piece(const pane_array *panes, range part, double sliver)
{
    for (size_t i = 0; i < 2 * panes->count; i++) {
        double border = i % 2 ? panes->items[i / 2].part.high : panes->items[i / 2].part.low;
        if (border > part.low + sliver && border < part.high - sliver)
            part.high = border;
    }
    return part;
}

/* Of coplanar panes, the later is on top. */
static bool lies_behind(const pane *a, const pane *b)
{
    return fabs(a->nearness - b->nearness) > lesser(a->slack, b->slack)
               ? a->nearness < b->nearness
               : a->plane->face < b->plane->face;
}

/* Puts those first that are over this share of the way, far to near, and counts them. They change
 * little from one piece to the next, which suits an insertion sort. */
static size_t stack_panes(pane_array *panes, const view *v, point at, double share)
{
    pane *all = panes->items;
    size_t count = 0;
    for (size_t i = 0; i < panes->count; i++) {
        if (share < all[i].part.low || share > all[i].part.high)
            continue;
        pane next = all[i];
        next.nearness = ramp_at(next.plane->nearness, at);
        next.slack = plane_slack(v, next.plane, next.nearness, next.plane->tolerance);
        all[i] = all[count];
        size_t place = count++;
        for (; place > 0 && lies_behind(&next, &all[place - 1]); place--)
            all[place] = all[place - 1];
        all[place] = next;
    }
    return count;
}

stroke_ink panes_tint(pane_array *panes, const sources *all, const segment *s, double share,
                      stroke_ink ink)
{
    size_t count = stack_panes(panes, &all->frame->view, segment_point(s, share), share);
    if (all->pens || count == 0) {
        ink.panes = count < MOST_PANES ? count : MOST_PANES;
        return ink;
    }
    painter_color color = color_unpack(ink.color);
    for (size_t i = 0; i < count; i++)
        color = color_mix(color, panes->items[i].color, panes->items[i].opacity);
    ink.color = color_pack(color);
    ink.rank = ink.dot ? ink.rank : rank_in_tier(TINTED_TIER, ink.color);
    return ink;
}
