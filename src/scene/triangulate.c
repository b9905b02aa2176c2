/* Ear clipping. Only reflex corners can lie within an ear, and a tree of them keeps the test short.
 * Clipping an ear changes only whether its two neighbors are ears, so only they are tested again.
 */
#include "scene/triangulate.h"

typedef struct polygon_corner {
    point at;
    uint32_t vertex, previous, next;
    uint32_t reflex; /* Its number in the tree, or NO_INDEX. */
    uint32_t place;  /* In the queue. Any other entry for it is stale. */
    bool outline;    /* Whether the side to the next corner is drawn. */
} corner;

void triangulator_free(triangulator *work)
{
    array_free(&work->corners);
    array_free(&work->queue);
    array_free(&work->run);
    point_tree_free(&work->reflex);
}

static bool is_convex(const corner *corners, uint32_t i)
{
    return surely_turns(corners[corners[i].previous].at, corners[i].at,
                        corners[corners[i].next].at);
}

/* Drops the axis along which the polygon is thinnest, leaving it counter-clockwise. */
static void flatten(const vec3 *vertices, const uint32_t *indices, uint32_t count, corner *corners)
{
    vec3 origin = vertices[indices[0]], normal = {0, 0, 0};
    for (uint32_t i = 2; i < count; i++)
        normal = vec3_add(normal,
                          triangle_normal(origin, vertices[indices[i - 1]], vertices[indices[i]]));
    double longest = greater(fabs(normal.x), greater(fabs(normal.y), fabs(normal.z)));
    for (uint32_t i = 0; i < count; i++) {
        vec3 p = vec3_sub(vertices[indices[i]], origin);
        point at = fabs(normal.z) == longest   ? (point){p.x, normal.z < 0 ? -p.y : p.y}
                   : fabs(normal.y) == longest ? (point){p.z, normal.y < 0 ? -p.x : p.x}
                                               : (point){p.y, normal.x < 0 ? -p.z : p.z};
        corners[i] = (corner){.at = at,
                              .vertex = indices[i],
                              .previous = (i + count - 1) % count,
                              .next = (i + 1) % count,
                              .outline = true};
    }
}

static bool index_reflex_corners(triangulator *work)
{
    corner *corners = work->corners.items;
    work->reflex.points.count = 0;
    for (uint32_t i = 0; i < work->corners.count; i++) {
        bool is_reflex = !is_convex(corners, i);
        corners[i].reflex = is_reflex ? (uint32_t)work->reflex.points.count : NO_INDEX;
        if (is_reflex && !array_push(&work->reflex.points, corners[i].at))
            return false;
    }
    return point_tree_build(&work->reflex);
}

static bool is_ear(const triangulator *work, uint32_t tip)
{
    const corner *corners = work->corners.items;
    point ear[] = {corners[corners[tip].previous].at, corners[tip].at,
                   corners[corners[tip].next].at};
    return point_equal(ear[1], ear[0]) || point_equal(ear[1], ear[2]) ||
           (is_convex(corners, tip) && !point_tree_has_any_in(&work->reflex, ear));
}

static bool is_negligible(const corner *corners, uint32_t i, double turn)
{
    return turn == INFINITY || fabs(point_turn(corners[corners[i].previous].at, corners[i].at,
                                               corners[corners[i].next].at)) < turn;
}

static void forget_reflex(triangulator *work, corner *it)
{
    if (it->reflex != NO_INDEX)
        point_tree_remove(&work->reflex, it->reflex);
    it->reflex = NO_INDEX;
}

/* Sends a corner to the back of the queue. Waiting there avoids a fan of slivers. */
static bool enqueue(triangulator *work, uint32_t index)
{
    corner *it = &work->corners.items[index];
    if (it->reflex != NO_INDEX && is_convex(work->corners.items, index))
        forget_reflex(work, it);
    it->place = (uint32_t)work->queue.count;
    return array_push(&work->queue, index);
}

