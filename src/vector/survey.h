/* What a drawing must know of the faces: which of them show, and which must go before which. */
#ifndef VECTOR_SURVEY_H
#define VECTOR_SURVEY_H

#include "order/bins.h"
#include "project/frame.h"

#include <stdatomic.h>

/* Counts work against a limit, across threads. */
typedef struct allowance {
    atomic_size_t spent;
    size_t limit;
} allowance;

static inline bool allowance_spend(allowance *a, size_t amount)
{
    return atomic_fetch_add_explicit(&a->spent, amount, memory_order_relaxed) + amount <= a->limit;
}

static inline bool allowance_is_overdrawn(allowance *a)
{
    return a->spent > a->limit;
}

/* A constraint is pair_key(front, back): somewhere that can be seen, `front` lies over `back`.
 * BURIED marks a `back` that lies under a face that fills a whole cell. There it has no constraint
 * with the faces above that one, which keeps a deep stack from needing one for every pair. */
#define BURIED 0x80000000U

static inline uint32_t constraint_back(uint64_t constraint)
{
    return (uint32_t)constraint & ~BURIED;
}

/* Start it zeroed. */
typedef struct survey {
    bool strict; /* Keeps no constraint that is not needed; the graph then waives both ways of a
                    crossing. */
    tile_bins bins;
    ARRAY(atomic_bool) shows; /* By face. */
    key_array constraints;    /* Sorted. */
    allowance overlaps;
    ARRAY(struct surveyor) workers;
} survey;

/* Each fails without memory, and the second also if the overlaps are overdrawn. */
bool survey_find_visible(survey *s, const frame *f);
bool survey_find_constraints(survey *s, const frame *f);

void survey_free(survey *s);

#endif
