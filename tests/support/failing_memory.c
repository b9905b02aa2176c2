#include "support/failing_memory.h"

#include <errno.h>
#include <stdatomic.h>

/* The allocation that finds 0 here fails. */
static atomic_long countdown = -1;

void fail_allocation(size_t successes)
{
    countdown = (long)successes;
}

bool allocation_failed(void)
{
    return atomic_exchange(&countdown, -1) < 0;
}

static bool fails_now(void)
{
    if (countdown < 0 || countdown-- != 0)
        return false;
    errno = ENOMEM;
    return true;
}

#define WRAP(function, parameters, arguments)                    \
    void *__real_##function parameters;                          \
    void *__wrap_##function parameters                           \
    {                                                            \
        return fails_now() ? NULL : __real_##function arguments; \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(reallocarray, (void *old, size_t count, size_t size), (old, count, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
