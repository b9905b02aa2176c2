/* Writing a file so that a failure leaves neither part of it nor damage to the old one. */
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* These return 0 or an errno. */

static int write_all(int descriptor, painter_bytes bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t written = write(descriptor, (const char *)bytes.data + done, bytes.size - done);
        if (written < 0 && errno != EINTR)
            return errno;
        done += written < 0 ? 0 : (size_t)written;
    }
    return 0;
}

static int write_and_close(int descriptor, painter_bytes bytes)
{
    if (descriptor < 0)
        return errno;
    int cause = write_all(descriptor, bytes);
    return close(descriptor) != 0 && !cause ? errno : cause;
}

/* Unlike mkstemp(), this leaves the new file's permissions to the umask. */
static int create_beside(const char *path, char temporary[PATH_MAX])
{
    int folder_length = (int)(basename(path) - path);
    for (unsigned attempt = 0;; attempt++) {
        snprintf(temporary, PATH_MAX, "%.*s.painter-%ld-%u", folder_length, path, (long)getpid(),
                 attempt);
        int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

static int replace(const char *path, const struct stat *old, painter_bytes bytes)
{
    char temporary[PATH_MAX];
    int descriptor = create_beside(path, temporary);
    if (descriptor < 0)
        return errno;
    if (old)
        fchmod(descriptor, old->st_mode & 0777);
    int cause = write_and_close(descriptor, bytes);
    if (!cause && rename(temporary, path) != 0)
        cause = errno;
    if (cause)
        unlink(temporary);
    return cause;
}

static int write_path(const char *path, painter_bytes bytes)
{
    struct stat old;
    char behind_links[PATH_MAX];
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) /* A device or a pipe cannot be replaced. */
        return write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes);
    if (exists && (access(path, W_OK) != 0 || !realpath(path, behind_links)))
        return errno;

    /* An interrupt waits until the temporary file is gone. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int cause = exists ? replace(behind_links, &old, bytes) : replace(path, NULL, bytes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

bool painter_file_write(const char *path, painter_bytes bytes, painter_error *error)
{
    bool standard = strcmp(path, "-") == 0;
    int cause = standard ? write_all(STDOUT_FILENO, bytes) : write_path(path, bytes);
    return !cause ||
           FAIL(error, PAINTER_BAD_OUTPUT, "%s: cannot write: %s", standard ? "stdout" : path,
                cause == ENOENT ? "its folder does not exist" : strerror(cause));
}
