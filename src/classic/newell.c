/* Newell, Newell and Sancha, "A solution to the hidden surface problem" (1972).
 *
 * The sort is only a first guess, which is checked before each face is painted:
 *
 *     1. Sort the faces by their farthest corners.
 *     2. Take the first, P. If five tests show that it hides no face Q still to come, paint it.
 *     3. If it may hide some Q, swap: mark Q, move it ahead of P, and ask the same about Q.
 *     4. If that Q is already marked, the swaps are going round in a cycle. Split a face.
 *
 * So a face is cut only where no order could be found, and most scenes need few cuts. The price is
 * that the tests are made afresh for each view, among all pairs that overlap both in depth and in
 * the picture. A tree of boxes finds those, which makes the first two tests for many Q at once.
 *
 * As in the paper, all this happens after projection. A piece is a convex polygon in the picture,
 * and its plane is its nearness as a linear function there (visibility/rule.h). */
#include "classic/cures.h"

#include "base/quicksort.h"
#include "scene/box_tree.h"
#include "view/depth_key.h"
#include "visibility/facet.h"

/* In pixels. Pieces that overlap by less only touch. */
#define HAIR (100 * TOUCHING)

/* A piece that is divided counts as painted once both its halves are. */
typedef enum piece_state { WAITING, MARKED, DIVIDED, PAINTED } piece_state;

typedef union piece_link {
    uint32_t half; /* Once it is divided: the first of the two. */
    /* Until then: 1 plus its place among the suspects, counting those that are dropped. */
    uint32_t untested;
} piece_link;

/* What the tests need of a piece. Of a million, that would be too much to keep. */
typedef struct candidate {
    uint32_t piece;
    rect box;
    depth_plane plane;
    convex shape;
} candidate;

enum { RECENT_PIECES = 4096 };

typedef struct newell {
    piece_list *list;
    ARRAY(candidate) recent;
    index_array sorted; /* The faces, farthest first. The parts of one keep its place. */
    size_t first;       /* Of those that are not all painted. */
    box_tree boxes;     /* Of the faces in the picture, each at the depth that it was sorted by. */

    byte_array states; /* By piece, as are the links. */
    ARRAY(piece_link) links;
    index_array ahead; /* The marked pieces. Each was moved ahead of the one before it here. */

    /* For some pieces, the faces that each may hide, farthest first, and then NO_INDEX. */
    index_array suspects;
    uint32_t dropped; /* From the front of the suspects, to save memory. */
    key_array found;
} newell;

/* A piece that is culled or out of sight has no corners. The result lasts until the next call. */
static const candidate *look_at(const newell *n, uint32_t piece)
{
    candidate *c = &n->recent.items[piece % RECENT_PIECES];
    if (c->piece == piece)
        return c;
    c->piece = piece;
    plane_of_face(n->list->frame, piece_face(n->list, piece), &c->plane);
    piece_outline(n->list, piece, &c->shape);
    c->box = rect_grown(convex_box(&c->shape), -HAIR / 2); /* Neighbors only touch. */
    return c;
}

/* ---- 1. Sort by the farthest corner ---- */

static uint64_t key_of(const depth_plane *plane)
{
    return pair_key(depth_bits(plane->bounds.low), plane->face);
}

/* A nearness, rounded as in a key, and scaled so that the tree's boxes are about pixels deep. */
static double tree_depth(const newell *n, double nearness)
{
    return (float)nearness * n->list->frame->view.focal.y;
}

static bool sort_faces(newell *n)
{
    uint32_t count = n->list->faces;
    key_array keys = {0};
    bool ok = array_resize(&keys, count) && array_resize(&n->sorted, count) &&
              array_reserve(&n->boxes.entries, count);
    for (uint32_t i = 0; ok && i < count; i++) {
        const candidate *own = look_at(n, i);
        double depth = tree_depth(n, own->plane.bounds.low);
        if (own->shape.count > 0)
            n->boxes.entries.items[n->boxes.entries.count++] =
                (box_entry){box_of_rect(own->box, (range){depth, depth}), i};
        keys.items[i] = key_of(&own->plane);
    }
    if (ok)
        quicksort_on(n->list->frame->workers, keys.items, count);
    for (uint32_t i = 0; ok && i < count; i++)
        n->sorted.items[i] = (uint32_t)keys.items[i];
    array_free(&keys);
    return ok && box_tree_build(&n->boxes);
}

/* ---- 2. The five tests, from the cheapest to the dearest ---- */

/* Positive where Q's plane is nearer than P's, and in pixels from where they cross. Of two faces in
 * one plane, which the paper leaves open, the later counts as the nearer. */
static ramp lead_of_q(const newell *n, const candidate *p, const candidate *q)
{
    if (planes_coincide(n->list->frame, &p->plane, &q->plane))
        return (ramp){0, 0, q->plane.face >= p->plane.face ? 1 : -1};
    return ramp_as_distance(ramp_sub(q->plane.nearness, p->plane.nearness));
}

