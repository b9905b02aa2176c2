#include "write/output.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_standard(const output *file)
{
    return strcmp(file->path, "-") == 0;
}

static bool fail_with_errno(const output *file, painter_error *error)
{
    return FAIL(error, PAINTER_BAD_OUTPUT, "%s: cannot write: %s",
                is_standard(file) ? "stdout" : file->path,
                errno == ENOENT ? "its folder does not exist" : strerror(errno));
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

bool output_open(output *file, const char *path, painter_error *error)
{
    struct stat old;
    file->path = path;
    file->temporary[0] = '\0';
    span_copy(span_of(path), file->destination, PATH_MAX);
    bool exists = stat(path, &old) == 0;
    if (is_standard(file))
        file->descriptor = dup(STDOUT_FILENO);
    else if (exists && !S_ISREG(old.st_mode))
        file->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    else if (exists && (access(path, W_OK) != 0 || !realpath(path, file->destination)))
        file->descriptor = -1;
    else if ((file->descriptor = create_beside(file->destination, file->temporary)) >= 0 && exists)
        fchmod(file->descriptor, old.st_mode & 0777);
    return file->descriptor >= 0 || fail_with_errno(file, error);
}

bool output_write(output *file, painter_bytes bytes, painter_error *error)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t written =
            write(file->descriptor, (const char *)bytes.data + done, bytes.size - done);
        if (written < 0 && errno != EINTR)
            return fail_with_errno(file, error);
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

bool output_close(output *file, bool complete, painter_error *error)
{
    bool closed = close(file->descriptor) == 0;
    if (complete &&
        (!closed || (*file->temporary && rename(file->temporary, file->destination) != 0)))
        complete = fail_with_errno(file, error);
    if (!complete && *file->temporary)
        unlink(file->temporary);
    return complete;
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

bool painter_file_write(const char *path, painter_bytes bytes, painter_error *error)
{
    /* An interrupt waits until the temporary file is gone. A pipe has none, and may never drain. */
    struct stat old;
    sigset_t held, before;
    if (strcmp(path, "-") == 0 || (stat(path, &old) == 0 && !S_ISREG(old.st_mode)))
        sigemptyset(&held);
    else
        sigfillset(&held);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    output file;
    bool written = output_open(&file, path, error) &&
                   output_close(&file, output_write(&file, bytes, error), error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return written;
}
