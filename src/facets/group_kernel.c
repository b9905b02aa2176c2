#include "facets/group.h"

uint64_t KERNEL(group_near)(const facet_group *group, rect box, double nearness)
{
    float left = group_bound(box.left), top = group_bound(box.top), right = group_bound(box.right),
          bottom = group_bound(box.bottom), farthest = group_bound(nearness);
    uint64_t apart = 0;
    FOR_EACH_PART (part)
        apart |= wide_signs((wide_int)(right - wide_load(group->left[0], part)) |
                                (wide_int)(wide_load(group->right[0], part) - left) |
                                (wide_int)(bottom - wide_load(group->top[0], part)) |
                                (wide_int)(wide_load(group->bottom[0], part) - top) |
                                (wide_int)(wide_load(group->nearest[0], part) - farthest),
                            part);
    return ~apart & group->members;
}
