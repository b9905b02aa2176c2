/* Finding where an order differs from the exact one, and why. */
#include "study/faults.h"

#include "base/quicksort.h"
#include "scene/assembly.h"
#include "view/depth_key.h"
#include "visibility/face_graph.h"
#include "visibility/facet.h"

const uint32_t *faces_at_centers(painter_renderer *renderer, const painter_scene *scene,
                                 const painter_options *options, painter_order order,
                                 painter_error *error)
{
    if (scene_is_rearranged(scene, options)) {
        error_set(error, PAINTER_BAD_OPTION,
                  "faults are found in a whole scene, and this one is cut, exploded or partly "
                  "hidden; painter_scene_rearrange() makes a scene of what is left");
        return NULL;
    }
    painter_options faces = *options;
    faces.ground = has_ground(options); /* It bears on the camera. */
    faces.shading = PAINTER_SHADING_FLAT;
    faces.style = PAINTER_STYLE_SHADED;
    faces.samples = 1;
    faces.textures = false; /* Faults are those of whole faces. */
    faces.order = order;
    return painter_render_faces(renderer, scene, &faces, error);
}

static bool is_near_side(const frame *f, uint32_t index, point at, double margin)
{
    convex shape;
    shape.count = index == PAINTER_NO_FACE ? 0 : facet_corners(f, index, shape.corners);
    for (int k = 0; k < shape.count; k++)
        if (ramp_at(ramp_beside(shape.corners[k], shape.corners[(k + 1) % shape.count]), at) <
            margin)
            return true;
    return shape.count == 0;
}

/* Corners are snapped for filling, so right on a side of either face, or where the two cross, both
 * have a claim to a pixel. A cure may settle that otherwise than the exact order, with no fault. */
static bool is_borderline(const frame *f, uint32_t a, uint32_t b, point at)
{
    const double margin = 2.0 / SUBPIXELS;
    if (is_near_side(f, a, at, margin) || is_near_side(f, b, at, margin))
        return true;
    depth_plane of_a, of_b;
    plane_of_face(f, a, &of_a);
    plane_of_face(f, b, &of_b);
    return fabs(ramp_at(ramp_as_distance(plane_lead_nearby(f, &of_a, &of_b)), at)) < margin;
}

bool face_maps_make(face_maps *maps, painter_renderer *renderer, const painter_scene *scene,
                    const painter_options *options, painter_error *error)
{
    if (options->order == PAINTER_ORDER_RAYCAST)
        return FAIL_OPTION(error,
                           "the raycast order sorts nothing, so it has no faults to explain");
    if (!isnan(options->step))
        return FAIL_OPTION(error, "faults are those of the whole picture, not of a step");
    size_t count = (size_t)options->width * (size_t)options->height;
    const uint32_t *shown = faces_at_centers(renderer, scene, options, options->order, error);
    maps->shown.count = maps->covered = maps->wrong = 0;
    if (!shown || !(array_append(&maps->shown, shown, count) || FAIL_MEMORY(error)))
        return false;
    maps->pieces = renderer->cure.count;
    painter_options uncut = *options;
    uncut.show_cuts = false;
    if (!(maps->right = faces_at_centers(renderer, scene, &uncut, PAINTER_ORDER_EXACT, error)))
        return false;
    for (size_t i = 0; i < count; i++) {
        size_t row = i / (size_t)options->width;
        point center = {(double)(i % (size_t)options->width) + 0.5, (double)row + 0.5};
        if (maps->right[i] != maps->shown.items[i] && order_is_cure(options->order) &&
            is_borderline(&renderer->frame, maps->right[i], maps->shown.items[i], center))
            maps->shown.items[i] = maps->right[i];
        maps->covered += maps->right[i] != PAINTER_NO_FACE;
        maps->wrong += maps->right[i] != maps->shown.items[i];
    }
    return true;
}

