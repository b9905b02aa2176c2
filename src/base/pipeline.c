#include "base/pipeline.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct pipeline {
    pipeline_maker *make;
    pipeline_taker *take;
    void *context;
    atomic_bool *made; /* With one more at the end, which stays false. */
    atomic_size_t taken;
    atomic_bool taking;
} pipeline;

static bool make_and_take(void *context, size_t index, int worker)
{
    pipeline *p = context;
    p->make(p->context, index, worker);
    p->made[index] = true;
    /* A worker that finds another taking leaves its result to that one, which looks again. */
    while (p->made[p->taken] && !atomic_exchange(&p->taking, true)) {
        for (; p->made[p->taken]; p->taken++)
            if (!p->take(p->context, p->taken))
                return false;
        p->taking = false;
    }
    return true;
}

bool pipeline_run(pool *workers, size_t count, pipeline_maker *make, pipeline_taker *take,
                  void *context, painter_error *error)
{
    pipeline p = {
        .make = make, .take = take, .context = context, .made = calloc(count + 1, sizeof *p.made)};
    bool ok = p.made ? parallel_for(workers, count, make_and_take, &p) : FAIL_MEMORY(error);
    free(p.made);
    return ok;
}
