#include "load/mtl.h"

#include "load/path.h"
#include "load/references.h"
#include "load/textures.h"
#include "load/tokens.h"
#include "scene/attributes.h"

#include <stdio.h>

/* What has been said of the material being read, where the meaning depends on what else is. */
typedef struct pending {
    material *target;
    bool textured, reflects;
    painter_color specular;
    double dissolve, transparency;
} pending;

static void settle(const pending *said)
{
    material *target = said->target;
    if (!target)
        return;
    /* Exporters that mean "opaque" write Tr 1 as often as Tr 0. */
    if (!isnan(said->dissolve))
        target->opacity = clamp(said->dissolve, 0, 1);
    else if (said->transparency < 1)
        target->opacity = clamp(1 - said->transparency, 0, 1);
    /* Black would leave nothing of the texture that it multiplies. */
    if (said->textured && color_is_near_black(target->color))
        target->color = (painter_color){NAN, NAN, NAN};
    /* Mirrors and glass owe their look to rays that we do not trace. */
    if (said->reflects && color_is_near_black(target->color) &&
        !color_is_near_black(said->specular))
        target->color = said->specular;
}

/* One value is a gray. Spectral and CIE colors are left alone. */
static bool take_color(const char **cursor, painter_color *color)
{
    double r, g, b;
    if (!take_number(cursor, &r))
        return false;
    if (!take_number(cursor, &g) || !take_number(cursor, &b))
        g = b = r;
    *color = (painter_color){clamp(r, 0, 1), clamp(g, 0, 1), clamp(b, 0, 1)};
    return true;
}

static bool names_texture(span keyword)
{
    return (keyword.length > 4 && span_is((span){keyword.start, 4}, "map_")) ||
           span_is(keyword, "bump") || span_is(keyword, "norm") || span_is(keyword, "disp") ||
           span_is(keyword, "decal") || span_is(keyword, "refl");
}

static void read_property(span keyword, const char **cursor, pending *said)
{
    double value;
    if (span_is(keyword, "Kd"))
        take_color(cursor, &said->target->color);
    else if (span_is(keyword, "Ks") && take_color(cursor, &said->specular))
        said->target->specular = color_mean(said->specular);
    else if (span_is(keyword, "illum") && take_number(cursor, &value))
        said->reflects = value >= 3;
    else if (span_is(keyword, "Ns") && take_number(cursor, &value))
        said->target->shininess = clamp(value, 1, MOST_SHININESS);
    else if (span_is(keyword, "d") && take_number(cursor, &value))
        said->dissolve = value;
    else if (span_is(keyword, "Tr") && take_number(cursor, &value))
        said->transparency = value;
    else if (names_texture(keyword))
        said->textured |= !span_is(keyword, "map_d");
}

static span without_comment(span name)
{
    const char *comment = memmem(name.start, name.length, " #", 2);
    return (span){name.start, comment ? (size_t)(comment - name.start) : name.length};
}

/* Options, such as "-s 1 1 1", may come first, and the name may hold blanks. So each word may start
 * it. */
static bool note_texture(const loader *obj, const input *library, const char *at)
{
    enum { MOST_WORDS = 40 };
    for (int i = 0; i < MOST_WORDS; i++, take_word(&at)) {
        const char *from = at;
        span name = take_rest(&from), word = take_word(&(const char *){at});
        span bare = without_comment(name);
        if (name.length == 0)
            break;
        if (bare.length < name.length && !note_reference(obj->scene, library, bare))
            return false;
        if (!note_reference(obj->scene, library, name) ||
            !note_reference(obj->scene, &obj->file, name) ||
            (word.length < name.length && memchr(word.start, '.', word.length) &&
             !note_reference(obj->scene, library, word)))
            return false;
        if (word.length == 0)
            break;
    }
    return true;
}

static bool keep_text(material_libraries *known, span text, uint32_t *place)
{
    *place = (uint32_t)known->text.count + 1;
    return array_pad(&known->text, known->text.count + 1) &&
           array_append(&known->text, text.start, text.length) && array_push(&known->text, '\0');
}

