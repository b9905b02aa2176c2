#include "load/formats.h"

static const input_format formats[] = {
    {"obj", .read = read_obj},
    {"scene", .read = read_scene_file},
};

static const input_format *find_format(span name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (span_is(name, formats[i].name))
            return &formats[i];
    return NULL;
}

const input_format *input_format_named(const char *name, painter_error *error)
{
    const input_format *found = find_format(span_of(name));
    if (found)
        return found;
    const char *names[COUNT_OF(formats)];
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        names[i] = formats[i].name;
    error_set(error, PAINTER_BAD_OPTION, "\"%s\" is not an input format, such as obj, stl or ply",
              name);
    error_suggest(error, name, names, COUNT_OF(names));
    return NULL;
}

const input_format *input_format_of_path(const char *path)
{
    return find_format(path_extension(path));
}

bool painter_path_is_model(const char *path)
{
    return input_format_of_path(path) != NULL;
}
