#ifndef ORDER_QUICKSORT_H
#define ORDER_QUICKSORT_H

#include <stddef.h>
#include <stdint.h>

/* Sorts ascending, in time proportional to n log n whatever the keys. Returns the work done, as
 * the number of keys visited. */
size_t quicksort(uint64_t *keys, size_t count);

/* Sorts, drops repeats, and returns how many keys are left. */
size_t quicksort_unique(uint64_t *keys, size_t count);

/* In sorted keys, the place of the first that is not below `key`. */
size_t keys_lower_bound(const uint64_t *keys, size_t count, uint64_t key);

#endif
