/* The facets of a coarse hole or fillet can bend by more than a real shoulder does, so no crease
 * angle parts the two. But a round goes on turning, by like steps and the same way, from facet to
 * facet. Its edges cease to be outlines, and so are drawn only as silhouettes.
 *
 * Edges that run on from each other are judged together, or an uneven mesh would leave specks. */
#include "study/draft.h"

#include "base/sets.h"
#include "scene/edge_table.h"
#include "scene/weld.h"

#define FLAT_DEGREES 3      /* Faces that bend by less are of one facet. */
#define COARSEST_DEGREES 37 /* A hole of ten facets is round, and an octagon is meant. */

enum { LEAST_RUN = 3, MOST_TRIED = 16 };

/* An edge between facets, as one of them has it. The other's is its twin, whose number differs in
 * the last bit. */
typedef struct bend {
    uint32_t side;
    uint32_t next; /* Of the same facet, or NO_INDEX. */
    double chord;  /* Between the two unit normals. Up to 50 degrees, it is about their angle. */

    uint32_t next_at_start; /* Of those that start where it does, or NO_INDEX. */
    double roundness;       /* At a chain's root: over 0 if enough of its length is round. */
} bend;

typedef struct round_finder {
    const painter_scene *scene;
    ARRAY(bend) bends;
    index_array facets;     /* By face: its parent in their sets. */
    index_array first_bend; /* By the root of a facet. */
    index_array chains;     /* By bend: its parent in their sets. */
} round_finder;

static double chord_of(double degrees)
{
    return 2 * point_on_circle(degrees / 2).y;
}

static vec3 normal_at(const painter_scene *scene, uint32_t side)
{
    uint32_t own = side_face(side);
    return vec3_unit(triangle_normal(face_corner(scene, own, 0), face_corner(scene, own, 1),
                                     face_corner(scene, own, 2)));
}

static double chord_between(const painter_scene *scene, uint32_t side, uint32_t other)
{
    return vec3_length(vec3_sub(normal_at(scene, side), normal_at(scene, other)));
}

static uint32_t *first_bend_beside(round_finder *r, size_t number)
{
    return &r->first_bend.items[sets_root(r->facets.items, side_face(r->bends.items[number].side))];
}

static bool find_bends(round_finder *r, const edge_table *table)
{
    size_t faces = r->scene->faces.count;
    double flat = chord_of(FLAT_DEGREES), coarsest = chord_of(COARSEST_DEGREES);
    if (!array_resize(&r->facets, faces) || !array_fill(&r->first_bend, faces, 0xff))
        return false;
    for (uint32_t i = 0; i < faces; i++)
        r->facets.items[i] = i;
    for (uint32_t edge = 0, count; edge < table->side_count; edge += count) {
        edge_sides sides = edge_table_sides(table, edge);
        if ((count = (uint32_t)(sides.end - sides.first)) != 2)
            continue;
        uint32_t one = sides.first[0], other = sides.first[1];
        double chord = chord_between(r->scene, one, other);
        if (chord < flat)
            sets_join(r->facets.items, side_face(one), side_face(other));
        else if (chord < coarsest && !(array_push(&r->bends, (bend){one, .chord = chord}) &&
                                       array_push(&r->bends, (bend){other, .chord = chord})))
            return false;
    }
    for (uint32_t i = 0; i < r->bends.count; i++) {
        r->bends.items[i].next = *first_bend_beside(r, i);
        *first_bend_beside(r, i) = i;
    }
    return true;
}

/* How many more steps the turn takes beyond the facet that it enters by this bend. A fillet's first
 * and last are half steps. Two that add up to their sum turn the same way about one axis. */
static int steps_beyond(round_finder *r, uint32_t entry, double step, int most)
{
    const bend *all = r->bends.items;
    uint32_t leaving = most > 0 ? *first_bend_beside(r, entry) : NO_INDEX;
    for (int tried = 0; leaving != NO_INDEX && tried < MOST_TRIED; tried++) {
        double own = all[leaving].chord;
        if (own > 0.45 * step && own < 1.3 * step &&
            chord_between(r->scene, all[entry ^ 1].side, all[leaving ^ 1].side) >
                0.9 * (all[entry].chord + own))
            return 1 + steps_beyond(r, leaving ^ 1, step, most - 1);
        leaving = all[leaving].next;
    }
    return 0;
}

