/* Finding the models of a bulk run, and naming their outputs. */
#include "cli/bulk.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static char *last_part_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return (char *)(slash ? slash + 1 : path);
}

void bulk_list_free(bulk_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].input);
        free(list->items[i].output);
    }
    free(list->items);
}

static bool add_item(bulk_list *list, const char *path, size_t relative, bool found)
{
    if (list->count == list->capacity) {
        bulk_item *grown = realloc(list->items, (2 * list->capacity + 16) * sizeof *grown);
        if (!grown)
            return false;
        list->items = grown;
        list->capacity = 2 * list->capacity + 16;
    }
    list->items[list->count] =
        (bulk_item){.input = strdup(path), .relative = relative, .found = found};
    return list->items[list->count++].input != NULL;
}

static void report_unreadable(bulk_list *list, const char *path)
{
    complain(FAILED, "%s: %s", path, strerror(errno));
    list->incomplete = true;
}

/* Hidden files and folders are passed over, and links to folders are not followed. */
static bool add_folder(bulk_list *list, const char *path, size_t relative)
{
    DIR *folder = opendir(path);
    if (!folder) {
        report_unreadable(list, path);
        return true;
    }
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));) {
        if (entry->d_name[0] == '.')
            continue;
        char *inner;
        struct stat status;
        if (!(ok = asprintf(&inner, "%s%s%s", path, *last_part_of(path) ? "/" : "",
                            entry->d_name) >= 0))
            break;
        if (lstat(inner, &status) != 0) {
            if (errno != ENOENT) /* Another run's temporary file may be gone by now. */
                report_unreadable(list, inner);
        } else if (S_ISDIR(status.st_mode)) {
            ok = add_folder(list, inner, relative);
        } else if (painter_path_is_model(inner) && stat(inner, &status) == 0 &&
                   S_ISREG(status.st_mode)) {
            ok = add_item(list, inner, relative + strspn(inner + relative, "/"), true);
        }
        free(inner);
    }
    closedir(folder);
    return ok;
}

static bool add_input(bulk_list *list, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return add_folder(list, path, strlen(path));
    return add_item(list, path, (size_t)(last_part_of(path) - path), false);
}

/* Inputs that would share an output get longer names, until they differ. */
typedef enum naming { WITHOUT_EXTENSION, WITH_EXTENSION, WHOLE_PATH, NAMINGS } naming;

static bool name_output(bulk_item *item, const char *pattern, naming how)
{
    char *name = strdup(how == WHOLE_PATH ? item->input + strspn(item->input, "./")
                                          : item->input + item->relative);
    if (!name)
        return false;
    for (char *dot; how == WITHOUT_EXTENSION && (dot = strrchr(last_part_of(name), '.')) &&
                    dot != last_part_of(name);) {
        *dot = '\0';
        if (strcasecmp(dot + 1, "gz") != 0)
            break;
    }
    for (char *slash = name; how == WHOLE_PATH && (slash = strchr(slash, '/'));)
        *slash = '-';
    size_t size;
    free(item->output);
    item->output = NULL;
    FILE *text = open_memstream(&item->output, &size);
    for (const char *field; text && (field = strstr(pattern, NAME_FIELD));
         pattern = field + strlen(NAME_FIELD))
        fprintf(text, "%.*s%s", (int)(field - pattern), pattern, name);
    free(name);
    bool written = text && fputs(pattern, text) >= 0;
    return text && fclose(text) == 0 && written;
}

/* Some file systems ignore case. */
static int by_output(const void *left, const void *right)
{
    const bulk_item *a = left, *b = right;
    int order = strcasecmp(a->output, b->output);
    return order ? order : strcmp(a->input, b->input);
}

static int by_input(const void *left, const void *right)
{
    return strcmp(((const bulk_item *)left)->input, ((const bulk_item *)right)->input);
}

static void drop_repeats(bulk_list *list)
{
    qsort(list->items, list->count, sizeof *list->items, by_input);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++) {
        if (strcmp(list->items[i].input, list->items[kept - 1].input) == 0) {
            list->items[kept - 1].found &= list->items[i].found;
            free(list->items[i].input);
        } else {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

static exit_status name_outputs(bulk_list *list, const char *pattern)
{
    bulk_item *items = list->items;
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++)
        ok = name_output(&items[i], pattern, WITHOUT_EXTENSION);
    for (naming next = WITH_EXTENSION; ok && next <= NAMINGS; next++) {
        qsort(items, list->count, sizeof *items, by_output);
        for (size_t first = 0, end = 0; ok && first < list->count; first = end) {
            while (end < list->count && strcasecmp(items[end].output, items[first].output) == 0)
                end++;
            if (end - first > 1 && next == NAMINGS)
                return complain(MISUSED, "%s and %s would both go to %s", items[first].input,
                                items[first + 1].input, items[first].output);
            for (size_t i = first; ok && end - first > 1 && i < end; i++)
                ok = name_output(&items[i], pattern, next);
        }
    }
    return ok ? DONE : report_no_memory();
}

static exit_status check_stats(const bulk_list *list, const char *stats)
{
    for (size_t i = 0; stats && i < list->count; i++)
        if (strcmp(list->items[i].output, stats) == 0)
            return complain(MISUSED, "--stats and a picture would both go to %s", stats);
    return DONE;
}

exit_status bulk_list_find(const arguments *args, bulk_list *list)
{
    *list = (bulk_list){0};
    for (size_t i = 0; i < args->input_count; i++) {
        size_t first = list->count;
        if (!add_input(list, args->inputs[i]))
            return report_no_memory();
        if (list->count > first)
            qsort(list->items + first, list->count - first, sizeof *list->items, by_input);
    }
    if (list->count > 0)
        return DONE;
    if (!list->incomplete)
        complain(FAILED, "%s: there is no model in this folder", args->inputs[0]);
    return FAILED;
}

exit_status bulk_list_make(const arguments *args, bulk_list *list)
{
    if (bulk_list_find(args, list) != DONE)
        return FAILED;
    drop_repeats(list);
    exit_status status = name_outputs(list, args->output);
    qsort(list->items, list->count, sizeof *list->items, by_input);
    return status == DONE ? check_stats(list, argument_value(args, OPTION_STATS)) : status;
}
