/* painter explain */
#include "cli/explain.h"

static exit_status plan(const arguments *args, job *work)
{
    enum { USUAL_VIEWS = 72 };
    work->frames = argument_given(args, OPTION_SWEEP) ? USUAL_VIEWS : 0;
    if (work->frames == 0 && argument_given(args, OPTION_FRAMES))
        return complain(MISUSED, "--frames has a meaning here only with --sweep");
    if (argument_given(args, OPTION_JSON) && writes_to_stdout(args))
        return complain(MISUSED, "--json needs standard output to itself");
    if (argument_count(args, OPTION_FRAMES, PAINTER_MOST_FRAMES, &work->frames) != DONE)
        return MISUSED;
    return (work->output ? plan_picture : plan_no_picture)(args, work);
}

static bool study(job *work, void *context, painter_error *error)
{
    findings *found = context;
    painter_sheet sheet = found->sheet;
    painter_renderer *r = work->renderer;
    bool sweeps = found->sweep.count > 0;
    painter_report_free(found->report);
    if (!(found->report = painter_explain(r, work->scene, &work->options, error)) ||
        (sweeps && !painter_sweep_run(r, work->scene, &work->options, &found->sweep, error)))
        return false;
    if (!work->output)
        return true;
    return sweeps
               ? painter_sweep_sheet(r, work->scene, &work->options, &found->sweep, sheet, error)
               : painter_explain_sheet(r, work->scene, &work->options, found->report, sheet, error);
}

static exit_status explain(const arguments *args, job *work, findings *found)
{
    exit_status status = render_timed(args, work, study, found);
    if (status != DONE)
        return status;
    if (work->output && write_picture(work) != DONE)
        return FAILED;
    if (argument_given(args, OPTION_JSON))
        return write_json("-", findings_json(found));
    FILE *out = writes_to_stdout(args) ? stderr : stdout;
    if (work->in_bulk)
        fprintf(out, "\n%s: ", found->input.text);
    print_findings(found, out);
    return DONE;
}

static exit_status run(const arguments *args, job *work)
{
    painter_order *order = &work->options.order;
    if ((*order == PAINTER_ORDER_EXACT || *order == PAINTER_ORDER_RAYCAST) &&
        !last_setting(args, "order"))
        *order = PAINTER_ORDER_CENTROID;
    size_t views = (size_t)work->frames;
    findings found = {.input = printable(args->inputs[0]),
                      .scene = work->scene,
                      .sheet = sheet_asked_for(args, work),
                      .sweep = {calloc(views + 1, sizeof(painter_sweep_view)), .count = views}};
    exit_status status = found.sweep.views ? explain(args, work, &found) : report_no_memory();
    painter_report_free(found.report);
    free(found.sweep.views);
    return status;
}

static const painter_option_info differences[] = {
    {"format", .value = "png|svg|pdf"},
    {"frames", .initial = "72", .help = "The views of a sweep"},
    {"size", .initial = "the scene's, on a sheet of 1920x1080",
     .help = "Of the picture that is judged, and of the sheet"},
    {"order", "centroid|nearest|farthest|file|newell|bsp|zbuffer", "centroid",
     .help = "The order that is judged against the exact one"},
    {0},
};

const command explain_command = {
    .name = "explain",
    .usage = "explain INPUT... [-o SHEET]",
    .summary = "Where the centroid order goes wrong, and why",
    .examples = "  painter explain models/beach.scene\n"
                "  painter explain models/failures/cycle.scene -o slide.pdf\n"
                "  painter explain model.obj --order farthest --sweep --json\n",
    .options = PICTURE_COMMAND_OPTIONS | 1U << OPTION_REPEAT | 1U << OPTION_JSON |
               1U << OPTION_SWEEP | 1U << OPTION_FRAMES,
    .scope = PAINTER_FOR_PIXELS | PAINTER_FOR_VECTORS | PAINTER_FOR_FAULTS,
    .differences = differences,
    .one_file_at_a_time = true,
    .plan = plan,
    .run = run,
};
