/* Fuchs, Kedem and Naylor, "On visible surface generation by a priori tree structures" (1980).
 *
 * Nothing on the far side of a plane can hide anything on the eye's side. So:
 *
 *     1. Choose a face. It is the root of a binary space partitioning (BSP) tree.
 *     2. Deal the others to the front and the back of its plane, and cut those that cross it.
 *     3. Make a tree of each side in the same way.
 *     4. Paint the side that the eye is not on, then the root, then the eye's side.
 *
 * No depths are compared, and only step 4 asks where the eye is, so one tree would serve every
 * view. The price is in cuts: a plane is endless, and cuts faces that are nowhere near its own.
 *
 * Here one view is wanted, so the tree is walked as it is made, and is not kept. A piece's corners
 * are points (u, v) of its face, whose own corners are at (0, 0), (1, 0) and (0, 1). */
#include "classic/cures.h"

#include "base/quicksort.h"
#include "visibility/rule.h"

#include <limits.h>

typedef enum side { BACK, FRONT, IN_PLANE, ACROSS } side;

/* Pieces that wait their turn: all of a subtree, or those in a node's own plane. */
typedef struct lot {
    uint32_t first; /* Among the waiting pieces. */
    bool is_in_order;
} lot;

typedef struct known_shape {
    uint32_t piece;
    convex shape;
} known_shape;

enum { RECENT_SHAPES = 4096 };

typedef struct bsp {
    piece_list *list;
    const frame *frame;
    double thickness; /* A corner this near a plane lies in it. */
    double tolerance; /* The most by which coplanar faces are apart. */
    /* A stack, with the next to be painted on top. The call stack could be too shallow. */
    ARRAY(lot) lots;
    index_array waiting;
    index_array sides[2]; /* Of the node that is being made. */
    key_array in_plane;   /* As pair_key(face, piece). */
    ARRAY(known_shape) recent;
} bsp;

typedef struct divider {
    depth_plane plane; /* In view space. */
    vec3 rise;         /* Of the height over it, along the scene's axes. */
} divider;

static divider divider_in(const bsp *tree, depth_plane plane)
{
    const view *v = &tree->frame->view;
    return (divider){plane, vec3_scale(view_direction_in_scene(v, plane.normal), v->scale)};
}

static depth_plane plane_of(const bsp *tree, uint32_t piece)
{
    depth_plane plane;
    plane_of_face(tree->frame, piece_face(tree->list, piece), &plane);
    return plane;
}

/* ---- Which side of a plane a piece is on ---- */

/* Lasts until the next call. */
static const convex *shape_of(const bsp *tree, uint32_t piece)
{
    known_shape *own = &tree->recent.items[piece % RECENT_SHAPES];
    if (own->piece != piece) {
        own->piece = piece;
        own->shape.count = 3;
        memcpy(own->shape.corners, (point[]){{0, 0}, {1, 0}, {0, 1}}, 3 * sizeof(point));
        piece_trim(tree->list, piece, 0, &own->shape);
    }
    return &own->shape;
}

/* The heights of the corners of a piece's face. */
static inline vec3 heights_over(const bsp *tree, const divider *by, uint32_t piece)
{
    const frame *f = tree->frame;
    uint32_t index = piece_face(tree->list, piece);
    double at[3];
    for (int k = 0; k < 3; k++)
        at[k] = vec3_dot(by->rise, vec3_sub(face_corner(f->scene, index, k), f->view.eye)) -
                by->plane.offset;
    return (vec3){at[0], at[1], at[2]};
}

static inline range span_of_heights(vec3 at)
{
    return (range){lesser(at.x, lesser(at.y, at.z)), greater(at.x, greater(at.y, at.z))};
}

/* The height at any point of the face, scaled so that within TOUCHING is in the plane. */
static ramp line_of_heights(const bsp *tree, vec3 at)
{
    return ramp_scale((ramp){at.y - at.x, at.z - at.x, at.x}, TOUCHING / tree->thickness);
}

static bool is_nearly_parallel(const bsp *tree, const divider *by, uint32_t index)
{
    const painter_scene *scene = tree->frame->scene;
    double scale = tree->frame->view.scale;
    vec3 first = face_corner(scene, index, 0);
    vec3 normal = vec3_cross(vec3_scale(vec3_sub(face_corner(scene, index, 1), first), scale),
                             vec3_scale(vec3_sub(face_corner(scene, index, 2), first), scale));
    double along = vec3_dot(normal, by->rise) / scale;
    return along * along > 0.998 * vec3_dot(normal, normal);
}

/* A face that keeps its distance overlaps none within the plane, and so need not count. */
static inline bool is_coplanar(const bsp *tree, const divider *by, uint32_t piece, range heights)
{
    uint32_t index = piece_face(tree->list, piece);
    if (index == by->plane.face)
        return true;
    if (heights.low > tree->tolerance || heights.high < -tree->tolerance ||
        !is_nearly_parallel(tree, by, index))
        return false;
    depth_plane own = plane_of(tree, piece);
    return planes_coincide(tree->frame, &by->plane, &own);
}

