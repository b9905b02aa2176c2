/* Long jobs stop tidily when interrupted. */
#include "cli/cli.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static atomic_int stopped_by;

/* A file that is being written has a temporary name, which must not outlive the program. */
static atomic_int writers;
static _Thread_local volatile sig_atomic_t is_writing;
static atomic_bool ending;

static void end_by(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

/* A second interrupt ends a job that is stuck. It waits a few seconds for the files that other
 * threads are writing; this thread takes no signal while it has one. */
static void note_signal(int number)
{
    if (atomic_exchange(&stopped_by, number) == 0)
        return;
    ending = true;
    for (int waited = 0; writers > is_writing && waited < 5000; waited++)
        poll(NULL, 0, 1);
    end_by(number);
}

/* False if the program is about to end. end_writing() must follow either way. */
static bool begin_writing(void)
{
    is_writing = true;
    writers++;
    return !ending;
}

static exit_status end_writing(bool begun, bool written, const painter_error *error)
{
    writers--;
    is_writing = false;
    return written ? DONE : begun ? report_error(error) : FAILED;
}

exit_status write_file(const char *path, painter_bytes bytes)
{
    painter_error error;
    bool begun = begin_writing();
    return end_writing(begun, begun && painter_file_write(path, bytes, &error), &error);
}

exit_status write_encoded(const char *path, painter_renderer *renderer, painter_format format)
{
    painter_error error;
    bool begun = begin_writing();
    return end_writing(begun, begun && painter_write(renderer, format, path, &error), &error);
}

void catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = note_signal}, before;
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        if (sigaction(stop_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(stop_signals[i], &action, NULL);
}

bool is_interrupted(void)
{
    return stopped_by != 0;
}

void exit_if_interrupted(void)
{
    if (!stopped_by)
        return;
    complain(FAILED, "interrupted; no file was left half written");
    end_by(stopped_by);
}
