/* A slicer's project saves its modifiers and support blockers as meshes like any other, and says
 * which they are in a part of its own. PrusaSlicer lists "volumes", which are runs of an object's
 * triangles. Bambu Studio and Orca list "parts", which are an object's components. */
#include "load/3mf.h"

enum { MOST_FILAMENTS = 64 };

typedef struct settings_reader {
    mf_reader *mf;
    mf_object *object; /* NULL if the model lacks the one that is being described. */
    size_t next_component;
    mf_role *role; /* Of the volume or part that is being described, or NULL. */
    uint32_t *name, *filament;
} settings_reader;

static mf_role role_named(const char *word)
{
    span name = span_of(word);
    if (span_is(name, "ModelPart") || span_is(name, "normal_part"))
        return ROLE_SOLID;
    return span_is(name, "NegativeVolume") || span_is(name, "negative_part") ? ROLE_NEGATIVE
                                                                             : ROLE_SETTINGS;
}

static bool start_object(void *context, xml_attributes attributes)
{
    settings_reader *reader = context;
    mf_reader *mf = reader->mf;
    const uint32_t *number =
        mf_find(&mf->object_numbers, (mf_key){mf->parts.items[0], xml_index(attributes, "id")});
    *reader = (settings_reader){mf, .object = number ? &mf->objects.items[*number] : NULL};
    if (number)
        reader->object->volumes = (mf_run){mf->volumes.count, 0};
    return true;
}

static bool start_volume(void *context, xml_attributes attributes)
{
    settings_reader *reader = context;
    mf_reader *mf = reader->mf;
    size_t first = xml_index(attributes, "firstid"), last = xml_index(attributes, "lastid");
    if (!reader->object)
        return true;
    const mf_volume *before = reader->object->volumes.count ? array_last(&mf->volumes) : NULL;
    if (first > last + 1 || last >= reader->object->triangles.count ||
        (before && first < before->triangles.first + before->triangles.count))
        return FAIL_INPUT(mf->load->error, "a volume's triangles do not fit its object's");
    if (!array_push(&mf->volumes, (mf_volume){.triangles = {first, last + 1 - first}}))
        return FAIL_MEMORY(mf->load->error);
    reader->object->volumes.count++;
    reader->role = &array_last(&mf->volumes)->role;
    reader->name = &array_last(&mf->volumes)->name;
    reader->filament = &array_last(&mf->volumes)->filament;
    return true;
}

/* Parts are listed in the order of the components, several of which may have one id. */
static bool start_part(void *context, xml_attributes attributes)
{
    settings_reader *reader = context;
    mf_run run = reader->object ? reader->object->components : (mf_run){0};
    uint32_t id = xml_index(attributes, "id");
    reader->role = NULL;
    for (size_t i = 0; !reader->role && i < run.count; i++) {
        size_t index = (reader->next_component + i) % run.count;
        mf_component *component = &reader->mf->components.items[run.first + index];
        if (component->object.id != id || component->role != ROLE_UNSTATED)
            continue;
        component->role = role_named(xml_text(attributes, "subtype", "normal_part"));
        reader->role = &component->role;
        reader->name = &component->name;
        reader->filament = &component->filament;
        reader->next_component = index + 1;
    }
    return true;
}

static bool take_setting(settings_reader *reader, xml_attributes attributes, uint32_t *name,
                         uint32_t *filament)
{
    const loader *load = reader->mf->load;
    const char *value = xml_text(attributes, "value", "");
    const char *key = xml_text(attributes, "key", "");
    if (strcmp(key, "extruder") == 0)
        *filament = xml_index(attributes, "value");
    return strcmp(key, "name") != 0 || !*value ||
           scene_add_text(load->scene, span_of(value), name) || FAIL_MEMORY(load->error);
}

static bool describe_object(void *context, xml_attributes attributes)
{
    settings_reader *reader = context;
    return !reader->object ||
           take_setting(reader, attributes, &reader->object->name, &reader->object->filament);
}

