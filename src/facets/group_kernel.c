#include "facets/group.h"

uint64_t KERNEL(group_overlaps)(const facet_group *group, uint64_t candidates, const facet *facets,
                                const uint32_t *members, const facet *shape, rect box,
                                double nearness)
{
    uint64_t overlapping = 0;
    FOR_EACH_BIT (bit, candidates & group_near_box(group, box, nearness))
        overlapping |= (uint64_t)facets_overlap(shape, &facets[members[bit]]) << bit;
    return overlapping;
}