/* Positive within the piece. Rounding leaves no direction to a very short side. */
static ramp side_of(const convex *shape, int k)
{
    point from = shape->corners[k], to = shape->corners[(k + 1) % shape->count];
    return point_distance(from, to) > TOUCHING ? ramp_beside(from, to) : (ramp){0, 0, 1};
}

/* The paper asks only whether the outlines overlap. Asking whether P is also the nearer anywhere in
 * that overlap takes one more line. Then only a true cycle causes a cut, which halves their number.
 */
static bool covers_part_of(const candidate *p, const candidate *q, ramp lead)
{
    convex common;
    convex_copy(&common, &p->shape);
    for (int k = 0; k < q->shape.count; k++)
        if (!convex_clip(&common, ramp_sub(side_of(&q->shape, k), (ramp){0, 0, HAIR})))
            return false;
    return convex_range(&common, lead).low < -HAIR;
}

/* Passing any one test clears P. The first has been made by the tree. */
static bool may_hide(const newell *n, const candidate *p, const candidate *q)
{
    enum { TESTS_A_PAIR = 8 };
    n->list->tests += TESTS_A_PAIR;
    if (!rects_touch(p->box, q->box)) /* Test 2: their boxes in the picture are apart. */
        return false;
    ramp lead = lead_of_q(n, p, q);
    if (convex_range(&p->shape, lead).low >= -HAIR) /* Test 3: P is behind Q's plane. */
        return false;
    if (convex_range(&q->shape, lead).low >= -HAIR) /* Test 4: Q is before P's plane. */
        return false;
    return covers_part_of(p, q, lead); /* Test 5: P covers no part of Q. */
}

/* Returns the first part of a piece that is still to come and that P may hide, or NULL. */
static const candidate *find_hidden_part(const newell *n, const candidate *p, uint32_t piece)
{
    n->list->tests++;
    if (n->states.items[piece] == PAINTED)
        return NULL;
    if (n->states.items[piece] != DIVIDED) {
        const candidate *q = look_at(n, piece);
        return may_hide(n, p, q) ? q : NULL;
    }
    uint32_t half = n->links.items[piece].half;
    range over = convex_range(&p->shape, piece_last_cut(n->list, half)->line);
    const candidate *q = over.high > 0 ? find_hidden_part(n, p, half) : NULL;
    return !q && over.low < 0 ? find_hidden_part(n, p, half + 1) : q;
}

typedef struct reach {
    const newell *n;
    const candidate *p;
    float_box box;
} reach;

/* Tests 1 and 2, for all the faces in one of the tree's boxes. Test 1 clears P of each Q that is
 * all nearer than P is where their boxes overlap. */
static inline bool is_within_reach(const float_box *box, const void *context)
{
    const reach *r = context;
    if (!boxes_touch(box, &r->box))
        return false;
    rect common =
        rect_common((rect){box->lower[0], box->lower[1], box->upper[0], box->upper[1]}, r->p->box);
    range depths = plane_bounds_in(&r->n->list->frame->view, &r->p->plane, common);
    return box->lower[2] <= tree_depth(r->n, depths.high);
}

/* What is farther than the first of the sorted faces has been painted. */
static bool list_suspects(newell *n, const candidate *p)
{
    double farthest = look_at(n, n->sorted.items[n->first])->plane.bounds.low;
    range depths = {tree_depth(n, farthest), tree_depth(n, p->plane.bounds.high)};
    reach of_p = {n, p, box_of_rect(p->box, depths)};
    box_walk walk = {.tree = &n->boxes};
    n->found.count = 0;
    for (uint32_t index; box_walk_next(&walk, is_within_reach, &of_p, &index);) {
        const candidate *q = index == p->plane.face ? NULL : find_hidden_part(n, p, index);
        if (q && !array_push(&n->found, key_of(&q->plane)))
            return false;
    }
    n->list->tests += walk.tests / 4;
    quicksort(n->found.items, n->found.count);
    n->links.items[p->piece].untested = n->dropped + 1 + (uint32_t)n->suspects.count;
    bool ok = true;
    for (size_t i = 0; ok && i < n->found.count; i++)
        ok = array_push(&n->suspects, (uint32_t)n->found.items[i]);
    return ok && array_push(&n->suspects, NO_INDEX);
}

/* Returns the first piece in the list that P may hide, or NULL. A later call goes on from there. */
static const candidate *find_hidden(newell *n, const candidate *p)
{
    for (uint32_t *at = &n->links.items[p->piece].untested;; ++*at) {
        uint32_t suspect = n->suspects.items[*at - n->dropped - 1];
        const candidate *q = suspect == NO_INDEX ? NULL : find_hidden_part(n, p, suspect);
        if (q || suspect == NO_INDEX)
            return q;
    }
}

/* ---- 3. Swap ---- */

static bool move_ahead(newell *n, uint32_t piece)
{
    n->states.items[piece] = MARKED;
    return array_push(&n->ahead, piece);
}

