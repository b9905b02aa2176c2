#include "cli/bulk.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct bulk_run {
    const arguments *args;
    job model; /* What all the jobs have in common. */
    bulk_list list;
    int threads_each;
    atomic_size_t next;

    pthread_mutex_t lock;
    size_t done;
    tally sum;
} bulk_run;

static exit_status run_item(const bulk_run *run, const bulk_item *item, job *work)
{
    arguments own = *run->args;
    own.inputs = (const char *[]){item->input};
    own.input_count = 1;
    own.threads = run->threads_each;
    own.output = work->output = item->output;
    if (argument_given(&own, OPTION_SKIP_EXISTING) && access(item->output, F_OK) == 0)
        return DONE;
    return run_loaded(&own, work);
}

static void *work_through(void *context)
{
    bulk_run *run = context;
    painter_renderer *renderer = NULL;
    bool going = true;
    for (size_t i; going && (i = run->next++) < run->list.count;) {
        job work = run->model;
        work.renderer = renderer;
        run->list.items[i].status = run_item(run, &run->list.items[i], &work);
        renderer = work.renderer;
        pthread_mutex_lock(&run->lock);
        tally_add(&run->sum, &work.tally);
        going = show_progress("models", ++run->done, run->list.count);
        pthread_mutex_unlock(&run->lock);
    }
    painter_renderer_free(renderer);
    return NULL;
}

/* Whole files are the cheapest work to share. */
static void share_out(bulk_run *run)
{
    size_t threads = (size_t)(run->args->threads ? run->args->threads : painter_core_count());
    size_t workers = run->args->command->one_file_at_a_time ? 1 : threads;
    workers = workers < run->list.count ? workers : run->list.count;
    run->threads_each = (int)(workers > 1 ? threads / workers : threads);
    pthread_t helpers[PAINTER_MOST_THREADS];
    size_t started = 0;
    while (started + 1 < workers && pthread_create(&helpers[started], NULL, work_through, run) == 0)
        started++;
    work_through(run);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

static exit_status list_failures(const bulk_run *run)
{
    size_t failures = 0, misuses = 0;
    for (size_t i = 0; i < run->list.count; i++) {
        failures += run->list.items[i].status != DONE;
        misuses += run->list.items[i].status == MISUSED;
    }
    if (misuses == run->list.count) /* The options are to blame, and not the models. */
        return MISUSED;
    if (failures == 0)
        return run->list.incomplete ? FAILED : DONE;
    complain(FAILED, "%zu of %zu models failed:", failures, run->list.count);
    for (size_t i = 0; i < run->list.count; i++)
        if (run->list.items[i].status != DONE)
            fprintf(stderr, "  %s\n", printable(run->list.items[i].input).text);
    return FAILED;
}

exit_status run_bulk(const arguments *args, job *work)
{
    bulk_run run = {.args = args, .model = *work, .lock = PTHREAD_MUTEX_INITIALIZER};
    exit_status status = bulk_list_make(args, &run.list);
    if (status == DONE) {
        begin_progress();
        share_out(&run);
        end_progress();
        work->tally = run.sum;
        status = list_failures(&run);
    }
    bulk_list_free(&run.list);
    return status;
}
