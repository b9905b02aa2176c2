/* The cuts of the exact order. A drawing has each face trimmed to the regions of it that show, and
 * a cut is any part of their outline that is not the face's own. */
#include "base/quicksort.h"
#include "drawing/outline.h"
#include "render/cure.h"
#include "visibility/regions.h"

typedef struct cut_finder {
    const frame *frame;
    allowance allowed;
    ARRAY(piece) parts; /* Convex, and divided again by the tiles. */
    ARRAY(point) corners;
    key_array order; /* Of the parts, by face. */
    boundary sides;
    outliner outliner;
    path_list loops;
    stroke_array *cuts;
} cut_finder;

static bool find_parts(cut_finder *finder)
{
    tile_bins bins = {0};
    region_finder regions = {.walker.frame = finder->frame};
    const partitioner *found = &regions.parts;
    bool ok = bin_facets_that_may_show(finder->frame, &bins);
    for (size_t tile = 0; ok && tile < bins_tile_count(&bins); tile++) {
        ok = regions_find(&regions, &bins, tile, &finder->allowed);
        for (size_t i = 0; ok && i < found->pieces.count; i++) {
            piece own = found->pieces.items[i];
            own.first_corner += (uint32_t)finder->corners.count;
            ok = array_push(&finder->order, pair_key(own.face, (uint32_t)finder->parts.count)) &&
                 array_push(&finder->parts, own);
        }
        ok = ok && array_append(&finder->corners, found->corners.items, found->corners.count);
    }
    region_finder_free(&regions);
    bins_free(&bins);
    return ok;
}

static point loop_corner(const cut_finder *finder, painter_contour loop, uint32_t k)
{
    painter_point p = finder->loops.points.items[loop.first_point + k % loop.points];
    return (point){p.x / BOUNDARY_UNITS, p.y / BOUNDARY_UNITS};
}

/* Returns in `turn` twice the loop's area, which is negative for a hole. The picture's border cuts
 * nothing. */
static bool add_cuts_of_loop(cut_finder *finder, uint32_t face, painter_contour loop, double *turn)
{
    rect inside = rect_grown(frame_window(finder->frame), -SLIVER);
    convex whole;
    whole.count = facet_corners(finder->frame, face, whole.corners);
    *turn = 0;
    for (uint32_t k = 0; k < loop.points; k++) {
        point ends[] = {loop_corner(finder, loop, k), loop_corner(finder, loop, k + 1)};
        *turn += point_turn(loop_corner(finder, loop, 0), ends[0], ends[1]);
        if (rects_touch(rect_around(ends, 2), inside) &&
            !runs_along_side(&whole, ends[0], ends[1]) &&
            !array_push(finder->cuts,
                        stroke_between((stroke){.ink = cut_ink(face)}, ends[0], ends[1])))
            return false;
    }
    return true;
}

/* Joins the parts of one face. Adds to `pieces` the regions that it has beyond the first. */
static bool cut_face(cut_finder *finder, const uint64_t *keys, size_t count, size_t *pieces)
{
    bool ok = true;
    finder->sides.count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        piece own = finder->parts.items[(uint32_t)keys[i]];
        ok = boundary_add_polygon(&finder->sides, finder->corners.items + own.first_corner,
                                  own.corners);
    }
    path_list_clear(&finder->loops);
    ok = ok && outline(&finder->outliner, &finder->sides, (painter_path){0}, 0, &finder->loops);
    size_t regions = 0;
    for (size_t i = 0; ok && i < finder->loops.contours.count; i++) {
        double turn;
        ok = add_cuts_of_loop(finder, pair_high(keys[0]), finder->loops.contours.items[i], &turn);
        regions += turn > 0;
    }
    *pieces += regions > 0 ? regions - 1 : 0;
    return ok;
}

bool exact_cuts_find(const frame *f, stroke_array *cuts, size_t *pieces, painter_error *error)
{
    cut_finder finder = {.frame = f, .outliner.units = BOUNDARY_UNITS, .cuts = cuts};
    allowance_reset(&finder.allowed, MOST_CUTS);
    bool ok = find_parts(&finder);
    const key_array *order = &finder.order;
    quicksort_on(f->workers, order->items, order->count);
    *pieces = f->scene->faces.count;
    for (size_t first = 0, end = 0; ok && first < order->count; first = end) {
        end = keys_end_of_group(order->items, order->count, first);
        ok = cut_face(&finder, order->items + first, end - first, pieces);
    }
    array_free(&finder.parts);
    array_free(&finder.corners);
    array_free(&finder.order);
    array_free(&finder.sides);
    outliner_free(&finder.outliner);
    path_list_free(&finder.loops);
    return ok || cuts_fail(&finder.allowed, error);
}
