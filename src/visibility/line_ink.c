#include "visibility/line_ink.h"

#include "visibility/collinear.h"
#include "visibility/overpass.h"

/* Lengthens `old` by a stroke that starts at its end, or ends at its start. */
static bool lengthen(stroke *old, const stroke *added)
{
    if (old->ink.rank != added->ink.rank || old->ink.hidden != added->ink.hidden ||
        old->ink.panes != added->ink.panes)
        return false;
    for (int end = 0; end < 2; end++) {
        if (point_equal(stroke_end(old, end), stroke_end(added, !end))) {
            old->x[end] = added->x[end];
            old->y[end] = added->y[end];
            return true;
        }
    }
    return false;
}

bool ink_part(tracer *t, const segment *s, range part, stroke_ink ink, uint32_t *latest)
{
    if (!array_make_room(&t->found, 1))
        return false;
    stroke *added = &t->found.items[t->found.count];
    stroke_place(added, segment_point(s, part.low), segment_point(s, part.high));
    added->ink = ink;
    if (*latest != NO_INDEX && lengthen(&t->found.items[*latest], added))
        return true;
    *latest = (uint32_t)t->found.count++;
    return !t->for_joining || array_push(&t->lines, line_key_through(s->ends[0], s->ends[1]));
}

bool ink_is_trimmed(const tracer *t, stroke_ink ink)
{
    const frame *f = t->walker.frame;
    return ink.source >= f->scene->faces.count && trimming_reach(f) > 0 &&
           (!t->sources->pens || ink.dot);
}

static bool add_trimmed_part(tracer *t, const cell_segment *seen, const cell *leaf, range part,
                             stroke_ink ink, uint32_t *latest)
{
    if (!ink_is_trimmed(t, ink))
        return ink_part(t, seen->segment, part, ink, latest);
    bool ok = line_trim(&t->trimmer, seen, leaf, part, ink);
    for (size_t i = 0; ok && i < t->trimmer.whole.count; i++)
        ok = ink_part(t, seen->segment, t->trimmer.whole.items[i], ink, latest);
    return ok;
}

static bool add_visible_part(tracer *t, const cell_segment *seen, const cell *leaf, range part,
                             stroke_ink ink, uint32_t *latest)
{
    if (t->panes.count == 0)
        return add_trimmed_part(t, seen, leaf, part, ink, latest);
    for (range piece = {0, part.low}; piece.high < part.high;) {
        piece = panes_first_piece(&t->panes, (range){piece.high, part.high}, seen->sliver);
        stroke_ink behind = ink;
        if (panes_tint(&t->panes, t->sources, seen->segment, (piece.low + piece.high) / 2,
                       &behind) &&
            !add_trimmed_part(t, seen, leaf, piece, behind, latest))
            return false;
    }
    return true;
}

static bool add_hidden_parts(tracer *t, const cell_segment *seen, stroke_ink ink, uint32_t *latest)
{
    ink.hidden = true;
    for (size_t i = 0; i <= t->parts.count; i++) {
        range gap = {i > 0 ? t->parts.items[i - 1].high : seen->inside.low,
                     i < t->parts.count ? t->parts.items[i].low : seen->inside.high};
        if (gap.low < gap.high && !ink_part(t, seen->segment, gap, ink, latest))
            return false;
    }
    return true;
}

bool ink_parts(tracer *t, const cell_segment *seen, const cell *leaf, stroke_ink ink,
               uint32_t *latest)
{
    const frame *f = t->walker.frame;
    t->panes.count = 0;
    range lit = t->parts.count > 0 ? (range){t->parts.items[0].low, array_last(&t->parts)->high}
                                   : (range){1, 0};
    bool ok =
        !has_panes(f) || lit.low >= lit.high || panes_find(&t->panes, t->sources, seen, leaf, &lit);
    t->behind_glass = t->panes.count > 0 || lit.low >= lit.high;
    for (size_t i = 0; ok && i < t->parts.count; i++) {
        range part = {greater(t->parts.items[i].low, lit.low),
                      lesser(t->parts.items[i].high, lit.high)};
        ok = part.low >= part.high || add_visible_part(t, seen, leaf, part, ink, latest);
    }
    return ok &&
           (f->options.hidden == PAINTER_HIDDEN_NONE || add_hidden_parts(t, seen, ink, latest));
}

/* ---- Overpasses ---- */

/* Paints a short piece of a segment again, at another rank. */
static bool add_again(tracer *t, const cell *leaf, const segment *s, stroke_ink ink, range piece)
{
    for (size_t i = 0; i < t->parts.count; i++) {
        range part = {greater(t->parts.items[i].low, piece.low),
                      lesser(t->parts.items[i].high, piece.high)};
        if (part.low < part.high && !add_visible_part(t, &(cell_segment){&t->walker, .segment = s},
                                                      leaf, part, ink, &(uint32_t){NO_INDEX}))
            return false;
    }
    return true;
}

static bool add_overpass(tracer *t, const cell *leaf, const segment *s, stroke_ink ink,
                         const segment *other)
{
    overpass found;
    if (!find_overpass(t->sources, s, ink, other, &found))
        return true;
    ink.rank = found.rank;
    if (!t->sources->pens || ink.rank >> 24 != OVERPASS_TIER)
        return add_again(t, leaf, s, ink, found.part);
    double crossing = (found.part.low + found.part.high) / 2;
    bool shows = false;
    for (size_t i = 0; i < t->parts.count; i++)
        shows |= crossing >= t->parts.items[i].low && crossing <= t->parts.items[i].high;
    return !shows || ink_part(t, s, found.part, ink, &(uint32_t){NO_INDEX});
}

bool ink_overpasses(tracer *t, const cell *leaf, const segment *s, stroke_ink ink)
{
    bool ok = true, keeps_rank = !t->behind_glass || t->sources->pens;
    for (size_t k = 0; ok && !ink.dot && keeps_rank && k < leaf->segment_count; k++)
        ok = add_overpass(t, leaf, s, ink, &t->walker.segments.items[leaf->segments[k]]);
    return ok;
}
