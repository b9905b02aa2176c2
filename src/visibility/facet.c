#include "visibility/facet.h"

/* Clipping can leave corners so close that the side between them has no reliable direction. */
static int drop_repeated_corners(point *corners, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (point_distance(corners[i], i + 1 < count ? corners[i + 1] : corners[0]) > TOUCHING)
            corners[kept++] = corners[i];
    return kept;
}

/* The face, unsnapped, within the facets' window. */
static int trimmed_corners(const frame *f, uint32_t index, point corners[MOST_CLIPPED_CORNERS])
{
    convex shape;
    /* A picture from a light has no primitives. */
    if (f->primitives.any_needs_clipping && face_is_clipped(&f->primitives, index)) {
        const polygon *left = clipped_polygon(&f->primitives, index);
        shape.count = left->count;
        memcpy(shape.corners, left->corners, sizeof left->corners);
    } else {
        shape.count = 3;
        for (int k = 0; k < 3; k++)
            shape.corners[k] =
                view_project(&f->view, view_point(&f->view, face_corner(f->scene, index, k)));
    }
    if (shape.count == 0 || !convex_clip_to_rect(&shape, facet_window(f)))
        return 0;
    /* Only rounding, in a polygon without area, could give more. */
    int count = lesser_int(shape.count, MOST_CLIPPED_CORNERS);
    for (int k = 0; k < count; k++)
        corners[k] = shape.corners[k];
    return count;
}

int facet_corners(const frame *f, uint32_t index, point corners[MOST_CLIPPED_CORNERS])
{
    int count = trimmed_corners(f, index, corners);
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
