/* Where the caps of two objects overlap, the later one has the ink, as it has the color. */
#include "drawing/section_ink.h"

#include "base/quicksort.h"
#include "view/edges.h"
#include "visibility/line_occlusion.h"

/* The space between hatch lines: on paper, and else as a share of the picture's shorter side. */
#define HATCH_MM 2.0
#define HATCH_SHARE (1.0 / 110)

typedef struct side {
    point from, to;
} side;

/* A cap in the picture: the sides of its rim and of its holes. */
typedef struct flat_cap {
    size_t first, end;
    rect box;
} flat_cap;

/* Where a side crosses one of several parallel lines. */
typedef struct crossing {
    int line;
    double along;
} crossing;

typedef ARRAY(crossing) crossing_array;

typedef struct inker {
    const shader *shader;
    const frame *frame;
    const plane_cut *cut;
    stroke_array *strokes;
    uint32_t tier;
    ARRAY(side) sides;
    ARRAY(flat_cap) caps; /* In the order of the cut's. */
    crossing_array on_rows, on_stroke;
    range_array beside[2];
    range_array parts; /* What is left of the stroke in hand, by the distance from its start. */
} inker;

/* ---- Into the picture ---- */

/* Projects what lies ahead of the eye. `clipped` gets the end that had to be moved, or NULL. */
static bool project_side(const view *v, vec3 from, vec3 to, side *seen, const point **clipped)
{
    vec3 a = view_point(v, from), b = view_point(v, to);
    if (a.z < v->near && b.z < v->near)
        return false;
    *clipped = a.z < v->near ? &seen->from : b.z < v->near ? &seen->to : NULL;
    if (*clipped) {
        vec3 at_near = vec3_step(a, vec3_sub(b, a), (v->near - a.z) / (b.z - a.z));
        at_near.z = v->near;
        *(a.z < v->near ? &a : &b) = at_near;
    }
    *seen = (side){view_project(v, a), view_project(v, b)};
    return true;
}

/* Where the loop passes behind the eye, it is closed along the near plane. */
static bool project_loop(inker *k, const cut_loop *loop)
{
    const vec3 *corners = k->cut->corners.items + loop->first;
    point waiting = {NAN, NAN};
    bool ok = true;
    for (uint32_t i = 0; ok && i < loop->count; i++) {
        side seen;
        const point *clipped;
        if (!project_side(&k->frame->view, corners[i], corners[(i + 1) % loop->count], &seen,
                          &clipped))
            continue;
        ok = array_push(&k->sides, seen) &&
             (!clipped || isnan(waiting.x) || array_push(&k->sides, (side){waiting, *clipped}));
        if (clipped)
            waiting = isnan(waiting.x) ? *clipped : (point){NAN, NAN};
    }
    return ok;
}

static bool project_caps(inker *k)
{
    const cut_loop *loops = k->cut->loops.items;
    bool ok = true;
    for (size_t i = 0; ok && i < k->cut->caps.count; i++) {
        const cut_loop *rim = &loops[(uint32_t)k->cut->caps.items[i]];
        flat_cap cap = {k->sides.count, .box = EMPTY_RECT};
        ok = project_loop(k, rim);
        for (uint32_t hole = rim->first_hole; ok && hole != NO_INDEX; hole = loops[hole].next_hole)
            ok = project_loop(k, &loops[hole]);
        for (cap.end = cap.first; cap.end < k->sides.count; cap.end++)
            cap.box = rect_including(rect_including(cap.box, k->sides.items[cap.end].from),
                                     k->sides.items[cap.end].to);
        ok = ok && array_push(&k->caps, cap);
    }
    return ok;
}

static bool clip_to_picture(const frame *f, side *it)
{
    range inside = part_in_box(it->from, it->to, rect_grown(frame_window(f), frame_margin(f)));
    *it = (side){point_between(it->from, it->to, inside.low),
                 inside.high == 1 ? it->to : point_between(it->from, it->to, inside.high)};
    return inside.low < inside.high && !point_equal(it->from, it->to);
}

/* ---- Lines across a cap ---- */

