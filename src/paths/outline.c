#include "paths/outline.h"

typedef struct outline_side {
    painter_point from, to;
    uint32_t next; /* In the bucket of its start. */
    bool gone;
} outline_side;

void outliner_free(outliner *o)
{
    array_free(&o->sides);
    array_free(&o->buckets);
    array_free(&o->loop);
}

bool outline_add_side(outliner *o, point from, point to)
{
    outline_side side = {.from = on_grid(from, o->units), .to = on_grid(to, o->units)};
    return grid_key(side.from) == grid_key(side.to) || array_push(&o->sides, side);
}

static uint32_t *bucket_of(const outliner *o, painter_point p)
{
    return &o->buckets.items[hash_slot(grid_key(p), o->buckets.count)];
}

/* Takes a side that starts at `from` and, unless `to` is NULL, ends there. */
static const outline_side *take_side(const outliner *o, painter_point from, const painter_point *to)
{
    for (uint32_t *link = bucket_of(o, from); *link != NO_INDEX;) {
        outline_side *side = &o->sides.items[*link];
        if (grid_key(side->from) == grid_key(from) &&
            (!to || grid_key(side->to) == grid_key(*to))) {
            *link = side->next;
            side->gone = true;
            return side;
        }
        link = &side->next;
    }
    return NULL;
}

static bool add_loop(outliner *o, painter_point start, path_list *out)
{
    o->loop.count = 0;
    painter_point at = start;
    do {
        const outline_side *side = take_side(o, at, NULL);
        if (!side)
            break;
        if (!polyline_extend(&o->loop, at))
            return false;
        at = side->to;
    } while (grid_key(at) != grid_key(start));
    return polyline_extend(&o->loop, start) &&
           (o->loop.count < 4 || path_list_add_contour(out, o->loop.items, o->loop.count - 1));
}

bool outline_flush(outliner *o, painter_path style, path_list *out)
{
    if (!array_fill(&o->buckets, 2 * o->sides.count + 1, 0xff) || !path_list_begin(out, style))
        return false;
    for (uint32_t i = 0; i < o->sides.count; i++) {
        outline_side *side = &o->sides.items[i];
        side->gone = take_side(o, side->to, &side->from) != NULL;
        if (!side->gone) {
            side->next = *bucket_of(o, side->from);
            *bucket_of(o, side->from) = i;
        }
    }
    for (size_t i = 0; i < o->sides.count; i++)
        while (!o->sides.items[i].gone)
            if (!add_loop(o, o->sides.items[i].from, out))
                return false;
    o->sides.count = 0;
    return true;
}
