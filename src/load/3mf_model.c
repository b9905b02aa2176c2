/* The XML of a model part. */
#include "load/3mf.h"

#include <fnmatch.h>

bool mf_define(mf_reader *mf, xml_attributes attributes, name_map *numbers, size_t number)
{
    if ((mf->reading.id = xml_index(attributes, "id")) == NO_INDEX)
        return FAIL_INPUT(mf->load->error, "a resource needs a whole number as its id");
    return name_map_put(numbers, (span){(const char *)&mf->reading, sizeof mf->reading},
                        (uint32_t)number) ||
           FAIL_MEMORY(mf->load->error);
}

bool mf_need_part(mf_reader *mf, const char *name, uint32_t *part)
{
    if ((*part = package_find(&mf->package, name)) == NO_INDEX)
        return FAIL_INPUT(mf->load->error, "the archive lacks the part \"%.200s\"", name);
    for (size_t i = mf->parts.count; i-- > 0;)
        if (mf->parts.items[i] == *part)
            return true;
    return array_push(&mf->parts, *part) || FAIL_MEMORY(mf->load->error);
}

static bool is_root(const mf_reader *mf)
{
    return mf->reading.part == mf->parts.items[0];
}

/* Those that we follow, and those that leave the mesh as it is. */
static bool is_supported(const char *space)
{
    static const char *const patterns[] = {
        "*/3dmanufacturing/core/*", "*/3dmanufacturing/production/*",
        "*/3dmanufacturing/material/*", "*/3dmanufacturing/slice/*",
        "*/3dmanufacturing/trianglesets/*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], space, 0) == 0)
            return true;
    return false;
}

static bool check_extensions(const mf_reader *mf, xml_attributes attributes)
{
    const char *at = xml_text(attributes, "requiredextensions", "");
    for (size_t length; at += strspn(at, " "), (length = strcspn(at, " ")) > 0; at += length) {
        span prefix = {at, length};
        const char *space =
            xml_text(attributes, text_of("xmlns:%.*s", SPAN_ARGUMENTS(prefix)).text, NULL);
        if (space && !is_supported(space))
            return FAIL_INPUT(mf->load->error,
                              "the file requires the extension %.120s, which painter lacks", space);
    }
    return true;
}

static bool start_model(void *reader, xml_attributes attributes)
{
    static const struct {
        const char *name;
        double millimeters;
    } units[] = {{"micron", 0.001}, {"millimeter", 1}, {"centimeter", 10},
                 {"inch", 25.4},    {"foot", 304.8},   {"meter", 1000}};
    mf_reader *mf = reader;
    const char *unit = xml_text(attributes, "unit", "millimeter");
    mf->path_attribute = text_of("p:path");
    for (xml_attributes each = attributes; *each; each += 2)
        if (strncmp(*each, "xmlns:", 6) == 0 && strstr(each[1], "/3dmanufacturing/production/2015"))
            mf->path_attribute = text_of("%.60s:path", *each + 6);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (!span_is(span_of(unit), units[i].name))
            continue;
        mf->millimeters = is_root(mf) ? units[i].millimeters : mf->millimeters;
        return check_extensions(mf, attributes);
    }
    return FAIL_INPUT(mf->load->error, "\"%.60s\" is not a unit of 3MF", unit);
}

static bool start_object(void *reader, xml_attributes attributes)
{
    mf_reader *mf = reader;
    mf_object added = {.vertices.first = mf->vertices.count,
                       .triangles.first = mf->triangles.count,
                       .components.first = mf->components.count};
    const char *name = xml_text(attributes, "name", "");
    mf->default_group = xml_index(attributes, "pid");
    mf->default_index = xml_index(attributes, "pindex");
    for (xml_attributes each = attributes; *each; each += 2)
        mf->has_slices |= strstr(*each, ":slicestackid") != NULL;
    return mf_define(mf, attributes, &mf->object_numbers, mf->objects.count) &&
           (((!*name || scene_add_text(mf->load->scene, span_of(name), &added.name)) &&
             array_push(&mf->objects, added)) ||
            FAIL_MEMORY(mf->load->error));
}

