#include "facets/group.h"

uint64_t KERNEL(group_near)(const facet_group *group, rect box, double nearness)
{
    return group_near_box(group, box, nearness);
}