static face clip(corner *corners, uint32_t tip, bool last)
{
    corner *b = &corners[tip], *a = &corners[b->previous], *c = &corners[b->next];
    face ear = {{a->vertex, b->vertex, c->vertex},
                DEFAULT_MATERIAL,
                a->outline | b->outline << 1 | (last && c->outline) << 2,
                true};
    a->next = b->next;
    a->outline = false;
    c->previous = b->previous;
    return ear;
}

typedef struct remains {
    uint32_t corners, any_corner;
    face *triangles; /* Where the next one goes. */
} remains;

/* Tests every corner once, and again whenever a neighbor goes, until no ear or one triangle is
 * left. Any corner that turns by less than `negligible` counts as an ear. */
static bool clip_ears(triangulator *work, remains *left, double negligible)
{
    corner *corners = work->corners.items;
    work->queue.count = 0;
    for (uint32_t i = 0, each = left->any_corner; i < left->corners; i++, each = corners[each].next)
        if (!enqueue(work, each))
            return false;
    for (uint32_t place = 0; place < work->queue.count && left->corners > 3; place++) {
        uint32_t tip = work->queue.items[place];
        if (corners[tip].place != place ||
            !(is_negligible(corners, tip, negligible) || is_ear(work, tip)))
            continue;
        *left->triangles++ = clip(corners, tip, false);
        left->corners--;
        left->any_corner = corners[tip].next;
        forget_reflex(work, &corners[tip]);
        if (!enqueue(work, corners[tip].previous) || !enqueue(work, corners[tip].next))
            return false;
    }
    return true;
}

static bool triangulate_by_ears(triangulator *work, const vec3 *vertices, const uint32_t *indices,
                                uint32_t count, face *triangles)
{
    if (!array_resize(&work->corners, count))
        return false;
    flatten(vertices, indices, count, work->corners.items);
    if (!index_reflex_corners(work))
        return false;

    /* One round does for a simple polygon. One that has a spike or crosses itself, as where a crack
     * in a section was closed, can run out of ears. It then gives up its least corners first. */
    enum { CAREFUL_ROUNDS = 2, LAST_ROUND = 16 };
    rect box = EMPTY_RECT;
    for (uint32_t i = 0; i < count; i++)
        box = rect_including(box, work->corners.items[i].at);
    double negligible = 1e-15 * rect_girth(box) * rect_girth(box);
    remains left = {count, 1, triangles};
    for (int round = 0; left.corners > 3; round++, negligible *= 10)
        if (!clip_ears(work, &left,
                       round < CAREFUL_ROUNDS ? 0
                       : round < LAST_ROUND   ? negligible
                                              : INFINITY))
            return false;
    *left.triangles = clip(work->corners.items, left.any_corner, true);
    triangles->joined = false;
    return true;
}

bool triangulate(triangulator *work, const vec3 *vertices, const uint32_t *corners, size_t count,
                 face *triangles)
{
    if (count == 3) {
        *triangles =
            (face){{corners[0], corners[1], corners[2]}, DEFAULT_MATERIAL, ALL_SIDES, false};
        return true;
    }
    if (count > 4)
        return triangulate_by_ears(work, vertices, corners, (uint32_t)count, triangles);

    vec3 a = vertices[corners[0]], b = vertices[corners[1]], c = vertices[corners[2]],
         d = vertices[corners[3]];
    bool folds = vec3_dot(triangle_normal(a, b, c), triangle_normal(a, c, d)) < 0;
    split_quad(folds ? (uint32_t[]){corners[1], corners[2], corners[3], corners[0]} : corners,
               triangles);
    return true;
}

bool triangulate_run(triangulator *work, const vec3 *points, size_t count, uint32_t first,
                     face *triangles)
{
    if (!array_resize(&work->run, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        work->run.items[i] = i;
    if (!triangulate(work, points, work->run.items, count, triangles))
        return false;
    for (size_t i = 0; i < 3 * (count - 2); i++)
        triangles[i / 3].corners[i % 3] += first;
    return true;
}
