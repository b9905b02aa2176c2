/* What a program gives from its own arrays and structs. */
#include "scene/attributes.h"
#include "scene/triangulate.h"

/* Each adder checks what it is given, and is rolled back if it fails. */
static bool finish(painter_scene *scene, const painter_scene *before, bool added)
{
    if (added)
        scene_commit(scene, before);
    else
        scene_roll_back(scene, before);
    return added;
}

/* ---- Materials and lights ---- */

painter_material painter_material_default(void)
{
    return material_described(&default_material, "");
}

static bool check_range(const char *field, double value, double low, double high,
                        painter_error *error)
{
    return (value >= low && value <= high) ||
           FAIL_INPUT(error, "%s is %g, and runs from %g to %g", field, value, low, high);
}

static bool check_color(const char *field, painter_color color, double brightest,
                        painter_error *error)
{
    return check_range(field, color.r, 0, brightest, error) &&
           check_range(field, color.g, 0, brightest, error) &&
           check_range(field, color.b, 0, brightest, error);
}

static bool check_colors(const char *field, const painter_color *colors, size_t count,
                         painter_error *error)
{
    for (size_t i = 0; colors && i < count; i++)
        if (!isnan(colors[i].r) && !check_color(field, colors[i], 1, error))
            return false;
    return true;
}

static bool check_material(const painter_material *given, painter_error *error)
{
    return check_colors("a channel of the color", &given->color, 1, error) &&
           check_color("a channel of the emission", given->emission, 1, error) &&
           check_range("the opacity", given->opacity, 0, 1, error) &&
           check_range("specular", given->specular, 0, BRIGHTEST_LIGHT, error) &&
           check_range("the shininess", given->shininess, 0, MOST_SHININESS, error) &&
           check_range("the number of sides", given->sides, 1, 2, error) &&
           check_range("the width in pixels", given->line_width, 0, WIDEST_LINE, error);
}

static bool add_texture(painter_scene *scene, const painter_material *given, texture_use *use,
                        painter_error *error)
{
    painter_image image = given->texture;
    if (!check_range("the number of the texture's channels", image.channels, 1, 4, error) ||
        !check_range("the kind of wrapping", given->wrap, 0, PAINTER_MIRROR, error) ||
        !check_range("the kind of filter", given->filter, 0, PAINTER_FILTER_NONE, error))
        return false;
    if (!texture_fits(scene, image.width, image.height, error)) {
        error_prefix(error, "the texture: ");
        return false;
    }
    *use =
        (texture_use){.cutoff = 0.5F, .wrap = {given->wrap, given->wrap}, .filter = given->filter};
    if (!texture_add(scene, given->texture_name ? given->texture_name : given->name, image,
                     &use->image))
        return FAIL_MEMORY(error);
    use->mask = array_last(&scene->textures)->has_holes ? use->image : 0;
    return true;
}

static bool add_material(painter_scene *scene, const painter_material *given, painter_error *error)
{
    material added = {.one_sided = given->sides == 1,
                      .color = given->color,
                      .emission = given->emission,
                      .specular = given->specular,
                      .shininess = given->shininess,
                      .opacity = given->opacity,
                      .line_width = given->line_width};
    return check_material(given, error) &&
           (!given->texture.pixels || add_texture(scene, given, &added.texture, error)) &&
           (scene_add_material(scene, span_of(given->name), added) || FAIL_MEMORY(error));
}

bool painter_scene_add_material(painter_scene *scene, const painter_material *given,
                                painter_error *error)
{
    painter_scene before = scene_begin(scene);
    if (!given->name || !*given->name)
        return FAIL_INPUT(error, "a material needs a name");
    return finish(scene, &before, add_material(scene, given, error));
}

static bool add_light(painter_scene *scene, const painter_light *given, painter_error *error)
{
    if (!check_color("a channel of the light", given->color, BRIGHTEST_LIGHT, error) ||
        !check_range("the kind of light", given->kind, 0, PAINTER_LIGHT_AMBIENT, error))
        return false;
    if (given->kind != PAINTER_LIGHT_AMBIENT)
        return scene_add_light(scene,
                               (light){given->kind == PAINTER_LIGHT_POINT, given->unblocked,
                                       given->place, given->color},
                               error);
    scene->ambient = given->color;
    return true;
}

bool painter_scene_add_light(painter_scene *scene, const painter_light *given, painter_error *error)
{
    painter_scene before = scene_begin(scene);
    return finish(scene, &before, add_light(scene, given, error));
}

/* ---- Polygons and polylines ---- */

