/* painter compare */
#include "cli/cli.h"

#include <string.h>
#include <strings.h>

typedef struct comparison {
    const char *variations[3]; /* One too many, for the library to refuse. */
    size_t count;
    painter_sheet sheet;
} comparison;

static comparison comparison_asked_for(const arguments *args)
{
    comparison asked = {0};
    for (size_t i = 0; i < args->setting_count && asked.count < COUNT_OF(asked.variations); i++)
        if (args->settings[i].option == &command_options[OPTION_VARY])
            asked.variations[asked.count++] = args->settings[i].value;
    return asked;
}

bool panels_vary(const arguments *args, const char *name)
{
    comparison asked = comparison_asked_for(args);
    for (size_t i = 0; i < asked.count; i++) {
        const char *varied = asked.variations[i] + strspn(asked.variations[i], "-");
        for (size_t length; (length = strcspn(varied, "+=")) > 0;
             varied += length + (varied[length] == '+'))
            if (length == strlen(name) && strncasecmp(varied, name, length) == 0)
                return true;
    }
    return args->command == &compare_command && asked.count == 0 && strcmp(name, "style") == 0;
}

static exit_status plan(const arguments *args, job *work)
{
    for (size_t i = 0; i < args->setting_count; i++) {
        const painter_option_info *option = args->settings[i].option;
        if (is_picture_option(option) && strcmp(option->name, "size") != 0 &&
            panels_vary(args, option->name))
            return complain(
                MISUSED, "--%s has no meaning while the panels vary it%s", option->name,
                argument_given(args, OPTION_VARY) ? "" : "; choose something else with --vary");
    }
    return plan_picture(args, work);
}

static bool render(job *work, void *context, painter_error *error)
{
    const comparison *asked = context;
    return painter_compare(work->renderer, work->scene, &work->options, asked->variations,
                           asked->count, asked->sheet, error);
}

static exit_status run(const arguments *args, job *work)
{
    comparison asked = comparison_asked_for(args);
    asked.sheet = sheet_asked_for(args, work);
    /* The size was the sheet's. The panels keep the scene's shape, or else take the paper's. */
    if (!painter_options_on_paper(&work->options)) {
        work->options.width = painter_scene_options(work->scene).width;
        work->options.height = painter_scene_options(work->scene).height;
    }
    exit_status status = render_timed(args, work, render, &asked);
    return status == DONE ? write_picture(work) : status;
}

static const painter_option_info differences[] = {
    {"format", .value = "png|svg|pdf"},
    {"size", .initial = "to suit the panels", .help = "Of the whole sheet, in pixels or as paper"},
    {"style", .initial = "varied, unless --vary is given"},
    {0},
};

const command compare_command = {
    .name = "compare",
    .usage = "compare INPUT... -o SHEET",
    .summary = "Captioned panels from one camera",
    .examples =
        "  painter compare model.obj -o styles.png\n"
        "  painter compare models/beach.scene --vary order=centroid,exact -o orders.pdf\n"
        "  painter compare model.obj --vary azimuth=0,90 --vary 'color=1,0,0;0,0,1' -o grid.png\n",
    .options = PICTURE_COMMAND_OPTIONS | 1U << OPTION_REPEAT | 1U << OPTION_VARY,
    .scope = PAINTER_FOR_PIXELS | PAINTER_FOR_VECTORS,
    .differences = differences,
    .needs_output = true,
    .plan = plan,
    .run = run,
};
