/* painter animate */
#include "cli/cli.h"

#include <string.h>

static bool on_progress(void *context, int done, int frames)
{
    (void)context;
    show_progress("frames", (size_t)done, (size_t)frames);
    return !is_interrupted();
}

static exit_status plan(const arguments *args, job *work)
{
    exit_status status = plan_movie(args, work);
    if (status != DONE)
        return status;
    if (argument_given(args, OPTION_STEPS) && argument_given(args, OPTION_TURNTABLE))
        return complain(MISUSED, "an animation is --turntable or --steps, not both");
    if (work->format != PAINTER_FORMAT_GIF && argument_given(args, OPTION_FPS))
        return complain(MISUSED, "--fps has a meaning only for a GIF");
    if (argument_given(args, OPTION_SKIP_EXISTING) && strstr(work->output, FRAME_FIELD))
        return complain(MISUSED,
                        "--skip-existing cannot tell whether numbered frames are complete");
    status = argument_count(args, OPTION_FRAMES, PAINTER_MOST_FRAMES, &work->frames);
    return status == DONE ? argument_count(args, OPTION_FPS, 50, &work->frames_a_second) : status;
}

static bool render(job *work, void *animation, painter_error *error)
{
    catch_interrupts();
    bool done = painter_animate(work->scene, &work->options, animation, work->output, error);
    wipe_progress();
    exit_if_interrupted();
    return done;
}

static exit_status run(const arguments *args, job *work)
{
    painter_animation animation = {.steps = argument_given(args, OPTION_STEPS),
                                   .frames = work->frames,
                                   .frames_a_second = work->frames_a_second,
                                   .threads = args->threads,
                                   .format = work->format,
                                   .progress = on_progress};
    return render_timed(args, work, render, &animation);
}

const command animate_command = {
    .name = "animate",
    .usage = "animate INPUT... -o MOVIE",
    .summary = "A turntable, or the picture being painted",
    .examples = "  painter animate model.obj -o turn.gif\n"
                "  painter animate models/lessons/cube.scene --steps -o steps.gif\n"
                "  painter animate models/lessons/cube.scene --steps -o slides.pdf\n"
                "  painter animate model.obj --frames 120 -o 'frames/{frame}.png'\n",
    .options = PICTURE_COMMAND_OPTIONS | 1U << OPTION_TURNTABLE | 1U << OPTION_STEPS |
               1U << OPTION_FRAMES | 1U << OPTION_FPS,
    .scope = PAINTER_FOR_PIXELS | PAINTER_FOR_VECTORS | PAINTER_FOR_TEXT,
    .needs_output = true,
    .one_file_at_a_time = true,
    .plan = plan,
    .run = run,
};
