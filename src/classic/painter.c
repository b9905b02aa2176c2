/* The painter's algorithm, as the textbooks have it.
 *
 * A painter does the sky first and the foreground last, and never asks what is hidden: whatever is
 * nearer simply covers it. So:
 *
 *     1. Give each face one depth, that of its centroid.
 *     2. Sort the faces by that depth.
 *     3. Shade each face: give it one color.
 *     4. Fill the faces from the farthest to the nearest.
 *
 * Step 1 is where it can go wrong. A large face is near at one end and far at the other, and no one
 * number speaks for both. Nothing here mends that; docs/painters-algorithm.md shows the results.
 * Beside this file are three cures. newell.c and bsp.c replace steps 1 and 2, and hand over pieces
 * of faces in an order that is right. zbuffer.c skips those steps, and changes step 4.
 *
 * A `frame` is one picture of one scene: its options, and its faces, which arrive projected and
 * clipped (view/primitives.h). A `raster` holds that picture's pixels. So that every core can
 * help, a step does its work a "run" of some thousand faces at a time. */
#include "classic/painter.h"

#include "base/quicksort.h"
#include "view/depth_key.h"

/* ---- 1. Give each face a depth ---- */

/* With its corners at depths a, b and c, a face's centroid is at (a + b + c) / 3. face_key() packs
 * that depth and the face's number into one integer. The number tells which face a sorted key
 * stands for. It also settles ties, which quicksort would leave to chance.
 *
 * The other classic orders take the nearest corner, the farthest, or no depth at all. */
static bool find_keys(void *painter, size_t run, int worker)
{
    (void)worker;
    classic_painter *p = painter;
    for (size_t face = run * RUN_LENGTH; face < run_end(run, p->keys.count); face++)
        p->keys.items[face] = face_key(p->raster->frame, (uint32_t)face);
    return true;
}

/* ---- 2. Sort ---- */

static void list_far_to_near(classic_painter *p)
{
    const frame *f = p->raster->frame;
    quicksort_on(f->workers, p->keys.items, p->keys.count); /* The least depth comes first, */
    p->faces.count = 0;
    for (size_t left = p->keys.count; left > 0; left--) { /* so the keys are read backward. */
        uint64_t key = p->keys.items[left - 1];
        if (key < f->least_key) /* The option --step shows a painting that is only half done. */
            break;
        p->faces.items[p->faces.count++] = key_index(key);
    }
}

/* ---- 3. Shade ---- */

/* Flat shading: the light at a face's centroid gives the color of all of it. The formula is in
 * view/lighting.h. */
static bool find_colors(void *painter, size_t run, int worker)
{
    (void)worker;
    classic_painter *p = painter;
    size_t first = run * RUN_LENGTH, end = run_end(run, p->faces.count);
    raster_colors(p->raster, p->faces.items + first, end - first, p->colors.items + first);
    for (size_t i = first; i < end; i++) /* While the face is at hand, for step 4. */
        p->bands_of.items[i] =
            p->pieces ? bands_touched_in(p->raster, p->faces.items[i],
                                         piece_box(p->pieces, p->pieces->order.items[i]))
                      : bands_touched(p->raster, p->faces.items[i]);
    return true;
}

/* ---- 4. Fill ---- */

/* A cure's pieces come this way. Those that the option --marked tints have another shader. */
static bool fill_piece(const classic_painter *p, band *canvas, size_t turn)
{
    uint32_t color = p->colors.items[turn];
    if (turn >= p->pieces->unmarked && p->raster->strokes) {
        canvas->shader = p->pieces->tinting;
        color = OPAQUE | shade_face(canvas->shader, p->faces.items[turn]);
    }
    return p->fill_piece(canvas, p->pieces, p->pieces->order.items[turn], color);
}

/* The picture is painted in horizontal bands, so that each core has one to itself. Every band gets
 * the same faces in the same order, and so the bands join without a trace.
 *
 * band_fill() gives the color to each sample that a polygon covers, whatever was there before.
 * Which samples those are is decided in raster/coverage.h. */
static bool fill_band(void *painter, size_t number, int worker)
{
    classic_painter *p = painter;
    band *canvas = &p->bands.items[worker];
    if (!band_begin(canvas, p->raster, (int)number))
        return false;

    for (size_t i = 0; i < p->faces.count; i++) { /* Far to near. */
        if ((int)number < p->bands_of.items[i].first || (int)number > p->bands_of.items[i].last)
            continue;
        if (p->pieces) {
            if (!fill_piece(p, canvas, i))
                return false;
            continue;
        }
        uint32_t face = p->faces.items[i];
        polygon shape;
        face_polygon(&p->raster->frame->primitives, face, &shape);
        band_fill(canvas, &shape, face, p->colors.items[i]);
    }
    return band_finish(canvas, worker);
}

/* ---- The whole ---- */

static bool make_room(classic_painter *p, size_t faces, pool *workers)
{
    return array_resize(&p->keys, faces) && array_reserve(&p->faces, faces) &&
           array_reserve(&p->colors, faces) && array_reserve(&p->bands_of, faces) &&
           (p->bands.count > 0 || array_fill(&p->bands, (size_t)pool_size(workers), 0));
}

static bool shade_and_fill(classic_painter *p, pool *workers)
{
    parallel_for(workers, run_count(p->faces.count), find_colors, p);
    return parallel_for(workers, (size_t)p->raster->rows, fill_band, p);
}

bool classic_paint(classic_painter *p, raster *r)
{
    pool *workers = r->frame->workers;
    p->raster = r;
    p->pieces = NULL;
    if (!make_room(p, r->frame->scene->faces.count, workers))
        return false;

    parallel_for(workers, run_count(p->keys.count), find_keys, p);
    list_far_to_near(p);
    return shade_and_fill(p, workers);
}

bool classic_paint_pieces(classic_painter *p, raster *r, const piece_list *pieces,
                          piece_filler *fill)
{
    p->raster = r;
    p->pieces = pieces;
    p->fill_piece = fill;
    if (!make_room(p, pieces->painted, r->frame->workers))
        return false;
    p->faces.count = pieces->painted;
    for (size_t turn = 0; turn < pieces->painted; turn++)
        p->faces.items[turn] = face_in_turn(pieces, turn);
    return shade_and_fill(p, r->frame->workers);
}

void classic_painter_free(classic_painter *p)
{
    for (size_t i = 0; i < p->bands.count; i++)
        band_free(&p->bands.items[i]);
    array_free(&p->bands);
    array_free(&p->keys);
    array_free(&p->faces);
    array_free(&p->colors);
    array_free(&p->bands_of);
}
