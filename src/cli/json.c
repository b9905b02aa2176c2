/* What the commands that write JSON share. */
#include "cli/cli.h"

#include <errno.h>
#include <string.h>

#define LAYOUT (JSON_INDENT(2) | JSON_REAL_PRECISION(15))

/* JSON takes only UTF-8, and files can have any name. */
json_t *printable_json(const char *text)
{
    char *copy = strdup(text);
    if (copy)
        painter_make_printable(copy);
    json_t *result = json_string(copy);
    free(copy);
    return result;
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
    size_t size = json_dumpb(taken, NULL, 0, LAYOUT);
    char *text = size ? malloc(size + 1) : NULL;
    exit_status status;
    if (text && json_dumpb(taken, text, size, LAYOUT) == size) {
        text[size] = '\n';
        status = write_file(path, (painter_bytes){text, size + 1});
    } else {
        status = report_no_memory();
    }
    free(text);
    json_decref(taken);
    return status;
}

static char *text_of_json(json_t *taken)
{
    char *text = json_dumps(taken, LAYOUT);
    json_decref(taken);
    return text;
}

static bool print_list(const json_list *list)
{
    printf(",\n  \"%s\": [", list->name);
    for (size_t i = 0; i < list->count; i++) {
        char *text = text_of_json(list->item_json(list->context, i)), *rest;
        if (!text)
            return false;
        fputs(i > 0 ? "," : "", stdout);
        for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
            printf("\n    %s", line);
        free(text);
    }
    fputs(list->count > 0 ? "\n  ]" : "]", stdout);
    return true;
}

exit_status print_json_with_lists(json_t *taken, const json_list *lists, size_t count)
{
    char *text = text_of_json(taken);
    if (!text)
        return report_no_memory();
    fwrite(text, 1, strlen(text) - strlen("\n}"), stdout);
    free(text);
    for (size_t i = 0; i < count; i++)
        if (!print_list(&lists[i]))
            return report_no_memory();
    puts("\n}");
    return fflush(stdout) == 0 && !ferror(stdout)
               ? DONE
               : complain(FAILED, "stdout: cannot write: %s", strerror(errno));
}
