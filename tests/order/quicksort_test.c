#include "order/quicksort.h"
#include "support/helpers.h"

typedef enum pattern {
    RANDOM,
    SORTED,
    REVERSED,
    EQUAL,
    FEW,
    ORGAN_PIPE,
    SAWTOOTH,
    PATTERNS
} pattern;

static uint64_t key_of(pattern kind, size_t i, size_t count, uint64_t *seed)
{
    uint64_t random = (uint64_t)random_between(seed, 0, 1.8e19);
    uint64_t keys[] = {random, i, count - i, 7, random >> 62, i < count / 2 ? i : count - i,
                       i % 37};
    return keys[kind];
}

static int ascending(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Returns the work. */
static size_t expect_sorted_as_by_qsort(pattern kind, size_t count)
{
    uint64_t seed = count, *ours = calloc(count + 1, sizeof *ours),
             *theirs = calloc(count + 1, sizeof *theirs);
    for (size_t i = 0; i < count; i++)
        ours[i] = theirs[i] = key_of(kind, i, count, &seed);
    size_t work = quicksort(ours, count);
    qsort(theirs, count, sizeof *theirs, ascending);
    cr_expect_eq(memcmp(ours, theirs, count * sizeof *ours), 0, "pattern %d of %zu", kind, count);
    free(ours);
    free(theirs);
    return work;
}

Test(quicksort, agrees_with_qsort_at_every_small_size)
{
    for (pattern kind = 0; kind < PATTERNS; kind++)
        for (size_t count = 0; count < 200; count++)
            expect_sorted_as_by_qsort(kind, count);
}

Test(quicksort, has_a_bounded_worst_case)
{
    enum { LOG_COUNT = 17, COUNT = 1 << LOG_COUNT };
    for (pattern kind = 0; kind < PATTERNS; kind++)
        cr_expect_lt(expect_sorted_as_by_qsort(kind, COUNT), (size_t)4 * COUNT * LOG_COUNT,
                     "pattern %d", kind);
}
