/* Disjoint sets, by union-find. Each member starts as its own parent, and a set's root is its least
 * member. */
#ifndef BASE_SETS_H
#define BASE_SETS_H

#include <stdint.h>

static inline uint32_t sets_root(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

static inline void sets_join(uint32_t *parents, uint32_t one, uint32_t other)
{
    uint32_t a = sets_root(parents, one), b = sets_root(parents, other);
    parents[a > b ? a : b] = a > b ? b : a;
}

#endif
