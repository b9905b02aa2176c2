/* The command line. It uses only the public header. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <painter/painter.h>

#include <jansson.h>

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

typedef enum exit_status { DONE, FAILED, MISUSED } exit_status;

/* The options that belong to commands, and not to the picture. */
typedef enum command_option {
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_SKIP_EXISTING,
    OPTION_INPUT_FORMAT,
    OPTION_SET,
    OPTION_RELIGHT,
    OPTION_THREADS,
    OPTION_STATS,
    OPTION_REPEAT,
    OPTION_VARY,
    OPTION_JSON,
    OPTION_SWEEP,
    OPTION_TURNTABLE,
    OPTION_STEPS,
    OPTION_FRAMES,
    OPTION_FPS,
    OPTION_HELP,
    OPTION_VERSION,
    COMMAND_OPTIONS
} command_option;

#define INPUT_OPTIONS \
    (1U << OPTION_INPUT_FORMAT | 1U << OPTION_SET | 1U << OPTION_RELIGHT | 1U << OPTION_THREADS)
#define PICTURE_COMMAND_OPTIONS                                                               \
    (INPUT_OPTIONS | 1U << OPTION_OUTPUT | 1U << OPTION_FORMAT | 1U << OPTION_SKIP_EXISTING | \
     1U << OPTION_STATS)

#define NAME_FIELD "{name}"

extern const painter_option_info command_options[COMMAND_OPTIONS];

typedef struct setting {
    const painter_option_info *option;
    const char *value; /* NULL for a flag. */
} setting;

typedef struct arguments {
    const struct command *command;
    bool command_was_named;
    const char **inputs;
    setting *settings; /* In the order typed. */
    size_t input_count, setting_count;
    const char *output;
    int threads;
} arguments;

/* What --stats reports. */
typedef struct tally {
    size_t triangles, lines;
    double load_ms, render_ms, write_ms;
} tally;

/* One run of a command. */
typedef struct job {
    const char *output; /* NULL if no picture is wanted. */
    painter_format format;
    int repeat;
    painter_scene *scene;
    painter_options options;
    painter_renderer *renderer;
    bool in_bulk;
    json_t *menu; /* The scenes so far of a page that has several. */
    tally tally;
} job;

typedef enum output_need { OUTPUT_OPTIONAL, OUTPUT_REQUIRED, OUTPUT_OR_TERMINAL } output_need;

typedef struct command {
    const char *name, *usage, *summary, *examples;
    unsigned options; /* A bit for each command_option that it takes. */
    unsigned scope;   /* The picture options that it takes. */
    output_need output;
    exit_status (*run)(const arguments *args, job *work);
} command;

extern const command render_command, compare_command, explain_command, animate_command,
    view_command, info_command;
extern const command *const commands[];
extern const size_t command_count;

/* arguments.c */
exit_status arguments_parse(int count, char **words, arguments *args);
void arguments_free(arguments *args);
bool argument_given(const arguments *args, command_option option);
const char *argument_value(const arguments *args, command_option option);
exit_status argument_count(const arguments *args, command_option option, int most, int *value);
bool is_picture_option(const painter_option_info *option);
bool picture_option_given(const arguments *args, const char *name);

/* help.c */
void print_help(const arguments *args);

/* job.c */
exit_status run_job(const arguments *args);
exit_status run_loaded(const arguments *args, job *work);
void note_render_time(job *work, double start);
void tally_add(tally *sum, const tally *one);
painter_sheet sheet_asked_for(const arguments *args, const job *work);
exit_status write_picture(job *work);

/* bulk.c */
exit_status run_bulk(const arguments *args, job *work);

/* view.c: makes one page with a scene for each input. */
exit_status run_menu(const arguments *args, job *work);

/* input.c: loads the inputs as one scene, which the caller frees even after a failure. */
exit_status load_inputs(const arguments *args, job *work);

/* output.c: settles where the picture goes and in what format, and refuses the options that have no
 * meaning there. */
exit_status plan_output(const arguments *args, job *work);
bool writes_to_stdout(const arguments *args);

/* Refuses an output that would replace a file that the scene came from. */
exit_status protect_inputs(const arguments *args, const painter_scene *scene);

/* progress.c: show_progress() returns false once the user has interrupted, and end_progress() then
 * ends the program. */
void begin_progress(void);
bool show_progress(const char *things, size_t done, size_t total);
void end_progress(void);

/* What wipes the rest of a line of progress, if one may be showing. */
const char *progress_eraser(void);

/* report.c */
exit_status complain(exit_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
exit_status report_error(const painter_error *error);

/* For an error of rendering, which does not itself say what was being rendered. */
exit_status report_render_error(const arguments *args, const painter_error *error);
json_t *list_json(const void *context, size_t count, json_t *item_json(const void *, size_t));
exit_status write_json(const char *path, json_t *taken);
double milliseconds(void);
painter_text printable(const char *path);

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
