/* The cuts of a cure, and the edges of a painting that it has not finished.
 *
 * Both are sides of pieces. They go as lines into a scene of the painted pieces, and what shows of
 * them is found as for any lines. */
#include "render/cure.h"

#include "visibility/facet.h"

typedef enum side_kind { EDGE, MARKED_EDGE, CUT, SIDE_KINDS } side_kind;

typedef struct side_tracer {
    const cure *cure;
    const shader *shader;
    byte_array drawn_sides; /* By face: as bits, its sides that are edges in this picture. */
    painter_scene scene;    /* It borrows the materials, and has the lines of one kind at a time. */
    struct {
        ARRAY(line) lines;
        index_array faces; /* That each line lies on. */
    } sides[SIDE_KINDS];
    frame frame; /* A copy, which owns only its primitives and polygons. */
    stroke_finder finder;
} side_tracer;

static bool lies_along(ramp distance, point from, point to)
{
    return greater(fabs(ramp_at(distance, from)), fabs(ramp_at(distance, to))) <= 4 * SLIVER;
}

bool runs_along_side(const convex *shape, point from, point to)
{
    for (int k = 0; k < shape->count; k++)
        if (lies_along(ramp_beside(shape->corners[k], shape->corners[(k + 1) % shape->count]), from,
                       to))
            return true;
    return false;
}

/* ---- The scene of the pieces ---- */

static bool find_drawn_sides(side_tracer *t)
{
    const frame *f = t->shader->frame;
    painter_edges wanted = edges_wanted(&f->options);
    if (!array_fill(&t->drawn_sides, f->scene->faces.count, 0))
        return false;
    if (wanted == PAINTER_EDGES_NONE)
        return true;
    const edge_table *table =
        scene_edge_table(f->scene, f->workers, wanted == PAINTER_EDGES_FEATURE);
    for (uint32_t edge = 0; table && edge < table->side_count;) {
        edge_sides sides = edge_table_sides(table, edge);
        bool drawn = edge_is_drawn(f, sides);
        for (const uint32_t *side = sides.first; side < sides.end; side++, edge++)
            t->drawn_sides.items[side_face(*side)] |= (uint8_t)(drawn << *side % 4);
    }
    return table != NULL;
}

/* Or SIDE_KINDS, if it is not to be drawn here. Side k of a face is where the weight of the
 * opposite corner is zero. */
static side_kind kind_of_side(const side_tracer *t, size_t turn, const convex *whole,
                              const ramp weights[3], point from, point to)
{
    const piece_list *list = &t->cure->list;
    if (!runs_along_side(whole, from, to))
        return t->cure->shows_cuts ? CUT : SIDE_KINDS;
    unsigned drawn = t->drawn_sides.items[face_in_turn(list, turn)];
    for (int k = 0; k < 3; k++) {
        if (!(drawn >> k & 1) || !lies_along(ramp_as_distance(weights[(k + 2) % 3]), from, to))
            continue;
        if (turn >= list->unmarked && !style_paints_faces(list->frame->options.style))
            return MARKED_EDGE;
        return cure_is_unfinished(t->cure) ? EDGE : SIDE_KINDS;
    }
    return SIDE_KINDS;
}

static vec3 place_on_face(const painter_scene *scene, uint32_t index, const ramp weights[3],
                          point at)
{
    double shares[3], sum = 0;
    for (int k = 0; k < 3; k++)
        sum += shares[k] = greater(ramp_at(weights[k], at), 0);
    vec3 first = face_corner(scene, index, 0), place = first;
    for (int k = 1; k < 3 && sum > 0; k++)
        place = vec3_step(place, vec3_sub(face_corner(scene, index, k), first), shares[k] / sum);
    return place;
}

static bool add_face(side_tracer *t, uint32_t like, const uint32_t corners[3])
{
    const painter_scene *source = t->shader->scene;
    face added = {
        {corners[0], corners[1], corners[2]}, source->faces.items[like].material, ALL_SIDES, false};
    return array_push(&t->scene.faces, added) &&
           array_push(&t->scene.face_colors,
                      like < source->face_colors.count ? source->face_colors.items[like] : 0);
}

static bool add_piece(side_tracer *t, size_t turn)
{
    const piece_list *list = &t->cure->list;
    const painter_scene *source = list->frame->scene;
    uint32_t index = face_in_turn(list, turn);
    convex shape, whole;
    ramp weights[3];
    if (!piece_outline(list, list->order.items[turn], &shape))
        return true;
    if (!piece_last_cut(list, list->order.items[turn]) && !t->drawn_sides.items[index])
        return add_face(t, index, source->faces.items[index].corners);
    whole.count = facet_corners(list->frame, index, whole.corners);
    face_weights(list->frame, index, weights);
    uint32_t first = (uint32_t)t->scene.vertices.count, count = (uint32_t)shape.count;
    bool ok = true;
    for (uint32_t k = 0; ok && k < count; k++) {
        uint32_t next = (k + 1) % count;
        side_kind kind =
            kind_of_side(t, turn, &whole, weights, shape.corners[k], shape.corners[next]);
        ok =
            array_push(&t->scene.vertices, place_on_face(source, index, weights, shape.corners[k]));
        if (kind != SIDE_KINDS)
            ok = ok && array_push(&t->sides[kind].faces, index) &&
                 array_push(&t->sides[kind].lines,
                            (line){{first + k, first + next}, DEFAULT_MATERIAL});
        if (k > 0 && next > 0)
            ok = ok && add_face(t, index, (uint32_t[]){first, first + k, first + next});
    }
    return ok;
}

