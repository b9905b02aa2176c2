/* Copies a template from standard input to output. A line that is one of the marks gives way to
 * the program's own tables of commands and options, written as roff or as bash. */
#include "cli/cli.h"

#include <string.h>

/* A bare hyphen or apostrophe would be typeset as one that no shell takes. */
static void print_roff(const char *text)
{
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\'' ? "\\(aq"
                             : *text == '\\' ? "\\e"
                             : *text == '|'  ? "|\\:"
                                             : NULL;
        fputs(escape ? escape : (char[]){*text, '\0'}, stdout);
    }
}

static void print_man_commands(void)
{
    for (size_t i = 0; i < command_count; i++) {
        printf(".TP\n\\fBpainter ");
        print_roff(commands[i]->usage);
        printf("\\fR\n");
        print_roff(commands[i]->summary);
        puts(".");
    }
}

static void print_man_examples(void)
{
    for (size_t i = 0; i < command_count; i++) {
        puts(i > 0 ? ".PP\n.EX" : ".EX");
        print_roff(commands[i]->examples);
        puts(".EE");
    }
}

static void print_man_option(const painter_option_info *option)
{
    printf(".TP\n\\fB\\-\\-");
    print_roff(option->name);
    if (option->value) {
        printf(" \\fI");
        print_roff(option->value);
    }
    printf("\\fR\n\\&");
    print_roff(option->help);
    if (option->value && option->initial) {
        printf(".\nThe default is ");
        print_roff(option->initial);
    }
    size_t takers = 0;
    for (size_t i = 0; i < command_count; i++)
        takers += command_takes(commands[i], option);
    bool names_takers = 2 * takers <= command_count;
    const char *joint = names_takers ? ".\nOnly for " : ".\nNot for ";
    for (size_t i = 0; i < command_count; i++) {
        if (command_takes(commands[i], option) == names_takers) {
            printf("%s\\fB%s\\fR", joint, commands[i]->name);
            joint = ", ";
        }
    }
    puts(".");
}

static void print_man_command_options(void)
{
    for (size_t i = 0; i < COMMAND_OPTIONS; i++)
        print_man_option(&command_options[i]);
}

static void print_man_picture_options(void)
{
    for (size_t i = 0; painter_option_at(i); i++)
        print_man_option(painter_option_at(i));
}

static void print_bash_commands(void)
{
    for (size_t i = 0; i < command_count; i++) {
        printf("        [%s]='", commands[i]->name);
        for (size_t k = 0; option_at(k); k++)
            if (command_takes(commands[i], option_at(k)))
                printf(" --%s", option_at(k)->name);
        puts("'");
    }
}

static void print_bash_forms(void)
{
    for (size_t i = 0; option_at(i); i++)
        if (option_at(i)->value)
            printf("        [--%s]='%s'\n", option_at(i)->name, option_at(i)->value);
}

static void print_bash_picture_options(void)
{
    for (size_t i = 0; painter_option_at(i); i++)
        printf("        %s\n", painter_option_at(i)->name);
}

static const struct {
    const char *line;
    void (*print)(void);
} marks[] = {
    {"@MAN_COMMANDS@\n", print_man_commands},
    {"@MAN_COMMAND_OPTIONS@\n", print_man_command_options},
    {"@MAN_PICTURE_OPTIONS@\n", print_man_picture_options},
    {"@MAN_EXAMPLES@\n", print_man_examples},
    {"#BASH_COMMANDS\n", print_bash_commands},
    {"#BASH_FORMS\n", print_bash_forms},
    {"#BASH_PICTURE_OPTIONS\n", print_bash_picture_options},
};

int main(void)
{
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        size_t i = 0;
        while (i < COUNT_OF(marks) && strcmp(line + strspn(line, " "), marks[i].line) != 0)
            i++;
        if (i < COUNT_OF(marks))
            marks[i].print();
        else
            fputs(line, stdout);
    }
    return fflush(stdout) != 0 || ferror(stdout) || ferror(stdin);
}
