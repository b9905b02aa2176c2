/* Sharing the models of a bulk run among threads. */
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
    painter_scene *notes[PAINTER_MOST_THREADS]; /* One for each worker, if any are needed. */
    atomic_size_t note_count;
    atomic_bool notes_failed;

    pthread_mutex_t lock;
    size_t done;
    tally sum;
} bulk_run;

exit_status run_item(const arguments *args, const bulk_item *item, int threads, job *work)
{
    arguments own = *args;
    own.inputs = (const char *[]){item->input};
    own.input_count = 1;
    own.input_was_found = item->found;
    own.threads = threads;
    if (item->output)
        own.output = work->output = item->output;
    return run_loaded(&own, work);
}

static exit_status run_unless_skipped(const bulk_run *run, const bulk_item *item, job *work)
{
    if (argument_given(run->args, OPTION_SKIP_EXISTING) && access(item->output, F_OK) == 0)
        return DONE;
    exit_status status = check_against_notes(run->notes, run->note_count, item->output);
    return status == DONE ? run_item(run->args, item, run->threads_each, work) : status;
}

static void *take_notes(void *context)
{
    bulk_run *run = context;
    painter_scene **notes = &run->notes[run->note_count++];
    bool ok = new_scene(run->args, notes) == DONE;
    for (size_t i; ok && (i = run->next++) < run->list.count;)
        ok = note_references(run->args, &run->list.items[i], *notes);
    run->notes_failed |= !ok;
    return NULL;
}

static void *work_through(void *context)
{
    bulk_run *run = context;
    painter_renderer *renderer = NULL;
    for (size_t i; !is_interrupted() && (i = run->next++) < run->list.count;) {
        job work = run->model;
        work.renderer = renderer;
        run->list.items[i].status = run_unless_skipped(run, &run->list.items[i], &work);
        renderer = work.renderer;
        pthread_mutex_lock(&run->lock);
        tally_add(&run->sum, &work.tally);
        show_progress("models", ++run->done, run->list.count);
        pthread_mutex_unlock(&run->lock);
    }
    painter_renderer_free(renderer);
    return NULL;
}

/* Whole files are the cheapest work to share. */
static void share_out(bulk_run *run, void *work(void *run))
{
    run->next = 0;
    size_t threads = (size_t)(run->args->threads ? run->args->threads : painter_core_count());
    size_t workers = run->args->command->one_file_at_a_time ? 1 : threads;
    workers = workers < run->list.count ? workers : run->list.count;
    run->threads_each = (int)(workers > 1 ? threads / workers : threads);
    pthread_t helpers[PAINTER_MOST_THREADS];
    size_t started = 0;
    while (started + 1 < workers && pthread_create(&helpers[started], NULL, work, run) == 0)
        started++;
    work(run);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

exit_status list_failures(const bulk_list *list)
{
    size_t failures = 0, misuses = 0;
    for (size_t i = 0; i < list->count; i++) {
        failures += list->items[i].status != DONE;
        misuses += list->items[i].status == MISUSED;
    }
    if (misuses == list->count) /* The options are to blame, and not the models. */
        return MISUSED;
    if (failures == 0)
        return list->incomplete ? FAILED : DONE;
    complain(FAILED, "%zu of %zu models failed:", failures, list->count);
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].status != DONE)
            fprintf(stderr, "  %s\n", printable(list->items[i].input).text);
    return FAILED;
}

static exit_status protect_inputs(bulk_run *run)
{
    const char *stats = argument_value(run->args, OPTION_STATS);
    bool skips = argument_given(run->args, OPTION_SKIP_EXISTING), replaces = output_exists(stats);
    for (size_t i = 0; !skips && !replaces && i < run->list.count; i++)
        replaces = output_exists(run->list.items[i].output);
    if (replaces)
        share_out(run, take_notes);
    return run->notes_failed ? report_no_memory()
                             : check_against_notes(run->notes, run->note_count, stats);
}

exit_status run_bulk(const arguments *args, job *work)
{
    bulk_run run = {.args = args, .model = *work, .lock = PTHREAD_MUTEX_INITIALIZER};
    exit_status status = bulk_list_make(args, &run.list);
    if (status == DONE)
        status = protect_inputs(&run);
    if (status == DONE) {
        catch_interrupts();
        share_out(&run, work_through);
        wipe_progress();
        exit_if_interrupted();
        work->tally = run.sum;
        status = list_failures(&run.list);
    }
    for (size_t i = 0; i < run.note_count; i++)
        painter_scene_free(run.notes[i]);
    bulk_list_free(&run.list);
    return status;
}
