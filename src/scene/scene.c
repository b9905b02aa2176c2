/* Building a scene. */
#include "scene/scene.h"

#include <stdatomic.h>

/* Enough to show a highlight under Phong lighting without washing out the color. */
const material default_material = {
    .color = {NAN, NAN, NAN}, .specular = 0.2, .shininess = 32, .opacity = 1};

painter_scene *painter_scene_new(painter_error *error)
{
    painter_scene *scene = calloc(1, sizeof *scene);
    if (!scene || !array_push(&scene->text, '\0') ||
        !array_push(&scene->materials, default_material)) {
        painter_scene_free(scene);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    scene->ambient = (painter_color){NAN, NAN, NAN};
    scene->options = painter_options_default();
    return scene;
}

static void drop_tables(painter_scene *scene)
{
    for (size_t i = 0; i < COUNT_OF(scene->edges); i++) {
        free(scene->edges[i]);
        scene->edges[i] = NULL;
    }
}

void painter_scene_free(painter_scene *scene)
{
    if (!scene)
        return;
#define FREE(array) (array_free(&scene->array), true)
    (void)FOR_EACH_DRAWN_ARRAY(FREE);
    array_free(&scene->warnings);
    array_free(&scene->files);
    name_map_free(&scene->file_numbers);
    name_map_free(&scene->material_numbers);
    array_free(&scene->allowed_folders);
    drop_tables(scene);
    free(scene);
}

void scene_roll_back_but_files(painter_scene *scene, const painter_scene *before)
{
#define SHORTEN(array) (scene->array.count = before->array.count, true)
    (void)FOR_EACH_DRAWN_ARRAY(SHORTEN);
    scene->warnings.count = before->warnings.count;
    scene->ambient = before->ambient;
    scene->options = before->options;
    scene->title = before->title;
    scene->note = before->note;
    if (scene->indexed_materials > scene->materials.count) {
        name_map_free(&scene->material_numbers);
        scene->indexed_materials = 0;
    }
}

void scene_roll_back(painter_scene *scene, const painter_scene *before)
{
    scene_roll_back_but_files(scene, before);
    scene->files.count = before->files.count;
}

bool scene_check(const painter_scene *scene, size_t first, painter_error *error)
{
    if (scene->vertices.count > MOST_ELEMENTS || scene->faces.count > MOST_ELEMENTS ||
        scene->lines.count > MOST_ELEMENTS || scene->materials.count > MOST_ELEMENTS)
        return FAIL_INPUT(error, "a scene holds at most %d each of vertices, triangles and lines",
                          MOST_ELEMENTS);
    for (size_t i = first; i < scene->vertices.count; i++)
        if (!vertex_in_range(scene->vertices.items[i]))
            return FAIL_INPUT(error, "a vertex is not finite, or lies beyond %g",
                              LARGEST_COORDINATE);
    return true;
}

static bool additions_have_color(const painter_scene *scene, const painter_scene *before)
{
    bool colored = !color_is_gray(scene->ambient);
    for (size_t i = 0; i < scene->lights.count; i++)
        colored |= !color_is_gray(scene->lights.items[i].color);
    for (size_t i = before->lines.count; i < scene->lines.count && !colored; i++)
        colored = !color_is_gray(scene->materials.items[scene->lines.items[i].material].color);
    for (size_t i = before->vertex_colors.count; i < scene->vertex_colors.count && !colored; i++)
        colored = !color_is_gray(color_unpack(scene->vertex_colors.items[i]));
    /* The materials can rule it out at once, unless they are the more. */
    bool possible = scene->face_colors.count > before->faces.count ||
                    scene->materials.count > scene->faces.count - before->faces.count;
    for (size_t i = 0; !possible && i < scene->materials.count; i++)
        possible = !color_is_gray(scene->materials.items[i].color);
    for (size_t i = before->faces.count; possible && i < scene->faces.count && !colored; i++)
        colored = !color_is_gray(face_color(scene, (uint32_t)i));
    return colored;
}

static void survey_materials(painter_scene *scene, const painter_scene *before)
{
    scene->has_translucency = before->has_translucency;
    scene->widest_line = before->widest_line;
    scene->has_emission = before->has_emission;
    scene->has_one_sided = before->has_one_sided;
    scene->has_textures = before->has_textures;
    scene->has_colored_textures = before->has_colored_textures;
    scene->has_cutouts = before->has_cutouts;
    for (size_t i = before->materials.count; i < scene->materials.count; i++) {
        const material *added = &scene->materials.items[i];
        uint32_t image = added->texture.image;
        scene->has_translucency |= added->opacity < 1;
        scene->has_emission |= color_pack(added->emission) != 0;
        scene->widest_line = greater(scene->widest_line, added->line_width);
        scene->has_one_sided |= added->one_sided;
        scene->has_color |= !color_is_gray(added->emission);
        scene->has_textures |= image != 0;
        scene->has_colored_textures |= image && scene->textures.items[image - 1].has_color;
        scene->has_cutouts |= added->texture.mask != 0;
    }
}

void scene_commit(painter_scene *scene, const painter_scene *before)
{
    static const painter_scene nothing;
    before = before ? before : &nothing;
    vec3 lower = before->lower, upper = before->upper;
    if (before->vertices.count == 0 && scene->vertices.count > 0)
        lower = upper = scene->vertices.items[0];
    for (size_t i = before->vertices.count; i < scene->vertices.count; i++) {
        lower = vec3_lesser(lower, scene->vertices.items[i]);
        upper = vec3_greater(upper, scene->vertices.items[i]);
    }
    scene->lower = lower;
    scene->upper = upper;
    scene->has_color = before->has_color || additions_have_color(scene, before);
    survey_materials(scene, before);
    scene->point_count = before->point_count;
    for (size_t i = before->lines.count; i < scene->lines.count; i++)
        scene->point_count += line_is_point(scene, i);
    static _Atomic uint64_t revisions;
    scene->revision = ++revisions;
    scene->rounding = before->rounding;
    scene->has_hidden = before->has_hidden;
    for (size_t i = before->objects.count; i < scene->objects.count; i++) {
        double own = scene->objects.items[i].rounding;
        scene->has_hidden |= scene->objects.items[i].hidden;
        scene->rounding =
            own > 0 && (scene->rounding == 0 || own < scene->rounding) ? own : scene->rounding;
    }
    drop_tables(scene);
}

void painter_scene_clear_lights(painter_scene *scene)
{
    scene->lights.count = 0;
    scene->ambient = (painter_color){NAN, NAN, NAN};
    scene_commit(scene, NULL);
}

static inline size_t object_of(const painter_scene *scene, uint32_t index, bool is_line)
{
    size_t low = 0, high = scene->objects.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        const object *start = &scene->objects.items[middle];
        if ((is_line ? start->first_line : start->first_face) <= index)
            low = middle;
        else
            high = middle;
    }
    return low;
}

