/* painter render */
#include "cli/cli.h"

static exit_status run(const arguments *args, job *work)
{

    painter_error error;
    for (int i = 0; i < work->repeat; i++) {
        double start = milliseconds();
        if (!painter_render_for(work->renderer, work->scene, &work->options, work->format, &error))
            return report_render_error(args, &error);
        note_render_time(work, start);
    }
    return write_picture(work);
}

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
    .output = OUTPUT_OR_TERMINAL,
    .run = run,
};
