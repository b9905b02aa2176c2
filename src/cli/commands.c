/* The commands and their options, for the parser, the help, the man page and the completion. */
#include "cli/cli.h"

#include <string.h>

const command *const commands[] = {&render_command,  &drawing_command, &compare_command,
                                   &explain_command, &animate_command, &view_command,
                                   &info_command};
const size_t command_count = COUNT_OF(commands);

const painter_option_info command_options[COMMAND_OPTIONS] = {
    [OPTION_OUTPUT] = {"output", "FILE",
                       .help = "Also -o; - is standard output; with {name}, one for each model"},
    [OPTION_SKIP_EXISTING] = {"skip-existing",
                              .help = "With {name}, leaves the outputs that are already there"},
    [OPTION_INPUT_FORMAT] = {"input-format", "NAME",
                             .help = "Such as stl, where a file's name and content do not tell"},
    [OPTION_READ_FROM] = {"read-from", "DIR",
                          .help = "Lets models refer to files in this folder; may be repeated"},
    [OPTION_FORMAT] = {"format", "png|svg|pdf|dxf|txt|gif",
                       .help = "The format, where FILE's extension does not say"},
    [OPTION_SET] = {"set", "STATEMENT", .help = "Adds a scene statement; may be repeated"},
    [OPTION_RELIGHT] = {"relight", .help = "Drops the lights so far, for --set to name others"},
    [OPTION_THREADS] = {"threads", "N", "one a core", .help = "Never changes the output"},
    [OPTION_STATS] = {"stats", "FILE", .help = "Writes counts and timings as JSON"},
    [OPTION_REPEAT] = {"repeat", "N", "1", .help = "Renders N times; --stats gets the best time"},
    [OPTION_JSON] = {"json", .help = "Prints JSON"},
    [OPTION_VARY] = {"vary", "OPTION=A,B,C",
                     .help = "A panel for each value; twice makes a grid. Use ; between X,Y,Z"},
    [OPTION_SWEEP] = {"sweep", .help = "Orbits the camera, and plots how much is wrong"},
    [OPTION_TURNTABLE] = {"turntable", .help = "One turn about the target; the default"},
    [OPTION_STEPS] = {"steps", .help = "Builds the picture up in paint order"},
    [OPTION_FRAMES] = {"frames", "N", "72 a turn, up to 60 steps",
                       .help = "How many frames or views"},
    [OPTION_FPS] = {"fps", "N", "20 for a turn", .help = "A GIF's frames a second"},
    [OPTION_HELP] = {"help", .help = "Shows this help, also -h"},
    [OPTION_VERSION] = {"version", .help = "Shows the version"},
};

bool is_picture_option(const painter_option_info *option)
{
    return option->scope != 0;
}

const painter_option_info *option_at(size_t index)
{
    return index < COMMAND_OPTIONS ? &command_options[index]
                                   : painter_option_at(index - COMMAND_OPTIONS);
}

bool command_is_for_screens(const command *chosen)
{
    return chosen == &explain_command || chosen == &view_command;
}

bool command_takes(const command *chosen, const painter_option_info *option)
{
    bool of_scale = strcmp(option->name, "scale") == 0 || strcmp(option->name, "units") == 0;
    if ((of_scale && command_is_for_screens(chosen)) ||
        (chosen == &view_command && strcmp(option->name, "dpi") == 0))
        return false;
    unsigned taken = chosen->options | 1U << OPTION_HELP | 1U << OPTION_VERSION;
    return is_picture_option(option) ? option->scope & chosen->scope
                                     : taken >> (option - command_options) & 1;
}