static bool find_material(painter_scene *scene, const char *name, uint32_t *index,
                          painter_error *error)
{
    *index = DEFAULT_MATERIAL;
    if (!name)
        return true;
    if (!scene_index_materials(scene))
        return FAIL_MEMORY(error);
    const uint32_t *known = name_map_find(&scene->material_numbers, span_of(name));
    *index = known ? *known : DEFAULT_MATERIAL;
    return known || FAIL_INPUT(error, "there is no material named \"%s\"", name);
}

/* Doubles are used where they lie, and floats are widened into `widened`. */
static bool take_positions(painter_positions given, vec3_array *widened, const vec3 **positions,
                           painter_error *error)
{
    _Static_assert(sizeof(vec3) == 3 * sizeof(double), "positions are read as vectors");
    if (given.count > MOST_ELEMENTS)
        return FAIL_INPUT(error, "a mesh has at most %d vertices and triangles", MOST_ELEMENTS);
    if (given.count > 0 && !given.doubles == !given.floats)
        return FAIL_INPUT(error, "positions are either doubles or floats");
    if (given.floats && !array_resize(widened, given.count))
        return FAIL_MEMORY(error);
    for (size_t i = 0; given.floats && i < given.count; i++)
        widened->items[i] =
            (vec3){given.floats[3 * i], given.floats[3 * i + 1], given.floats[3 * i + 2]};
    *positions = given.floats ? widened->items : (const vec3 *)given.doubles;
    return true;
}

static bool start_object(painter_scene *scene, const char *name, painter_error *error)
{
    uint32_t text;
    return (scene_add_text(scene, span_of(name), &text) && scene_start_object(scene, text, 0)) ||
           FAIL_MEMORY(error);
}

static bool check_corners(const painter_polygons *given, const vec3 *positions, size_t index,
                          const uint32_t *corners, size_t count, painter_error *error)
{
    if (count < 3 || count > MOST_CORNERS)
        return FAIL_INPUT(error, "polygon %zu has %zu corners, and needs from 3 to %d", index,
                          count, MOST_CORNERS);
    for (size_t k = 0; k < count; k++) {
        if (corners[k] >= given->positions.count)
            return FAIL_INPUT(error, "%s %zu has vertex %u, but there are %zu vertices",
                              count == 3 ? "triangle" : "polygon", index, corners[k],
                              given->positions.count);
        if (!vertex_in_range(positions[corners[k]]))
            return FAIL_INPUT(error, "a vertex is not finite, or lies beyond %g",
                              LARGEST_COORDINATE);
    }
    return true;
}

/* As painter_scene.face_colors. */
static uint32_t color_given(const painter_color *colors, size_t index)
{
    return !colors || isnan(colors[index].r) ? 0 : OWN_COLOR | color_pack(colors[index]);
}

static bool take_colors(const painter_color *given, size_t count, index_array *colors)
{
    bool ok = !given || array_resize(colors, count);
    for (size_t i = 0; i < colors->count; i++)
        colors->items[i] = color_given(given, i);
    return ok;
}

static bool take_attributes(const painter_polygons *given, vertex_attributes *of)
{
    size_t count = given->positions.count;
    if (!take_colors(given->vertex_colors, count, &of->colors) ||
        (given->normals && !array_resize(&of->normals, count)) ||
        (given->texture_points && !array_resize(&of->texture_points, count)))
        return false;
    for (size_t i = 0; given->normals && i < count; i++)
        of->normals.items[i] = normal_pack(
            (vec3){given->normals[3 * i], given->normals[3 * i + 1], given->normals[3 * i + 2]});
    for (size_t i = 0; given->texture_points && i < count; i++)
        of->texture_points.items[i] =
            texture_point_of(given->texture_points[2 * i], given->texture_points[2 * i + 1]);
    return true;
}

static bool add_faces(painter_scene *scene, const painter_polygons *given, const vec3 *positions,
                      triangulator *splitter, painter_error *error)
{
    uint32_t surface;
    const uint32_t *corners = given->corners;
    face_array *faces = &scene->faces;
    if (given->count > MOST_ELEMENTS)
        return FAIL_INPUT(error, "a mesh has at most %d vertices and triangles", MOST_ELEMENTS);
    if (given->count > 0 && !corners)
        return FAIL_INPUT(error, "polygons need their corners");
    if (!find_material(scene, given->material, &surface, error) ||
        !check_colors("a channel of a face's color", given->face_colors, given->count, error) ||
        !check_colors("a channel of a vertex's color", given->vertex_colors, given->positions.count,
                      error))
        return false;
    for (size_t i = 0, count; i < given->count; i++, corners += count) {
        size_t first = faces->count;
        count = given->sizes ? given->sizes[i] : given->size ? given->size : 3;
        if (!check_corners(given, positions, i, corners, count, error))
            return false;
        if (!array_make_room(faces, count - 2 + (i == 0 ? given->count : 0)) ||
            !triangulate(splitter, positions, corners, count, faces->items + first))
            return FAIL_MEMORY(error);
        while (faces->count < first + count - 2)
            faces->items[faces->count++].material = surface;
        uint32_t color = color_given(given->face_colors, i);
        if (color && !color_last_faces(scene, first, color))
            return FAIL_MEMORY(error);
    }
    return true;
}

