/* Messages, and the line of progress, on standard error. */
#include "cli/cli.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <unistd.h>

#define WIPE_REST_OF_LINE "\033[K"

static atomic_bool progress_shows;

void show_progress(const char *things, size_t done, size_t total)
{
    static double shown_at;
    if (milliseconds() - shown_at > 80 && isatty(STDERR_FILENO)) {
        shown_at = milliseconds();
        progress_shows = true;
        fprintf(stderr, "\r%zu of %zu %s (%zu%%)" WIPE_REST_OF_LINE "\r", done, total, things,
                100 * done / total);
    }
}

void wipe_progress(void)
{
    if (progress_shows)
        fputs(WIPE_REST_OF_LINE, stderr);
}

painter_text printable(const char *path)
{
    painter_text shown;
    snprintf(shown.text, sizeof shown.text, "%s", path);
    painter_make_printable(shown.text);
    return shown;
}

exit_status complain(exit_status status, const char *format, ...)
{
    char message[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    painter_make_printable(message); /* Files can have any name. */
    fprintf(stderr, "painter: %s%s\n", message, progress_shows ? WIPE_REST_OF_LINE : "");
    return status;
}

exit_status report_error(const painter_error *error)
{
    return complain(error->status == PAINTER_BAD_OPTION ? MISUSED : FAILED, "%s", error->message);
}

exit_status report_render_error(const arguments *args, const painter_error *error)
{
    if (error->status != PAINTER_TOO_COMPLEX && error->status != PAINTER_NO_MEMORY)
        return report_error(error);
    return complain(FAILED, "%s: %s", args->inputs[0], error->message);
}

exit_status report_no_memory(void)
{
    return complain(FAILED, "out of memory");
}
