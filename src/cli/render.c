/* painter render */
#include "cli/cli.h"

#include <math.h>

typedef struct render_job {
    const char *output, *stats;
    painter_format format;
    int repeat;
    painter_scene *scene;
    painter_options options;
    painter_renderer *renderer;
    double load_ms, render_ms, write_ms;
} render_job;

static exit_status render_and_write(const arguments *args, render_job *job)
{
    painter_error error;
    if (!(job->renderer = painter_renderer_new(args->threads, &error)))
        return report_error(&error);
    for (int i = 0; i < job->repeat; i++) {
        double start = milliseconds();
        if (!painter_render_for(job->renderer, job->scene, &job->options, job->format, &error))
            return report_error(&error);
        job->render_ms = fmin(job->render_ms, milliseconds() - start);
    }
    double start = milliseconds();
    painter_bytes bytes;
    if (!painter_encode(job->renderer, job->format, &bytes, &error) ||
        !painter_file_write(job->output, bytes, &error))
        return report_error(&error);
    job->write_ms = milliseconds() - start;
    return DONE;
}

static double to_microsecond(double ms)
{
    return round(ms * 1000) / 1000;
}

static exit_status write_stats(const render_job *job)
{
    painter_scene_info info = painter_scene_describe(job->scene);
    return write_json(job->stats,
                      json_pack("{sI sI si si si sf sf sf}", "triangles",
                                (json_int_t)info.triangles, "lines", (json_int_t)info.lines,
                                "width", job->options.width, "height", job->options.height,
                                "repeat", job->repeat, "load_ms", to_microsecond(job->load_ms),
                                "render_ms", to_microsecond(job->render_ms), "write_ms",
                                to_microsecond(job->write_ms)));
}

static exit_status run(const arguments *args)
{
    render_job job = {
        .stats = argument_value(args, OPTION_STATS), .repeat = 1, .render_ms = INFINITY};
    exit_status status = argument_count(args, OPTION_REPEAT, 1000000, &job.repeat);
    if (status == DONE)
        status = plan_output(args, &job.output, &job.format);
    double start = milliseconds();
    if (status == DONE)
        status = load_inputs(args, &job.scene, &job.options);
    job.load_ms = milliseconds() - start;
    if (status == DONE)
        status = render_and_write(args, &job);
    if (status == DONE && job.stats)
        status = write_stats(&job);
    painter_renderer_free(job.renderer);
    painter_scene_free(job.scene);
    return status;
}

const command render_command = {
    .name = "render",
    .usage = "[render] INPUT... -o OUTPUT",
    .summary = "One picture",
    .examples = "  painter model.obj -o model.png\n"
                "  painter model.obj --style wireframe --azimuth 90 -o side.pdf\n"
                "  painter model.obj --style hidden-line --edges feature -o plate.svg\n"
                "  painter models/beach.scene --palette color -o beach.png\n"
                "  painter models/beach.scene --order centroid -o classic.png\n"
                "  painter model.obj --lighting phong --set 'light from 1,2,1' -o lit.png\n",
    .options = 1U << OPTION_OUTPUT | 1U << OPTION_FORMAT | 1U << OPTION_SET | 1U << OPTION_THREADS |
               1U << OPTION_STATS | 1U << OPTION_REPEAT,
    .scope = PAINTER_FOR_PIXELS | PAINTER_FOR_VECTORS,
    .run = run,
};
