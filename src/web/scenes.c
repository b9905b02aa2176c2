/* Opening a scene, changing it, and telling the script what is in it. */
#include "scene/snapshot.h"
#include "web/engine.h"

/* The scene as it was opened. Each change starts from this, so that moves do not pile up rounding
 * errors that the command would not have. */
static byte_array opened;
static bool is_one_model;

static bool adopt_snapshot(const byte_array *snapshot)
{
    painter_scene *scene =
        scene_from_snapshot((painter_bytes){snapshot->items, snapshot->count}, &engine.error);
    if (!scene)
        return false;
    painter_scene_free(engine.scene);
    engine.scene = scene;
    return true;
}

/* A note that begins "The centroid order" is about its failure, so the page opens on it. */
static painter_text order_of_note(const char *note)
{
    if (strncmp(note, "The ", 4) != 0)
        return (painter_text){""};
    int length = (int)strcspn(note + 4, " ");
    painter_options named = engine.options;
    bool names_one =
        named.order == PAINTER_ORDER_EXACT && strncmp(note + 4 + length, " order", 6) == 0 &&
        painter_options_set(&named, "order", text_of("%.*s", length, note + 4).text, NULL) &&
        named.order != PAINTER_ORDER_EXACT;
    return names_one ? painter_options_choice(&named, "order") : (painter_text){""};
}

static bool objects_share_a_name(void)
{
    for (size_t i = 1; i < engine.scene->objects.count; i++)
        if (strcmp(painter_scene_object(engine.scene, i).name,
                   painter_scene_object(engine.scene, 0).name) != 0)
            return false;
    return true;
}

/* Takes over the inbox, which holds a snapshot. Replies with the picture's shape, the distance to
 * the target, the note and the order that the note is about. */
EXPORT(bool, open_snapshot)(void)
{
    if (!(engine.renderer || (engine.renderer = painter_renderer_new(1, &engine.error))) ||
        !adopt_snapshot(&engine.inbox))
        return false;
    array_free(&opened);
    opened = engine.inbox;
    engine.inbox = (byte_array){0};
    engine.options = engine.scene->options;
    painter_camera *camera = &engine.first_camera;
    if (!painter_scene_camera(engine.scene, NULL, camera, &engine.error))
        return false;
    is_one_model = objects_share_a_name();
    remember_lights();
    remember_floor();
    painter_scene_info info = painter_scene_describe(engine.scene);
    return reply("%.17g\t%g\t%s\t%s", (double)engine.options.width / engine.options.height,
                 vec3_length(vec3_sub(camera->eye, camera->target)), info.note,
                 order_of_note(info.note).text);
}

move_name move_name_of(size_t index)
{
    painter_object_info it = painter_scene_object(engine.scene, index);
    return is_one_model && it.part ? (move_name){it.name, "/", it.part}
                                   : (move_name){it.name, "", ""};
}

/* A row for each object, with what `move` calls it. */
EXPORT(bool, objects)(void)
{
    bool ok = true;
    for (size_t i = 0; ok && i < engine.scene->objects.count; i++) {
        move_name it = move_name_of(i);
        ok = reply("%s%s%s\n", it.name, it.slash, it.part);
    }
    return ok;
}

/* Applies a statement a line, each as one --set does. */
EXPORT(bool, set_statements)(bool relight)
{
    if (!adopt_snapshot(&opened))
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