/* Takes back the moves of a piece and of all that went ahead of it. */
static void move_back(newell *n, uint32_t piece)
{
    while (n->states.items[piece] == MARKED)
        n->states.items[n->ahead.items[--n->ahead.count]] = WAITING;
}

/* ---- 4. Split ---- */

static bool passes_through(ramp line, const candidate *c)
{
    range over = convex_range(&c->shape, line);
    return over.low < -HAIR && over.high > HAIR;
}

/* Both parts go back to its place in the list, unmarked. */
static bool split(newell *n, const candidate *c, ramp line)
{
    move_back(n, c->piece);
    piece_link progress = n->links.items[c->piece];
    bool ok = piece_cut(n->list, c->piece, &c->shape, line);
    n->states.items[c->piece] = DIVIDED;
    n->links.items[c->piece].half = (uint32_t)n->links.count;
    for (int half = 0; ok && half < 2; half++)
        ok = array_push(&n->states, WAITING) && array_push(&n->links, progress);
    return ok;
}

/* Finds a side of one piece whose line passes through another. */
static bool find_side_through(const candidate *own, const candidate *other, ramp *line)
{
    for (int k = 0; k < own->shape.count; k++)
        if (passes_through(*line = side_of(&own->shape, k), other))
            return true;
    return false;
}

/* One of the two is cut by the other's plane. A cycle can also be made of faces that such planes
 * miss, and then the cut follows the other's outline. Returns which to cut, or NULL. */
static const candidate *find_cut(const newell *n, const candidate *p, const candidate *q,
                                 ramp *line)
{
    *line = lead_of_q(n, p, q);
    if (passes_through(*line, p))
        return p;
    if (passes_through(*line, q))
        return q;
    if (find_side_through(q, p, line))
        return p;
    return find_side_through(p, q, line) ? q : NULL;
}

/* P hides Q, which hides the piece that went ahead of it, and so on round to P. */
static bool break_cycle(newell *n, uint32_t q)
{
    candidate hidden = *look_at(n, q);
    size_t i = n->ahead.count;
    do {
        const candidate *hiding = look_at(n, n->ahead.items[--i]);
        ramp line;
        const candidate *chosen = find_cut(n, hiding, &hidden, &line);
        if (chosen)
            return split(n, chosen, line);
        hidden = *hiding;
    } while (hidden.piece != q);
    /* All have one outline, and none cross. Only faces that are so close that some count as
     * coplanar and some not can get here, and no order of those is right. */
    n->links.items[*array_last(&n->ahead)].untested++;
    return true;
}

/* ---- The whole ---- */

static bool paint(newell *n, uint32_t piece)
{
    uint8_t *states = n->states.items;
    move_back(n, piece);
    states[piece] = PAINTED;
    for (const face_cut *last = piece_last_cut(n->list, piece); last;
         last = piece_last_cut(n->list, last->divided)) {
        uint32_t half = n->links.items[last->divided].half;
        if (states[half] != PAINTED || states[half + 1] != PAINTED)
            break;
        states[last->divided] = PAINTED;
    }
    while (n->first < n->sorted.count && states[n->sorted.items[n->first]] == PAINTED)
        n->first++;
    return array_push(&n->list->order, piece);
}

static uint32_t first_in_list(const newell *n)
{
    uint32_t piece = n->sorted.items[n->first];
    while (n->states.items[piece] == DIVIDED) {
        uint32_t half = n->links.items[piece].half;
        piece = half + (n->states.items[half] == PAINTED);
    }
    return piece;
}

static bool take_one_step(newell *n)
{
    enum { MOST_SUSPECTS = 1 << 20 };
    if (n->suspects.count > MOST_SUSPECTS) {
        n->dropped += (uint32_t)n->suspects.count;
        n->suspects.count = 0;
    }
    if (n->ahead.count == 0)
        return move_ahead(n, first_in_list(n));
    candidate p = *look_at(n, *array_last(&n->ahead));
    if (p.shape.count == 0)
        return paint(n, p.piece);
    if (n->links.items[p.piece].untested <= n->dropped && !list_suspects(n, &p))
        return false;
    const candidate *q = find_hidden(n, &p);
    if (!q)
        return paint(n, p.piece);
    return n->states.items[q->piece] == MARKED ? break_cycle(n, q->piece) : move_ahead(n, q->piece);
}

bool newell_order(piece_list *list)
{
    newell n = {.list = list};
    bool ok = array_resize(&n.recent, RECENT_PIECES);
    for (size_t i = 0; i < n.recent.count; i++)
        n.recent.items[i].piece = NO_INDEX;
    ok = ok && sort_faces(&n) && array_fill(&n.states, list->faces, WAITING) &&
         array_fill(&n.links, list->faces, 0);
    while (ok && n.first < n.sorted.count)
        ok = take_one_step(&n) && !piece_list_is_overtested(list);
    array_free(&n.recent);
    array_free(&n.sorted);
    box_tree_free(&n.boxes);
    array_free(&n.states);
    array_free(&n.links);
    array_free(&n.ahead);
    array_free(&n.suspects);
    array_free(&n.found);
    return ok;
}
