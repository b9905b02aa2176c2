/* Opening a scene, changing it, and telling the script what is in it. */
#include "scene/snapshot.h"
#include "web/engine.h"

/* The scene as it was opened. Each change starts from this, so that moves do not pile up rounding
 * errors that the command would not have. */
static painter_bytes opened;

static bool adopt_scene(painter_scene *scene)
{
    if (!scene)
        return false;
    painter_scene_free(engine.scene);
    engine.scene = scene;
    return true;
}

/* Takes over the scene. A failure leaves the one before it open. */
static bool open_scene(painter_scene *scene)
{
    painter_camera camera;
    painter_bytes snapshot;
    if (!scene ||
        !(engine.renderer || (engine.renderer = painter_renderer_new(1, &engine.error))) ||
        !painter_scene_camera(scene, NULL, &camera, &engine.error) ||
        !painter_scene_snapshot(scene, &scene->options, &snapshot, &engine.error)) {
        painter_scene_free(scene);
        return false;
    }
    free((void *)opened.data);
    opened = snapshot;
    engine.options = scene->options;
    return adopt_scene(scene) &&
           reply("%.17g\t%zu\t%.0f\t%g", (double)scene->options.width / scene->options.height,
                 scene->faces.count, fmin(scene->options.step, (double)scene->faces.count),
                 vec3_length(vec3_sub(camera.eye, camera.target)));
}

/* These two reply with the shape, the triangles, the step and the distance to the target. */
EXPORT(bool, open_snapshot)(void)
{
    painter_bytes snapshot = {engine.inbox.items, engine.inbox.count};
    return open_scene(scene_from_snapshot(snapshot, &engine.error));
}

EXPORT(bool, open_file)(void)
{
    painter_scene *scene = painter_scene_new(&engine.error);
    if (scene && !painter_scene_load(scene, inbox_text(), 1, &engine.error)) {
        painter_scene_free(scene);
        return false;
    }
    return open_scene(scene);
}

EXPORT(bool, warnings)(void)
{
    bool ok = true;
    for (size_t i = 0; ok && i < engine.scene->warnings.count; i++)
        ok = reply("%s\n", painter_scene_warning(engine.scene, i));
    return ok;
}

/* A row for each object, with its name and its part's. */
EXPORT(bool, objects)(void)
{
    bool ok = true;
    for (size_t i = 0; ok && i < engine.scene->objects.count; i++) {
        painter_object_info it = painter_scene_object(engine.scene, i);
        ok = reply("%s\t%s\n", it.name, it.part ? it.part : "");
    }
    return ok;
}

/* Applies a statement a line, each as one --set does. */
EXPORT(bool, set_statements)(bool relight)
{
    if (!adopt_scene(scene_from_snapshot(opened, &engine.error)))
        return false;
    if (relight)
        painter_scene_clear_lights(engine.scene);
    bool ok = true;
    for (char *rest = inbox_text(); ok && rest && *rest;)
        ok = painter_scene_add_statements(engine.scene, strsep(&rest, "\n"), &engine.error);
    return ok;
}

/* Takes rows of a name and a value, which override the scene's options. */
EXPORT(bool, set_options)(void)
{
    engine.options = painter_scene_options(engine.scene);
    bool ok = true;
    for (char *rest = inbox_text(); ok && rest && *rest;) {
        char *value = strsep(&rest, "\n"), *name = strsep(&value, "\t");
        ok = painter_options_set(&engine.options, name, value, &engine.error);
    }
    return ok;
}

/* Replies with the word that the named option has, and then with all that it could have. */
EXPORT(bool, choices)(void)
{
    const painter_option_info *option = painter_option_at(0);
    for (size_t i = 1; option && strcmp(option->name, inbox_text()) != 0; i++)
        option = painter_option_at(i);
    return option ? reply("%s\t%s", painter_options_choice(&engine.options, option->name).text,
                          option->value)
                  : FAIL_OPTION(&engine.error, "there is no option \"%s\"", inbox_text());
}
