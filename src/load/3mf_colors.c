/* Groups of properties: base materials, colors, textures, and the mixtures and layers made of
 * those. */
#include "load/3mf.h"

static const mf_property no_property = {DEFAULT_MATERIAL, {NAN, NAN, NAN}, .alpha = 1};

static mf_property find_property(mf_reader *mf, uint32_t group_id, double index)
{
    const uint32_t *number = mf_find(&mf->group_numbers, (mf_key){mf->reading.part, group_id});
    mf_run group = number ? mf->groups.items[*number] : (mf_run){0};
    if (index >= 0 && index < (double)group.count)
        return mf->properties.items[group.first + (size_t)index];
    mf->lacks_property = true;
    return no_property;
}

static painter_color color_of(const mf_reader *mf, mf_property property)
{
    return isnan(property.color.r) ? mf->load->scene->materials.items[property.material].color
                                   : property.color;
}

static bool add_property(mf_reader *mf, mf_property added)
{
    if (!array_push(&mf->properties, added))
        return FAIL_MEMORY(mf->load->error);
    array_last(&mf->groups)->count++;
    return true;
}

bool mf_start_group(void *reader, xml_attributes attributes)
{
    mf_reader *mf = reader;
    const char *at = xml_text(attributes, "pids", xml_text(attributes, "matindices", ""));
    mf->default_group =
        xml_index(attributes, xml_text(attributes, "texid", NULL) ? "texid" : "matid");
    mf->ingredients.count = 0;
    for (double number; xml_take_number(&at, &number);)
        if (!array_push(&mf->ingredients, (uint32_t)clamp(number, 0, NO_INDEX)))
            return FAIL_MEMORY(mf->load->error);
    mf->multiplying = 0;
    at = xml_text(attributes, "blendmethods", "");
    for (int layer = 1; layer < MOST_LAYERS && *(at += strspn(at, " ")); layer++) {
        mf->multiplying |= (unsigned)(strncmp(at, "multiply", 8) == 0) << layer;
        at += strcspn(at, " ");
    }
    return mf_define(mf, attributes, &mf->group_numbers, mf->groups.count) &&
           (array_push(&mf->groups, (mf_run){mf->properties.count, 0}) ||
            FAIL_MEMORY(mf->load->error));
}

mf_property mf_parse_color(const char *text)
{
    mf_property parsed = no_property;
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if (digits != 6 && digits != 8)
        return parsed;
    uint32_t bits = (uint32_t)strtoul(text + 1, NULL, 16);
    parsed.color = color_unpack(digits == 8 ? bits >> 8 : bits);
    parsed.alpha = digits == 8 ? (bits & 255) / 255.0 : 1;
    return parsed;
}

bool mf_add_base(void *reader, xml_attributes attributes)
{
    mf_reader *mf = reader;
    painter_scene *scene = mf->load->scene;
    mf_property shown = mf_parse_color(xml_text(attributes, "displaycolor", "")),
                added = no_property;
    material base = default_material;
    base.color = shown.color;
    base.opacity = shown.alpha > 0 ? shown.alpha : 1; /* Nobody prints what cannot be seen. */
    added.material = (uint32_t)scene->materials.count;
    const char *name = xml_text(attributes, "name", "");
    painter_text numbered = text_of("material%u", added.material - 1);
    return (scene_add_material(scene, span_of(*name ? name : numbered.text), base) ||
            FAIL_MEMORY(mf->load->error)) &&
           add_property(mf, added);
}

bool mf_add_color(void *reader, xml_attributes attributes)
{
    return add_property(reader, mf_parse_color(xml_text(attributes, "color", "")));
}

static uint8_t wrap_of(xml_attributes attributes, const char *name)
{
    const char *style = xml_text(attributes, name, "wrap");
    return strcmp(style, "wrap") == 0     ? PAINTER_REPEAT
           : strcmp(style, "mirror") == 0 ? PAINTER_MIRROR
                                          : PAINTER_CLAMP;
}

bool mf_read_image(mf_reader *mf, const char *path, alpha_use alpha, uint32_t *number)
{
    char_array bytes = {0};
    painter_error cause;
    uint32_t part = package_find(&mf->package, path);
    bool ok =
        (part != NO_INDEX || FAIL_INPUT(&cause, "the archive lacks it")) &&
                package_read(&mf->package, part, &bytes, &cause)
            ? texture_from_bytes(mf->load, path, (span){bytes.items, bytes.count}, alpha, number)
            : texture_warn(mf->load, path, &cause);
    array_free(&bytes);
    return ok;
}

static bool is_bounded(xml_attributes attributes, const char *name)
{
    return strcmp(xml_text(attributes, name, ""), "none") == 0;
}