static vec3 course_of(const painter_scene *scene, uint32_t side)
{
    return vec3_sub(scene->vertices.items[side_vertex(scene, side, 1)],
                    scene->vertices.items[side_vertex(scene, side, 0)]);
}

/* Twins run opposite ways, so one of them starts at each end of their edge. */
static bool find_chains(round_finder *r, double least_chord)
{
    index_array welded = {0}, first_at = {0};
    bend *all = r->bends.items;
    bool ok = array_resize(&r->chains, r->bends.count) && weld_vertices(r->scene, &welded) &&
              array_fill(&first_at, welded.count, 0xff);
    for (uint32_t i = 0; ok && i < r->bends.count; i++) {
        r->chains.items[i] = i & ~1U;
        if (all[i].chord < least_chord)
            continue;
        uint32_t *first = &first_at.items[welded.items[side_vertex(r->scene, all[i].side, 0)]];
        vec3 own = vec3_unit(course_of(r->scene, all[i].side));
        for (uint32_t other = *first, tried = 0; other != NO_INDEX && tried < MOST_TRIED;
             other = all[other].next_at_start, tried++)
            if (vec3_dot(own, vec3_unit(course_of(r->scene, all[other].side))) < -0.8)
                sets_join(r->chains.items, i, other);
        all[i].next_at_start = *first;
        *first = i;
    }
    array_free(&welded);
    array_free(&first_at);
    return ok;
}

static bend *chain_of(round_finder *r, uint32_t number)
{
    return &r->bends.items[sets_root(r->chains.items, number)];
}

/* A chain is round if a third of its length is, or is no crease anyway. */
static bool judge_chains(round_finder *r, double crease)
{
    bool any = false;
    for (size_t i = 0; i < r->bends.count; i++)
        any |= r->bends.items[i].chord >= crease;
    r->bends.count = any ? r->bends.count : 0;
    if (any && !find_chains(r, 0.7 * crease))
        return false;
    for (uint32_t i = 0; i < r->bends.count; i += 2) {
        bend own = r->bends.items[i];
        bool is_round =
            own.chord < crease || 1 + steps_beyond(r, i, own.chord, LEAST_RUN - 1) +
                                          steps_beyond(r, i + 1, own.chord, LEAST_RUN - 1) >=
                                      LEAST_RUN;
        chain_of(r, i)->roundness +=
            vec3_length(course_of(r->scene, own.side)) * (is_round ? 2 : -1);
    }
    return true;
}

static bool copy_scene(remake *made, const painter_scene *scene)
{
    bool ok = true;
    remake_begin(made, scene);
    for (size_t i = 0; ok && i < scene->objects.count; i++)
        ok = remake_copy_object(made, i);
    return ok;
}

bool draft_smooth_rounds(draft *d, pool *workers)
{
    round_finder r = {.scene = d->scene};
    const edge_table *table = scene_edge_table(d->scene, workers, true);
    double crease = chord_of(d->options.crease_angle);
    bool ok = table && find_bends(&r, table) && judge_chains(&r, crease);
    for (uint32_t i = 0; ok && i < r.bends.count; i++) {
        bend own = r.bends.items[i];
        if (own.chord < crease || chain_of(&r, i)->roundness <= 0)
            continue;
        ok = d->smoothed.source || copy_scene(&d->smoothed, d->scene);
        if (ok)
            d->smoothed.scene.faces.items[side_face(own.side)].outline &= ~(1U << own.side % 4);
    }
    if (ok && d->smoothed.source) {
        scene_commit(&d->smoothed.scene, NULL);
        d->drawn = &d->smoothed.scene;
    }
    array_free(&r.bends);
    array_free(&r.facets);
    array_free(&r.chains);
    array_free(&r.first_bend);
    return ok;
}
