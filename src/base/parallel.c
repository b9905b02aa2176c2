/* The caller works too, and waits only for helpers that have joined the loop, so a helper that
 * the system leaves unscheduled costs nothing. OpenMP's barrier waits for all of them, and its
 * runtime exits the process when a thread cannot start. */
#include "base/parallel.h"

#include "base/system.h"

#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

struct pool {
    int size, started;
    pid_t process; /* That has the threads. */
    pthread_t threads[PAINTER_MOST_THREADS];
    atomic_int numbered;

    pthread_mutex_t lock;
    pthread_cond_t opened, drained;
    atomic_uint round, helping;
    bool open, stopping;

    parallel_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_bool failed;
};

static void run_jobs(pool *workers, int worker)
{
    /* Neighboring jobs write neighboring memory, so a worker takes several while many remain. */
    for (size_t end = 0; !workers->failed;) {
        size_t batch = 1 + (workers->count - end) / (64 * (size_t)workers->size);
        size_t index = atomic_fetch_add(&workers->next, batch);
        if (index >= workers->count)
            return;
        end = index + batch < workers->count ? index + batch : workers->count;
        for (; index < end; index++)
            if (!workers->job(workers->context, index, worker))
                workers->failed = true;
    }
}

/* Waking from sleep takes about as long as a small picture's loops do, and those follow each other
 * closely. So a thread that must wait first watches for a moment. */
static void watch_briefly(const atomic_uint *count, unsigned wanted)
{
    enum { LOOKS = 200 };
    for (int i = 0; i < LOOKS && *count != wanted; i++)
        sched_yield();
}

static void *help(void *argument)
{
    pool *workers = argument;
    int worker = ++workers->numbered;
    for (unsigned seen = 0;;) {
        watch_briefly(&workers->round, seen + 1);
        pthread_mutex_lock(&workers->lock);
        while (workers->round == seen)
            pthread_cond_wait(&workers->opened, &workers->lock);
        seen = workers->round;
        bool stopping = workers->stopping, joined = workers->open;
        workers->helping += joined;
        pthread_mutex_unlock(&workers->lock);
        if (stopping)
            return NULL;
        if (!joined)
            continue;

        run_jobs(workers, worker);
        pthread_mutex_lock(&workers->lock);
        workers->helping--;
        pthread_cond_signal(&workers->drained);
        pthread_mutex_unlock(&workers->lock);
    }
}

/* A thread that cannot start only makes the work slower. Helpers leave signals to the program, but
 * for the one by which a reader learns that its file has shrunk. */
static void start_helpers(pool *workers, size_t wanted)
{
    workers->process = getpid();
    sigset_t all, before;
    sigfillset(&all);
    sigdelset(&all, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while ((size_t)workers->started < wanted &&
           pthread_create(&workers->threads[workers->started], NULL, help, workers) == 0)
        workers->started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void open_round(pool *workers, bool stopping)
{
    pthread_mutex_lock(&workers->lock);
    workers->open = !stopping;
    workers->stopping = stopping;
    workers->round++;
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_broadcast(&workers->opened);
}

static void close_round(pool *workers)
{
    watch_briefly(&workers->helping, 0);
    pthread_mutex_lock(&workers->lock);
    workers->open = false;
    while (workers->helping > 0)
        pthread_cond_wait(&workers->drained, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}

static void start_afresh(pool *workers)
{
    workers->started = 0;
    workers->numbered = 0;
    workers->helping = 0;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->opened, NULL);
    pthread_cond_init(&workers->drained, NULL);
}

/* A forked child inherits the pool, but none of its threads. */
static void notice_fork(pool *workers)
{
    if (workers->started > 0 && workers->process != getpid())
        start_afresh(workers);
}

bool parallel_for(pool *workers, size_t count, parallel_job *job, void *context)
{
    if (!workers)
        return serial_for(count, job, context);
    notice_fork(workers);
    assert(!workers->open); /* Loops do not nest. */
    size_t useful = count < (size_t)workers->size ? count : (size_t)workers->size;
    workers->job = job;
    workers->context = context;
    workers->count = count;
    workers->next = 0;
    workers->failed = false;
    if (useful > (size_t)workers->started + 1)
        start_helpers(workers, useful - 1);
    if (useful > 1)
        open_round(workers, false);
    run_jobs(workers, 0);
    if (useful > 1)
        close_round(workers);
    return !workers->failed;
}

int painter_core_count(void)
{
    int cores = cores_allowed();
    static atomic_int most; /* Finding it takes as long as loading a small model does. */
    if (most == 0) {
        int quota = cpu_quota("");
        most = quota > 0 && quota < PAINTER_MOST_THREADS ? quota : PAINTER_MOST_THREADS;
    }
    return cores < most ? cores : most;
}

pool *pool_new(int threads)
{
    pool *workers = calloc(1, sizeof *workers);
    if (!workers)
        return NULL;
    workers->size = threads > 0 ? threads : painter_core_count();
    if (workers->size > PAINTER_MOST_THREADS)
        workers->size = PAINTER_MOST_THREADS;
    start_afresh(workers);
    return workers;
}

int pool_size(const pool *workers)
{
    return workers->size;
}

void pool_free(pool *workers)
{
    if (!workers)
        return;
    notice_fork(workers);
    open_round(workers, true);
    for (int i = 0; i < workers->started; i++)
        pthread_join(workers->threads[i], NULL);
    pthread_mutex_destroy(&workers->lock);
    pthread_cond_destroy(&workers->opened);
    pthread_cond_destroy(&workers->drained);
    free(workers);
}
