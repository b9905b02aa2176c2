#include "vector/facet.h"

#include "order/key.h"
#include "project/clip.h"

/* Clipping can leave corners so close that the side between them has no reliable direction. */
static int drop_repeated_corners(point *corners, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (point_distance(corners[i], i + 1 < count ? corners[i + 1] : corners[0]) > TOUCHING)
            corners[kept++] = corners[i];
    return kept;
}

static bool add_facet(facet_list *list, const frame *f, rect window, uint32_t index, size_t rank)
{
    vec3 in_view[3];
    point corners[MOST_CLIPPED_CORNERS];
    view_corners(&f->view, f->scene, index, in_view);
    int count = clip_triangle(&f->view, in_view, window, corners);
    if (count > 3)
        count = drop_repeated_corners(corners, count);
    double turn = 0;
    for (int i = 2; i < count; i++)
        turn += point_turn(corners[0], corners[i - 1], corners[i]);
    rect box = rect_around(corners, (size_t)count);
    if (count < 3 || fabs(turn) <= TOUCHING / 2 * (box.right - box.left + box.bottom - box.top) ||
        (f->options.cull && turn > 0))
        return true;
    if (!array_make_room(&list->sides, (size_t)count))
        return false;

    facet *added = &list->facets.items[list->facets.count++];
    added->box = box;
    added->first_side = (uint32_t)list->sides.count;
    added->side_count = (uint32_t)count;
    for (int i = 0; i < count; i++) {
        int next = i + 1 < count ? i + 1 : 0;
        point from = corners[turn > 0 ? i : count - 1 - i];
        point to = corners[turn > 0 ? next : count - 1 - next];
        list->sides.items[list->sides.count++] = (facet_side){from, ramp_beside(from, to)};
    }
    double level = -(double)rank;
    if (f->options.order == PAINTER_ORDER_EXACT)
        plane_through(&f->view, in_view, index, &added->plane);
    else
        added->plane =
            (depth_plane){.nearness = {0, 0, level}, .bounds = {level, level}, .face = index};
    return true;
}

bool facets_build(facet_list *list, const frame *f, rect window, const key_array *keys)
{
    list->facets.count = list->sides.count = 0;
    bool ok = array_reserve(&list->facets, keys->count);
    for (size_t i = 0; ok && i < keys->count; i++)
        ok = add_facet(list, f, window, key_index(keys->items[i]), i);
    return ok;
}

void facets_free(facet_list *list)
{
    array_free(&list->facets);
    array_free(&list->sides);
}
