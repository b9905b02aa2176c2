/* The parallel-for, on one thread: a page opened from disk may not share memory with workers. */
#include "base/parallel.h"

struct pool {
    int size;
};

pool *pool_new(int threads)
{
    static pool alone = {1};
    (void)threads;
    return &alone;
}

void pool_free(pool *workers)
{
    (void)workers;
}

int pool_size(const pool *workers)
{
    return workers->size;
}

bool parallel_for(pool *workers, size_t count, parallel_job *job, void *context)
{
    (void)workers;
    return serial_for(count, job, context);
}