static bool describe_piece(void *context, xml_attributes attributes)
{
    settings_reader *reader = context;
    const char *key = xml_text(attributes, "key", ""), *value = xml_text(attributes, "value", "");
    if (!reader->role)
        return true;
    if (strcmp(key, "volume_type") == 0)
        *reader->role = role_named(value);
    if (strcmp(key, "modifier") == 0 && strcmp(value, "1") == 0 && *reader->role == ROLE_UNSTATED)
        *reader->role = ROLE_SETTINGS;
    return take_setting(reader, attributes, reader->name, reader->filament);
}

/* The first filament alone is only what the printer held that day, and no part of the design. */
static bool names_other_filaments(const mf_reader *mf)
{
    bool any = false;
    for (size_t i = 0; i < mf->objects.count; i++)
        any |= mf->objects.items[i].filament > 1;
    for (size_t i = 0; i < mf->components.count; i++)
        any |= mf->components.items[i].filament > 1;
    for (size_t i = 0; i < mf->volumes.count; i++)
        any |= mf->volumes.items[i].filament > 1;
    return any;
}

/* Reads a list such as `key = "";#ff8000`, or `key: ["#ff8000", ...]`, into colors that are unset.
 */
static void take_colors(const char *text, const char *key, painter_color colors[MOST_FILAMENTS])
{
    const char *at = strstr(text, key);
    const char *end = at ? at + strcspn(at, *key == '"' ? "]" : "\n") : NULL;
    at = at ? at + strlen(key) : NULL;
    for (int i = 0; at && at < end && i < MOST_FILAMENTS; at++) {
        if (*at == '#' && isnan(colors[i].r))
            colors[i] = mf_parse_color(at).color;
        i += *at == ';' || *at == ',';
    }
}

/* PrusaSlicer shows an extruder's color if it has one, and else its filament's. */
static bool read_filaments(mf_reader *mf)
{
    loader *load = mf->load;
    uint32_t part = package_find(&mf->package, "Metadata/project_settings.config");
    part = part != NO_INDEX ? part : package_find(&mf->package, "Metadata/Slic3r_PE.config");
    if (part == NO_INDEX || !names_other_filaments(mf))
        return true;
    painter_color colors[MOST_FILAMENTS];
    for (int i = 0; i < MOST_FILAMENTS; i++)
        colors[i] = default_material.color;
    char_array text = {0};
    bool ok = (package_read(&mf->package, part, &text, load->error) ||
               input_blame(&load->file, NULL, load->error)) &&
              (array_push(&text, '\0') || FAIL_MEMORY(load->error));
    const char *const keys[] = {
        "; extruder_colour =", "; filament_colour =", "\"filament_colour\""};
    for (size_t i = 0; ok && i < COUNT_OF(keys); i++)
        take_colors(text.items, keys[i], colors);
    array_free(&text);
    for (int i = 0; ok && i < MOST_FILAMENTS; i++) {
        material own = default_material;
        own.color = colors[i];
        uint32_t number =
            isnan(own.color.r) ? DEFAULT_MATERIAL : (uint32_t)load->scene->materials.count;
        ok = (array_push(&mf->filaments, number) &&
              (number == DEFAULT_MATERIAL ||
               scene_add_material(load->scene, span_of(text_of("filament%d", i + 1).text), own))) ||
             FAIL_MEMORY(load->error);
    }
    return ok;
}

bool mf_read_slicer_settings(mf_reader *mf)
{
    static const xml_rule rules[] = {{"", .name = "config"},
                                     {"config", "object", .start = start_object},
                                     {"object", "metadata", .start = describe_object},
                                     {"object", "volume", .start = start_volume},
                                     {"volume", "metadata", .start = describe_piece},
                                     {"object", "part", .start = start_part},
                                     {"part", "metadata", .start = describe_piece},
                                     {0}};
    uint32_t part = package_find(&mf->package, "Metadata/model_settings.config");
    if (part == NO_INDEX)
        part = package_find(&mf->package, "Metadata/Slic3r_PE_model.config");
    return part == NO_INDEX ||
           (package_parse(&mf->package, part, rules, &(settings_reader){.mf = mf}) &&
            read_filaments(mf));
}