size_t object_of_face(const painter_scene *scene, uint32_t index)
{
    return object_of(scene, index, false);
}

size_t object_of_line(const painter_scene *scene, uint32_t index)
{
    return object_of(scene, index, true);
}

object object_end(const painter_scene *scene, size_t index)
{
    if (index + 1 < scene->objects.count)
        return scene->objects.items[index + 1];
    return (object){.first_vertex = (uint32_t)scene->vertices.count,
                    .first_face = (uint32_t)scene->faces.count,
                    .first_line = (uint32_t)scene->lines.count};
}

bool scene_add_text(painter_scene *scene, span text, uint32_t *offset)
{
    if (scene->text.count + text.length >= UINT32_MAX ||
        !array_make_room(&scene->text, text.length + 1))
        return false;
    *offset = (uint32_t)scene->text.count;
    painter_make_printable(span_copy(text, scene->text.items + *offset, text.length + 1));
    scene->text.count += text.length + 1;
    return true;
}

bool scene_add_warning(painter_scene *scene, const char *message)
{
    uint32_t offset;
    return scene_add_text(scene, span_of(message), &offset) && array_push(&scene->warnings, offset);
}

bool scene_has_file(const painter_scene *scene, file_identity file)
{
    const uint32_t *number =
        name_map_find(&scene->file_numbers, (span){(char *)&file, sizeof file});
    return number && *number < scene->files.count &&
           memcmp(&scene->files.items[*number], &file, sizeof file) == 0;
}

bool scene_note_file(painter_scene *scene, file_identity file)
{
    return scene_has_file(scene, file) ||
           (name_map_put(&scene->file_numbers, (span){(char *)&file, sizeof file},
                         (uint32_t)scene->files.count) &&
            array_push(&scene->files, file));
}

bool scene_start_object(painter_scene *scene, uint32_t name, uint32_t part)
{
    object added = object_end(scene, scene->objects.count);
    added.name = name;
    added.part = part;
    return array_push(&scene->objects, added);
}

bool scene_add_material(painter_scene *scene, span name, material properties)
{
    return scene_add_text(scene, name, &properties.name) &&
           array_push(&scene->materials, properties);
}

bool scene_index_materials(painter_scene *scene)
{
    for (size_t i = scene->indexed_materials; i < scene->materials.count; i++) {
        span name = span_of(scene_text(scene, scene->materials.items[i].name));
        if (i != DEFAULT_MATERIAL && !name_map_put(&scene->material_numbers, name, (uint32_t)i))
            return false;
        scene->indexed_materials = i + 1;
    }
    return true;
}

bool color_last_faces(painter_scene *scene, size_t first, uint32_t color)
{
    index_array *colors = &scene->face_colors;
    if (!array_reserve(colors, scene->faces.count))
        return false;
    for (; colors->count < scene->faces.count; colors->count++)
        colors->items[colors->count] = colors->count < first ? 0 : color;
    return true;
}

bool scene_add_light(painter_scene *scene, light added, painter_error *error)
{
    if (!vertex_in_range(added.place))
        return FAIL_INPUT(error, "the light's place is not finite, or lies beyond %g",
                          LARGEST_COORDINATE);
    if (!added.is_point && vec3_length(added.place) == 0)
        return FAIL_INPUT(error, "a light cannot come from 0,0,0, which is not a direction");
    if (scene->lights.count == MOST_LIGHTS)
        return FAIL_INPUT(error, "a scene has at most %d lights", MOST_LIGHTS);
    added.place = added.is_point ? added.place : vec3_unit(added.place);
    return array_push(&scene->lights, added) || FAIL_MEMORY(error);
}
