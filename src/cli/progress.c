/* Long jobs show how far they are, and stop tidily when interrupted. */
#include "cli/cli.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static atomic_int stopped_by;
static atomic_bool showing;

static void note_signal(int number)
{
    stopped_by = number;
}

/* The handler serves once, so a second interrupt ends a job that is stuck. */
void begin_progress(void)
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND}, before;
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        if (sigaction(stop_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(stop_signals[i], &action, NULL);
}

bool show_progress(const char *things, size_t done, size_t total)
{
    static double shown_at;
    if (milliseconds() - shown_at > 80 && isatty(STDERR_FILENO)) {
        shown_at = milliseconds();
        showing = true;
        fprintf(stderr, "\r%zu of %zu %s (%zu%%)\033[K\r", done, total, things, 100 * done / total);
    }
    return !stopped_by;
}

const char *progress_eraser(void)
{
    return showing ? "\033[K" : "";
}

void end_progress(void)
{
    fputs(progress_eraser(), stderr);
    if (stopped_by) {
        complain(FAILED, "interrupted; no file was left half written");
        raise(stopped_by);
    }
}