static inline side side_of_heights(range heights, double thickness)
{
    bool front = heights.high > thickness, back = heights.low < -thickness;
    return front && back ? ACROSS : front ? FRONT : back ? BACK : IN_PLANE;
}

static side side_of(const bsp *tree, const divider *by, uint32_t piece)
{
    vec3 heights = heights_over(tree, by, piece);
    if (is_coplanar(tree, by, piece, span_of_heights(heights)))
        return IN_PLANE;
    side of_face = side_of_heights(span_of_heights(heights), tree->thickness);
    if (of_face != ACROSS || !piece_last_cut(tree->list, piece))
        return of_face;
    return side_of_heights(convex_range(shape_of(tree, piece), line_of_heights(tree, heights)),
                           TOUCHING);
}

/* ---- 1. Choose a face ---- */

typedef struct choice {
    const uint32_t *pieces;
    size_t count;
    divider best;
    int least_cost;
} choice;

/* Any face would do, but a poor choice multiplies the pieces. A few are tried on a sample of the
 * rest, for the one that cuts fewest and parts them most evenly. */
static void try_plane(const bsp *tree, choice *c, depth_plane plane)
{
    enum { SAMPLE = 48, WIDEST_STRIDE = 127, COST_OF_A_CUT = 8 };
    divider by = divider_in(tree, plane);
    int on[ACROSS + 1] = {0};
    size_t stride = 1 + c->count / SAMPLE < WIDEST_STRIDE ? 1 + c->count / SAMPLE : WIDEST_STRIDE;
    for (size_t k = 0; k < c->count && COST_OF_A_CUT * on[ACROSS] < c->least_cost; k += stride)
        on[side_of(tree, &by, c->pieces[k])]++;
    int cost = COST_OF_A_CUT * on[ACROSS] + abs(on[FRONT] - on[BACK]);
    bool gains = plane.face != NO_INDEX || (on[FRONT] > 0 && on[BACK] > 0);
    if (gains && cost < c->least_cost)
        c->best = by, c->least_cost = cost;
}

/* No face of a convex solid parts the others, so its tree would be as deep as they are many. A
 * large lot may therefore take a plane that is no face's: one that stands upright on a side of a
 * face, or that passes through a corner, square to an axis of the scene. */
static void try_free_planes(const bsp *tree, choice *c, const depth_plane *of_face)
{
    const view *v = &tree->frame->view;
    const vec3 axes[] = {{v->right.x, v->down.x, v->ahead.x},
                         {v->right.y, v->down.y, v->ahead.y},
                         {v->right.z, v->down.z, v->ahead.z}};
    vec3 at[3];
    view_corners(v, tree->frame->scene, of_face->face, at);
    for (int i = 0; i < 6; i++) {
        vec3 normal = vec3_unit(
            i < 3 ? axes[i] : vec3_cross(of_face->normal, vec3_sub(at[(i + 1) % 3], at[i % 3])));
        try_plane(tree, c,
                  (depth_plane){.normal = normal,
                                .offset = vec3_dot(normal, at[i % 3]),
                                .area = INFINITY,
                                .face = NO_INDEX});
    }
}

static divider choose_divider(const bsp *tree, const uint32_t *pieces, size_t count)
{
    enum { CANDIDATES = 5, LARGE_LOT = 100 };
    choice c = {pieces, count, .least_cost = INT_MAX};
    size_t stride = 1 + count / CANDIDATES;
    for (size_t i = 0; i < count && c.least_cost > 0; i += stride)
        try_plane(tree, &c, plane_of(tree, pieces[i]));
    for (size_t i = stride / 2; count > LARGE_LOT && i < count && c.least_cost > 0; i += stride) {
        depth_plane of_face = plane_of(tree, pieces[i]);
        try_free_planes(tree, &c, &of_face);
    }
    /* A sign lies in its wall's plane. But rounding tilts its own, which may miss the wall's ends.
     */
    for (size_t i = 0; c.best.plane.face != NO_INDEX && i < count; i++) {
        range heights = span_of_heights(heights_over(tree, &c.best, pieces[i]));
        if (is_coplanar(tree, &c.best, pieces[i], heights) &&
            plane_of(tree, pieces[i]).area > c.best.plane.area)
            c.best = divider_in(tree, plane_of(tree, pieces[i]));
    }
    return c.best;
}

/* ---- 2. Deal the others to its sides ---- */

