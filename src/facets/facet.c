#include "facets/facet.h"

/* Clipping can leave corners so close that the side between them has no reliable direction. */
static int drop_repeated_corners(point *corners, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (point_distance(corners[i], i + 1 < count ? corners[i + 1] : corners[0]) > TOUCHING)
            corners[kept++] = corners[i];
    return kept;
}

int facet_corners(const frame *f, const vec3 in_view[3], point corners[MOST_CLIPPED_CORNERS])
{
    int count = clip_triangle(&f->view, in_view, facet_window(f), corners);
    if (count > 3)
        count = drop_repeated_corners(corners, count);
    double turn = polygon_turn(corners, count);
    if (count < 3 || !facet_is_drawn(f, turn, rect_around(corners, (size_t)count)))
        return 0;
    for (int i = 0; turn < 0 && i < count / 2; i++) {
        point held = corners[i];
        corners[i] = corners[count - 1 - i];
        corners[count - 1 - i] = held;
    }
    return count;
}

bool facets_build(facet_list *list, const frame *f, const key_array *keys)
{
    list->facets.count = list->sides.count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < keys->count; i += FACET_BATCH)
        ok = CHOOSE_KERNEL(f->instructions, facets_add_batch)(list, f, keys, i);
    return ok;
}

void facets_free(facet_list *list)
{
    array_free(&list->facets);
    array_free(&list->sides);
}

void facet_shape(const facet_list *list, const facet *from, convex *shape)
{
    shape->count = (int)from->side_count;
    for (uint32_t i = 0; i < from->side_count; i++) {
        shape->corners[i] = facet_sides(list, from)[i].from;
        shape->lines[i] = i;
    }
}

bool convex_clip_to_facet(convex *shape, const facet_list *list, const facet *within)
{
    for (uint32_t i = 0; i < within->side_count; i++)
        if (!convex_clip(shape, facet_sides(list, within)[i].inside))
            return false;
    return true;
}

static inline bool has_parting_side(const facet_list *list, const facet *a, const facet *b)
{
    const facet_side *corners = facet_sides(list, b);
    for (uint32_t i = 0; i < a->side_count; i++) {
        ramp inside = facet_sides(list, a)[i].inside;
        double deepest =
            greater(ramp_at(inside, corners[0].from),
                    greater(ramp_at(inside, corners[1].from), ramp_at(inside, corners[2].from)));
        for (uint32_t k = 3; k < b->side_count; k++)
            deepest = greater(deepest, ramp_at(inside, corners[k].from));
        if (deepest <= SLIVER)
            return true;
    }
    return false;
}

bool facets_overlap(const facet_list *list, const facet *a, const facet *b)
{
    return !has_parting_side(list, a, b) && !has_parting_side(list, b, a);
}
