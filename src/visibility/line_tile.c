#include "visibility/line_tile.h"

#include "view/edges.h"
#include "visibility/line_ink.h"
#include "visibility/slivers.h"

void tracer_free(tracer *t)
{
    cell_walker_free(&t->walker);
    array_free(&t->found);
    array_free(&t->lines);
    array_free(&t->tile_sources);
    array_free(&t->latest);
    array_free(&t->by_place);
    array_free(&t->parts);
    array_free(&t->batch.obstacles);
    facet_tree_free(&t->tree);
    array_free(&t->changes);
    array_free(&t->near_facets);
    array_free(&t->near_lines);
    array_free(&t->panes);
    line_trimmer_free(&t->trimmer);
}

bool trace_whole(tracer *t, const segment *s)
{
    return ink_part(t, s, (range){0, 1}, segment_ink(t->sources, s), &(uint32_t){NO_INDEX});
}

/* ---- Cells ---- */

static bool trace_lane(tracer *t, const cell *leaf, size_t lane, const segment *s, stroke_ink ink,
                       uint32_t *latest)
{
    cell_segment seen =
        cell_segment_of(&t->batch, lane, &t->walker, s, source_sides(t->sources, s->source));
    return find_visible_parts(&t->batch, lane, &seen, leaf, &t->parts) &&
           ink_parts(t, &seen, leaf, ink, latest);
}

/* Fills the batch, and gives the lanes that have anything to draw. */
static bool occlude(tracer *t, const cell *leaf, const segment *segments, const uint32_t *indices,
                    size_t count, uint32_t *lanes)
{
    const frame *f = t->walker.frame;
    bool ok = CHOOSE_KERNEL(f->instructions, occlude_segments)(&t->batch, t->sources, &t->walker,
                                                               leaf, segments, indices, count,
                                                               faces_hide_lines(&f->options));
    *lanes = f->options.hidden == PAINTER_HIDDEN_NONE ? t->batch.open : t->batch.in_cell;
    return ok;
}

static bool wants_overpasses(const tracer *t)
{
    return t->sources->several_inks && t->walker.frame->options.order == PAINTER_ORDER_EXACT;
}

static stroke_ink crossing_ink(const tracer *t, const facet *a, const facet *b)
{
    uint32_t color = shade_edge(t->sources->shader, a->plane.face, b->plane.face);
    return (stroke_ink){
        .color = color, .rank = rank_in_tier(EDGE_TIER, color), .source = a->plane.face};
}

static bool trace_crossing(void *context, const cell *leaf, const facet *a, const facet *b)
{
    tracer *t = context;
    segment crossing;
    uint32_t lanes;
    return !find_crossing(&t->walker, a, b, &crossing) ||
           (occlude(t, leaf, &crossing, &(uint32_t){0}, 1, &lanes) &&
            (!lanes ||
             trace_lane(t, leaf, 0, &crossing, crossing_ink(t, a, b), &(uint32_t){NO_INDEX})));
}

/* A batch costs as much as the facets that any of its segments comes near, so neighbors in the
 * picture go together, whatever their depths. They are dealt into a grid, which is read in Z order.
 */
static bool order_by_place(tracer *t, const cell *leaf)
{
    enum { ACROSS = 8, PLACES = ACROSS * ACROSS };
    static const uint8_t spread[ACROSS] = {0, 1, 4, 5, 16, 17, 20, 21};
    size_t count = leaf->segment_count;
    if (!array_resize(&t->by_place, 2 * count))
        return false;
    uint32_t starts[PLACES + 1] = {0}, *places = t->by_place.items + count;
    rect box = leaf->box;
    point scale = {ACROSS / (box.right - box.left), ACROSS / (box.bottom - box.top)};
    for (size_t i = 0; i < count; i++) {
        const segment *s = &t->walker.segments.items[leaf->segments[i]];
        point middle = point_between(s->ends[0], s->ends[1], 0.5);
        places[i] = spread[(int)clamp((middle.x - box.left) * scale.x, 0, ACROSS - 1)] +
                    2 * spread[(int)clamp((middle.y - box.top) * scale.y, 0, ACROSS - 1)];
        starts[places[i] + 1]++;
    }
    for (int i = 1; i < PLACES; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++)
        t->by_place.items[starts[places[i]]++] = leaf->segments[i];
    return true;
}

