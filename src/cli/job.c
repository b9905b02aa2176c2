/* What every command does around its own work: check the output, load the scene, report times. */
#include "cli/cli.h"

#include <math.h>
#include <string.h>

void note_render_time(job *work, double start)
{
    double taken = milliseconds() - start;
    work->tally.render_ms = work->tally.render_ms > 0 ? fmin(work->tally.render_ms, taken) : taken;
}

void tally_add(tally *sum, const tally *one)
{
    *sum = (tally){sum->triangles + one->triangles, sum->lines + one->lines,
                   sum->load_ms + one->load_ms, sum->render_ms + one->render_ms,
                   sum->write_ms + one->write_ms};
}

painter_sheet sheet_asked_for(const arguments *args, const job *work)
{
    bool sized = picture_option_given(args, "size");
    return (painter_sheet){work->format, sized ? work->options.width : 0,
                           sized ? work->options.height : 0};
}

exit_status write_picture(job *work)
{
    double start = milliseconds();
    painter_error error;
    painter_bytes bytes;
    if (!painter_encode(work->renderer, work->format, &bytes, &error) ||
        !painter_file_write(work->output, bytes, &error))
        return report_error(&error);
    work->tally.write_ms = milliseconds() - start;
    return DONE;
}

static double to_microsecond(double ms)
{
    return round(ms * 1000) / 1000;
}

static exit_status write_stats(const char *path, const job *work)
{
    const tally *t = &work->tally;
    return write_json(path, json_pack("{sI sI si sf sf sf}", "triangles", (json_int_t)t->triangles,
                                      "lines", (json_int_t)t->lines, "repeat", work->repeat,
                                      "load_ms", to_microsecond(t->load_ms), "render_ms",
                                      to_microsecond(t->render_ms), "write_ms",
                                      to_microsecond(t->write_ms)));
}

exit_status run_loaded(const arguments *args, job *work)
{
    painter_error error;
    double start = milliseconds();
    exit_status status = load_inputs(args, work);
    work->tally.load_ms = milliseconds() - start;
    if (status == DONE &&
        ((work->in_bulk && !strstr(work->output, "{frame}") &&
          !painter_folders_make(work->output, &error)) ||
         (!work->renderer && !(work->renderer = painter_renderer_new(args->threads, &error)))))
        status = report_error(&error);
    if (status == DONE)
        status = args->command->run(args, work);
    painter_scene_free(work->scene);
    return status;
}

exit_status run_job(const arguments *args)
{
    job work = {.repeat = 1, .in_bulk = args->output && strstr(args->output, NAME_FIELD)};
    exit_status status = argument_count(args, OPTION_REPEAT, 1000000, &work.repeat);
    if (status == DONE)
        status = plan_output(args, &work);
    if (status == DONE && work.in_bulk)
        status = run_bulk(args, &work);
    else if (status == DONE)
        status = (args->command == &view_command ? run_menu : run_loaded)(args, &work);
    if ((status == DONE || (work.in_bulk && work.tally.triangles > 0)) &&
        argument_given(args, OPTION_STATS) &&
        write_stats(argument_value(args, OPTION_STATS), &work) != DONE)
        status = FAILED;
    painter_renderer_free(work.renderer);
    return status;
}
