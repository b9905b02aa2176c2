/* What every command does around its own work: check the output, load the scene, report times. */
#include "cli/cli.h"

#include <string.h>
#include <sys/stat.h>

painter_sheet sheet_asked_for(const arguments *args, const job *work)
{
    bool sized = last_setting(args, "size");
    return (painter_sheet){work->format, sized ? work->options.width : 0,
                           sized ? work->options.height : 0};
}

exit_status write_picture(job *work)
{
    double start = milliseconds();
    exit_status status = write_encoded(work->output, work->renderer, work->format);
    work->tally.write_ms = milliseconds() - start;
    return status;
}

exit_status run_loaded(const arguments *args, job *work)
{
    painter_error error;
    double start = milliseconds();
    exit_status status = load_inputs(args, work);
    work->tally.load_ms = milliseconds() - start;
    if (status == DONE &&
        ((work->in_bulk && !strstr(work->output, FRAME_FIELD) &&
          !painter_folders_make(work->output, &error)) ||
         (!work->renderer && !(work->renderer = painter_renderer_new(args->threads, &error)))))
        status = report_error(&error);
    if (status == DONE)
        status = args->command->run(args, work);
    if (status == DONE)
        work->tally.features = features_of_job(args, work);
    painter_scene_free(work->scene);
    return status;
}

/* A file that is replaced gets a new number. */
static ino_t file_number(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 ? status.st_ino : 0;
}

/* A picture may have come to the same file by way of a link, or of {frame}. */
static exit_status finish_stats(const char *path, ino_t number_before, const job *work)
{
    return file_number(path) == number_before
               ? write_stats(path, work)
               : complain(FAILED, "%s: holds a picture now, and so gets no --stats", path);
}

/* A bad --read-from is then reported once, and not for each model. */
static exit_status check_folders(const arguments *args)
{
    painter_scene *trial;
    exit_status status = new_scene(args, &trial);
    painter_scene_free(trial);
    return status;
}

exit_status run_job(const arguments *args)
{
    const command *chosen = args->command;
    job work = {.output = args->output,
                .repeat = 1,
                .in_bulk = args->output && strstr(args->output, NAME_FIELD)};
    exit_status status = argument_count(args, OPTION_REPEAT, 1000000, &work.repeat);
    if (status == DONE)
        status = check_operands(args, &work);
    if (status == DONE)
        status = chosen->plan(args, &work);
    if (status == DONE)
        status = check_folders(args);
    if (status != DONE)
        return status;

    const char *stats = argument_value(args, OPTION_STATS);
    ino_t stats_before = file_number(stats);
    status = (work.in_bulk         ? run_bulk
              : chosen->run_inputs ? chosen->run_inputs
                                   : run_loaded)(args, &work);
    if (status == DONE)
        warn_of_idle_options(args, work.tally.features);
    bool some_loaded = work.tally.triangles + work.tally.lines + work.tally.points > 0;
    if (stats && (status == DONE || (work.in_bulk && some_loaded)) &&
        finish_stats(stats, stats_before, &work) != DONE)
        status = FAILED;
    painter_renderer_free(work.renderer);
    return status;
}
