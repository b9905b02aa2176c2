/* painter compare */
#include "cli/cli.h"

#include <string.h>

static exit_status run(const arguments *args, job *work)
{
    const char *variations[3];
    size_t count = 0;
    for (size_t i = 0; i < args->setting_count && count < COUNT_OF(variations); i++)
        if (args->settings[i].option == &command_options[OPTION_VARY])
            variations[count++] = args->settings[i].value;
    for (size_t i = 0; i < (count ? count : 1); i++) {
        painter_text name = printable(count ? variations[i] : "style");
        name.text[strcspn(name.text, "=")] = '\0';
        if (strcmp(name.text, "size") != 0 && picture_option_given(args, name.text))
            return complain(MISUSED, "--%s has no meaning while the panels vary it%s", name.text,
                            count ? "" : "; choose something else with --vary");
    }
    painter_sheet sheet = sheet_asked_for(args, work);
    /* The size was the sheet's. The panels keep the scene's shape. */
    work->options.width = painter_scene_options(work->scene).width;
    work->options.height = painter_scene_options(work->scene).height;
    painter_error error;
    for (int i = 0; i < work->repeat; i++) {
        double start = milliseconds();
        if (!painter_compare(work->renderer, work->scene, &work->options, variations, count, sheet,
                             &error))
            return report_render_error(args, &error);
        note_render_time(work, start);
    }
    return write_picture(work);
}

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
    .output = OUTPUT_REQUIRED,
    .run = run,
};
