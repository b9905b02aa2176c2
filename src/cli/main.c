#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static exit_status run(const arguments *args)
{
    if (argument_given(args, OPTION_HELP)) {
        print_help(args);
        return DONE;
    }
    if (argument_given(args, OPTION_VERSION)) {
        puts("painter " PAINTER_VERSION);
        return DONE;
    }
    if (args->input_count == 0)
        return complain(MISUSED, "no input; try \"painter MODEL.obj -o PICTURE.png\", or --help");
    return run_job(args);
}

int main(int count, char **words)
{
    /* A closed pipe or a full quota is then an error that we can explain. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    painter_tune_allocator();

    arguments args;
    exit_status status = arguments_parse(count - 1, words + 1, &args);
    if (status == DONE)
        status = run(&args);
    arguments_free(&args);
    /* Only words for people come this way, and one who pipes them into head wants no complaint. */
    if (status == DONE && (fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE)
        status = complain(FAILED, "stdout: cannot write: %s", strerror(errno));
    return (int)status;
}
