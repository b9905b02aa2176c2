#include "write/output.h"

#include "base/error.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(const char *path, painter_error *error)
{
    return FAIL(error, PAINTER_BAD_OUTPUT, "%s: cannot write: %s",
                strcmp(path, "-") == 0 ? "stdout" : path,
                errno == ENOENT ? "its folder does not exist" : strerror(errno));
}

/* A device, a pipe, or a file that is open already, such as a log, is written to and not replaced.
 * Returns whether the path is one of those. */
static bool open_stream(const char *path, int *descriptor)
{
    struct stat status;
    int named = strcmp(path, "-") == 0 ? STDOUT_FILENO : descriptor_named(path);
    if (named >= 0)
        *descriptor = fcntl(named, F_DUPFD_CLOEXEC, 0);
    else if (named == FOREIGN_DESCRIPTOR)
        *descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    else if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        *descriptor = open(path, O_WRONLY | O_CLOEXEC);
    else
        return false;
    return true;
}

/* A new file that is to take the place of another. Signals wait for as long as it has its name. */
typedef struct replacement {
    char temporary[PATH_MAX + 32], destination[PATH_MAX];
    int descriptor;
    sigset_t signals_before;
} replacement;

/* Unlike mkstemp(), this leaves the new file's permissions to the umask. */
static int create_beside(replacement *file)
{
    const char *path = file->destination;
    for (unsigned attempt = 0;; attempt++) {
        snprintf(file->temporary, sizeof file->temporary, "%.*s.painter-%ld-%u",
                 (int)(last_part_of(path) - path), path, (long)getpid(), attempt);
        int descriptor = open(file->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

static bool replacement_begin(replacement *file, const char *path)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if ((exists ? access(path, W_OK) != 0 : errno != ENOENT) ||
        !follow_links(path, file->destination))
        return false;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &file->signals_before);
    if ((file->descriptor = create_beside(file)) < 0)
        pthread_sigmask(SIG_SETMASK, &file->signals_before, NULL);
    else if (exists)
        fchmod(file->descriptor, old.st_mode & 0777);
    return file->descriptor >= 0;
}

static void replacement_drop_name(replacement *file)
{
    unlink(file->temporary);
    pthread_sigmask(SIG_SETMASK, &file->signals_before, NULL);
}

/* These two leave the cause of a failure in errno. */

static bool replacement_end(replacement *file, bool complete)
{
    complete &= close(file->descriptor) == 0;
    if (complete && rename(file->temporary, file->destination) == 0) {
        pthread_sigmask(SIG_SETMASK, &file->signals_before, NULL);
        return true;
    }
    int cause = errno;
    replacement_drop_name(file);
    errno = cause;
    return false;
}

static bool copy_all(int descriptor, int from)
{
    char block[1 << 16];
    ssize_t got;
    for (off_t done = 0; (got = pread(from, block, sizeof block, done)) > 0; done += got)
        if (!write_all(descriptor, (painter_bytes){block, (size_t)got}))
            return false;
    return got == 0;
}

bool output_open(output *file, const char *path, painter_error *error)
{
    replacement spool;
    *file = (output){.path = path, .descriptor = -1};
    file->spooled = !open_stream(path, &file->descriptor);
    if (file->spooled && replacement_begin(&spool, path)) {
        file->descriptor = spool.descriptor;
        replacement_drop_name(&spool);
    }
    return file->descriptor >= 0 || fail_with_errno(path, error);
}

bool output_write(output *file, painter_bytes bytes, painter_error *error)
{
    return write_all(file->descriptor, bytes) || fail_with_errno(file->path, error);
}

bool output_close(output *file, bool complete, painter_error *error)
{
    replacement copy;
    if (complete && file->spooled)
        complete = (replacement_begin(&copy, file->path) &&
                    replacement_end(&copy, copy_all(copy.descriptor, file->descriptor))) ||
                   fail_with_errno(file->path, error);
    bool closed = close(file->descriptor) == 0;
    return complete && (closed || fail_with_errno(file->path, error));
}

bool painter_file_write(const char *path, painter_bytes bytes, painter_error *error)
{
    output stream = {.path = path};
    if (open_stream(path, &stream.descriptor))
        return (stream.descriptor >= 0 || fail_with_errno(path, error)) &&
               output_close(&stream, output_write(&stream, bytes, error), error);
    replacement file;
    return (replacement_begin(&file, path) &&
            replacement_end(&file, write_all(file.descriptor, bytes))) ||
           fail_with_errno(path, error);
}

bool painter_folders_make(const char *path, painter_error *error)
{
    char folder[PATH_MAX];
    span_copy(span_of(path), folder, sizeof folder);
    for (char *slash = folder; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (access(folder, F_OK) != 0 && mkdir(folder, 0777) != 0 && errno != EEXIST)
            return FAIL(error, PAINTER_BAD_OUTPUT, "%s: cannot make the folder: %s", folder,
                        strerror(errno));
        *slash = '/';
    }
    return true;
}
