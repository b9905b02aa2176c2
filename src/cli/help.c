/* --help, and hints for options that do not exist. */
#include "cli/cli.h"

#include <string.h>

static painter_option_info as_taken_by(const command *chosen, const painter_option_info *option)
{
    painter_option_info taken = *option;
    for (const painter_option_info *own = chosen->differences; own && own->name; own++) {
        if (strcmp(own->name, option->name) != 0)
            continue;
        taken.value = own->value ? own->value : taken.value;
        taken.initial = own->initial ? own->initial : taken.initial;
        taken.help = own->help ? own->help : taken.help;
    }
    return taken;
}

static void print_option(const command *chosen, const painter_option_info *general)
{
    enum { HELP_COLUMN = 24 };
    if (!command_takes(chosen, general))
        return;
    painter_option_info option = as_taken_by(chosen, general);
    int used = printf("  --%s %s", option.name, option.value ? option.value : "");
    if (used >= HELP_COLUMN) {
        putchar('\n');
        used = 0;
    }
    printf("%*s%s", HELP_COLUMN - used, "", option.help);
    if (option.value && option.initial)
        printf(" [%s]", option.initial);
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
        print_option(chosen, &command_options[i]);
    puts("\nOptions of the picture, which are also statements of scene files:");
    for (size_t i = 0; painter_option_at(i); i++)
        print_option(chosen, painter_option_at(i));
    if (chosen->scope != PAINTER_FOR_CAMERA)
        puts("\nA color C is one gray level or R,G,B, each from 0 to 1; '#rrggbb'; or a plain "
             "name such as red.");
}

/* What other programs call an option, and what to type here. */
static const char *const foreign_names[][2] = {
    {"width", "--size WxH"},
    {"height", "--size WxH"},
    {"resolution", "--size WxH"},
    {"transparent", "--background none"},
    {"title", "--set 'title \"TEXT\"'"},
    {"opacity", "--set 'material NAME opacity A'"},
};

static bool is_choice_of(const painter_option_info *option, const char *word)
{
    char choices[128], wanted[64];
    snprintf(choices, sizeof choices, "|%s|", option->value ? option->value : "");
    snprintf(wanted, sizeof wanted, "|%.60s|", word);
    return strlen(word) > 2 && strstr(choices, wanted);
}

exit_status refuse_option(const char *word, const char *name)
{
    const char *names[128];
    size_t count = 0;
    for (; count < COUNT_OF(names) && option_at(count); count++)
        names[count] = option_at(count)->name;
    for (size_t i = 0; i < COUNT_OF(foreign_names); i++)
        if (strcmp(name, foreign_names[i][0]) == 0)
            return complain(MISUSED, "there is no option %s; did you mean %s?", word,
                            foreign_names[i][1]);
    for (size_t i = 0; i < count; i++)
        if (is_choice_of(option_at(i), name))
            return complain(MISUSED, "there is no option %s; did you mean --%s %s?", word, names[i],
                            name);
    const char *meant = painter_nearest_word(name, names, count);
    return meant ? complain(MISUSED, "there is no option %s; did you mean --%s?", word, meant)
                 : complain(MISUSED, "there is no option %s; --help lists them", word);
}