/* Each becomes a material. A solid has no holes, so its alpha counts only between layers. */
bool mf_add_texture(void *reader, xml_attributes attributes)
{
    mf_reader *mf = reader;
    loader *load = mf->load;
    const char *path = xml_text(attributes, "path", "");
    material textured = default_material;
    textured.texture = (texture_use){
        .wrap = {wrap_of(attributes, "tilestyleu"), wrap_of(attributes, "tilestylev")},
        .filter = strcmp(xml_text(attributes, "filter", ""), "nearest") == 0
                      ? PAINTER_FILTER_NEAREST
                      : PAINTER_FILTER_LINEAR};
    mf_texture own = {
        .bounded = {is_bounded(attributes, "tilestyleu"), is_bounded(attributes, "tilestylev")}};
    size_t number = load->scene->materials.count;
    return (load->without_textures ||
            mf_read_image(mf, path, ALPHA_IGNORED, &textured.texture.image)) &&
           mf_define(mf, attributes, &mf->texture_materials, number) &&
           ((array_pad(&mf->textures, number) && array_push(&mf->textures, own) &&
             scene_add_material(load->scene, span_of(last_part_of(path)), textured)) ||
            FAIL_MEMORY(load->error));
}

bool mf_add_texture_point(void *reader, xml_attributes attributes)
{
    mf_reader *mf = reader;
    const uint32_t *textured =
        mf_find(&mf->texture_materials, (mf_key){mf->reading.part, mf->default_group});
    const char *across = xml_text(attributes, "u", ""), *upward = xml_text(attributes, "v", "");
    mf_property added = no_property;
    double u, v;
    if (textured && xml_take_number(&across, &u) && xml_take_number(&upward, &v)) {
        added.material = *textured;
        added.place = texture_point_upward(u, v);
    }
    return add_property(mf, added);
}

static bool is_textured(const mf_reader *mf, mf_property property)
{
    return mf->load->scene->materials.items[property.material].texture.image != 0;
}

bool mf_add_composite(void *reader, xml_attributes attributes)
{
    mf_reader *mf = reader;
    const char *at = xml_text(attributes, "values", "");
    painter_color sum = {0, 0, 0};
    double share, total = 0;
    for (size_t i = 0; i < mf->ingredients.count && xml_take_number(&at, &share); i++) {
        mf_property base = find_property(mf, mf->default_group, mf->ingredients.items[i]);
        sum = color_add_scaled(sum, color_of(mf, base), share);
        total += share;
    }
    mf_property mixed = no_property;
    if (total > 0 && isfinite(sum.r + sum.g + sum.b + total))
        mixed.color = (painter_color){sum.r / total, sum.g / total, sum.b / total};
    return add_property(mf, mixed);
}

/* Colors are blended here, and textures once a triangle gives them a place. */
bool mf_add_layers(void *reader, xml_attributes attributes)
{
    mf_reader *mf = reader;
    const char *at = xml_text(attributes, "pindices", "");
    mf_property blend = no_property;
    size_t first = mf->layers.count;
    bool textured = false;
    for (size_t i = 0; i < mf->ingredients.count && i < MOST_LAYERS; i++) {
        double index;
        mf_layer layer = {
            find_property(mf, mf->ingredients.items[i], xml_take_number(&at, &index) ? index : 0),
            mf->multiplying >> i & 1};
        painter_color under = color_of(mf, blend), over = color_of(mf, layer.property);
        textured |= is_textured(mf, layer.property);
        if (isnan(under.r))
            blend = layer.property;
        else if (!isnan(over.r))
            blend.color = mf_layer_over(under, over, layer.property.alpha, layer.multiplies);
        layer.property.color = over;
        if (!array_push(&mf->layers, layer))
            return FAIL_MEMORY(mf->load->error);
    }
    mf->layers.count = textured ? mf->layers.count : first;
    blend.first_layer = (uint32_t)first;
    blend.layer_count = (uint32_t)(mf->layers.count - first);
    return add_property(mf, blend);
}

bool mf_paint_triangle(mf_reader *mf, xml_attributes attributes)
{
    static const char *const names[] = {"p1", "p2", "p3"};
    uint32_t group = xml_index(attributes, "pid"), first = xml_index(attributes, "p1");
    if (group == NO_INDEX || first == NO_INDEX)
        group = mf->default_group;
    if (group == NO_INDEX)
        return true;
    if (first == NO_INDEX)
        first = mf->default_index == NO_INDEX ? 0 : mf->default_index;
    mf_property corners[3];
    for (int k = 0; k < 3; k++) {
        uint32_t index = k > 0 ? xml_index(attributes, names[k]) : NO_INDEX;
        corners[k] = find_property(mf, group, index == NO_INDEX ? first : index);
    }
    if (corners[0].layer_count > 0 && !mf_bake_layers(mf, corners))
        return false;
    mf_corners own;
    bool any = false;
    for (int k = 2; k >= 0; k--) {
        mf_property corner = corners[k];
        own.colors[k] = isnan(corner.color.r) ? 0 : OWN_COLOR | color_pack(corner.color);
        own.places[k] = corner.place;
        any |= own.colors[k] || is_textured(mf, corner);
        array_last(&mf->triangles)->material = corner.material;
    }
    return !any ||
           (array_pad(&mf->corners, mf->triangles.count - 1) && array_push(&mf->corners, own)) ||
           FAIL_MEMORY(mf->load->error);
}
