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

bool facets_build(facet_array *facets, const frame *f, const key_array *keys)
{
    facets->count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < keys->count; i += FACET_BATCH)
        ok = CHOOSE_KERNEL(f->instructions, facets_add_batch)(facets, f, keys, i);
    return ok;
}

bool convex_clip_to_facet(convex *shape, const facet *within)
{
    FOR_EACH_BIT (k, facet_sides_cutting(within, facet_insets_of_convex(within, shape)))
        if (!convex_clip(shape, facet_side(within, (int)k)))
            return false;
    return true;
}
