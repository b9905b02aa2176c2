/* Checking a command's outputs before any work is done. */
#include "cli/cli.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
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

static exit_status check_places(const char *output, const char *stats)
{
    char output_place[PATH_MAX], stats_place[PATH_MAX];
    if (locate(output, output_place) != DONE || (stats && locate(stats, stats_place) != DONE))
        return FAILED;
    if (stats && strcmp(output_place, stats_place) == 0 && strcmp(output_place, "/dev/null") != 0)
        return complain(MISUSED, "--stats and --output both name %s", output);
    return DONE;
}

static exit_status check_scope(const arguments *args, painter_format format)
{
    unsigned scope = painter_format_scope(format);
    for (size_t i = 0; i < args->setting_count; i++) {
        const painter_option_info *option = args->settings[i].option;
        if (is_picture_option(option) && !(option->scope & scope))
            return complain(MISUSED, "--%s has a meaning only for %s", option->name,
                            option->scope & PAINTER_FOR_VECTORS ? "SVG and PDF"
                                                                : "pixels, as in PNG");
    }
    return DONE;
}

exit_status plan_output(const arguments *args, const char **path, painter_format *format)
{
    const char *named = argument_value(args, OPTION_FORMAT);
    painter_error error;
    if (!(*path = argument_value(args, OPTION_OUTPUT)))
        return complain(MISUSED, "no output; add -o PICTURE.png");
    if (strstr(*path, "{name}"))
        return complain(MISUSED, "%s: a picture for each input is not supported", *path);
    if (!named && !strchr(*path, '.'))
        return complain(MISUSED, "-o %s has no extension, and so needs --format", *path);
    if (!painter_format_find(named ? named : *path, format, &error))
        return report_error(&error);
    if (strcmp(*path, "-") == 0 && *format != PAINTER_FORMAT_SVG && isatty(STDOUT_FILENO))
        return complain(MISUSED,
                        "the terminal cannot show this format; redirect it, or name a file");
    exit_status status = check_scope(args, *format);
    return status == DONE ? check_places(*path, argument_value(args, OPTION_STATS)) : status;
}

exit_status protect_inputs(const arguments *args, const painter_scene *scene)
{
    const char *paths[] = {argument_value(args, OPTION_OUTPUT), argument_value(args, OPTION_STATS)};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (paths[i] && painter_scene_has_read(scene, paths[i]))
            return complain(MISUSED, "%s: is an input, and will not be overwritten", paths[i]);
    return DONE;
}