static int in_order_along(const void *left, const void *right)
{
    const crossing *a = left, *b = right;
    return a->line != b->line ? (a->line > b->line) - (a->line < b->line)
                              : (a->along > b->along) - (a->along < b->along);
}

/* Finds where the cap's sides cross the lines on which `across` is a whole number within `lines`.
 * Each line is inside the cap from its first crossing to its second, and so on. */
static bool cross_cap(const inker *k, const flat_cap *cap, ramp across, range lines, ramp along,
                      crossing_array *found)
{
    found->count = 0;
    for (const side *it = k->sides.items + cap->first; it < k->sides.items + cap->end; it++) {
        double a = ramp_at(across, it->from), b = ramp_at(across, it->to);
        if (greater(a, b) < lines.low || lesser(a, b) > lines.high)
            continue;
        for (int i = (int)ceil(greater(lesser(a, b), lines.low));
             i < lesser(greater(a, b), lines.high); i++)
            if (!array_push(found, (crossing){i, ramp_at(along, point_between(it->from, it->to,
                                                                              (i - a) / (b - a)))}))
                return false;
    }
    if (found->count > 1)
        qsort(found->items, found->count, sizeof(crossing), in_order_along);
    return true;
}

/* Notes where the lines a sliver to either side of a stroke are in a cap. */
static bool note_cap(inker *k, const flat_cap *cap, side own)
{
    ramp beside = ramp_beside(own.from, own.to), across = ramp_scale(beside, 1 / (2 * SLIVER));
    ramp along = {(own.to.x - own.from.x), (own.to.y - own.from.y), 0};
    along.base = -ramp_at(along, own.from);
    across.base += 0.5;
    if (!cross_cap(k, cap, across, (range){-0.5, 1.5},
                   ramp_scale(along, 1 / point_distance(own.from, own.to)), &k->on_stroke))
        return false;
    for (size_t i = 1; i < k->on_stroke.count; i += 2) {
        const crossing *at = &k->on_stroke.items[i - 1];
        if (!array_push(&k->beside[at->line], (range){at[0].along, at[1].along}))
            return false;
    }
    return true;
}

/* Takes from a stroke what has an object's caps on both sides, from the one numbered `first` on. So
 * one that runs along their rim stays. With fewer than `least` of them near, it takes nothing. */
static bool subtract_caps(inker *k, uint32_t owner, size_t first, size_t least, side own)
{
    const key_array *caps = &k->cut->caps;
    rect box = rect_grown(rect_including(rect_at(own.from), own.to), SLIVER);
    size_t end = first, near = 0;
    for (; end < caps->count && pair_high(caps->items[end]) == owner; end++)
        near += rects_touch(box, k->caps.items[end].box);
    k->beside[0].count = k->beside[1].count = 0;
    for (size_t i = first; near >= least && i < end; i++)
        if (rects_touch(box, k->caps.items[i].box) && !note_cap(k, &k->caps.items[i], own))
            return false;
    for (size_t i = 0; i < k->beside[0].count * k->beside[1].count; i++) {
        range a = k->beside[0].items[i / k->beside[1].count],
              b = k->beside[1].items[i % k->beside[1].count];
        range under = {greater(a.low, b.low), lesser(a.high, b.high)};
        if (!array_make_room(&k->parts, 2))
            return false;
        if (under.low < under.high)
            parts_subtract(&k->parts, under, 2 * SLIVER);
    }
    return true;
}

static size_t first_cap_of(const inker *k, uint32_t owner)
{
    return keys_lower_bound(k->cut->caps.items, k->cut->caps.count, pair_key(owner, 0));
}

/* `hatched` is the cap that a hatch line is of, or NULL for an outline. The shells of one object
 * that touch or overlap are inked as one solid. */