static bool trace_cell(void *context, const cell *leaf)
{
    tracer *t = context;
    const segment *segments = t->walker.segments.items;
    const frame *f = t->walker.frame;
    bool ok = order_by_place(t, leaf), overpasses = wants_overpasses(t);
    /* Then most segments give their open part, and no more. */
    bool plain = !overpasses && !has_panes(f) && f->options.hidden == PAINTER_HIDDEN_NONE &&
                 trimming_reach(f) == 0;
    for (size_t first = 0; ok && first < leaf->segment_count; first += t->batch.count) {
        const uint32_t *indices = t->by_place.items + first;
        uint32_t lanes;
        if (!occlude(t, leaf, segments, indices, leaf->segment_count - first, &lanes))
            return false;
        FOR_EACH_BIT (lane, lanes) {
            const segment *s = &segments[indices[lane]];
            stroke_ink ink = segment_ink(t->sources, s);
            uint32_t *latest = &t->latest.items[indices[lane]];
            if (plain && !(t->batch.obstructed >> lane & 1)) {
                ok &= ink_part(t, s, open_part(&t->batch, lane), ink, latest);
                continue;
            }
            ok = ok && trace_lane(t, leaf, lane, s, ink, latest) &&
                 (!overpasses || ink_overpasses(t, leaf, s, ink));
        }
    }
    return ok && (!crossings_wanted(&t->walker.frame->options) ||
                  visit_overlaps(&t->walker, leaf, true, trace_crossing, t));
}

/* ---- Slivers ---- */

/* Any segment is tried against all lines of the tile for overpasses. */
enum { MOST_LINES_AMONG_SLIVERS = 1024 };

static bool trace_by_contours(tracer *t, const segment *s, stroke_ink ink)
{
    cell_walker *walker = &t->walker;
    const frame *f = walker->frame;
    cell_segment seen = {walker, s, source_sides(t->sources, s->source),
                         part_in_box(s->ends[0], s->ends[1], t->box),
                         sliver_share(s->ends[0], s->ends[1])};
    /* Seen edge-on, each edge of a fan would run along the whole contour of its rim. */
    if (seen.inside.low >= seen.inside.high ||
        (seen.sides.first && edge_is_within_flat(f, seen.sides)))
        return true;
    bool trimmed = ink_is_trimmed(t, ink);
    index_array *near = &t->near_facets;
    t->parts.count = near->count = 0;
    if (!(faces_hide_lines(&f->options)
              ? contours_find_visible_parts(&t->tree, &seen, &t->changes, &t->parts)
              : array_push(&t->parts, seen.inside)))
        return false;
    if (t->parts.count > 0 && (trimmed || has_panes(f)) &&
        !list_facets_over(&t->tree, &seen, trimmed ? trimming_reach(f) : TOUCHING, trimmed, near))
        return false;
    cell leaf = {t->box, near->items, t->near_lines.items, near->count, t->near_lines.count};
    return (!trimmed ||
            groups_fill(&walker->groups, walker->facets.items, near->items, near->count, t->box)) &&
           ink_parts(t, &seen, &leaf, ink, &(uint32_t){NO_INDEX}) &&
           (s->source == NO_INDEX || ink_overpasses(t, &leaf, s, ink));
}

static bool trace_meeting(void *context, const facet *a, const facet *b)
{
    tracer *t = context;
    segment crossing;
    return !find_crossing(&t->walker, a, b, &crossing) ||
           trace_by_contours(t, &crossing, crossing_ink(t, a, b));
}

