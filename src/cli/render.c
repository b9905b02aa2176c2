/* painter render */
#include "cli/cli.h"

static bool render(job *work, void *context, painter_error *error)
{
    (void)context;
    return painter_render_for(work->renderer, work->scene, &work->options, work->format, error);
}

static exit_status run(const arguments *args, job *work)
{
    exit_status status = render_timed(args, work, render, NULL);
    if (status != DONE)
        return status;
    const char *reason = painter_why_blank(work->renderer, work->scene);
    if (reason)
        complain(DONE, "warning: the picture of %s is blank: %s", args->inputs[0], reason);
    return write_picture(work);
}

static const painter_option_info differences[] = {
    {"format", .value = "png|svg|pdf|dxf|txt"},
    {0},
};

const command render_command = {
    .name = "render",
    .usage = "[render] INPUT... [-o OUTPUT]",
    .summary = "One picture; without -o, in the terminal",
    .examples = "  painter model.obj -o model.png\n"
                "  painter model.obj --style wireframe --azimuth 90 -o side.pdf\n"
                "  painter model.obj --style hidden-line --edges feature -o plate.svg\n"
                "  painter models/beach.scene --order centroid --palette color -o classic.png\n"
                "  painter parts/ --size 256x256 -o 'thumbs/{name}.png'\n"
                "  painter model.obj --lighting phong --set 'light from 1,2,1' -o lit.png\n",
    .options = PICTURE_COMMAND_OPTIONS | 1U << OPTION_REPEAT,
    .scope = PAINTER_FOR_PIXELS | PAINTER_FOR_VECTORS | PAINTER_FOR_TEXT,
    .differences = differences,
    .plan = plan_picture,
    .run = run,
};
