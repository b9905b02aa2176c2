#include "visibility/hull_tree.h"

/* Below this depth, nodes are halved by count, so that no scene can make the tree a list. */
enum { DEEPEST_BY_PLACE = 40 };

/* In the scene, where slivers that only overlap in the picture lie apart. */
typedef struct hull_center {
    double place[3];
    const hull *leaf;
} hull_center;

void hull_tree_free(hull_tree *tree)
{
    array_free(&tree->hulls);
    array_free(&tree->trapezoids);
    array_free(&tree->centers);
}

static hull leaf_of(const frame *f, const facet *shape)
{
    const depth_plane *plane = &shape->plane;
    double coplanar = lesser(coplanar_margin(&f->view, plane->bounds) * plane->slant,
                             plane->bounds.high - plane->bounds.low);
    double rounding = TOUCHING * (fabs(plane->nearness.per_x) + fabs(plane->nearness.per_y)) +
                      1e-12 * fabs(plane->bounds.high);
    convex corners;
    facet_shape(shape, &corners);
    return (hull){.shape = shape,
                  .slab = {-coplanar - rounding, coplanar + rounding},
                  .contours = EMPTY_RECT,
                  .area = polygon_turn(corners.corners, corners.count) / 2};
}

bool hull_tree_begin(hull_tree *tree, const frame *f, const facet_array *facets)
{
    size_t count = facets->count;
    /* Nodes point at each other, so nothing may move from here on. */
    if (!array_reserve(&tree->hulls, 2 * count) || !array_reserve(&tree->trapezoids, count) ||
        !array_resize(&tree->centers, count))
        return false;
    tree->hulls.count = count;
    tree->trapezoids.count = 0;
    for (size_t i = 0; i < count; i++) {
        vec3 sum = {0, 0, 0};
        for (int k = 0; k < 3; k++)
            sum = vec3_add(sum, face_corner(f->scene, facets->items[i].plane.face, k));
        tree->hulls.items[i] = leaf_of(f, &facets->items[i]);
        tree->centers.items[i] = (hull_center){{sum.x, sum.y, sum.z}, &tree->hulls.items[i]};
    }
    return true;
}

/* ---- Bounds ---- */

static range extent_of_both(quad a, quad b)
{
    return (range){quad_extent(quad_lesser(a, b)).low, quad_extent(quad_greater(a, b)).high};
}

/* The direction of the longest side of either. */
static point axis_of(const facet *const shapes[2])
{
    double longest = -1;
    point axis = {1, 0};
    for (int i = 0; i < 2; i++) {
        quad x = quad_next(shapes[i]->x) - shapes[i]->x, y = quad_next(shapes[i]->y) - shapes[i]->y;
        quad squares = x * x + y * y;
        for (int k = 0; k < 4; k++) {
            axis = squares[k] > longest ? (point){shapes[i]->per_y[k], -shapes[i]->per_x[k]} : axis;
            longest = greater(longest, squares[k]);
        }
    }
    return axis;
}

/* A line, in coordinates along an axis and across it. */
typedef struct flank {
    double slope, across;
} flank;

/* The lines below and above the corners that leave the least room at the axis's origin, and so the
 * least area, of those that are parallel to some side. */
static void find_flanks(const facet *const shapes[2], point axis, const quad along[2],
                        const quad across[2], flank flanks[2])
{
    flanks[0] = (flank){0, -INFINITY};
    flanks[1] = (flank){0, INFINITY};
    for (int i = 0; i < 2; i++) {
        quad slopes = (shapes[i]->per_x * axis.x + shapes[i]->per_y * axis.y) /
                      (shapes[i]->per_x * axis.y - shapes[i]->per_y * axis.x);
        for (int k = 0; k < shapes[i]->side_count; k++) {
            if (!(fabs(slopes[k]) <= 1))
                continue;
            range reach =
                extent_of_both(across[0] - along[0] * slopes[k], across[1] - along[1] * slopes[k]);
            flanks[0] = reach.low > flanks[0].across ? (flank){slopes[k], reach.low} : flanks[0];
            flanks[1] = reach.high < flanks[1].across ? (flank){slopes[k], reach.high} : flanks[1];
        }
    }
}

static void put_side(facet *shape, int k, ramp distance)
{
    shape->per_x[k] = distance.per_x;
    shape->per_y[k] = distance.per_y;
    shape->base[k] = distance.base;
}

static void fit_trapezoid(const facet *const shapes[2], facet *around)
{
    point axis = axis_of(shapes);
    ramp forward = {axis.x, axis.y, 0}, sideways = {-axis.y, axis.x, 0};
    range ends = extent_of_both(facet_ramp(shapes[0], forward), facet_ramp(shapes[1], forward));
    double middle = (ends.low + ends.high) / 2, half = (ends.high - ends.low) / 2;
    forward.base = -middle;
    flank flanks[2];
    find_flanks(shapes, axis,
                (quad[]){facet_ramp(shapes[0], forward), facet_ramp(shapes[1], forward)},
                (quad[]){facet_ramp(shapes[0], sideways), facet_ramp(shapes[1], sideways)}, flanks);
    for (int k = 0; k < 4; k++) {
        double along = k == 1 || k == 2 ? half : -half;
        double across = flanks[k / 2].across + flanks[k / 2].slope * along;
        around->x[k] = axis.x * (middle + along) - axis.y * across;
        around->y[k] = axis.y * (middle + along) + axis.x * across;
    }
    for (int i = 0; i < 2; i++) {
        ramp above = ramp_sub(sideways, ramp_scale(forward, flanks[i].slope));
        above.base -= flanks[i].across;
        put_side(around, 2 * i, ramp_as_distance(ramp_scale(above, i ? -1 : 1)));
    }
    put_side(around, 1, (ramp){-axis.x, -axis.y, ends.high});
    put_side(around, 3, (ramp){axis.x, axis.y, -ends.low});
    around->side_count = 4;
    around->box = rect_joined(shapes[0]->box, shapes[1]->box);
}

