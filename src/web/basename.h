/* The Makefile puts this before every file, since WASI's <string.h> lacks GNU's basename(). */
#ifndef WEB_BASENAME_H
#define WEB_BASENAME_H

#include <string.h>

static inline char *basename(const char *path)
{
    const char *slash = strrchr(path, '/');
    return (char *)(slash ? slash + 1 : path);
}

#endif
