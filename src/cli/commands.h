/* Which options go with which command, for the help, the man page and the shell's completion. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/cli.h"

/* The options of commands, and then those of the picture. Returns NULL past the last. */
const painter_option_info *option_at(size_t index);

bool command_takes(const command *chosen, const painter_option_info *option);

#endif
