/* Makes one allocation fail. The linker sends malloc(), calloc(), realloc() and reallocarray()
 * here from the project's own code, on any thread; other libraries are not affected.
 *
 *     for (size_t n = 0;; n++) {
 *         fail_allocation(n);
 *         bool ok = work();
 *         if (!allocation_failed())
 *             break;
 *         cr_assert_not(ok);
 *     }
 */
#ifndef SUPPORT_FAILING_MEMORY_H
#define SUPPORT_FAILING_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* Lets `successes` allocations succeed, and fails the next one only. */
void fail_allocation(size_t successes);

/* Whether that one was reached. From here on, none fails. */
bool allocation_failed(void);

#endif
