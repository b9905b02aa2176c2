/* painter animate */
#include "cli/cli.h"

static bool on_progress(void *context, int done, int frames)
{
    (void)context;
    return show_progress("frames", (size_t)done, (size_t)frames);
}

static exit_status run(const arguments *args, job *work)
{
    painter_animation animation = {.steps = argument_given(args, OPTION_STEPS),
                                   .threads = args->threads,
                                   .format = work->format,
                                   .progress = on_progress};
    if (animation.steps && argument_given(args, OPTION_TURNTABLE))
        return complain(MISUSED, "an animation is --turntable or --steps, not both");
    if (work->format != PAINTER_FORMAT_GIF && argument_given(args, OPTION_FPS))
        return complain(MISUSED, "--fps has a meaning only for a GIF");
    if (argument_count(args, OPTION_FRAMES, PAINTER_MOST_FRAMES, &animation.frames) != DONE ||
        argument_count(args, OPTION_FPS, 50, &animation.frames_a_second) != DONE)
        return MISUSED;
    painter_error error;
    double start = milliseconds();
    begin_progress();
    bool done = painter_animate(work->scene, &work->options, &animation, work->output, &error);
    end_progress();
    note_render_time(work, start);
    return done ? DONE : report_render_error(args, &error);
}

const command animate_command = {
    .name = "animate",
    .usage = "animate INPUT... -o MOVIE",
    .summary = "A turntable, or the picture being painted",
    .examples = "  painter animate model.obj -o turn.gif\n"
                "  painter animate models/lessons/cube.scene --steps -o steps.gif\n"
                "  painter animate model.obj --frames 120 -o 'frames/{frame}.png'\n",
    .options = PICTURE_COMMAND_OPTIONS | 1U << OPTION_TURNTABLE | 1U << OPTION_STEPS |
               1U << OPTION_FRAMES | 1U << OPTION_FPS,
    .scope = PAINTER_FOR_PIXELS | PAINTER_FOR_VECTORS | PAINTER_FOR_TEXT,
    .output = OUTPUT_REQUIRED,
    .run = run,
};
