/* painter drawing */
#include "cli/cli.h"

static exit_status plan(const arguments *args, job *work)
{
    const setting *size = last_setting(args, "size");
    painter_options typed = painter_options_default();
    if (size && painter_options_set(&typed, "size", size->value, NULL) &&
        !painter_options_on_paper(&typed))
        return complain(MISUSED, "a drawing's --size is paper, such as a3-landscape or 300x200mm; "
                                 "--dpi gives a PNG its pixels");
    return plan_picture(args, work);
}

static bool render(job *work, void *context, painter_error *error)
{
    (void)context;
    return painter_draft(work->renderer, work->scene, &work->options, work->format, error);
}

static exit_status run(const arguments *args, job *work)
{
    exit_status status = render_timed(args, work, render, NULL);
    return status == DONE ? write_picture(work) : status;
}

static const painter_option_info differences[] = {
    {"format", .value = "png|svg|pdf|dxf"},
    {"size", "PAPER", "A4, either way up", .help = "Such as a3-landscape, letter or 300x200mm"},
    {"scale", .help = "Paper to model, such as 1:2; auto is the largest standard one that fits"},
    {"edges", .initial = "feature"},
    {"crease-angle", .initial = "20", .help = "How far faces must bend for a feature edge"},
    {"hidden", .initial = "auto"},
    {"line-width", .initial = "0.35 mm", .help = "The width of visible lines, in points"},
    {0},
};

const command drawing_command = {
    .name = "drawing",
    .usage = "drawing INPUT... -o SHEET",
    .summary = "Front, top, side and isometric views, to scale",
    .examples =
        "  painter drawing model.obj --units m -o sheet.pdf\n"
        "  painter drawing model.obj --section x --first-angle --size a3-landscape -o cut.dxf\n"
        "  painter drawing parts/ -o 'sheets/{name}.pdf'\n",
    .options = PICTURE_COMMAND_OPTIONS | 1U << OPTION_REPEAT,
    .scope = PAINTER_FOR_DRAFTS,
    .differences = differences,
    .needs_output = true,
    .plan = plan,
    .run = run,
};