static bool add_stroke(inker *k, uint32_t owner, const flat_cap *hatched, side own)
{
    if (!clip_to_picture(k->frame, &own))
        return true;
    const key_array *pairs = &k->cut->neighbors;
    double length = point_distance(own.from, own.to);
    k->parts.count = 0;
    bool ok = array_push(&k->parts, (range){0, length}) &&
              (hatched ? subtract_caps(k, owner, (size_t)(hatched - k->caps.items) + 1, 1, own)
                       : subtract_caps(k, owner, first_cap_of(k, owner), 2, own));
    for (size_t i = keys_lower_bound(pairs->items, pairs->count, pair_key(owner, 0));
         ok && k->parts.count > 0 && i < pairs->count && pair_high(pairs->items[i]) == owner; i++)
        ok = subtract_caps(k, (uint32_t)pairs->items[i], first_cap_of(k, (uint32_t)pairs->items[i]),
                           1, own);
    /* A stroke names a face for the sake of its object, so any of that one's will do. */
    uint32_t color = k->shader->edge_color;
    stroke like = {.ink = {.color = color,
                           .hidden = k->tier == HATCH_TIER,
                           .rank = rank_in_tier(k->tier, color),
                           .source = k->frame->scene->objects.items[owner].first_face}};
    for (size_t i = 0; ok && i < k->parts.count; i++)
        ok = array_push(
            k->strokes,
            stroke_between(like, point_between(own.from, own.to, k->parts.items[i].low / length),
                           point_between(own.from, own.to, k->parts.items[i].high / length)));
    return ok;
}

/* ---- Outlines and hatching ---- */

static bool add_outlines(inker *k)
{
    const vec3 *ends = k->cut->ends.items;
    bool ok = true;
    for (size_t i = 0; ok && i < k->cut->segments.count; i++) {
        side seen;
        const point *clipped;
        ok = !project_side(&k->frame->view, ends[2 * i], ends[2 * i + 1], &seen, &clipped) ||
             add_stroke(k, k->cut->segments.items[i].object, NULL, seen);
    }
    return ok;
}

static double hatch_spacing(const frame *f)
{
    double usual = medium_is_paper(&f->medium)
                       ? HATCH_MM * medium_pixels_a_mm(&f->medium)
                       : HATCH_SHARE * lesser_int(f->options.width, f->options.height);
    return greater(usual, greater(4, 2 * f->options.line_width));
}

static bool hatch_cap(inker *k, const flat_cap *cap, uint32_t owner)
{
    /* 45 degrees, and the other way on a neighbor. Further neighbors need other angles. */
    static const double angles[HATCH_PATTERNS] = {45, 135, 70, 160, 20, 110};
    point out = point_on_circle(90 - angles[k->cut->patterns.items[owner]]);
    double spacing = hatch_spacing(k->frame);
    ramp across = {out.x / spacing, out.y / spacing, 0}, along = {-out.y, out.x, 0};
    bool ok =
        cross_cap(k, cap, across, ramp_range(across, frame_window(k->frame)), along, &k->on_rows);
    for (size_t i = 1; ok && i < k->on_rows.count; i += 2) {
        const crossing *at = &k->on_rows.items[i - 1];
        point foot = {out.x * at->line * spacing, out.y * at->line * spacing};
        ok = add_stroke(k, owner, cap,
                        (side){{foot.x - out.y * at[0].along, foot.y + out.x * at[0].along},
                               {foot.x - out.y * at[1].along, foot.y + out.x * at[1].along}});
    }
    return ok;
}

static bool add_ink(stroke_array *strokes, const shader *s, uint32_t tier)
{
    inker k = {s, s->frame, &s->frame->staging.section.cut, strokes, .tier = tier};
    bool ok = project_caps(&k) && (tier != CUT_TIER || add_outlines(&k));
    for (size_t i = 0; ok && tier == HATCH_TIER && i < k.caps.count; i++)
        ok = hatch_cap(&k, &k.caps.items[i], pair_high(k.cut->caps.items[i]));
    array_free(&k.sides);
    array_free(&k.caps);
    array_free(&k.on_rows);
    array_free(&k.on_stroke);
    array_free(&k.parts);
    array_free(&k.beside[0]);
    array_free(&k.beside[1]);
    return ok;
}

bool strokes_add_cut(stroke_array *strokes, const shader *s)
{
    return !cut_is_inked(s->frame) || add_ink(strokes, s, CUT_TIER);
}

bool strokes_add_hatching(stroke_array *strokes, const shader *s)
{
    const frame *f = s->frame;
    return !cut_is_inked(f) || style_paints_faces(f->options.style) || f->as_text ||
           add_ink(strokes, s, HATCH_TIER);
}