/* In the scene's units. */
static double sort_depth(const frame *f, painter_order order, uint32_t index)
{
    vec3 corners[3];
    view_corners(&f->view, f->scene, index, corners);
    order = order == PAINTER_ORDER_NEWELL ? PAINTER_ORDER_FARTHEST
            : order == PAINTER_ORDER_FILE ? PAINTER_ORDER_CENTROID
                                          : order;
    return order_depth(order, corners[0].z, corners[1].z, corners[2].z) / f->view.scale;
}

typedef struct fault_finder {
    const frame *frame;
    face_maps maps;
    painter_report *report;
    key_array pairs;    /* Sorted, as pair_key(shown, right), and in step with the faults. */
    facet_array facets; /* Of one pair. */
} fault_finder;

static uint64_t pair_at(const fault_finder *finder, size_t pixel)
{
    return pair_key(finder->maps.shown.items[pixel], finder->maps.right[pixel]);
}

static bool is_wrong(const fault_finder *finder, size_t pixel)
{
    return finder->maps.shown.items[pixel] != finder->maps.right[pixel];
}

static size_t fault_at(const fault_finder *finder, size_t pixel)
{
    return keys_lower_bound(finder->pairs.items, finder->pairs.count, pair_at(finder, pixel));
}

painter_fault_face describe_face(const frame *f, painter_order order, uint32_t index)
{
    return (painter_fault_face){index, object_of_face(f->scene, index),
                                sort_depth(f, PAINTER_ORDER_CENTROID, index),
                                sort_depth(f, order, index)};
}

/* A face that stands on another, but for a file's rounding, does not pass through it. */
static bool is_substantial(const convex *part)
{
    convex_measure measure = part->count > 0 ? convex_measure_of(part) : (convex_measure){0};
    return convex_is_wider(&measure, 1.0 / 32);
}

/* Whether each of the two is in front somewhere that both are. */
static bool cross(const frame *f, const facet *a, const facet *b)
{
    convex a_over_b, b_over_a;
    facet_shape(a, &a_over_b);
    if (!convex_clip_to_facet(&a_over_b, b))
        return false;
    convex_split(&a_over_b,
                 ramp_as_distance(plane_lead(f, &a->plane, &b->plane, convex_box(&a_over_b))),
                 &b_over_a);
    return is_substantial(&a_over_b) && is_substantial(&b_over_a);
}

static bool any_cross(const frame *f, const facet_array *facets)
{
    const facet *end = facets->items + facets->count;
    for (const facet *a = facets->items; a < end; a++)
        for (const facet *b = a + 1; b < end; b++)
            if (a->plane.face != b->plane.face && cross(f, a, b))
                return true;
    return false;
}

static bool classify_pair(fault_finder *finder, painter_fault *fault)
{
    const frame *f = finder->frame;
    uint64_t both[] = {key_of_index(fault->shown.triangle), key_of_index(fault->hidden.triangle)};
    depth_plane shown, hidden;
    plane_of_face(f, fault->shown.triangle, &shown);
    plane_of_face(f, fault->hidden.triangle, &hidden);
    if (!facets_build(&finder->facets, f, &(key_array){both, 2, 2}))
        return false;
    fault->kind = planes_coincide(f, &shown, &hidden) ? PAINTER_FAULT_COPLANAR
                  : any_cross(f, &finder->facets)     ? PAINTER_FAULT_CROSSING
                                                      : PAINTER_FAULT_MISORDERED;
    return true;
}

static bool list_faults(fault_finder *finder)
{
    painter_report *report = finder->report;
    key_array *pairs = &finder->pairs;
    if (!array_reserve(pairs, 1))
        return false;
    for (size_t i = 0; i < finder->maps.shown.count; i++)
        if (is_wrong(finder, i) &&
            (pairs->count == 0 || *array_last(pairs) != pair_at(finder, i)) &&
            !array_push(pairs, pair_at(finder, i)))
            return false;
    report->fault_count = pairs->count = quicksort_unique(pairs->items, pairs->count);
    if (!(report->faults = calloc(pairs->count + 1, sizeof *report->faults)))
        return false;
    for (size_t i = 0; i < pairs->count; i++) {
        painter_fault *fault = &report->faults[i];
        fault->shown = describe_face(finder->frame, report->order, pair_high(pairs->items[i]));
        fault->hidden = describe_face(finder->frame, report->order, (uint32_t)pairs->items[i]);
        if (!classify_pair(finder, fault))
            return false;
    }
    return true;
}

