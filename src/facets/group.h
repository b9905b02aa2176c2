/* The bounds of a cell's facets, 64 to a group, laid out to be tested at once. Rounding keeps
 * order, so floats never miss a facet that doubles would find. */
#ifndef FACETS_GROUP_H
#define FACETS_GROUP_H

#include "facets/facet.h"

typedef struct facet_group {
    float left[8][8], top[8][8], right[8][8], bottom[8][8], nearest[8][8];
    uint64_t members;
    uint64_t hiding; /* The opaque members, less any that a visitor takes out. */
} facet_group;

typedef ARRAY(facet_group) group_array;

bool groups_fill(group_array *groups, const facet_list *list, const uint32_t *members,
                 size_t count);

/* The facets of a group that may touch the box, and may come as near as `nearness`. */
typedef uint64_t group_tester(const facet_group *group, rect box, double nearness);
DECLARE_KERNEL(group_tester, group_near);

static inline uint64_t group_near(const frame *f, const facet_group *group, rect box,
                                  double nearness)
{
    return CHOOSE_KERNEL(f->instructions, group_near)(group, box, nearness);
}

/* Never -0, whose sign would count against it. */
static inline float group_bound(double value)
{
    return (float)value + 0.0F;
}

#endif
