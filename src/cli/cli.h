/* The command line. It uses only the public headers. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <painter/front_end.h>

#include <jansson.h>

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

typedef enum exit_status { DONE, FAILED, MISUSED } exit_status;

/* The options that belong to commands, and not to the picture. */
typedef enum command_option {
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_SKIP_EXISTING,
    OPTION_INPUT_FORMAT,
    OPTION_READ_FROM,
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

#define INPUT_OPTIONS                                                        \
    (1U << OPTION_INPUT_FORMAT | 1U << OPTION_READ_FROM | 1U << OPTION_SET | \
     1U << OPTION_RELIGHT | 1U << OPTION_THREADS)
#define PICTURE_COMMAND_OPTIONS                                                               \
    (INPUT_OPTIONS | 1U << OPTION_OUTPUT | 1U << OPTION_FORMAT | 1U << OPTION_SKIP_EXISTING | \
     1U << OPTION_STATS)

#define NAME_FIELD "{name}"
#define FRAME_FIELD "{frame}"

/* An option as it was typed. */
typedef struct setting {
    const painter_option_info *option;
    const char *value; /* NULL for a flag. */
    size_t inputs_before;
} setting;

typedef struct arguments {
    const struct command *command;
    bool command_was_named;
    const char **inputs;
    setting *settings; /* In the order typed. */
    size_t input_count, setting_count;
    const char *output;
    int threads;
    bool input_was_found; /* In a folder, and so is not the user's own word. */
    const char **folders; /* Those of all the inputs that are folders. */
    size_t folder_count;
} arguments;

/* What a run has done, for --stats and for warnings. */
typedef struct tally {
    size_t triangles, lines, points;
    double load_ms, render_ms, write_ms;
    unsigned features; /* From features_of_job(). */
} tally;

/* One run of a command. */
typedef struct job {
    const char *output; /* NULL if no picture is wanted. */
    painter_format format;
    int repeat;
    int frames, frames_a_second; /* Or 0. */
    painter_scene *scene;
    painter_options options;
    painter_renderer *renderer;
    bool in_bulk;
    json_t *menu; /* The scenes so far of a page that has several. */
    tally tally;
} job;

typedef exit_status job_step(const arguments *args, job *work);

typedef struct command {
    const char *name, *usage, *summary, *examples;
    unsigned options; /* A bit for each command_option that it takes. */
    unsigned scope;   /* The picture options that it takes. */
    /* For the help: the fields in which an option differs here. The last has no name. */
    const painter_option_info *differences;
    bool needs_output;
    bool one_file_at_a_time; /* In bulk, since it prints, or has work for all threads. */
    job_step *plan;          /* Refuses what it can before anything is loaded. */
    job_step *run;           /* On the loaded scene. */
    job_step *run_inputs;    /* If the inputs do not form one scene. It takes folders too. */
} command;

extern const command render_command, drawing_command, compare_command, explain_command,
    animate_command, view_command, info_command;

/* commands.c */
extern const command *const commands[];
extern const size_t command_count;
extern const painter_option_info command_options[COMMAND_OPTIONS];

/* The options of commands, and then those of the picture. Returns NULL past the last. */
const painter_option_info *option_at(size_t index);
bool is_picture_option(const painter_option_info *option);
bool command_takes(const command *chosen, const painter_option_info *option);

/* Whether the command judges or shows pixels, for which a scale has no meaning. */
bool command_is_for_screens(const command *chosen);

/* arguments.c */
exit_status arguments_parse(int count, char **words, arguments *args);
void arguments_free(arguments *args);
bool argument_is_taken(const arguments *args, command_option option); /* By the command. */
bool argument_given(const arguments *args, command_option option);
const char *argument_value(const arguments *args, command_option option);
exit_status argument_count(const arguments *args, command_option option, int most, int *value);
const setting *last_setting(const arguments *args, const char *name); /* Or NULL. */

/* help.c */
void print_help(const arguments *args);

/* Refuses an unknown option, and says what may have been meant. `name` is `word` without dashes. */
exit_status refuse_option(const char *word, const char *name);

/* job.c */
exit_status run_job(const arguments *args);
job_step run_loaded;
painter_sheet sheet_asked_for(const arguments *args, const job *work);
exit_status write_picture(job *work);

/* bulk.c */
job_step run_bulk;

/* input.c: loads the inputs as one scene, which the caller frees even after a failure. */
job_step load_inputs;

/* Makes an empty scene that may read from the folders that the arguments allow. */
exit_status new_scene(const arguments *args, painter_scene **scene);

/* protect.c: refuses to replace a model, or what the scene came from. Either may be NULL. */
exit_status check_output(const painter_scene *scene, const char *path);

/* plan.c: refuses inputs and outputs that are missing or misplaced. */
job_step check_operands;

/* Each settles the format, and refuses the options that have no meaning in it. */
job_step plan_picture, plan_movie, plan_no_picture;

/* Checks that the files can be written, and are not the same. Either may be NULL. */
exit_status check_places(const char *output, const char *stats);
bool writes_to_stdout(const arguments *args);
bool names_a_page(const char *path);

/* compare.c: whether the panels differ in this option. */
bool panels_vary(const arguments *args, const char *name);

/* idle.c: finds what a job's pictures hold for options to act on, and names the options that found
 * nothing in any job. */
unsigned features_of_job(const arguments *args, const job *work);
void warn_of_idle_options(const arguments *args, unsigned features);

/* stats.c */
typedef bool rendering(job *work, void *context, painter_error *error);

/* Renders as often as --repeat says, and notes the best time. */
exit_status render_timed(const arguments *args, job *work, rendering *render, void *context);
void tally_add(tally *sum, const tally *one);
exit_status write_stats(const char *path, const job *work);
double milliseconds(void);

/* json.c */
json_t *printable_json(const char *text);
json_t *list_json(const void *context, size_t count, json_t *item_json(const void *, size_t));
exit_status write_json(const char *path, json_t *taken);

typedef struct json_list {
    const char *name;
    const void *context;
    size_t count;
    json_t *(*item_json)(const void *context, size_t index);
} json_list;

/* Prints an object, which must have members, and the lists as its last ones. Only one of their
 * items is in memory at a time. */
exit_status print_json_with_lists(json_t *taken, const json_list *lists, size_t count);

/* interrupt.c: once they are caught, a job must ask between its files or frames. */
void catch_interrupts(void);
bool is_interrupted(void);
void exit_if_interrupted(void);

/* As painter_file_write(), which even a second interrupt lets finish. */
exit_status write_file(const char *path, painter_bytes bytes);

/* The same for painter_write(). */
exit_status write_encoded(const char *path, painter_renderer *renderer, painter_format format);

/* report.c */
void show_progress(const char *things, size_t done, size_t total);
void wipe_progress(void);

/* Prints a message, and returns the status. */
exit_status complain(exit_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
exit_status report_error(const painter_error *error);

/* For an error of rendering, which does not itself say what was being rendered. */
exit_status report_render_error(const arguments *args, const painter_error *error);
exit_status report_no_memory(void);
painter_text printable(const char *path);

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
