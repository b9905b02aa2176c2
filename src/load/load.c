/* Choosing a reader for a file. */
#include "load/load.h"

#include "load/formats.h"
#include "load/tokens.h"

/* Scene statements and OBJ keywords have no word in common. */
static bool looks_like_obj(const source *file)
{
    for (const char *at = file->start; at < file->end; at = next_line(at))
        if (span_is(take_word(&at), "v"))
            return true;
    return false;
}

static bool read_file(loader *load, const char *path, const input_format *format, bool referred)
{
    source *file = &load->file;
    if (!source_read(file, path, referred, load->error) || !source_prepare_text(file, load->error))
        return false;
    if (!array_push(&load->scene->files, file->identity))
        return FAIL_MEMORY(load->error);
    format = format ? format : input_format_of_path(path);
    if (!format && looks_like_obj(file))
        return read_obj(load);
    if (!format && !referred && path_extension(path).length == 0)
        return read_scene_file(load);
    if (!format)
        return FAIL_AT(file, NULL, load->error, "this is not an OBJ model or a .scene file");
    if (referred && format->read == read_scene_file)
        return FAIL_AT(file, NULL, load->error, "a scene cannot include another scene");
    return format->read(load);
}

bool load_referred_model(const loader *referrer, span path, uint32_t name)
{
    char full_path[PATH_MAX];
    source_neighbor(&referrer->file, path, full_path);
    loader load = {.scene = referrer->scene,
                   .workers = referrer->workers,
                   .name = name,
                   .error = referrer->error};
    bool ok = read_file(&load, full_path, NULL, true);
    source_free(&load.file);
    return ok;
}

static bool finish(loader *load, const painter_scene *before, bool ok)
{
    if (ok)
        scene_commit(load->scene, load->changed_earlier ? NULL : before);
    else
        scene_roll_back(load->scene, before);
    source_free(&load->file);
    pool_free(load->workers);
    return ok;
}

bool painter_scene_load_as(painter_scene *scene, const char *path, const char *format, int threads,
                           painter_error *error)
{
    const input_format *given = format ? input_format_named(format, error) : NULL;
    if (format && !given)
        return false;
    painter_scene before = scene_begin(scene);
    loader load = {.scene = scene, .workers = pool_new(threads), .error = error};
    span name = strcmp(path, "-") == 0 ? span_of("stdin") : path_stem(path);
    bool ok = (load.workers && scene_add_text(scene, name, &load.name)) || FAIL_MEMORY(error);
    return finish(&load, &before, ok && read_file(&load, path, given, false));
}

bool painter_scene_load(painter_scene *scene, const char *path, int threads, painter_error *error)
{
    return painter_scene_load_as(scene, path, NULL, threads, error);
}

bool painter_scene_add_statements(painter_scene *scene, const char *text, painter_error *error)
{
    painter_scene before = scene_begin(scene);
    loader load = {.scene = scene, .workers = pool_new(1), .error = error};
    bool ok = (load.workers || FAIL_MEMORY(error)) && source_from_text(&load.file, text, error);
    return finish(&load, &before, ok && read_scene_file(&load));
}
