/* The one parallel-for. Jobs may run in any order, so callers sort or merge what they collect. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stdbool.h>
#include <stddef.h>

/* Ends a struct of which each worker has one, so that neighbors never share a cache line. */
#define WORKER_PADDING char padding[128]

typedef struct pool pool;

/* `worker` is below pool_size(), and no two jobs have it at once. False abandons the rest. */
typedef bool parallel_job(void *context, size_t index, int worker);

/* `threads` counts the caller's; 0 means one a core. They start when first needed. */
pool *pool_new(int threads);
void pool_free(pool *workers);
int pool_size(const pool *workers);

/* Runs the job for each index below `count`, and returns whether all succeeded. Without a pool,
 * the caller does all. */
bool parallel_for(pool *workers, size_t count, parallel_job *job, void *context);

static inline bool serial_for(size_t count, parallel_job *job, void *context)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = job(context, i, 0);
    return ok;
}

/* For loops whose steps are too small to be jobs: the items are taken in runs. */
enum { RUN_LENGTH = 4096 };

static inline size_t run_count(size_t items)
{
    return (items + RUN_LENGTH - 1) / RUN_LENGTH;
}

static inline size_t run_end(size_t run, size_t items)
{
    return (run + 1) * RUN_LENGTH < items ? (run + 1) * RUN_LENGTH : items;
}

#endif
