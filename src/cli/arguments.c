/* From the words typed to a command, its inputs and its settings. getopt_long() would take any
 * abbreviation, which each new option could then break. */
#include "cli/cli.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const setting *last_setting(const arguments *args, const char *name)
{
    for (size_t i = args->setting_count; i-- > 0;)
        if (strcmp(args->settings[i].option->name, name) == 0)
            return &args->settings[i];
    return NULL;
}

static const painter_option_info *find_option(const char *word, const char *name)
{
    if (strcmp(word, "-o") == 0)
        return &command_options[OPTION_OUTPUT];
    if (strcmp(word, "-h") == 0)
        return &command_options[OPTION_HELP];
    for (size_t i = 0; word[1] == '-' && option_at(i); i++)
        if (strcmp(name, option_at(i)->name) == 0)
            return option_at(i);
    return NULL;
}

static exit_status refuse_missing_value(const char *word, const painter_option_info *option)
{
    bool is_color = strcmp(option->value, "C") == 0 || strcmp(option->value, "C|none") == 0;
    return complain(MISUSED, "%s needs a value: %s%s", word, option->value,
                    is_color ? "; quote '#rrggbb', or the shell takes it for a comment" : "");
}

/* Takes the option at words[*at], and its value. */
static exit_status take_option(int count, char **words, int *at, arguments *args)
{
    char *word = words[*at], *value = strchr(word, '=');
    if (value)
        *value++ = '\0';
    const char *name = word + strspn(word, "-");
    const painter_option_info *option = find_option(word, name);
    if (!option)
        return refuse_option(word, name);
    if (option->value && !value) {
        if (*at + 1 == count || strncmp(words[*at + 1], "--", 2) == 0 ||
            strcmp(words[*at + 1], "-o") == 0)
            return refuse_missing_value(word, option);
        value = words[++*at];
    }
    if (!value && is_picture_option(option) && *at + 1 < count &&
        (strcmp(words[*at + 1], "on") == 0 || strcmp(words[*at + 1], "off") == 0))
        value = words[++*at];
    if (value && !option->value && !is_picture_option(option))
        return complain(MISUSED, "%s takes no value", word);

    painter_options trial = painter_options_default();
    painter_error error;
    if (is_picture_option(option) && !painter_options_set(&trial, option->name, value, &error))
        return complain(MISUSED, "--%s", error.message);
    args->settings[args->setting_count++] = (setting){option, value, args->input_count};
    return DONE;
}

/* The first word that is no option is the command, if it names one. */
static exit_status take_operand(const char *word, arguments *args)
{
    const char *names[16];
    bool first = args->input_count == 0 && !args->command_was_named;
    for (size_t i = 0; first && i < command_count; i++) {
        names[i] = commands[i]->name;
        if (strcmp(word, names[i]) == 0) {
            args->command = commands[i];
            args->command_was_named = true;
            return DONE;
        }
    }
    if (first && !strpbrk(word, "./") && access(word, F_OK) != 0) {
        const char *meant = painter_nearest_word(word, names, command_count);
        if (meant)
            return complain(MISUSED, "there is no command or file \"%s\"; did you mean \"%s\"?",
                            word, meant);
        if (strcmp(word, "help") == 0) {
            args->settings[args->setting_count++] =
                (setting){.option = &command_options[OPTION_HELP]};
            return DONE;
        }
    }
    struct stat status;
    if (stat(word, &status) == 0 && S_ISDIR(status.st_mode))
        args->folders[args->folder_count++] = word;
    args->inputs[args->input_count++] = word;
    return DONE;
}

static exit_status check_settings(const arguments *args)
{
    const command *chosen = args->command;
    for (size_t i = 0; i < args->setting_count; i++) {
        const painter_option_info *option = args->settings[i].option;
        if (!command_takes(chosen, option))
            return complain(MISUSED, "--%s has no meaning for \"painter %s\"", option->name,
                            chosen->name);
    }
    return DONE;
}

exit_status arguments_parse(int count, char **words, arguments *args)
{
    *args = (arguments){.command = &render_command,
                        .inputs = calloc((size_t)count + 1, sizeof *args->inputs),
                        .folders = calloc((size_t)count + 1, sizeof *args->folders),
                        .settings = calloc((size_t)count + 1, sizeof *args->settings)};
    if (!args->inputs || !args->folders || !args->settings)
        return report_no_memory();
    exit_status status = DONE;
    bool options_ended = false;
    for (int at = 0; status == DONE && at < count; at++) {
        if (options_ended || words[at][0] != '-' || words[at][1] == '\0')
            status = take_operand(words[at], args);
        else if (strcmp(words[at], "--") == 0)
            options_ended = true;
        else
            status = take_option(count, words, &at, args);
    }
    args->output = argument_value(args, OPTION_OUTPUT);
    if (status == DONE)
        status = check_settings(args);
    return status == DONE
               ? argument_count(args, OPTION_THREADS, PAINTER_MOST_THREADS, &args->threads)
               : status;
}

void arguments_free(arguments *args)
{
    free(args->inputs);
    free(args->folders);
    free(args->settings);
}

bool argument_is_taken(const arguments *args, command_option option)
{
    return command_takes(args->command, &command_options[option]);
}

bool argument_given(const arguments *args, command_option option)
{
    return last_setting(args, command_options[option].name) != NULL;
}

const char *argument_value(const arguments *args, command_option option)
{
    const setting *found = last_setting(args, command_options[option].name);
    return found ? found->value : NULL;
}

exit_status argument_count(const arguments *args, command_option option, int most, int *value)
{
    const char *text = argument_value(args, option);
    if (!text)
        return DONE;
    char *end;
    long number = strtol(text, &end, 10);
    if (*end != '\0' || number < 1 || number > most)
        return complain(MISUSED, "--%s: \"%s\" is not a whole number from 1 to %d",
                        command_options[option].name, text, most);
    *value = (int)number;
    return DONE;
}