/* No order can put right two faces that lie in one cycle of the faces that show. */
static bool find_cycles(painter_report *report, frame *f, painter_error *error)
{
    bool any = false;
    for (size_t i = 0; i < report->fault_count; i++)
        any |= report->faults[i].kind == PAINTER_FAULT_MISORDERED;
    if (!any)
        return true;
    constraint_finder s = {0};
    index_array cycles = {0};
    f->options.style = PAINTER_STYLE_HIDDEN_LINE; /* In which glass hides too, as in the maps. */
    bool ok = find_visible_faces(&s, f) && find_constraints(&s, f) && number_cycles(&s, &cycles);
    for (size_t i = 0; ok && i < report->fault_count; i++) {
        painter_fault *fault = &report->faults[i];
        uint32_t cycle = cycles.items[fault->shown.triangle];
        if (fault->kind == PAINTER_FAULT_MISORDERED && cycle != 0 &&
            cycle == cycles.items[fault->hidden.triangle])
            fault->kind = PAINTER_FAULT_CYCLE;
    }
    if (!ok && allowance_is_overdrawn(&s.overlaps))
        error_set(error, PAINTER_TOO_COMPLEX,
                  "faces overlap in over %d places, too many to search for cycles", MOST_OVERLAPS);
    else if (!ok)
        (void)FAIL_MEMORY(error);
    constraint_finder_free(&s);
    array_free(&cycles);
    return ok;
}

static point place_of_pixel(const painter_report *report, size_t pixel)
{
    size_t row = pixel / (size_t)report->width;
    return (point){(double)(pixel % (size_t)report->width), (double)row};
}

/* Counts and marks each fault's pixels, and adds up their places. */
static void mark_faults(const fault_finder *finder, point *sums)
{
    painter_report *report = finder->report;
    for (size_t pixel = 0; pixel < finder->maps.shown.count; pixel++) {
        if (!is_wrong(finder, pixel))
            continue;
        size_t index = fault_at(finder, pixel);
        painter_fault *fault = &report->faults[index];
        point here = place_of_pixel(report, pixel);
        sums[index] = (point){sums[index].x + here.x, sums[index].y + here.y};
        fault->x = (int)here.x, fault->y = (int)here.y;
        fault->pixels++;
        report->pixels_of_kind[fault->kind]++;
        report->marks[pixel] = (uint8_t)(1 + fault->kind);
    }
}

/* Gives each fault the one of its pixels that is nearest their mean. */
static bool place_faults(fault_finder *finder)
{
    painter_report *report = finder->report;
    point *sums = calloc(report->fault_count + 1, sizeof *sums);
    bool ok = sums && (report->marks = calloc(finder->maps.shown.count + 1, 1));
    if (ok)
        mark_faults(finder, sums);
    for (size_t pixel = 0; ok && pixel < finder->maps.shown.count; pixel++) {
        if (!is_wrong(finder, pixel))
            continue;
        size_t index = fault_at(finder, pixel);
        painter_fault *fault = &report->faults[index];
        point here = place_of_pixel(report, pixel);
        point mean = {sums[index].x / (double)fault->pixels, sums[index].y / (double)fault->pixels};
        if (point_distance(here, mean) < point_distance((point){fault->x, fault->y}, mean))
            fault->x = (int)here.x, fault->y = (int)here.y;
    }
    free(sums);
    return ok;
}

