/* The two encodings within URIs (RFC 3986 and RFC 2397). */
#ifndef LOAD_URI_H
#define LOAD_URI_H

#include "load/input.h"

/* Turns "my%20part.bin" into "my part.bin". */
span uri_unescape(const char *uri, char name[PATH_MAX]);

/* The same, without the "file://" that it may start with. */
span uri_to_path(const char *uri, char path[PATH_MAX]);

static inline bool uri_holds_data(const char *uri)
{
    return strncasecmp(uri, "data:", strlen("data:")) == 0;
}

/* Decodes "data:TYPE;base64,...". The error names the cause but not the place. */
bool uri_decode_data(const char *uri, char_array *bytes, painter_error *error);

#endif
