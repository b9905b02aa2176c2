/* Checking a command's files and their format, before any work is done. */
#include "cli/cli.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool means_stdout(const char *path)
{
    return path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
                    strcmp(path, "/dev/fd/1") == 0);
}

/* Finds the one true name of a file that may not exist yet. */
static exit_status locate(const char *path, char located[PATH_MAX])
{
    char folder[PATH_MAX], name[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    snprintf(name, sizeof name, "%s", path);
    struct stat status;
    if (strcmp(path, "-") == 0 ? fstat(STDOUT_FILENO, &status) == 0 : stat(path, &status) == 0) {
        snprintf(located, PATH_MAX, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
        /* A terminal or a log takes one thing after another, unless both mean standard output. */
        if (!means_stdout(path) && (!S_ISREG(status.st_mode) || strncmp(path, "/dev/", 5) == 0))
            snprintf(located, PATH_MAX, "%s", path);
        return DONE;
    }
    if (!realpath(dirname(folder), located) ||
        (strcmp(path, "-") != 0 && access(located, W_OK) != 0))
        return complain(FAILED, "%s: cannot write: %s", path,
                        errno == ENOENT ? "its folder does not exist" : strerror(errno));
    snprintf(located + strlen(located), PATH_MAX - strlen(located), "/%s", basename(name));
    return DONE;
}

/* The folders of named and numbered files are made as they are needed. */
exit_status check_places(const char *output, const char *stats)
{
    char output_place[PATH_MAX] = "", stats_place[PATH_MAX];
    if ((output && !strstr(output, FRAME_FIELD) && !strstr(output, NAME_FIELD) &&
         locate(output, output_place) != DONE) ||
        (stats && locate(stats, stats_place) != DONE))
        return FAILED;
    if (stats && strcmp(output_place, stats_place) == 0 && strcmp(output_place, "/dev/null") != 0)
        return complain(MISUSED, "--stats and the picture would both go to %s", stats);
    return check_output(NULL, stats);
}

static exit_status check_scope(const arguments *args, unsigned scope)
{
    const char *where = scope == PAINTER_FOR_VECTORS  ? "in SVG, PDF or DXF"
                        : scope == PAINTER_FOR_TEXT   ? "in text; add -o PICTURE.png"
                        : scope == PAINTER_FOR_PIXELS ? "in PNG or GIF"
                                                      : "without a picture; add -o SHEET.png";
    for (size_t i = 0; i < args->setting_count; i++) {
        const painter_option_info *option = args->settings[i].option;
        if (is_picture_option(option)
                ? !(option->scope & scope) && option->scope != PAINTER_FOR_DRAFTS
                : scope & PAINTER_FOR_FAULTS && option == &command_options[OPTION_FORMAT])
            return complain(MISUSED, "--%s has no meaning %s", option->name, where);
    }
    return DONE;
}

bool writes_to_stdout(const arguments *args)
{
    return means_stdout(args->output) || means_stdout(argument_value(args, OPTION_STATS));
}

static bool has_extension(const char *path, const char *const *extensions)
{
    const char *dot = strrchr(path, '.');
    for (; dot && *extensions; extensions++)
        if (strcasecmp(dot + 1, *extensions) == 0)
            return true;
    return false;
}

bool names_a_page(const char *path)
{
    return has_extension(path, (const char *[]){"html", "htm", NULL});
}

exit_status check_operands(const arguments *args, job *work)
{
    const command *chosen = args->command;
    const char *last = args->inputs[args->input_count - 1];
    if (!args->output && args->input_count > 1 && argument_is_taken(args, OPTION_OUTPUT) &&
        has_extension(last, (const char *[]){"png", "svg", "pdf", "gif", "html", NULL}))
        return complain(MISUSED, "%s is not a model; did you mean -o %s?", last, last);
    if (!args->output && chosen->needs_output)
        return complain(MISUSED, "no output; the usage is \"painter %s\"", chosen->usage);
    if (work->in_bulk)
        return DONE;
    if (argument_given(args, OPTION_SKIP_EXISTING))
        return complain(MISUSED, "--skip-existing has a meaning only with {name} in the output");
    if (!chosen->run_inputs && args->folder_count > 0)
        return complain(MISUSED, "%s: is a folder; %s", args->folders[0],
                        argument_is_taken(args, OPTION_OUTPUT)
                            ? "for a picture of each model in it, use -o 'pictures/{name}.png'"
                            : "name a model in it");
    return DONE;
}

static exit_status choose_format(const arguments *args, job *work)
{
    const char *named = argument_value(args, OPTION_FORMAT);
    painter_error error;
    if (!args->output && !named)
        named = "txt";
    if (!named && names_a_page(work->output))
        return complain(MISUSED, "HTML is for \"painter view\"");
    if (!named &&
        has_extension(work->output, (const char *[]){"mp4", "webm", "mov", "mkv", "avi", NULL}))
        return complain(MISUSED,
                        "%s: painter writes no video; \"painter animate\" makes a GIF, or frames "
                        "for ffmpeg with -o 'frames/{frame}.png'",
                        work->output);
    if (work->output[0] && work->output[strlen(work->output) - 1] == '/')
        return complain(MISUSED, "-o %s is a folder; name a file in it, such as '%s{name}.png'",
                        work->output, work->output);
    if (!named && !strchr(work->output, '.'))
        return complain(MISUSED, "-o %s has no extension, and so needs --format", work->output);
    return painter_format_find(named ? named : work->output, &work->format, &error)
               ? DONE
               : report_error(&error);
}

static exit_status check_format(const arguments *args, painter_format format)
{
    bool is_sheet = !(args->command->scope & PAINTER_FOR_TEXT),
         drafts = args->command == &drawing_command;
    if (is_sheet && (format == PAINTER_FORMAT_TEXT || (format == PAINTER_FORMAT_DXF && !drafts)))
        return complain(MISUSED, "a sheet is a PNG, an SVG or a PDF%s", drafts ? ", or a DXF" : "");
    const setting *style = last_setting(args, "style");
    if (format != PAINTER_FORMAT_DXF)
        return DONE;
    if (style &&
        (strcasecmp(style->value, "shaded") == 0 || strcasecmp(style->value, "solid") == 0))
        return complain(MISUSED, "DXF holds only lines; use --style hidden-line or wireframe");
    return last_setting(args, "background")
               ? complain(MISUSED, "--background has no meaning in DXF")
               : DONE;
}

static exit_status plan_output(const arguments *args, job *work, bool moves)
{
    exit_status status = choose_format(args, work);
    if (status != DONE)
        return status;
    if (!moves && (work->format == PAINTER_FORMAT_GIF || strstr(work->output, FRAME_FIELD)))
        return complain(MISUSED, "GIF and {frame} are for \"painter animate\"");
    if ((status = check_format(args, work->format)) != DONE)
        return status;
    bool is_text = work->format == PAINTER_FORMAT_SVG || work->format == PAINTER_FORMAT_DXF ||
                   work->format == PAINTER_FORMAT_TEXT;
    if (means_stdout(work->output) && !is_text && isatty(STDOUT_FILENO))
        return complain(MISUSED,
                        "the terminal cannot show this format; redirect it, or name a file");
    status = check_scope(args, painter_format_scope(work->format));
    return status == DONE ? check_places(work->output, argument_value(args, OPTION_STATS)) : status;
}

exit_status plan_picture(const arguments *args, job *work)
{
    work->output = work->output ? work->output : "-";
    return plan_output(args, work, false);
}

exit_status plan_movie(const arguments *args, job *work)
{
    return plan_output(args, work, true);
}

exit_status plan_no_picture(const arguments *args, job *work)
{
    exit_status status =
        check_scope(args, args->command->scope & (PAINTER_FOR_CAMERA | PAINTER_FOR_FAULTS));
    return status == DONE ? check_places(work->output, argument_value(args, OPTION_STATS)) : status;
}