static const hull *join(hull_tree *tree, const hull *a, const hull *b)
{
    facet *around = &tree->trapezoids.items[tree->trapezoids.count++];
    fit_trapezoid((const facet *[]){a->shape, b->shape}, around);
    ramp of_a = a->shape->plane.nearness, of_b = b->shape->plane.nearness;
    ramp mean = ramp_sub(of_a, ramp_scale(ramp_sub(of_a, of_b), b->area / (a->area + b->area)));
    around->plane.nearness = mean;
    quad off_a = facet_ramp(a->shape, ramp_sub(of_a, mean)),
         off_b = facet_ramp(b->shape, ramp_sub(of_b, mean));
    hull *both = &tree->hulls.items[tree->hulls.count++];
    *both = (hull){around,
                   {extent_of_both(off_a + a->slab.low, off_b + b->slab.low).low,
                    extent_of_both(off_a + a->slab.high, off_b + b->slab.high).high},
                   rect_joined(a->contours, b->contours),
                   a->area + b->area,
                   {a, b}};
    return both;
}

/* ---- The tree ---- */

/* Parts them at the middle of their longest extent, and returns how many come first. */
static size_t part_by_place(hull_center *centers, size_t count)
{
    range longest = {0, 0};
    int axis = 0;
    for (int k = 0; k < 3; k++) {
        range own = {INFINITY, -INFINITY};
        for (size_t i = 0; i < count; i++)
            own = (range){lesser(own.low, centers[i].place[k]),
                          greater(own.high, centers[i].place[k])};
        if (own.high - own.low > longest.high - longest.low)
            longest = own, axis = k;
    }
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        hull_center next = centers[i];
        centers[i] = centers[first];
        centers[first] = next;
        first += next.place[axis] < (longest.low + longest.high) / 2;
    }
    return first;
}

static const hull *build(hull_tree *tree, hull_center *centers, size_t count, int depth)
{
    if (count == 1)
        return centers->leaf;
    size_t first = count > 2 && depth < DEEPEST_BY_PLACE ? part_by_place(centers, count) : 0;
    first = first == 0 || first == count ? count / 2 : first;
    const hull *one = build(tree, centers, first, depth + 1);
    return join(tree, one, build(tree, centers + first, count - first, depth + 1));
}

void hull_tree_finish(hull_tree *tree)
{
    build(tree, tree->centers.items, tree->centers.count, 0);
}

/* ---- Pairs ---- */

typedef struct meeting_search {
    rect box;
    facet_pair_visitor *visit;
    void *context;
} meeting_search;

static bool slabs_meet(const hull *a, const hull *b, range apart)
{
    return apart.low + a->slab.low <= b->slab.high && apart.high + a->slab.high >= b->slab.low;
}

static bool may_meet(const hull *a, const hull *b, rect box)
{
    ramp apart = ramp_sub(a->shape->plane.nearness, b->shape->plane.nearness);
    box = rect_common(box, rect_common(a->shape->box, b->shape->box));
    if (box.left > box.right || box.top > box.bottom || !slabs_meet(a, b, ramp_range(apart, box)) ||
        !facets_overlap(a->shape, b->shape))
        return false;
    convex common;
    facet_shape(a->shape, &common);
    /* Faces that only touch may each end a sliver short. */
    double slack = SLIVER * (fabs(apart.per_x) + fabs(apart.per_y));
    if (!convex_clip_to_facet(&common, b->shape))
        return false;
    range over = convex_range(&common, apart);
    return slabs_meet(a, b, (range){over.low - slack, over.high + slack});
}

static bool visit_between(const meeting_search *search, const hull *a, const hull *b)
{
    if (!may_meet(a, b, search->box))
        return true;
    if (!a->halves[0] && !b->halves[0])
        return a < b ? search->visit(search->context, a->shape, b->shape)
                     : search->visit(search->context, b->shape, a->shape);
    bool opens_a = a->halves[0] && (!b->halves[0] || a->area > b->area);
    const hull *opened = opens_a ? a : b, *other = opens_a ? b : a;
    return visit_between(search, opened->halves[0], other) &&
           visit_between(search, opened->halves[1], other);
}

bool hull_tree_visit_meetings(const hull_tree *tree, rect box, facet_pair_visitor *visit,
                              void *context)
{
    meeting_search search = {rect_grown(box, SLIVER), visit, context};
    for (const hull *node = hull_tree_root(tree); node->halves[0]; node--)
        if (!visit_between(&search, node->halves[0], node->halves[1]))
            return false;
    return true;
}