/* Each option has one word, or up to three numbers. */
static void take_map_option(span option, const char **cursor, mtl_map *map)
{
    double values[3];
    int count = 0;
    while (count < 3 && take_number(cursor, &values[count]))
        count++;
    bool on = count == 0 && span_is(take_word(cursor), "on");
    point *pair = span_is(option, "-s") ? &map->scale : span_is(option, "-o") ? &map->offset : NULL;
    if (pair && count > 0)
        *pair = (point){values[0], count > 1 ? values[1] : pair->y};
    map->clamped |= on && span_is(option, "-clamp");
}

static bool read_map(material_libraries *known, const char *at, mtl_map *map)
{
    *map = (mtl_map){.scale = {1, 1}};
    while (*(at = skip_blanks(at)) == '-' && !memchr(at, '.', (size_t)(find_word_end(at) - at))) {
        span option = take_word(&at);
        take_map_option(option, &at, map);
    }
    span name = without_comment(take_rest(&at));
    return name.length == 0 || keep_text(known, name, &map->name);
}

static bool read_materials(const loader *obj, const input *file, material_libraries *known)
{
    pending said = {0};
    mtl_material fresh = {.properties = default_material}, *own = NULL;
    if (!keep_text(known, span_of(file->path), &fresh.library))
        return false;
    for (const char *at = file->start; at < file->end; at = next_line(at)) {
        span keyword = take_word(&at);
        if (names_texture(keyword) && !note_texture(obj, file, at))
            return false;
        if (span_is(keyword, "newmtl")) {
            settle(&said);
            if (!name_map_put(&known->numbers, take_rest(&at), (uint32_t)known->defined.count) ||
                !array_push(&known->defined, fresh))
                return false;
            own = array_last(&known->defined);
            said = (pending){.target = &own->properties, .dissolve = NAN};
        } else if (own) {
            if ((span_is(keyword, "map_Kd") && !read_map(known, at, &own->color)) ||
                (span_is(keyword, "map_d") && !read_map(known, at, &own->dissolve)))
                return false;
            read_property(keyword, &at, &said);
        }
    }
    settle(&said);
    return true;
}

/* The faces' points are placed for the color's map, and the mask may have a place of its own. */
static void place_mask(const mtl_map *color, const mtl_map *mask, texture_use *use)
{
    point ratio = {mask->scale.x / color->scale.x, mask->scale.y / color->scale.y};
    if (!isfinite(ratio.x + ratio.y))
        return;
    use->mask_growth = texture_point_of(ratio.x - 1, ratio.y - 1);
    use->mask_shift = texture_point_of(mask->offset.x - color->offset.x * ratio.x,
                                       1 - mask->offset.y - (1 - color->offset.y) * ratio.y);
}

static bool take_textures(loader *obj, const material_libraries *known, mtl_material *own)
{
    const char *text = known->text.items, *color = text + own->color.name,
               *dissolve = text + own->dissolve.name;
    input library = {.path = text + own->library};
    texture_use *use = &own->properties.texture;
    uint32_t mask = 0;
    use->wrap[0] = use->wrap[1] =
        (*color ? own->color : own->dissolve).clamped ? PAINTER_CLAMP : PAINTER_REPEAT;
    bool apart = *dissolve && strcmp(color, dissolve) != 0;
    if ((*color && !texture_from_file(obj, &library, span_of(color), ALPHA_KEPT, &use->image)) ||
        (apart && !texture_from_file(obj, &library, span_of(dissolve), ALPHA_OR_GRAY, &mask)))
        return false;
    if (apart && *color)
        place_mask(&own->color, &own->dissolve, use);
    /* Unless it is named as the opacity, a hazy alpha is likelier to be a gloss. */
    if (*dissolve || (use->image && !obj->scene->textures.items[use->image - 1].is_hazy))
        material_take_alpha(obj->scene, apart ? mask : use->image, 0.5, true, &own->properties);
    return true;
}

bool adopt_material(loader *obj, material_libraries *known, span name, uint32_t *number)
{
    const uint32_t *adopted = name_map_find(&known->adopted, name);
    const uint32_t *defined = name_map_find(&known->numbers, name);
    *number = adopted ? *adopted : defined ? (uint32_t)obj->scene->materials.count : NO_INDEX;
    return adopted || !defined ||
           (take_textures(obj, known, &known->defined.items[*defined]) &&
            scene_add_material(obj->scene, name, known->defined.items[*defined].properties) &&
            name_map_put(&known->adopted, name, *number));
}

