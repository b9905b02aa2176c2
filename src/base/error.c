#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void append(painter_error *error, const char *text)
{
    size_t used = strlen(error->message);
    span_copy(span_of(text), error->message + used, sizeof error->message - used);
    painter_make_printable(error->message);
}

void error_set(painter_error *error, painter_status status, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    painter_make_printable(error->message);
    error->status = status;
}

void error_prefix(painter_error *error, const char *format, ...)
{
    if (!error || error->status == PAINTER_NO_MEMORY) /* That is no fault of any place. */
        return;
    painter_error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    append(error, cause.message);
}

void error_suggest(painter_error *error, const char *typed, const char *const *words, size_t count)
{
    const char *meant = painter_nearest_word(typed, words, count);
    if (!error || !meant)
        return;
    append(error, "; did you mean \"");
    append(error, meant);
    append(error, "\"?");
}