bool painter_scene_add_polygons(painter_scene *scene, const painter_polygons *given,
                                painter_error *error)
{
    painter_scene before = scene_begin(scene);
    vec3_array widened = {0};
    triangulator splitter = {0};
    vertex_attributes of = {0};
    const vec3 *positions;
    bool ok = take_positions(given->positions, &widened, &positions, error) &&
              start_object(scene, given->name ? given->name : "mesh", error) &&
              add_faces(scene, given, positions, &splitter, error) &&
              ((take_attributes(given, &of) && scene_dress_faces(scene, before.faces.count, &of) &&
                scene_adopt_vertices(scene, before.objects.count, positions, given->positions.count,
                                     &of.colors)) ||
               FAIL_MEMORY(error)) &&
              scene_check(scene, scene->vertices.count, error);
    if (ok)
        array_last(&scene->objects)->casts_no_shadow = given->casts_no_shadow;
    array_free(&widened);
    attributes_free(&of);
    triangulator_free(&splitter);
    return finish(scene, &before, ok);
}

bool painter_scene_add_mesh(painter_scene *scene, const painter_mesh *mesh, painter_error *error)
{
    painter_polygons triangles = {
        .name = mesh->name,
        .material = mesh->material,
        .positions = {.doubles = mesh->positions, .count = mesh->vertex_count},
        .corners = mesh->corners,
        .count = mesh->triangle_count};
    return painter_scene_add_polygons(scene, &triangles, error);
}

static bool add_lines(painter_scene *scene, const painter_polyline *given, const vec3 *positions,
                      painter_error *error)
{
    painter_material ink = painter_material_default();
    uint32_t count = (uint32_t)given->positions.count, first = (uint32_t)scene->vertices.count;
    ink.color = given->color;
    ink.line_width = given->width;
    if (count == 0)
        return FAIL_INPUT(error, "a polyline needs a point");
    if (!add_material(scene, &ink, error) ||
        !start_object(scene, given->name ? given->name : "line", error))
        return false;
    /* A lone point is a line from itself to itself. */
    uint32_t lines = count - 1 + (count == 1 || (given->closed && count > 2));
    if (!array_append(&scene->vertices, positions, count) || !array_make_room(&scene->lines, lines))
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < lines; i++)
        scene->lines.items[scene->lines.count++] =
            (line){{first + i, first + (i + 1) % count}, (uint32_t)scene->materials.count - 1};
    return scene_check(scene, first, error);
}

bool painter_scene_add_polyline(painter_scene *scene, const painter_polyline *given,
                                painter_error *error)
{
    painter_scene before = scene_begin(scene);
    vec3_array widened = {0};
    const vec3 *positions;
    bool ok = take_positions(given->positions, &widened, &positions, error) &&
              add_lines(scene, given, positions, error);
    array_free(&widened);
    return finish(scene, &before, ok);
}

static bool add_points(painter_scene *scene, const painter_points *given, const vec3 *positions,
                       painter_error *error)
{
    painter_material ink = painter_material_default();
    size_t count = given->positions.count, first = scene->vertices.count;
    ink.color = given->color;
    ink.line_width = given->size;
    if (!check_colors("a channel of a point's color", given->colors, count, error) ||
        !add_material(scene, &ink, error) ||
        !start_object(scene, given->name ? given->name : "points", error))
        return false;
    index_array colors = {0};
    bool ok = take_colors(given->colors, count, &colors) && array_make_room(&scene->lines, count);
    for (uint32_t i = 0; ok && i < count; i++)
        if (!isnan(positions[i].x + positions[i].y + positions[i].z))
            scene->lines.items[scene->lines.count++] =
                (line){{i, i}, (uint32_t)scene->materials.count - 1};
    ok = ok && scene_adopt_vertices(scene, scene->objects.count - 1, positions, count, &colors);
    array_free(&colors);
    return (ok || FAIL_MEMORY(error)) && scene_check(scene, first, error);
}

bool painter_scene_add_points(painter_scene *scene, const painter_points *given,
                              painter_error *error)
{
    painter_scene before = scene_begin(scene);
    vec3_array widened = {0};
    const vec3 *positions;
    bool ok = take_positions(given->positions, &widened, &positions, error) &&
              add_points(scene, given, positions, error);
    array_free(&widened);
    return finish(scene, &before, ok);
}