void place_texture(const material_libraries *known, span name, painter_scene *scene, size_t first,
                   size_t end)
{
    const uint32_t *defined = name_map_find(&known->numbers, name);
    if (!defined)
        return;
    const mtl_material *own = &known->defined.items[*defined];
    mtl_map map = own->color.name ? own->color : own->dissolve;
    for (size_t i = first; map.name && i < end; i++)
        for (int k = 0, count = face_has_texture_points(scene, (uint32_t)i) ? 3 : 0; k < count;
             k++) {
            texture_point *at = &scene->texture_points.items[i].at[k];
            *at = texture_point_upward(at->u * map.scale.x + map.offset.x,
                                       (1.0 - at->v) * map.scale.y + map.offset.y);
        }
}

/* One library may go by many paths. */
static bool read_once(const loader *obj, const input *file, material_libraries *known)
{
    span key = {(const char *)&file->identity, sizeof file->identity};
    return name_map_find(&known->files, key) ||
           (name_map_put(&known->files, key, 0) && read_materials(obj, file, known));
}

static bool read_library(const loader *obj, const char *at, const char *path,
                         material_libraries *known)
{
    input file;
    painter_error cause;
    bool read = input_read(&file, path, true, &cause) && input_prepare_text(&file, &cause);
    bool ok = note_path(obj->scene, path) && (!read || read_once(obj, &file, known));
    if (!input_close(&file, read, &cause))
        ok = ok && cause.status != PAINTER_NO_MEMORY &&
             input_warn(&obj->file, at, obj->scene, "no materials from %s", cause.message);
    return ok || FAIL_MEMORY(obj->error);
}

/* One of several, in which blanks are quoted or follow a backslash. */
static span take_file_name(const char **cursor)
{
    span name = take_word(cursor);
    if (*name.start == '"') {
        const char *start = name.start + 1, *end = start + strcspn(start, "\"\r\n");
        *cursor = end + (*end == '"');
        return (span){start, (size_t)(end - start)};
    }
    while (name.length > 0 && (*cursor)[-1] == '\\' && **cursor == ' ')
        *cursor = find_word_end(*cursor + 1);
    return (span){name.start, (size_t)(*cursor - name.start)};
}

bool read_material_libraries(const loader *obj, span names, material_libraries *known)
{
    char path[PATH_MAX];
    if (names.length == 0 || name_map_find(&known->statements, names))
        return true;
    if (!name_map_put(&known->statements, names, 0))
        return FAIL_MEMORY(obj->error);
    const char *at = names.start;
    span first = take_file_name(&at);
    bool is_list = at < names.start + names.length && first.length > 4 &&
                   span_is((span){first.start + first.length - 4, 4}, ".mtl");
    if (!is_list && find_anywhere(&obj->file, names, path))
        return read_library(obj, names.start, path, known);

    /* Not one name with blanks in it, then, but perhaps several. */
    bool found = false;
    for (span name = first; name.length > 0; name = take_file_name(&at)) {
        if (!find_anywhere(&obj->file, name, path))
            continue;
        found = true;
        if (!read_library(obj, names.start, path, known))
            return false;
    }
    /* Models are often renamed together with their library. */
    char own_name[NAME_MAX + 1];
    span stem = path_stem(obj->file.path);
    snprintf(own_name, sizeof own_name, "%.*s.mtl", (int)stem.length, stem.start);
    if (!found && find_anywhere(&obj->file, span_of(own_name), path))
        return read_library(obj, names.start, path, known);
    return found ||
           input_warn(&obj->file, names.start, obj->scene,
                      "the material library \"%.*s\" is missing; using the default color",
                      SPAN_ARGUMENTS(names)) ||
           FAIL_MEMORY(obj->error);
}

void material_libraries_free(material_libraries *known)
{
    array_free(&known->text);
    array_free(&known->defined);
    name_map_free(&known->numbers);
    name_map_free(&known->adopted);
    name_map_free(&known->statements);
    name_map_free(&known->files);
}
