/* Messages, JSON and timings. */
#include "cli/cli.h"

#include <stdarg.h>
#include <time.h>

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
    fprintf(stderr, "painter: %s%s\n", message, progress_eraser());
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

json_t *list_json(const void *context, size_t count, json_t *item_json(const void *, size_t))
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(list, item_json(context, i)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

exit_status write_json(const char *path, json_t *taken)
{
    size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(15);
    size_t size = json_dumpb(taken, NULL, 0, flags);
    char *text = size ? malloc(size + 1) : NULL;
    exit_status status = DONE;
    painter_error error;
    if (text && json_dumpb(taken, text, size, flags) == size) {
        text[size] = '\n';
        if (!painter_file_write(path, (painter_bytes){text, size + 1}, &error))
            status = report_error(&error);
    } else {
        status = complain(FAILED, "out of memory");
    }
    free(text);
    json_decref(taken);
    return status;
}

double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}
