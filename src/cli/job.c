/* What every command does around its own work: check the output, load the scene, report times. */
#include "cli/cli.h"

#include <math.h>

void note_render_time(job *work, double start)
{
    work->render_ms = fmin(work->render_ms, milliseconds() - start);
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
    work->write_ms = milliseconds() - start;
    return DONE;
}

static double to_microsecond(double ms)
{
    return round(ms * 1000) / 1000;
}

static exit_status write_stats(const char *path, const job *work)
{
    painter_scene_info info = painter_scene_describe(work->scene);
    return write_json(
        path, json_pack("{sI sI si si si sf sf sf}", "triangles", (json_int_t)info.triangles,
                        "lines", (json_int_t)info.lines, "width", work->options.width, "height",
                        work->options.height, "repeat", work->repeat, "load_ms",
                        to_microsecond(work->load_ms), "render_ms", to_microsecond(work->render_ms),
                        "write_ms", to_microsecond(work->write_ms)));
}

exit_status run_job(const arguments *args)
{
    job work = {.repeat = 1, .render_ms = INFINITY};
    painter_error error;
    exit_status status = argument_count(args, OPTION_REPEAT, 1000000, &work.repeat);
    if (status == DONE)
        status = plan_output(args, &work);
    double start = milliseconds();
    if (status == DONE)
        status = load_inputs(args, &work);
    work.load_ms = milliseconds() - start;
    if (status == DONE && !(work.renderer = painter_renderer_new(args->threads, &error)))
        status = report_error(&error);
    if (status == DONE)
        status = args->command->run(args, &work);
    if (status == DONE && argument_given(args, OPTION_STATS))
        status = write_stats(argument_value(args, OPTION_STATS), &work);
    painter_renderer_free(work.renderer);
    painter_scene_free(work.scene);
    return status;
}
