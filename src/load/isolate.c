#include "load/isolate.h"

#include "base/dynamic.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define FOR_EACH_ARRAY(step) (FOR_EACH_DRAWN_ARRAY(step) && step(warnings) && step(files))

/* What the child sends first. Of its scene, only the counts mean anything to the parent. */
typedef struct verdict {
    bool ok;
    painter_error error;
    vec3 up;
    painter_units units;
    painter_scene scene;
} verdict;

/* ---- The child ---- */

/* Zero but in a child. */
static struct {
    size_t bytes_read, memory_at_start;
} budget;

static void lower_limit(int resource, double most)
{
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = (double)limit.rlim_max < most ? limit.rlim_max : (rlim_t)most;
    setrlimit(resource, &limit);
}

void isolated_reader_takes(size_t bytes)
{
    if (budget.memory_at_start == 0)
        return;
    double read = (double)(budget.bytes_read += bytes);
    double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double seconds = ISOLATED_SECONDS + ISOLATED_SECONDS_A_MEGABYTE * read / 1e6;
    lower_limit(RLIMIT_AS, (double)budget.memory_at_start +
                               lesser(ISOLATED_BYTES + ISOLATED_BYTES_A_BYTE * read, machine / 2));
    lower_limit(RLIMIT_CPU, seconds);
    alarm((unsigned)(10 * seconds)); /* Waiting forever takes no processor time. */
}

/* The program's handlers, files, terminal and locale are none of the child's business. It ends
 * with its parent, and leaves interrupts to that. */
static int detach_from_program(int pipe_end)
{
    static const int fatal[] = {SIGABRT, SIGALRM, SIGBUS,  SIGFPE, SIGILL,
                                SIGPIPE, SIGSEGV, SIGTRAP, SIGXCPU};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        signal(fatal[i], SIG_DFL);
        sigdelset(&blocked, fatal[i]);
    }
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    lower_limit(RLIMIT_CORE, 0);
    uselocale(newlocale(LC_ALL_MASK, "C", NULL));

    int kept = dup2(pipe_end, STDERR_FILENO + 1);
    leave_parent(kept + 1);
    int nowhere = open("/dev/null", O_RDWR);
    for (int standard = 0; standard < kept; standard++)
        dup2(nowhere, standard);
    return kept;
}

static bool send_bytes(int pipe_end, const void *bytes, size_t size)
{
    return write_all(pipe_end, (painter_bytes){bytes, size});
}

_Noreturn static void be_child(loader *load, isolated_reader *read, void *context, int pipe_end)
{
    painter_scene *scene = load->scene, before = scene_begin(scene);
    verdict result = {0};
    pipe_end = detach_from_program(pipe_end);
    /* The scene's arrays may double as they grow. */
    budget.memory_at_start = address_space_in_use();
    if (budget.memory_at_start > 0)
        budget.memory_at_start +=
            2 * (scene->vertices.capacity * sizeof(vec3) + scene->faces.capacity * sizeof(face));
    else
        budget.memory_at_start = SIZE_MAX / 4;
    isolated_reader_takes(input_size(&load->file));
    load->workers = NULL;
    load->error = &result.error;
    result.ok = read(load, context);
    result.up = load->up;
    result.units = load->units;
    if (!result.ok)
        scene_roll_back_but_files(scene, &before);
    result.scene = *scene;
#define SEND(array)                                                \
    (scene->array.count == before.array.count ||                   \
     send_bytes(pipe_end, scene->array.items + before.array.count, \
                (scene->array.count - before.array.count) * sizeof *scene->array.items))
    _exit(send_bytes(pipe_end, &result, sizeof result) && FOR_EACH_ARRAY(SEND) ? 0 : 1);
}

/* ---- The parent ---- */

static bool receive_bytes(int pipe_end, void *bytes, size_t size)
{
    while (size > 0) {
        ssize_t got = read(pipe_end, bytes, size);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        bytes = (char *)bytes + (got < 0 ? 0 : got);
        size -= got < 0 ? 0 : (size_t)got;
    }
    return true;
}

typedef enum reception { RECEIVED, BROKEN_OFF, NO_ROOM } reception;

static reception receive(loader *load, int pipe_end, verdict *result)
{
    painter_scene *scene = load->scene, before = scene_begin(scene), *theirs = &result->scene;
    bool room = true;
#define RECEIVE(array)                                                                 \
    (theirs->array.count == before.array.count ||                                      \
     (theirs->array.count > before.array.count && theirs->array.count <= UINT32_MAX && \
      (room = array_resize(&scene->array, theirs->array.count)) &&                     \
      receive_bytes(pipe_end, scene->array.items + before.array.count,                 \
                    (scene->array.count - before.array.count) * sizeof *scene->array.items)))
    bool whole = receive_bytes(pipe_end, result, sizeof *result) && FOR_EACH_ARRAY(RECEIVE) &&
                 scene_is_sound(scene, &before);
    size_t files = whole ? scene->files.count : 0;
    scene->files.count = before.files.count;
    for (size_t i = before.files.count; room && i < files; i++)
        room = scene_note_file(scene, scene->files.items[i]);
    if (!whole)
        scene_roll_back_but_files(scene, &before);
    return !room ? NO_ROOM : whole ? RECEIVED : BROKEN_OFF;
}

static bool explain_death(const loader *load, const char *library, int status)
{
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (number == SIGXCPU || number == SIGALRM)
        return FAIL_AT(&load->file, NULL, load->error,
                       "%s was stopped, having taken far too long for a file of this size; it may "
                       "be damaged",
                       library);
    return FAIL_AT(&load->file, NULL, load->error,
                   "%s crashed on this file (%s); it may be damaged", library,
                   number ? strsignal(number) : "cause unknown");
}

bool read_isolated(loader *load, isolated_reader *read, void *context, const char *library)
{
    int pipe_end, status = 0;
    pid_t child = fork_with_pipe(&pipe_end);
    if (child < 0)
        return FAIL_AT(&load->file, NULL, load->error, "cannot start a process for %s: %s", library,
                       strerror(errno));
    if (child == 0)
        be_child(load, read, context, pipe_end);

    verdict result;
    reception got = receive(load, pipe_end, &result);
    close(pipe_end); /* That ends a child that is still sending. */
    /* This fails if the program reaps its children itself, and then only the cause is lost. */
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (got != RECEIVED)
        return got == NO_ROOM ? FAIL_MEMORY(load->error) : explain_death(load, library, status);
    load->up = result.up;
    load->units = result.units <= PAINTER_UNITS_UM ? result.units : PAINTER_UNITS_AUTO;
    if (!result.ok && result.error.status == PAINTER_NO_MEMORY)
        return FAIL_AT(
            &load->file, NULL, load->error,
            "%s asked for far too much memory for a file of this size; it may be damaged", library);
    return result.ok || FAIL_INPUT(load->error, "%.*s", (int)sizeof result.error.message - 1,
                                   result.error.message);
}