static bool deal(bsp *tree, const divider *by, uint32_t piece)
{
    piece_list *list = tree->list;
    side where = side_of(tree, by, piece);
    if (where == IN_PLANE)
        return array_push(&tree->in_plane, pair_key(piece_face(list, piece), piece));
    if (where != ACROSS)
        return array_push(&tree->sides[where], piece);
    const convex *shape = shape_of(tree, piece);
    bool is_halved = piece_is_crowded(shape); /* Then both halves are yet to be dealt. */
    uint32_t made = piece_list_size(list);
    return piece_cut(list, piece, shape, line_of_heights(tree, heights_over(tree, by, piece))) &&
           array_push(is_halved ? &tree->waiting : &tree->sides[FRONT], made) &&
           array_push(is_halved ? &tree->waiting : &tree->sides[BACK], made + 1);
}

/* ---- 3 and 4. Make a tree of each side, and paint the far one first ---- */

static bool start_lot(bsp *tree, bool is_in_order)
{
    return array_push(&tree->lots, (lot){(uint32_t)tree->waiting.count, is_in_order});
}

static bool add_side(bsp *tree, side which)
{
    const index_array *pieces = &tree->sides[which];
    return pieces->count == 0 ||
           (start_lot(tree, false) && array_append(&tree->waiting, pieces->items, pieces->count));
}

/* Of faces in one plane, the later is painted later. */
static bool add_pieces_in_plane(bsp *tree)
{
    bool ok = start_lot(tree, true);
    quicksort(tree->in_plane.items, tree->in_plane.count);
    for (size_t i = 0; ok && i < tree->in_plane.count; i++)
        ok = array_push(&tree->waiting, (uint32_t)tree->in_plane.items[i]);
    return ok;
}

/* The eye is at the origin; or without perspective, endlessly far back along z. */
static side side_of_eye(const bsp *tree, const depth_plane *plane)
{
    return (tree->frame->view.perspective ? plane->offset : plane->normal.z) < 0 ? FRONT : BACK;
}

/* Replaces the waiting pieces from `first` on with three lots. */
static bool make_node(bsp *tree, size_t first)
{
    enum { TESTS_A_PIECE = 4 };
    size_t count = tree->waiting.count - first;
    divider by = choose_divider(tree, tree->waiting.items + first, count);
    tree->list->tests += TESTS_A_PIECE * count;
    tree->sides[BACK].count = tree->sides[FRONT].count = tree->in_plane.count = 0;
    bool ok = !piece_list_is_overtested(tree->list);
    for (size_t i = first; ok && i < tree->waiting.count; i++)
        ok = deal(tree, &by, tree->waiting.items[i]);
    tree->waiting.count = first;
    side near = side_of_eye(tree, &by.plane);
    return ok && add_side(tree, near) && add_pieces_in_plane(tree) && add_side(tree, !near);
}

static bool take_lot(bsp *tree)
{
    lot own = tree->lots.items[--tree->lots.count];
    size_t count = tree->waiting.count - own.first;
    if (!own.is_in_order && count > 1)
        return make_node(tree, own.first);
    tree->waiting.count = own.first;
    return array_append(&tree->list->order, tree->waiting.items + own.first, count);
}

/* ---- The whole ---- */

/* A face without area has no plane. It hides nothing either, and so is painted first. */
static bool gather_faces(bsp *tree)
{
    bool ok = start_lot(tree, false);
    for (uint32_t i = 0; ok && i < tree->list->faces; i++) {
        bool has_plane = plane_of(tree, i).area > tree->thickness * tree->thickness;
        ok = array_push(has_plane ? &tree->waiting : &tree->list->order, i);
    }
    return ok;
}

/* The painter needs the cuts as lines in the picture. */
static void project_cuts(piece_list *list)
{
    const point corners[] = {{0, 0}, {1, 0}, {0, 1}};
    for (size_t i = 0; i < list->cuts.count; i++) {
        face_cut *own = &list->cuts.items[i];
        ramp weights[3], line = {0, 0, 0};
        face_weights(list->frame, own->face, weights);
        for (int k = 0; k < 3; k++)
            line = ramp_sub(line, ramp_scale(weights[k], -ramp_at(own->line, corners[k])));
        own->line = ramp_as_distance(line);
    }
}

bool bsp_order(piece_list *list)
{
    bsp tree = {list, list->frame, .thickness = 1e-9 * lesser(list->frame->view.diagonal, 1)};
    tree.tolerance = tolerance_at_depth(&list->frame->view, INFINITY) + tree.thickness;
    bool ok = gather_faces(&tree) && array_resize(&tree.recent, RECENT_SHAPES);
    for (size_t i = 0; i < tree.recent.count; i++)
        tree.recent.items[i].piece = NO_INDEX;
    while (ok && tree.lots.count > 0)
        ok = take_lot(&tree);
    if (ok)
        project_cuts(list);
    array_free(&tree.recent);
    array_free(&tree.lots);
    array_free(&tree.waiting);
    array_free(&tree.sides[BACK]);
    array_free(&tree.sides[FRONT]);
    array_free(&tree.in_plane);
    return ok;
}
