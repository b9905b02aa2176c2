/* From the arguments to a scene and its options. */
#include "cli/cli.h"

#include <string.h>

/* The eye goes first, because it forgets the angles and zoom that came before it. */
static void apply_settings(const arguments *args, painter_options *options)
{
    for (int eye_pass = 1; eye_pass >= 0; eye_pass--) {
        for (size_t i = 0; i < args->setting_count; i++) {
            const setting *typed = &args->settings[i];
            if (is_picture_option(typed->option) &&
                (strcmp(typed->option->name, "eye") == 0) == eye_pass)
                painter_options_set(options, typed->option->name, typed->value, NULL);
        }
    }
}

exit_status load_inputs(const arguments *args, painter_scene **scene, painter_options *options)
{
    painter_error error;
    if (!(*scene = painter_scene_new(&error)))
        return report_error(&error);
    for (size_t i = 0; i < args->input_count; i++)
        if (!painter_scene_load(*scene, args->inputs[i], args->threads, &error))
            return report_error(&error);
    for (size_t i = 0; i < args->setting_count; i++) {
        const setting *typed = &args->settings[i];
        if (typed->option == &command_options[OPTION_SET] &&
            !painter_scene_add_statements(*scene, typed->value, &error))
            return complain(error.status == PAINTER_NO_MEMORY ? FAILED : MISUSED, "--set '%s': %s",
                            typed->value, error.message);
    }

    painter_scene_info info = painter_scene_describe(*scene);
    for (size_t i = 0; i < info.warnings; i++)
        complain(DONE, "%s", painter_scene_warning(*scene, i));
    if (info.vertices == 0)
        return complain(FAILED, "%s: the scene has nothing to draw", args->inputs[0]);
    *options = painter_scene_options(*scene);
    apply_settings(args, options);
    return protect_inputs(args, *scene);
}