/* A pair is plainly wrong if it has many pixels, and its faces are far apart there. */
static double plainness(const frame *f, const painter_fault *fault)
{
    depth_plane shown, hidden;
    point at = {fault->x + 0.5, fault->y + 0.5};
    plane_of_face(f, fault->shown.triangle, &shown);
    plane_of_face(f, fault->hidden.triangle, &hidden);
    return (double)fault->pixels *
           (1e-4 + fabs(plane_nearness_at(&hidden, at) - plane_nearness_at(&shown, at)));
}

static bool belong_together(const painter_scene *scene, const painter_fault *a,
                            const painter_fault *b)
{
    return a->shown.triangle == b->shown.triangle && a->kind == b->kind &&
           (a->hidden.object == b->hidden.object ||
            strcmp(painter_fault_object_name(scene, a, a->hidden).text,
                   painter_fault_object_name(scene, b, b->hidden).text) == 0);
}

/* A floor that hides a hundred faces of a chair is one fault, with one cure. */
static bool merge_pairs(painter_report *report, const frame *f)
{
    enum { LOOK_BACK = 32 };
    double *best = calloc(report->fault_count + 1, sizeof *best);
    size_t count = 0;
    for (size_t i = 0; best && i < report->fault_count; i++) {
        painter_fault pair = report->faults[i];
        size_t k = count > LOOK_BACK ? count - LOOK_BACK : 0;
        while (k < count && !belong_together(f->scene, &report->faults[k], &pair))
            k++;
        painter_fault *merged = &report->faults[k];
        painter_fault before = k < count ? *merged : (painter_fault){.deepest = -INFINITY};
        count += k == count;
        if (plainness(f, &pair) > best[k]) {
            best[k] = plainness(f, &pair);
            *merged = pair;
        }
        merged->pixels = before.pixels + pair.pixels;
        merged->hidden_faces = before.hidden_faces + 1;
        merged->deepest = greater(before.deepest, pair.hidden.depth);
    }
    report->fault_count = count;
    bool ok = best != NULL;
    free(best);
    return ok;
}

static int largest_first(const void *left, const void *right)
{
    const painter_fault *a = left, *b = right;
    if (a->pixels != b->pixels)
        return a->pixels > b->pixels ? -1 : 1;
    return pair_key(a->shown.triangle, a->hidden.triangle) <
                   pair_key(b->shown.triangle, b->hidden.triangle)
               ? -1
               : 1;
}

painter_report *painter_explain(painter_renderer *renderer, const painter_scene *scene,
                                const painter_options *options, painter_error *error)
{
    options = options ? options : &scene->options;
    painter_report *report = calloc(1, sizeof *report);
    fault_finder finder = {.frame = &renderer->frame, .report = report};
    bool ok = (report || FAIL_MEMORY(error)) &&
              face_maps_make(&finder.maps, renderer, scene, options, error);
    if (ok)
        *report = (painter_report){options->order,
                                   options->width,
                                   options->height,
                                   finder.maps.covered,
                                   .wrong_pixels = finder.maps.wrong,
                                   .pieces = finder.maps.pieces};
    ok = ok && (list_faults(&finder) || FAIL_MEMORY(error)) &&
         find_cycles(report, &renderer->frame, error) &&
         ((place_faults(&finder) && merge_pairs(report, finder.frame)) || FAIL_MEMORY(error)) &&
         (options->order != PAINTER_ORDER_EXACT ||
          painter_count_pieces(renderer, scene, options, &report->pieces, error));
    array_free(&finder.maps.shown);
    array_free(&finder.pairs);
    array_free(&finder.facets);
    if (!ok) {
        painter_report_free(report);
        return NULL;
    }
    if (report->fault_count > 1)
        qsort(report->faults, report->fault_count, sizeof *report->faults, largest_first);
    return report;
}

void painter_report_free(painter_report *report)
{
    if (!report)
        return;
    free(report->faults);
    free(report->marks);
    free(report);
}
