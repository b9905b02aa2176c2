#ifndef ORDER_QUICKSORT_H
#define ORDER_QUICKSORT_H

#include <stddef.h>
#include <stdint.h>

/* Sorts ascending, in time proportional to n log n whatever the keys. Returns the work done, as
 * the number of keys visited. */
size_t quicksort(uint64_t *keys, size_t count);

#endif
