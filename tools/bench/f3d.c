/* The whole process from an OBJ to a PNG, beside F3D under an X server that is already running. */
#include "process.h"

#include <signal.h>
#include <stdio.h>

static pid_t server;

static void stop_server(void)
{
    kill(server, SIGTERM);
}

/* Xvfb picks a free display, and prints its number when it is ready. */
static void start_server(void)
{
    char line[32];
    FILE *from = popen(
        "echo $$; exec Xvfb -displayfd 1 -nolisten tcp -screen 0 1920x1080x24 2>/dev/null", "r");
    require(from && fgets(line, sizeof line, from), "a shell");
    server = (pid_t)strtol(line, NULL, 10);
    atexit(stop_server);
    require(fgets(line, sizeof line, from), "Xvfb");
    setenv("DISPLAY", text_of(":%ld", strtol(line, NULL, 10)).text, 1);
}

static void our_process(void *context)
{
    (void)context;
    run_process("out/bin/painter " WORK_FOLDER "/a.obj --size 1920x1080 -o " IN("ours.png"));
}

static void their_process(void *context)
{
    (void)context;
    run_process("f3d " WORK_FOLDER
                "/a.obj --dry-run --resolution=1920,1080 --output=" IN("theirs.png"));
}

ratios compare_process(const subject *it)
{
    if (!server)
        start_server();
    work_folder_make();
    write_plain_obj(it->scene, IN("a.obj"));
    double best[2];
    race(our_process, their_process, NULL, best);
    printf(" %.1f | %.0f | %.1f |\n", best[0], best[1], best[1] / best[0]);
    work_folder_remove();
    return (ratios){.faster = best[1] / best[0]};
}