static bool add_vertex(void *reader, xml_attributes attributes)
{
    static const char *const names[] = {"x", "y", "z"};
    mf_reader *mf = reader;
    double xyz[3];
    for (int axis = 0; axis < 3; axis++) {
        const char *text = xml_text(attributes, names[axis], ""), *at = text;
        if (!xml_take_number(&at, &xyz[axis]))
            return FAIL_INPUT(mf->load->error, "a vertex has %s=\"%.60s\", which is not a number",
                              names[axis], text);
    }
    array_last(&mf->objects)->vertices.count++;
    return array_push(&mf->vertices, (vec3){xyz[0], xyz[1], xyz[2]}) ||
           FAIL_MEMORY(mf->load->error);
}

static bool add_triangle(void *reader, xml_attributes attributes)
{
    static const char *const names[] = {"v1", "v2", "v3"};
    mf_reader *mf = reader;
    mf_object *object = array_last(&mf->objects);
    face added = {.outline = ALL_SIDES};
    for (int k = 0; k < 3; k++)
        if ((added.corners[k] = xml_index(attributes, names[k])) >= object->vertices.count)
            return FAIL_INPUT(mf->load->error,
                              "a triangle has %s=\"%.60s\", but there are %zu vertices", names[k],
                              xml_text(attributes, names[k], ""), object->vertices.count);
    object->triangles.count++;
    return (array_push(&mf->triangles, added) || FAIL_MEMORY(mf->load->error)) &&
           (mf->groups.count == 0 || mf_paint_triangle(mf, attributes));
}

/* The production extension lets the object lie in another part. */
static bool take_component(mf_reader *mf, xml_attributes attributes, mf_component *taken)
{
    const char *path = xml_text(attributes, mf->path_attribute.text, ""),
               *at = xml_text(attributes, "transform", "");
    double m[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    for (size_t i = 0, count = *at ? COUNT_OF(m) : 0; i < count; i++)
        if (!xml_take_number(&at, &m[i]))
            return FAIL_INPUT(mf->load->error, "a transform needs 12 numbers");
    *taken = (mf_component){{mf->reading.part, xml_index(attributes, "objectid")},
                            .place = transform_from_columns(m, 3)};
    return !*path || mf_need_part(mf, path, &taken->object.part);
}

static bool add_component(void *reader, xml_attributes attributes)
{
    mf_reader *mf = reader;
    mf_component taken;
    array_last(&mf->objects)->components.count++;
    return take_component(mf, attributes, &taken) &&
           (array_push(&mf->components, taken) || FAIL_MEMORY(mf->load->error));
}

static bool add_item(void *reader, xml_attributes attributes)
{
    mf_reader *mf = reader;
    mf_component taken;
    return !is_root(mf) || (take_component(mf, attributes, &taken) &&
                            (array_push(&mf->items, taken) || FAIL_MEMORY(mf->load->error)));
}

static bool note_beams(void *reader, xml_attributes attributes)
{
    (void)attributes;
    return ((mf_reader *)reader)->has_beams = true;
}

bool mf_read_model_part(mf_reader *mf, uint32_t part)
{
    static const xml_rule rules[] = {{"triangles", "triangle", .start = add_triangle},
                                     {"vertices", "vertex", .start = add_vertex},
                                     {"", "model", .start = start_model},
                                     {"model", .name = "resources"},
                                     {"resources", "object", .start = start_object},
                                     {"object", .name = "mesh"},
                                     {"mesh", .name = "vertices"},
                                     {"mesh", .name = "triangles"},
                                     {"mesh", "beamlattice", .start = note_beams},
                                     {"object", .name = "components"},
                                     {"components", "component", .start = add_component},
                                     {"model", .name = "build"},
                                     {"build", "item", .start = add_item},
                                     {"resources", "basematerials", .start = mf_start_group},
                                     {"basematerials", "base", .start = mf_add_base},
                                     {"resources", "colorgroup", .start = mf_start_group},
                                     {"colorgroup", "color", .start = mf_add_color},
                                     {"resources", "texture2d", .start = mf_add_texture},
                                     {"resources", "texture2dgroup", .start = mf_start_group},
                                     {"texture2dgroup", "tex2coord", .start = mf_add_texture_point},
                                     {"resources", "compositematerials", .start = mf_start_group},
                                     {"compositematerials", "composite", .start = mf_add_composite},
                                     {"resources", "multiproperties", .start = mf_start_group},
                                     {"multiproperties", "multi", .start = mf_add_layers},
                                     {0}};
    mf->reading.part = part;
    return package_parse(&mf->package, part, rules, mf);
}
