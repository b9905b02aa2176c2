#include "base/pipeline.h"

#include "base/system.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct pipeline {
    pipeline_maker *make;
    pipeline_taker *take;
    void *context;
    atomic_bool *made; /* With one more at the end, which stays false. */
    size_t most_waiting;
    atomic_size_t begun, taken;
    atomic_bool taking, refused;
} pipeline;

static bool make_and_take(void *context, size_t turn, int worker)
{
    (void)turn; /* Turns come in batches, which would leave results waiting. */
    pipeline *p = context;
    size_t index = p->begun++;
    /* If the system stops a worker for a while, the others must not fill the memory meanwhile. */
    while (index >= p->taken + p->most_waiting) {
        if (p->refused)
            return false;
        sleep_briefly();
    }
    p->make(p->context, index, worker);
    p->made[index] = true;
    /* A worker that finds another taking leaves its result to that one, which looks again. */
    while (p->made[p->taken] && !atomic_exchange(&p->taking, true)) {
        for (; p->made[p->taken]; p->taken++)
            if (!p->take(p->context, p->taken)) {
                p->refused = true;
                return false;
            }
        p->taking = false;
    }
    return true;
}

bool pipeline_run(pool *workers, size_t count, pipeline_maker *make, pipeline_taker *take,
                  void *context, painter_error *error)
{
    pipeline p = {.make = make,
                  .take = take,
                  .context = context,
                  .made = calloc(count + 1, sizeof *p.made),
                  .most_waiting = 2 * (size_t)pool_size(workers)};
    bool ok = p.made ? parallel_for(workers, count, make_and_take, &p) : FAIL_MEMORY(error);
    free(p.made);
    return ok;
}
