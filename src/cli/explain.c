/* painter explain */
#include "cli/explain.h"

static bool study(job *work, painter_sheet sheet, findings *found, painter_error *error)
{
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
    painter_error error;
    for (int i = 0; i < work->repeat; i++) {
        double start = milliseconds();
        if (!study(work, sheet_asked_for(args, work), found, &error))
            return report_render_error(args, &error);
        note_render_time(work, start);
    }
    if (work->output && write_picture(work) != DONE)
        return FAILED;
    if (argument_given(args, OPTION_JSON))
        return write_json("-", findings_json(found));
    print_findings(found, writes_to_stdout(args) ? stderr : stdout);
    return DONE;
}

static exit_status run(const arguments *args, job *work)
{
    int views = argument_given(args, OPTION_SWEEP) ? 72 : 0;
    if (views == 0 && argument_given(args, OPTION_FRAMES))
        return complain(MISUSED, "--frames has a meaning here only with --sweep");
    if (argument_given(args, OPTION_JSON) && writes_to_stdout(args))
        return complain(MISUSED, "--json needs standard output to itself");
    if (argument_count(args, OPTION_FRAMES, PAINTER_MOST_FRAMES, &views) != DONE)
        return MISUSED;
    if (work->options.order == PAINTER_ORDER_EXACT || work->options.order == PAINTER_ORDER_RAYCAST)
        work->options.order =
            picture_option_given(args, "order") ? work->options.order : PAINTER_ORDER_CENTROID;
    findings found = {
        .scene = work->scene,
        .sweep = {calloc((size_t)views + 1, sizeof(painter_sweep_view)), .count = (size_t)views}};
    found.input = printable(args->inputs[0]);
    exit_status status =
        found.sweep.views ? explain(args, work, &found) : complain(FAILED, "out of memory");
    painter_report_free(found.report);
    free(found.sweep.views);
    return status;
}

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
    .output = OUTPUT_OPTIONAL,
    .run = run,
};