/* Leaves `*done` false if cells would do better after all. */
static bool trace_among_slivers(tracer *t, bool *done)
{
    cell_walker *walker = &t->walker;
    const segment *segments = walker->segments.items;
    bool ok = true;
    t->near_lines.count = 0;
    for (uint32_t i = 0; ok && wants_overpasses(t) && i < walker->segments.count; i++)
        ok = segments[i].source < t->sources->first_line || array_push(&t->near_lines, i);
    if (!ok || t->near_lines.count > MOST_LINES_AMONG_SLIVERS || walker->facets.count == 0)
        return ok;
    /* Contours just outside count too, for a segment that runs along the border. */
    ok = facet_tree_build(&t->tree, walker->frame, &walker->facets, rect_grown(t->box, SLIVER),
                          &walker->occluders);
    *done = ok && contours_are_few(&t->tree);
    for (size_t i = 0; ok && *done && i < walker->segments.count; i++)
        ok = trace_by_contours(t, &segments[i], segment_ink(t->sources, &segments[i]));
    return ok && (!*done || !crossings_wanted(&walker->frame->options) ||
                  visit_meetings(&t->tree, walker->frame, trace_meeting, t));
}

/* ---- Tiles ---- */

static bool project_sources(tracer *t)
{
    cell_walker *walker = &t->walker;
    size_t count = t->tile_sources.count;
    if (!array_reserve(&walker->segments, count) || !array_fill(&t->latest, count, 0xff))
        return false;
    walker->segments.count = 0;
    for (size_t first = 0; first < count; first += SOURCE_BATCH)
        walker->segments.count +=
            sources_project(t->sources, t->tile_sources.items + first,
                            count - first < SOURCE_BATCH ? count - first : SOURCE_BATCH,
                            walker->segments.items + walker->segments.count);
    for (size_t i = 0;
         walker->frame->options.order != PAINTER_ORDER_EXACT && i < walker->segments.count; i++) {
        segment *s = &walker->segments.items[i];
        s->nearness[0] = s->nearness[1] = source_level(t->sources, s->source, &walker->keys);
    }
    return true;
}

static bool faces_repeat(const painter_scene *scene, uint32_t a, uint32_t b)
{
    for (int k = 0; k < 3; k++)
        if (!vec3_equal(face_corner(scene, a, k), face_corner(scene, b, k)))
            return false;
    return true;
}

/* Of opaque faces that repeat each other, the latest does for all, and its key comes first. */
static void drop_repeated_faces(const frame *f, key_array *keys)
{
    enum { LOOK_BACK = 8 };
    uint64_t *all = keys->items;
    size_t kept = 0;
    for (size_t i = 0; i < keys->count; i++) {
        bool repeats = false;
        for (size_t k = kept;
             k > 0 && kept - k < LOOK_BACK && pair_high(all[k - 1]) == pair_high(all[i]); k--)
            repeats |= faces_repeat(f->scene, key_index(all[k - 1]), key_index(all[i])) &&
                       (!has_panes(f) || face_opacity(f->scene, key_index(all[k - 1])) >= 1);
        all[kept] = all[i];
        kept += !repeats;
    }
    keys->count = kept;
}

bool trace_tile(tracer *t, rect box)
{
    cell_walker *walker = &t->walker;
    const frame *f = walker->frame;
    bool crossings = crossings_wanted(&f->options), done = false;
    bool keep_hidden =
        crossings && (f->options.hidden != PAINTER_HIDDEN_NONE || !faces_hide_lines(&f->options));
    double halo = tile_halo(t->sources);
    t->box = box;
    /* No hidden facet is dropped then, and each copy would be tried against all the others. */
    if (keep_hidden)
        drop_repeated_faces(f, &walker->keys);
    if (!project_sources(t))
        return false;
    if (slivers_abound(f, &walker->keys, box) &&
        !(facets_build(&walker->facets, f, &walker->keys) && trace_among_slivers(t, &done)))
        return false;
    if (done)
        return true;
    /* Hidden facets cost segments little, but would cost the search for crossings much. */
    if (!(crossings && !keep_hidden ? walker_build_unoccluded(walker, rect_grown(box, halo))
                                    : facets_build(&walker->facets, f, &walker->keys)))
        return false;
    return walk_cells(walker, box,
                      &(cell_walk){.visit = trace_cell,
                                   .context = t,
                                   .segments_only = !crossings,
                                   .count_segments = wants_overpasses(t),
                                   .keep_hidden = keep_hidden,
                                   .halo = halo});
}