/* What is culled, or shows no side, has been left out of the scene already. */
static bool make_scene(side_tracer *t)
{
    const painter_scene *source = t->shader->scene;
    t->scene = (painter_scene){.materials = source->materials,
                               .lower = source->lower,
                               .upper = source->upper,
                               .has_translucency = source->has_translucency,
                               .revision = source->revision};
    /* Most pieces are whole faces without a line, and keep their vertices. */
    bool ok = find_drawn_sides(t) &&
              array_append(&t->scene.vertices, source->vertices.items, source->vertices.count);
    for (size_t turn = 0; ok && turn < t->cure->list.painted; turn++)
        ok = add_piece(t, turn);

    frame *f = &t->frame;
    *f = *t->shader->frame;
    f->scene = f->source = &t->scene;
    f->options.edges = PAINTER_EDGES_NONE;
    f->options.cull = false;
    memset(&f->primitives, 0, sizeof f->primitives);
    f->polygons = (polygon_table){0};
    return ok && polygons_survey(&f->polygons, f->scene) &&
           primitives_make(&f->primitives, f->scene, &f->view, f->workers, f->instructions);
}

/* ---- Tracing ---- */

/* The ink of a line of that scene, as the picture's own frame would have it. */
static stroke_ink ink_for_picture(const side_tracer *t, side_kind kind, stroke_ink ink)
{
    uint32_t face = t->sides[kind].faces.items[ink.source - t->scene.faces.count];
    if (kind == CUT)
        return cut_ink(face);
    ink.source = face;
    ink.rank = rank_in_tier(kind == EDGE ? EDGE_TIER : MARK_TIER, ink.color);
    return ink;
}

static bool trace_sides(side_tracer *t, side_kind kind, stroke_finder *lines)
{
    if (t->sides[kind].lines.count == 0)
        return true;
    t->scene.lines.items = t->sides[kind].lines.items;
    t->scene.lines.count = t->sides[kind].lines.count;
    shader s = *t->shader;
    s.frame = &t->frame;
    s.scene = &t->scene;
    s.textured = false;
    s.line_color = shade_edge(kind == MARKED_EDGE ? &t->cure->tinting : t->shader, 0, 0);
    bool ok = strokes_find(&t->finder, &t->frame, &s, true);
    for (size_t i = 0; ok && i < t->finder.strokes.count; i++) {
        stroke own = t->finder.strokes.items[i];
        bool wanted = kind != CUT || !own.ink.hidden;
        own.ink = ink_for_picture(t, kind, own.ink);
        ok = !wanted || array_push(&lines->strokes, own);
    }
    const patch_list *patches = &t->finder.result.patches;
    for (size_t i = 0; ok && i < patches->patches.count; i++) {
        patch own = patches->patches.items[i];
        ok = patch_list_add(&lines->result.patches, ink_for_picture(t, kind, own.ink),
                            patches->corners.items + own.first_corner, own.corners);
    }
    return ok;
}

static bool trace_pieces(const cure *c, stroke_finder *lines, const shader *s)
{
    side_tracer t = {.cure = c, .shader = s};
    bool ok = make_scene(&t);
    for (side_kind kind = EDGE; kind < SIDE_KINDS; kind++) {
        ok = ok && trace_sides(&t, kind, lines);
        array_free(&t.sides[kind].lines);
        array_free(&t.sides[kind].faces);
    }
    stroke_finder_free(&t.finder);
    primitives_free(&t.frame.primitives);
    polygons_free(&t.frame.polygons);
    array_free(&t.scene.vertices);
    array_free(&t.scene.faces);
    array_free(&t.scene.face_colors);
    array_free(&t.drawn_sides);
    return ok;
}

/* The scene's own lines and points have no place among the pieces, and come with the last. */
bool cure_find_strokes(const cure *c, stroke_finder *lines, const shader *s, bool for_paths)
{
    if (cure_is_unfinished(c)) {
        lines->strokes.count = lines->result.runs.count = 0;
        lines->result.patches.patches.count = lines->result.patches.corners.count = 0;
    } else if (!strokes_find(lines, s->frame, s, for_paths)) {
        return false;
    }
    if (!c->fill)
        return array_append(&lines->strokes, c->exact_cuts.items, c->exact_cuts.count);
    bool edges = edges_wanted(&s->frame->options) != PAINTER_EDGES_NONE &&
                 (cure_is_unfinished(c) || cure_is_marked(c));
    return !(edges || c->shows_cuts) || trace_pieces(c, lines, s);
}
