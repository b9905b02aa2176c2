#include "facets/group.h"

bool groups_fill(group_array *groups, const facet_list *list, const uint32_t *members, size_t count)
{
    if (!array_fill(groups, (count + 63) / 64, 0))
        return false;
    for (size_t i = 0; i < count; i++) {
        const facet *shape = &list->facets.items[members[i]];
        facet_group *group = &groups->items[i / 64];
        size_t lane = i % 8, row = i % 64 / 8;
        group->left[row][lane] = group_bound(shape->box.left);
        group->top[row][lane] = group_bound(shape->box.top);
        group->right[row][lane] = group_bound(shape->box.right);
        group->bottom[row][lane] = group_bound(shape->box.bottom);
        group->nearest[row][lane] = group_bound(shape->plane.bounds.high);
        group->members |= (uint64_t)1 << i % 64;
        group->hiding |= (uint64_t)shape->opaque << i % 64;
    }
    return true;
}
