#include "cli/commands.h"

static void print_option(const painter_option_info *option)
{
    enum { HELP_COLUMN = 24 };
    int used = printf("  --%s %s", option->name, option->value ? option->value : "");
    if (used >= HELP_COLUMN) {
        putchar('\n');
        used = 0;
    }
    printf("%*s%s", HELP_COLUMN - used, "", option->help);
    if (option->value && option->initial)
        printf(" [%s]", option->initial);
    putchar('\n');
}

void print_help(const arguments *args)
{
    const command *chosen = args->command;
    if (!args->command_was_named)
        puts("painter draws triangle meshes with the painter's algorithm.\n");
    puts("Usage:");
    for (size_t i = 0; i < command_count; i++)
        if (!args->command_was_named || commands[i] == chosen)
            printf("  painter %-30s %s\n", commands[i]->usage, commands[i]->summary);
    puts("\nAn INPUT is a model (OBJ, STL, PLY, glTF and more) or a .scene file. Several form one "
         "scene.");
    printf("\nExamples:\n%s\nOptions of \"painter %s\", with their [defaults]:\n", chosen->examples,
           chosen->name);
    for (size_t i = 0; i < COMMAND_OPTIONS; i++)
        if (command_takes(chosen, &command_options[i]))
            print_option(&command_options[i]);
    puts("\nOptions of the picture, which are also statements of scene files:");
    for (size_t i = 0; painter_option_at(i); i++)
        if (command_takes(chosen, painter_option_at(i)))
            print_option(painter_option_at(i));
    if (chosen->scope != PAINTER_FOR_CAMERA)
        puts("\nA color C is one gray level or R,G,B, each from 0 to 1; '#rrggbb'; or a plain "
             "name such as red.");
}
