#include "facets/group.h"

static inline f32x8 load(const float row[8])
{
    f32x8 loaded;
    memcpy(&loaded, row, sizeof loaded);
    return loaded;
}

uint64_t KERNEL(group_near)(const facet_group *group, rect box, double nearness)
{
    float left = group_bound(box.left), top = group_bound(box.top), right = group_bound(box.right),
          bottom = group_bound(box.bottom), farthest = group_bound(nearness);
    u32x8 gathered = {0};
#pragma GCC unroll 8
    for (int row = 0; row < 8; row++)
        gathered = gather_signs(gathered, (u32x8)(right - load(group->left[row])) |
                                              (u32x8)(load(group->right[row]) - left) |
                                              (u32x8)(bottom - load(group->top[row])) |
                                              (u32x8)(load(group->bottom[row]) - top) |
                                              (u32x8)(load(group->nearest[row]) - farthest));
    return mask_of_gathered(gathered) & group->members;
}
