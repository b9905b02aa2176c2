/* From a cut's loops to its caps. The loops are taken from left to right, so that each is met after
 * any that holds it. */
#include "scene/cut.h"

#include "base/quicksort.h"
#include "scene/box_tree.h"

/* Of a loop's corners, to tell whether another holds it. */
enum { CORNERS_TRIED = 16 };

typedef struct nester {
    plane_cut *cut;
    double scale; /* From the plane's coordinates to the trees', in which the scene is 1 across. */
    box_tree loops;
    box_tree sides; /* Each at its loop's number as a depth. It is built when it is first needed. */
    index_array around; /* The loops whose boxes hold that of the one in hand. */
    index_array parents;
    byte_array is_hole;
} nester;

static int leftmost_first(const void *left, const void *right)
{
    const cut_loop *a = left, *b = right;
    if (a->box.left != b->box.left)
        return a->box.left < b->box.left ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

static float_box tree_box(const nester *n, rect box, double depth)
{
    return box_of_rect((rect){box.left * n->scale, box.top * n->scale, box.right * n->scale,
                              box.bottom * n->scale},
                       (range){depth, depth});
}

point cut_inset_corner(const plane_cut *c, const cut_loop *loop, uint32_t corner)
{
    const point *at = c->flat.items + loop->first;
    point own = at[corner], before = at[(corner + loop->count - 1) % loop->count],
          after = at[(corner + 1) % loop->count];
    double hair = c->plane.tolerance / 100, in = hair / greater(point_distance(before, own), hair),
           out = hair / greater(point_distance(own, after), hair);
    return (point){own.x - (own.y - before.y) * in - (after.y - own.y) * out,
                   own.y + (own.x - before.x) * in + (after.x - own.x) * out};
}

/* ---- Which loop holds which ---- */

static point side_end(const plane_cut *c, const cut_loop *loop, uint32_t corner)
{
    return c->flat.items[corner + 1 < loop->first + loop->count ? corner + 1 : loop->first];
}

static bool index_sides(nester *n)
{
    const plane_cut *c = n->cut;
    for (const cut_loop *loop = c->loops.items; loop <= array_last(&c->loops); loop++) {
        for (uint32_t i = loop->first; i < loop->first + loop->count; i++) {
            rect box = rect_including(rect_at(c->flat.items[i]), side_end(c, loop, i));
            if (!array_push(&n->sides.entries,
                            (box_entry){tree_box(n, box, (double)(loop - c->loops.items)), i}))
                return false;
        }
    }
    return box_tree_build(&n->sides);
}

/* Counts the sides that a ray to the right crosses. */
static bool loop_holds_point(const nester *n, const cut_loop *loop, point p)
{
    float_box ray =
        tree_box(n, (rect){p.x, p.y, loop->box.right, p.y}, (double)(loop - n->cut->loops.items));
    box_walk walk = {.tree = &n->sides};
    bool inside = false;
    for (uint32_t corner; box_walk_next(&walk, boxes_touch, &ray, &corner);) {
        point a = n->cut->flat.items[corner], b = side_end(n->cut, loop, corner);
        inside ^= corner - loop->first < loop->count && (a.y > p.y) != (b.y > p.y) &&
                  a.x + (b.x - a.x) * ((p.y - a.y) / (b.y - a.y)) > p.x;
    }
    return inside;
}

static bool loop_holds(const nester *n, const cut_loop *outer, const cut_loop *inner)
{
    bool holds = true;
    for (uint32_t i = 0; holds && i < inner->count; i += 1 + inner->count / CORNERS_TRIED)
        holds = loop_holds_point(n, outer, cut_inset_corner(n->cut, inner, i));
    return holds;
}

/* A shaft does not hold its bore, nor the bore the shaft, if they are as wide as each other. */
static bool box_holds(const plane_cut *c, rect outer, rect box)
{
    rect room = rect_grown(outer, -c->plane.tolerance);
    return box.left > room.left && box.top > room.top && box.right < room.right &&
           box.bottom < room.bottom;
}

/* A smaller loop is the better parent, and one of the same object better still. */
static bool is_better_parent(const cut_loop *a, const cut_loop *b, const cut_loop *loop)
{
    int kinship = (a->object == loop->object) - (b->object == loop->object);
    return kinship != 0 ? kinship > 0 : a->area != b->area ? a->area < b->area : a < b;
}

/* Uses up the loops around it. Returns NO_INDEX if none holds it. */
static uint32_t find_parent(nester *n, const cut_loop *loop)
{
    const cut_loop *loops = n->cut->loops.items;
    for (uint32_t *around = n->around.items; n->around.count > 0;) {
        size_t best = 0;
        for (size_t i = 1; i < n->around.count; i++)
            best = is_better_parent(&loops[around[i]], &loops[around[best]], loop) ? i : best;
        if (loop_holds(n, &loops[around[best]], loop))
            return around[best];
        around[best] = around[--n->around.count];
    }
    return NO_INDEX;
}

/* ---- Rims and holes ---- */

/* Where the winding cannot be trusted, an object's loops are rims and holes by turns. */
static bool is_hole_in(const cut_loop *loop, const cut_loop *parent)
{
    return parent->solid && (loop->object == parent->object ? loop->turn * parent->turn <= 0
                                                            : loop->turn < 0 && parent->turn > 0);
}

static void add_to_parent(nester *n, uint32_t hole)
{
    cut_loop *loops = n->cut->loops.items, *rim = &loops[n->parents.items[hole]];
    loops[hole].next_hole = rim->first_hole;
    rim->first_hole = hole;
    n->is_hole.items[hole] = true;
}

static bool is_clear_of_holes(const nester *n, uint32_t index)
{
    const cut_loop *loops = n->cut->loops.items;
    float_box box = tree_box(n, loops[index].box, 0);
    box_walk walk = {.tree = &n->loops};
    for (uint32_t other; box_walk_next(&walk, boxes_touch, &box, &other);)
        if (n->is_hole.items[other] && n->parents.items[other] == n->parents.items[index] &&
            rects_touch(loops[other].box, loops[index].box))
            return false;
    return true;
}

/* Finds, among the loops before it, its neighbors and those that may hold it. */
static bool look_around(nester *n, uint32_t index)
{
    plane_cut *c = n->cut;
    const cut_loop *loop = &c->loops.items[index];
    rect reach = rect_grown(loop->box, 0.02 * rect_girth(loop->box));
    float_box box = tree_box(n, reach, 0);
    box_walk walk = {.tree = &n->loops};
    bool ok = true;
    n->around.count = 0;
    for (uint32_t i; ok && box_walk_next(&walk, boxes_touch, &box, &i);) {
        const cut_loop *other = &c->loops.items[i];
        if (i >= index || !rects_touch(reach, other->box))
            continue;
        uint32_t a = loop->object, b = other->object;
        ok = (a == b || array_push(&c->neighbors, a < b ? pair_key(a, b) : pair_key(b, a))) &&
             (!box_holds(c, other->box, loop->box) || array_push(&n->around, i));
    }
    return ok;
}

static bool nest_loop(nester *n, uint32_t index)
{
    plane_cut *c = n->cut;
    cut_loop *loop = &c->loops.items[index];
    if (!look_around(n, index) ||
        (n->around.count > 0 && n->sides.nodes.count == 0 && !index_sides(n)))
        return false;
    uint32_t parent = n->parents.items[index] = find_parent(n, loop);
    loop->solid = parent == NO_INDEX || !is_hole_in(loop, &c->loops.items[parent]);
    if (!loop->solid)
        add_to_parent(n, index);
    return !loop->solid || array_push(&c->caps, pair_key(loop->object, index));
}

/* A solid within another shows its own cap. One that sits in a hole has room already. */
static void make_room_for_inner_solids(nester *n)
{
    const cut_loop *loops = n->cut->loops.items;
    for (uint32_t i = 0; i < n->parents.count; i++) {
        uint32_t parent = n->parents.items[i];
        if (parent != NO_INDEX && loops[parent].solid && loops[i].solid && is_clear_of_holes(n, i))
            add_to_parent(n, i);
    }
}

/* Each object in turn takes the first pattern that no earlier neighbor has. Until its turn, its
 * entry has a bit for each of those. */
static void choose_patterns(plane_cut *c)
{
    key_array *pairs = &c->neighbors;
    uint8_t *patterns = c->patterns.items;
    pairs->count = quicksort_unique(pairs->items, pairs->count);
    for (size_t own = 0, next = 0; own < c->patterns.count; own++) {
        patterns[own] =
            (uint8_t)lesser_int(__builtin_ctz(~(unsigned)patterns[own]), HATCH_PATTERNS - 1);
        for (; next < pairs->count && pair_high(pairs->items[next]) == own; next++)
            patterns[(uint32_t)pairs->items[next]] |= (uint8_t)(1 << patterns[own]);
    }
}

bool cut_nest_loops(plane_cut *c, const painter_scene *scene)
{
    nester n = {c, .scale = 1 / vec3_length(vec3_sub(scene->upper, scene->lower))};
    size_t count = c->loops.count;
    if (count > 1)
        qsort(c->loops.items, count, sizeof(cut_loop), leftmost_first);
    bool ok = array_fill(&c->patterns, scene->objects.count, 0) &&
              array_resize(&n.parents, count) && array_fill(&n.is_hole, count, false);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = array_push(&n.loops.entries, (box_entry){tree_box(&n, c->loops.items[i].box, 0), i});
    ok = ok && box_tree_build(&n.loops);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = nest_loop(&n, i);
    if (ok) {
        quicksort(c->caps.items, c->caps.count);
        make_room_for_inner_solids(&n);
        choose_patterns(c);
    }
    box_tree_free(&n.loops);
    box_tree_free(&n.sides);
    array_free(&n.around);
    array_free(&n.parents);
    array_free(&n.is_hole);
    return ok;
}
