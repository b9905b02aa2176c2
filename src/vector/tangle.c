#include "vector/tangle.h"

/* A piece is stored by its corners alone, since there can be millions. */
typedef struct piece {
    uint32_t facet;
    uint32_t first_corner, corner_count;
} piece;

typedef ARRAY(piece) piece_array;

typedef struct partition {
    const frame *frame;
    const facet_list *list;
    allowance *cuts;
    ARRAY(point) corners;
    piece_array stack;  /* Groups of pieces, with the one to paint next on top. */
    index_array groups; /* Where each begins. */
    piece_array behind;
} partition;

static bool store(partition *p, piece_array *into, uint32_t index, const convex *shape)
{
    size_t count = (size_t)shape->count;
    return array_push(into, (piece){index, (uint32_t)p->corners.count, (uint32_t)count}) &&
           array_append(&p->corners, shape->corners, count);
}

static void load(const partition *p, piece stored, convex *shape)
{
    shape->count = (int)stored.corner_count;
    for (int i = 0; i < shape->count; i++) {
        shape->corners[i] = p->corners.items[stored.first_corner + i];
        shape->lines[i] = 0;
    }
}

/* The largest of a few, which is the one that would otherwise be split most. */
static size_t choose_pivot(const partition *p, size_t first)
{
    enum { TRIED = 16 };
    size_t count = p->stack.count - first, best = first;
    double largest = 0;
    for (size_t i = first; i < p->stack.count; i += 1 + count / TRIED) {
        piece tried = p->stack.items[i];
        double size = polygon_turn(p->corners.items + tried.first_corner, (int)tried.corner_count);
        best = size > largest ? i : best;
        largest = greater(largest, size);
    }
    return best;
}

/* Leaves what is in front of the pivot's plane on the stack. There must be room for it. */
static bool sort_piece(partition *p, piece next, const depth_plane *pivot)
{
    convex front, back;
    load(p, next, &front);
    ramp lead = plane_lead_unbounded(p->frame, &p->list->facets.items[next.facet].plane, pivot);
    convex_split(&front, ramp_as_distance(lead), 0, &back);
    if (front.count > 0 && back.count > 0)
        return allowance_spend(p->cuts, 1) && store(p, &p->stack, next.facet, &front) &&
               store(p, &p->behind, next.facet, &back);
    return front.count > 0 ? array_push(&p->stack, next) : array_push(&p->behind, next);
}

/* Turns the top group into three: in front, the pivot, and behind. */
static bool split_group(partition *p)
{
    size_t first = *array_last(&p->groups), chosen = choose_pivot(p, first);
    piece pivot = p->stack.items[chosen];
    size_t end = p->stack.count - 1;
    p->stack.items[chosen] = p->stack.items[end];
    p->stack.count = first;
    p->behind.count = 0;
    for (size_t i = first; i < end; i++)
        if (!sort_piece(p, p->stack.items[i], &p->list->facets.items[pivot.facet].plane))
            return false;
    /* A convex tangle is never split, but takes time all the same. */
    return allowance_spend(p->cuts, (end - first) / 32) &&
           array_push(&p->groups, (uint32_t)p->stack.count) && array_push(&p->stack, pivot) &&
           array_push(&p->groups, (uint32_t)p->stack.count) &&
           array_append(&p->stack, p->behind.items, p->behind.count);
}

bool untangle(const frame *f, const facet_list *list, allowance *cuts, piece_painter *paint,
              void *context)
{
    partition p = {.frame = f, .list = list, .cuts = cuts};
    convex shape;
    bool ok = array_push(&p.groups, 0);
    for (uint32_t i = 0; ok && i < list->facets.count; i++) {
        facet_shape(list, &list->facets.items[i], &shape);
        ok = store(&p, &p.stack, i, &shape);
    }
    while (ok && p.groups.count > 0) {
        size_t size = p.stack.count - *array_last(&p.groups);
        if (size > 1) {
            ok = split_group(&p);
            continue;
        }
        p.groups.count--;
        if (size == 1) {
            piece last = p.stack.items[--p.stack.count];
            load(&p, last, &shape);
            ok = paint(context, last.facet, &shape);
        }
    }
    array_free(&p.corners);
    array_free(&p.stack);
    array_free(&p.groups);
    array_free(&p.behind);
    return ok;
}
