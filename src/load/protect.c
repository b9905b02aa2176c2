/* The files that no output may replace. */
#include "base/system.h"
#include "load/formats.h"
#include "load/path.h"

#include <stdio.h>
#include <sys/stat.h>

static bool has_name_of_model(const char *path)
{
    return input_format_of_path(path) || conversion_hint(path) ||
           span_is(path_extension(path), "mtl");
}

static bool file_starts_with(const char *path, const char *const *signs, size_t count)
{
    char start[64] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    for (size_t i = 0; i < count; i++)
        if (size >= strlen(signs[i]) && memcmp(start, signs[i], strlen(signs[i])) == 0)
            return true;
    return false;
}

/* What is replaced is mostly an earlier picture, which need not be read to its end. */
static bool is_picture(const char *path)
{
    static const char *const signs[] = {"\x89PNG\r\n", "<svg xmlns=", "%PDF-1.", "GIF89a"};
    return file_starts_with(path, signs, COUNT_OF(signs));
}

/* Only glTF starts with a brace, but so does the JSON that we write. */
static bool has_content_of_model(const char *path)
{
    input file;
    const input_format *format = NULL;
    if (input_read(&file, path, true, NULL) && input_format_of_content(&file, &format, NULL) &&
        format && strcmp(format->name, "gltf") == 0 &&
        !memmem(file.start, input_size(&file), "\"asset\"", 7))
        format = NULL;
    input_free(&file);
    return format != NULL;
}

static bool is_our_drawing(const char *path)
{
    static const char *const sign = "999\n" DXF_SIGNATURE "\n";
    return span_is(path_extension(path), "dxf") && file_starts_with(path, &sign, 1);
}

static bool is_unnamed_scene(const char *path)
{
    painter_scene *trial = path_extension(path).length == 0 ? painter_scene_new(NULL) : NULL;
    painter_loading how = {"scene", .threads = 1, .references_only = true};
    bool is_scene = trial && painter_scene_load_with(trial, path, how, NULL);
    painter_scene_free(trial);
    return is_scene;
}

bool painter_output_check(const painter_scene *scene, const char *path, painter_error *error)
{
    struct stat status;
    char real[PATH_MAX];
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size == 0)
        return true;
    if (scene && painter_scene_has_read(scene, path))
        return FAIL(error, PAINTER_BAD_OUTPUT,
                    "%s: is an input, or a file that one refers to, and will not be overwritten",
                    path);
    if (descriptor_named(path) != NO_DESCRIPTOR) /* It is only added to. */
        return true;
    if (is_our_drawing(path))
        return true;
    if (has_name_of_model(path) || is_unnamed_scene(path) ||
        (realpath(path, real) && has_name_of_model(real)) ||
        (!is_picture(path) && has_content_of_model(path)))
        return FAIL(error, PAINTER_BAD_OUTPUT, "%s: is a model, and will not be overwritten", path);
    return true;
}
