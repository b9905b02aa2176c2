#include "base/pipeline.h"
#include "support/helpers.h"

#include <stdatomic.h>

enum { ITEMS = 5000 };

typedef struct line_of_work {
    size_t made[ITEMS], taken, refused;
    atomic_size_t begun;
    size_t most_ahead;
    bool in_order;
} line_of_work;

static void make(void *context, size_t index, int worker)
{
    (void)worker;
    ((line_of_work *)context)->begun++;
    ((line_of_work *)context)->made[index] = index + 1;
}

static bool take(void *context, size_t index)
{
    line_of_work *work = context;
    size_t ahead = work->begun - index;
    work->most_ahead = ahead > work->most_ahead ? ahead : work->most_ahead;
    work->in_order &= work->made[index] == ++work->taken;
    return index != work->refused;
}

Test(pipeline, takes_each_result_once_and_in_order_until_one_is_refused)
{
    static line_of_work work;
    for (int threads = 1; threads <= 8; threads++) {
        pool *workers = pool_new(threads);
        work = (line_of_work){.refused = threads % 2 ? ITEMS : 1234, .in_order = true};
        cr_expect_eq(pipeline_run(workers, ITEMS, make, take, &work, NULL), threads % 2);
        cr_expect(work.in_order && work.taken == (threads % 2 ? ITEMS : 1235));
        cr_expect_leq(work.most_ahead, 2 * (size_t)threads);
        pool_free(workers);
    }
}
