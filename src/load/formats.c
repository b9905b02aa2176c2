#include "load/formats.h"

#include "load/path.h"
#include "load/stl.h"
#include "load/tokens.h"

/* Assimp knows more, but under extensions such as .xml and .raw, which a folder's other files have.
 */
static const input_format formats[] = {
    {"obj", .read = read_obj},
    {"stl", read_stl, .z_is_up = true},
    {"ply", .read = read_ply},
    {"scene", .read = read_scene_file},
    {"3ds", .read = read_with_assimp},
    {"3mf", read_with_assimp, .z_is_up = true},
    {"ac", .read = read_with_assimp},
    {"amf", read_with_assimp, .z_is_up = true},
    {"ase", .read = read_with_assimp},
    {"b3d", .read = read_with_assimp},
    {"blend", read_with_assimp, .z_is_up = true},
    {"cob", .read = read_with_assimp},
    {"dae", .read = read_with_assimp},
    {"dxf", .read = read_with_assimp},
    {"fbx", .read = read_with_assimp},
    {"glb", .read = read_with_assimp},
    {"gltf", .read = read_with_assimp},
    {"ifc", .read = read_with_assimp},
    {"lwo", .read = read_with_assimp},
    {"lxo", .read = read_with_assimp},
    {"md2", .read = read_with_assimp},
    {"md3", .read = read_with_assimp},
    {"md5mesh", .read = read_with_assimp},
    {"ms3d", .read = read_with_assimp},
    {"off", .read = read_with_assimp},
    {"ogex", .read = read_with_assimp},
    {"pmx", .read = read_with_assimp},
    {"smd", .read = read_with_assimp},
    {"x", .read = read_with_assimp},
    {"x3d", .read = read_with_assimp},
    {"xgl", .read = read_with_assimp},
    {"zae", .read = read_with_assimp},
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

static const char *name_by_first_bytes(const source *file)
{
    static const char *const signs[][2] = {
        {"ply", "ply"},   {"solid", "stl"},  {"glTF", "glb"},      {"Kaydara FBX", "fbx"},
        {"; FBX", "fbx"}, {"PK\3\4", "3mf"}, {"BLENDER", "blend"}, {"OFF", "off"},
        {"COFF", "off"},  {"{", "gltf"},     {"xof ", "x"}};
    if (has_size_of_stl(file))
        return "stl";
    const char *first = skip_space(file->start, file->end);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (source_starts_with(file, first, signs[i][0]))
            return signs[i][1];
    size_t size = source_size(file);
    return memmem(file->start, size < 1024 ? size : 1024, "<COLLADA", 8) ? "dae" : NULL;
}

/* Scene statements and OBJ keywords have no word in common. */
static bool looks_like_obj(const source *file)
{
    for (const char *at = file->start; at < file->end; at = next_line(at))
        if (take_keyword(&at, "v")) /* Binary data has such lines by chance. */
            return !memchr(file->start, '\0', (size_t)(at - file->start));
    return false;
}

const input_format *input_format_of_first_bytes(const source *file)
{
    const char *name = name_by_first_bytes(file);
    return name ? find_format(span_of(name)) : NULL;
}

bool input_format_of_content(source *file, const input_format **format, painter_error *error)
{
    if ((*format = input_format_of_first_bytes(file)))
        return true;
    if (!source_prepare_text(file, error))
        return false;
    *format =
        looks_like_obj(file) ? find_format(span_of("obj")) : input_format_of_first_bytes(file);
    return true;
}

bool painter_path_is_model(const char *path)
{
    return input_format_of_path(path) != NULL;
}
