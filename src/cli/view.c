/* painter view */
#include "cli/bulk.h"
#include "cli/page.h"

#include <string.h>

static bool bears_on_pixels(const painter_option_info *option)
{
    return option->scope & PAINTER_FOR_PIXELS ||
           (!is_picture_option(option) && option != &command_options[OPTION_THREADS] &&
            INPUT_OPTIONS >> (option - command_options) & 1);
}

/* What was typed, which the page repeats in the command that it offers. */
static json_t *settings_json(const arguments *args)
{
    json_t *list = json_array();
    for (const setting *typed = args->settings; typed < args->settings + args->setting_count;
         typed++) {
        if (bears_on_pixels(typed->option) &&
            json_array_append_new(
                list, json_pack("[so]", typed->option->name,
                                typed->value ? printable_json(typed->value) : json_null())) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

/* The menu has a group for each folder that was given, or that holds a file that was. */
static json_t *group_json(const arguments *args)
{
    const char *path = args->inputs[0], *slash = strrchr(path, '/');
    size_t length = slash ? (size_t)(slash - path) : 0;
    for (size_t i = 0; args->input_was_found && i < args->folder_count; i++) {
        size_t given = strlen(args->folders[i]);
        while (given > 0 && args->folders[i][given - 1] == '/')
            given--;
        if (given < length && strncmp(path, args->folders[i], given) == 0 && path[given] == '/')
            length = given;
    }
    char *folder = strndup(path, length);
    json_t *group = folder ? printable_json(folder) : NULL;
    free(folder);
    return group;
}

static exit_status add_scene(const arguments *args, const job *work, json_t *scenes)
{
    painter_error error;
    painter_camera camera;
    painter_bytes snapshot;
    if (!painter_scene_camera(work->scene, &work->options, &camera, &error) ||
        !painter_scene_snapshot(work->scene, &work->options, &snapshot, &error))
        return report_render_error(args, &error);
    json_t *scene = json_pack("{so so so so so}", "path", printable_json(args->inputs[0]), "group",
                              group_json(args), "title",
                              printable_json(painter_scene_describe(work->scene).title), "typed",
                              settings_json(args), "snapshot", packed_json(snapshot));
    free((void *)snapshot.data);
    return json_array_append_new(scenes, scene) == 0 ? DONE : report_no_memory();
}

static exit_status plan(const arguments *args, job *work)
{
    if (!page_is_built_in())
        return complain(FAILED, "this build has no interactive page; \"make web\" adds it");
    if (!names_a_page(args->output) && strcmp(args->output, "-") != 0)
        return complain(MISUSED, "%s: a page's name ends in .html", args->output);
    return check_places(work->output, NULL);
}

static exit_status run(const arguments *args, job *work)
{
    if (work->menu)
        return add_scene(args, work, work->menu);
    json_t *alone = json_array();
    exit_status status = add_scene(args, work, alone);
    if (status == DONE)
        status = page_write(work->output, alone);
    json_decref(alone);
    return status;
}

/* A model that fails to load may still refer to the file. */
static exit_status check_page_path(const arguments *args, const bulk_list *list)
{
    if (!output_exists(args->output))
        return DONE;
    painter_scene *notes;
    exit_status status = new_scene(args, &notes);
    for (size_t i = 0; status == DONE && i < list->count; i++)
        status = note_references(args, &list->items[i], notes) ? DONE : report_no_memory();
    if (status == DONE)
        status = check_output(notes, args->output);
    painter_scene_free(notes);
    return status;
}

/* Makes one page with a scene for each input that loads. */
static exit_status run_menu(const arguments *args, job *work)
{
    bulk_list list;
    exit_status status = bulk_list_find(args, &list);
    if (status == DONE)
        status = check_page_path(args, &list);
    if (status == DONE && !(work->menu = json_array()))
        status = report_no_memory();
    for (size_t i = 0; status == DONE && i < list.count; i++)
        list.items[i].status = run_item(args, &list.items[i], args->threads, work);
    if (status == DONE && json_array_size(work->menu) > 0)
        status = page_write(work->output, work->menu);
    if (status == DONE)
        status = list.count == 1 && !list.incomplete ? list.items[0].status : list_failures(&list);
    json_decref(work->menu);
    bulk_list_free(&list);
    return status;
}

static const painter_option_info differences[] = {
    {"size", .help = "Gives the picture's shape; the window gives its size"},
    {0},
};

const command view_command = {
    .name = "view",
    .usage = "view INPUT... -o PAGE.html",
    .summary = "An interactive page, with a scene for each input",
    .examples = "  painter view models/beach.scene --order centroid -o beach.html\n"
                "  painter view models/failures models/lessons -o class.html\n",
    .options = INPUT_OPTIONS | 1U << OPTION_OUTPUT | 1U << OPTION_SKIP_EXISTING,
    .scope = PAINTER_FOR_PIXELS | PAINTER_FOR_VECTORS,
    .differences = differences,
    .needs_output = true,
    .plan = plan,
    .run = run,
    .run_inputs = run_menu,
};
