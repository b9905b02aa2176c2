/* Checking a command's outputs before any work is done. */
#include "cli/cli.h"
#include "cli/page.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* Finds the one true name of a file that may not exist yet. */
static exit_status locate(const char *path, char located[PATH_MAX])
{
    char folder[PATH_MAX], name[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    snprintf(name, sizeof name, "%s", path);
    if (strcmp(path, "-") != 0 && realpath(path, located))
        return DONE;
    if (!realpath(dirname(folder), located) ||
        (strcmp(path, "-") != 0 && access(located, W_OK) != 0))
        return complain(FAILED, "%s: cannot write: %s", path,
                        errno == ENOENT ? "its folder does not exist" : strerror(errno));
    snprintf(located + strlen(located), PATH_MAX - strlen(located), "/%s", basename(name));
    return DONE;
}

/* The folders of named and numbered files are made as they are needed. */
static exit_status check_places(const char *output, const char *stats)
{
    char output_place[PATH_MAX] = "", stats_place[PATH_MAX];
    if ((output && !strstr(output, "{frame}") && !strstr(output, NAME_FIELD) &&
         locate(output, output_place) != DONE) ||
        (stats && locate(stats, stats_place) != DONE))
        return FAILED;
    if (stats && strcmp(output_place, stats_place) == 0 && strcmp(output_place, "/dev/null") != 0)
        return complain(MISUSED, "--stats and the picture would both go to %s", stats);
    return DONE;
}

static exit_status check_scope(const arguments *args, unsigned scope)
{
    const char *where = scope == PAINTER_FOR_VECTORS  ? "in SVG or PDF"
                        : scope == PAINTER_FOR_TEXT   ? "in text; add -o PICTURE.png"
                        : scope == PAINTER_FOR_PIXELS ? "in PNG or GIF"
                                                      : "without a picture; add -o SHEET.png";
    for (size_t i = 0; i < args->setting_count; i++) {
        const painter_option_info *option = args->settings[i].option;
        if (is_picture_option(option)
                ? !(option->scope & scope)
                : scope & PAINTER_FOR_FAULTS && option == &command_options[OPTION_FORMAT])
            return complain(MISUSED, "--%s has no meaning %s", option->name, where);
    }
    return DONE;
}

bool writes_to_stdout(const arguments *args)
{
    const char *output = args->output, *stats = argument_value(args, OPTION_STATS);
    return (output && strcmp(output, "-") == 0) || (stats && strcmp(stats, "-") == 0);
}

static bool names_a_page(const char *output)
{
    const char *dot = strrchr(output, '.');
    return dot && (strcasecmp(dot, ".html") == 0 || strcasecmp(dot, ".htm") == 0);
}

static exit_status plan_page(const char *output)
{
    if (!page_is_built_in())
        return complain(FAILED, "this build has no interactive page; \"make web\" adds it");
    if (!names_a_page(output) && strcmp(output, "-") != 0)
        return complain(MISUSED, "%s: a page's name ends in .html", output);
    return check_places(output, NULL);
}

static exit_status choose_format(const arguments *args, job *work)
{
    const char *named = argument_value(args, OPTION_FORMAT);
    painter_error error;
    if (!args->output && !named)
        named = "txt";
    if (!named && names_a_page(work->output))
        return complain(MISUSED, "HTML is for \"painter view\"");
    if (!named && !strchr(work->output, '.'))
        return complain(MISUSED, "-o %s has no extension, and so needs --format", work->output);
    if (!painter_format_find(named ? named : work->output, &work->format, &error))
        return report_error(&error);
    if (args->command != &animate_command &&
        (work->format == PAINTER_FORMAT_GIF || strstr(work->output, "{frame}")))
        return complain(MISUSED, "GIF and {frame} are for \"painter animate\"");
    if (!(painter_format_scope(work->format) & args->command->scope))
        return complain(MISUSED, "a sheet is a PNG, an SVG or a PDF");
    bool is_text = work->format == PAINTER_FORMAT_SVG || work->format == PAINTER_FORMAT_TEXT;
    if (strcmp(work->output, "-") == 0 && !is_text && isatty(STDOUT_FILENO))
        return complain(MISUSED,
                        "the terminal cannot show this format; redirect it, or name a file");
    return DONE;
}

exit_status plan_output(const arguments *args, job *work)
{
    const command *chosen = args->command;
    work->output = args->output;
    if (!work->output && chosen->output == OUTPUT_REQUIRED)
        return complain(MISUSED, "no output; the usage is \"painter %s\"", chosen->usage);
    if (!work->output && chosen->output == OUTPUT_OR_TERMINAL)
        work->output = "-";
    if (!work->in_bulk && argument_given(args, OPTION_SKIP_EXISTING))
        return complain(MISUSED, "--skip-existing has a meaning only with {name} in the output");
    if (work->output && chosen == &view_command)
        return plan_page(work->output);
    struct stat input;
    for (size_t i = 0; !work->in_bulk && i < args->input_count; i++)
        if (stat(args->inputs[i], &input) == 0 && S_ISDIR(input.st_mode))
            return complain(
                MISUSED,
                "%s: is a folder; for a picture of each model in it, add -o 'pictures/{name}.png'",
                args->inputs[i]);
    exit_status status = work->output ? choose_format(args, work) : DONE;
    if (status == DONE)
        status = check_scope(args, work->output
                                       ? painter_format_scope(work->format)
                                       : chosen->scope & (PAINTER_FOR_CAMERA | PAINTER_FOR_FAULTS));
    return status == DONE ? check_places(work->output, argument_value(args, OPTION_STATS)) : status;
}

exit_status protect_inputs(const arguments *args, const painter_scene *scene)
{
    const char *paths[] = {args->output, argument_value(args, OPTION_STATS)};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (paths[i] && painter_scene_has_read(scene, paths[i]))
            return complain(MISUSED, "%s: is an input, and will not be overwritten", paths[i]);
    return DONE;
}
