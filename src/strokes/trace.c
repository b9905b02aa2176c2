#include "strokes/trace.h"

#include "edges/select.h"
#include "strokes/collinear.h"

/* A translucent facet in front of a part of a segment. */
typedef struct pane {
    range part;
    const facet *shape;
    double nearness;
} pane;

void tracer_free(tracer *t)
{
    cell_walker_free(&t->walker);
    array_free(&t->found);
    array_free(&t->tile_sources);
    array_free(&t->latest);
    array_free(&t->parts);
    array_free(&t->panes);
}

/* Lengthens `old` by a stroke that starts at its end, or ends at its start. */
static bool lengthen(stroke *old, const stroke *added)
{
    if (old->rank != added->rank || old->hidden != added->hidden)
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

static bool add_part(tracer *t, const segment *s, range part, stroke ink, uint32_t *latest)
{
    stroke added = stroke_between(ink, segment_point(s, part.low), segment_point(s, part.high));
    if (*latest != NO_INDEX && lengthen(&t->found.items[*latest], &added))
        return true;
    added.line = t->for_joining ? line_key_through(s->ends[0], s->ends[1]) : 0;
    *latest = (uint32_t)t->found.count;
    return array_push(&t->found, added);
}

bool trace_whole(tracer *t, const segment *s)
{
    return add_part(t, s, (range){0, 1}, source_ink(t->sources, s->source), &(uint32_t){NO_INDEX});
}

/* ---- Lines behind glass ---- */

static bool find_panes(tracer *t, const sighting *seen, const cell *leaf)
{
    t->panes.count = 0;
    for (size_t i = 0; t->walker.frame->scene->has_translucency && i < leaf->facet_count; i++) {
        const facet *shape = cell_facet(&t->walker, leaf, i);
        range part = shape->opaque ? (range){1, 0} : part_behind_facet(seen, shape);
        if (part.low < part.high && !array_push(&t->panes, (pane){part, shape, 0}))
            return false;
    }
    return true;
}

static int far_to_near(const void *left, const void *right)
{
    const pane *a = left, *b = right;
    if (a->nearness != b->nearness)
        return a->nearness < b->nearness ? -1 : 1;
    return a->shape->plane.face < b->shape->plane.face ? -1 : 1;
}

/* Strokes are painted last, so they take on beforehand the colors that lie over them. */
static stroke tinted(tracer *t, const segment *s, double share, stroke ink)
{
    for (size_t i = 0; i < t->panes.count; i++)
        t->panes.items[i].nearness =
            ramp_at(t->panes.items[i].shape->plane.nearness, segment_point(s, share));
    qsort(t->panes.items, t->panes.count, sizeof(pane), far_to_near);
    painter_color color = color_unpack(ink.color);
    for (size_t i = 0; i < t->panes.count; i++) {
        const pane *glass = &t->panes.items[i];
        if (share < glass->part.low || share > glass->part.high)
            continue;
        uint32_t index = glass->shape->plane.face;
        double opacity = face_opacity(t->walker.frame->scene, index);
        color = color_mix(color, color_unpack(shade_face(t->sources->shader, index)), opacity);
        ink.color = color_pack(color);
        ink.rank = rank_in_layer(TINTED_LAYER, ink.color);
    }
    return ink;
}

static bool add_visible_part(tracer *t, const sighting *seen, range part, stroke ink,
                             uint32_t *latest)
{
    if (t->panes.count == 0)
        return add_part(t, seen->segment, part, ink, latest);
    for (range piece = {0, part.low}; piece.high < part.high;) {
        piece = (range){piece.high, part.high};
        for (size_t i = 0; i < 2 * t->panes.count; i++) {
            double border =
                i % 2 ? t->panes.items[i / 2].part.high : t->panes.items[i / 2].part.low;
            if (border > piece.low + seen->sliver && border < piece.high - seen->sliver)
                piece.high = border;
        }
        stroke behind = tinted(t, seen->segment, (piece.low + piece.high) / 2, ink);
        if (!add_part(t, seen->segment, piece, behind, latest))
            return false;
    }
    return true;
}

/* ---- Cells ---- */

static bool add_hidden_parts(tracer *t, const sighting *seen, stroke ink, uint32_t *latest)
{
    ink.hidden = true;
    for (size_t i = 0; i <= t->parts.count; i++) {
        range gap = {i > 0 ? t->parts.items[i - 1].high : seen->inside.low,
                     i < t->parts.count ? t->parts.items[i].low : seen->inside.high};
        if (gap.low < gap.high && !add_part(t, seen->segment, gap, ink, latest))
            return false;
    }
    return true;
}

/* Leaves the visible parts in `parts`. */
static bool trace_segment(tracer *t, const cell *leaf, const segment *s, edge_sides sides,
                          stroke ink, uint32_t *latest)
{
    sighting seen;
    t->parts.count = t->panes.count = 0;
    if (!sight_segment(&t->walker, leaf, s, sides, &seen))
        return true;
    bool ok = faces_hide_lines(&t->walker.frame->options)
                  ? find_visible_parts(&seen, leaf, &t->parts) &&
                        (t->parts.count == 0 || find_panes(t, &seen, leaf))
                  : array_push(&t->parts, seen.inside);
    for (size_t i = 0; ok && i < t->parts.count; i++)
        ok = add_visible_part(t, &seen, t->parts.items[i], ink, latest);
    return ok && (t->walker.frame->options.hidden == PAINTER_HIDDEN_NONE ||
                  add_hidden_parts(t, &seen, ink, latest));
}

/* Ranks follow the sort, which can be wrong where two strokes cross. There, a short piece of the
 * nearer is painted again on top. */
static bool add_overpass(tracer *t, const segment *s, stroke ink, const segment *other)
{
    point a = other->ends[0], b = other->ends[1];
    double aside[] = {point_turn(a, b, s->ends[0]), point_turn(a, b, s->ends[1])};
    double across[] = {point_turn(s->ends[0], s->ends[1], a),
                       point_turn(s->ends[0], s->ends[1], b)};
    if (aside[0] * aside[1] >= 0 || across[0] * across[1] >= 0)
        return true;
    double share = aside[0] / (aside[0] - aside[1]);
    stroke others = source_ink(t->sources, other->source);
    if (others.color == ink.color || others.rank > ink.rank ||
        segment_nearness(s, share) <= segment_nearness(other, across[0] / (across[0] - across[1])))
        return true;
    double reach = (t->walker.frame->options.line_width + 1) * point_distance(a, b) /
                   fabs(aside[0] - aside[1]);
    ink.rank = rank_in_layer(OVERPASS_LAYER, ink.color);
    for (size_t i = 0; i < t->parts.count; i++) {
        range part = t->parts.items[i];
        part = (range){greater(part.low, share - reach), lesser(part.high, share + reach)};
        if (part.low < part.high && !add_part(t, s, part, ink, &(uint32_t){NO_INDEX}))
            return false;
    }
    return true;
}

static bool wants_overpasses(const tracer *t)
{
    return t->sources->several_inks && t->walker.frame->options.order == PAINTER_ORDER_EXACT;
}

static bool trace_crossing(void *context, const cell *leaf, const facet *a, const facet *b)
{
    tracer *t = context;
    segment crossing;
    if (!find_crossing(&t->walker, a, b, &crossing))
        return true;
    uint32_t color = shade_edge(t->sources->shader, a->plane.face, b->plane.face);
    stroke ink = {.color = color, .rank = rank_in_layer(EDGE_LAYER, color)};
    return trace_segment(t, leaf, &crossing, (edge_sides){0}, ink, &(uint32_t){NO_INDEX});
}

static bool trace_cell(void *context, const cell *leaf)
{
    tracer *t = context;
    const segment *segments = t->walker.segments.items;
    bool ok = true, overpasses = wants_overpasses(t);
    for (size_t i = 0; ok && i < leaf->segment_count; i++) {
        const segment *s = &segments[leaf->segments[i]];
        stroke ink = source_ink(t->sources, s->source);
        ok = trace_segment(t, leaf, s, source_sides(t->sources, s->source), ink,
                           &t->latest.items[leaf->segments[i]]);
        for (size_t k = 0; ok && overpasses && t->panes.count == 0 && k < leaf->segment_count; k++)
            ok = add_overpass(t, s, ink, &segments[leaf->segments[k]]);
    }
    return ok && (!crossings_wanted(&t->walker.frame->options) ||
                  visit_overlaps(&t->walker, leaf, true, trace_crossing, t));
}

/* Most edges of a dense mesh are far behind, and need not be traced. */
static void drop_hidden_edges(tracer *t)
{
    size_t kept = 0;
    for (size_t i = 0; i < t->tile_sources.count; i++) {
        edge_sides sides = source_sides(t->sources, (uint32_t)t->tile_sources.items[i]);
        bool hidden = sides.first != NULL;
        for (const uint32_t *side = sides.first; hidden && side != sides.end; side++)
            hidden = face_is_far_behind(&t->walker.sheets, side_face(*side));
        t->tile_sources.items[kept] = t->tile_sources.items[i];
        kept += !hidden;
    }
    t->tile_sources.count = kept;
}

bool trace_tile(tracer *t, rect box)
{
    cell_walker *walker = &t->walker;
    const painter_options *options = &walker->frame->options;
    bool crossings = crossings_wanted(options);
    bool keep_hidden =
        crossings && (options->hidden != PAINTER_HIDDEN_NONE || !faces_hide_lines(options));
    if (!(keep_hidden ? facets_build(&walker->list, walker->frame, &walker->keys)
                      : facets_build_front(&walker->list, walker->frame, &walker->keys, box,
                                           &walker->sheets)))
        return false;
    if (faces_hide_lines(options) && options->hidden == PAINTER_HIDDEN_NONE)
        drop_hidden_edges(t);
    if (!array_resize(&walker->segments, t->tile_sources.count) ||
        !array_fill(&t->latest, t->tile_sources.count, 0xff))
        return false;
    for (size_t i = 0; i < t->tile_sources.count; i++) {
        segment *s = &walker->segments.items[i];
        source_project(t->sources, (uint32_t)t->tile_sources.items[i], s);
        if (options->order != PAINTER_ORDER_EXACT)
            s->nearness[0] = s->nearness[1] = source_level(t->sources, s->source, &walker->keys);
    }
    return walk_cells(walker, box,
                      &(cell_walk){.visit = trace_cell,
                                   .context = t,
                                   .segments_only = !crossings,
                                   .count_segments = wants_overpasses(t),
                                   .keep_hidden = keep_hidden});
}
