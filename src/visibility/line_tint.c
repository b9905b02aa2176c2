#include "visibility/line_tint.h"

#include "visibility/partition.h"

enum { STRETCHES = 16 };

/* At most how much light gets through the panes so far, for equal stretches of a segment. */
typedef struct light_gauge {
    range whole;
    float light[STRETCHES];
    int first, end; /* Those outside are dark. */
} light_gauge;

static bool is_dark(double light)
{
    return veil_hides((veil){.light = light});
}

static double gauge_border(const light_gauge *g, int i)
{
    return i == STRETCHES ? g->whole.high
                          : g->whole.low + (g->whole.high - g->whole.low) * i / STRETCHES;
}

static range gauge_lit_part(const light_gauge *g)
{
    return (range){gauge_border(g, g->first), gauge_border(g, g->end)};
}

static void gauge_dim(light_gauge *g, range part, double opacity)
{
    double scale = STRETCHES / (g->whole.high - g->whole.low);
    int end = part.high >= g->whole.high ? STRETCHES : (int)((part.high - g->whole.low) * scale);
    for (int i = (int)ceil(greater(part.low - g->whole.low, 0) * scale); i < end; i++)
        g->light[i] *= (float)(1 - opacity);
    while (g->first < g->end && is_dark(g->light[g->first]))
        g->first++;
    while (g->first < g->end && is_dark(g->light[g->end - 1]))
        g->end--;
}

static void color_panes(pane_array *panes, const shader *s)
{
    enum { AT_ONCE = 64 };
    for (size_t first = 0; first < panes->count; first += AT_ONCE) {
        uint32_t faces[AT_ONCE], colors[AT_ONCE];
        size_t count = panes->count - first < AT_ONCE ? panes->count - first : AT_ONCE;
        for (size_t i = 0; i < count; i++)
            faces[i] = panes->items[first + i].plane->face;
        shade_faces(s, faces, count, colors);
        for (size_t i = 0; i < count; i++)
            panes->items[first + i].color = color_unpack(colors[i]);
    }
}

/* The facets come near to far, and the panes will be wanted far to near. */
static void keep_panes_over(pane_array *panes, range lit)
{
    pane *all = panes->items;
    size_t kept = 0;
    for (size_t i = 0; i < panes->count; i++)
        if (all[i].part.low < lit.high && all[i].part.high > lit.low)
            all[kept++] = all[i];
    panes->count = kept;
    for (size_t i = 0; i < kept / 2; i++) {
        pane nearer = all[i];
        all[i] = all[kept - 1 - i];
        all[kept - 1 - i] = nearer;
    }
}

bool panes_find(pane_array *panes, const sources *all, const cell_segment *seen, const cell *leaf,
                range *lit)
{
    const segment *s = seen->segment;
    light_gauge gauge = {*lit, .end = STRETCHES};
    for (int i = 0; i < STRETCHES; i++)
        gauge.light[i] = 1;
    rect box = segment_box_of_part(s, *lit);
    for (size_t i = 0; i < leaf->facet_count && gauge.first < gauge.end; i++) {
        const facet *shape = cell_facet(seen->walker, leaf, i);
        if (!rects_touch(shape->box, box) || facet_is_opaque(shape))
            continue;
        pane found = {.part = part_behind_facet(seen, shape), .plane = &shape->plane};
        if (greater(found.part.low, lit->low) >= lesser(found.part.high, lit->high))
            continue;
        found.opacity = face_opacity(all->frame->scene, shape->plane.face);
        if (!array_push(panes, found))
            return false;
        if (all->pens)
            continue;
        gauge_dim(&gauge, found.part, found.opacity);
        *lit = gauge_lit_part(&gauge);
        box = segment_box_of_part(s, *lit);
    }
    keep_panes_over(panes, gauge.first < gauge.end ? *lit : (range){1, 0});
    color_panes(panes, all->shader);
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

static bool pane_is_over(const pane *p, double share)
{
    return (share >= p->part.low) & (share <= p->part.high);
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
        if (!pane_is_over(&all[i], share))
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

bool panes_tint(pane_array *panes, const sources *all, const segment *s, double share,
                stroke_ink *ink)
{
    double light = 1;
    for (const pane *p = panes->items; !all->pens && p < panes->items + panes->count; p++)
        light *= pane_is_over(p, share) ? 1 - p->opacity : 1;
    if (is_dark(light))
        return false;
    size_t count = stack_panes(panes, &all->frame->view, segment_point(s, share), share);
    if (all->pens || count == 0) {
        ink->panes = count < MOST_PANES ? count : MOST_PANES;
        return true;
    }
    painter_color color = color_unpack(ink->color);
    for (size_t i = 0; i < count; i++)
        color = color_mix(color, panes->items[i].color, panes->items[i].opacity);
    ink->color = color_pack(color);
    uint32_t tier = (uint32_t)lesser_int(FIRST_TINTED_TIER + (int)count - 1, LAST_TINTED_TIER);
    ink->rank = ink->dot ? ink->rank : rank_in_tier(tier, ink->color);
    return true;
}
