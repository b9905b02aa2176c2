#include "scene/remake.h"

#include "scene/attributes.h"

/* What moving an object changes, and the rest of what a remake may make anew. */
#define FOR_EACH_PLACED_ARRAY(step) (step(vertices), step(objects), step(spheres))
#define FOR_EACH_SURFACE_ARRAY(step)                                                           \
    (step(faces), step(face_colors), step(vertex_colors), step(normals), step(texture_points), \
     step(lines))

void remake_free(remake *r)
{
#define FREE(array) array_free(&r->scene.array)
    FOR_EACH_PLACED_ARRAY(FREE);
    if (!r->only_moves)
        FOR_EACH_SURFACE_ARRAY(FREE);
    for (size_t i = 0; i < COUNT_OF(r->scene.edges); i++)
        free(r->scene.edges[i]);
    array_free(&r->origins);
    array_free(&r->materials);
    memset(r, 0, sizeof *r);
}

void remake_begin(remake *r, const painter_scene *source)
{
    remake_free(r);
    r->source = source;
#define BORROW(array) (r->scene.array = source->array)
    BORROW(materials), BORROW(textures), BORROW(texels), BORROW(lights), BORROW(text);
    r->scene.ambient = source->ambient;
}

bool remake_take_all(remake *r)
{
    const painter_scene *source = r->source;
    bool ok = r->only_moves = true;
    FOR_EACH_SURFACE_ARRAY(BORROW);
#define TAKE(array) \
    (ok = ok && array_append(&r->scene.array, source->array.items, source->array.count))
    FOR_EACH_PLACED_ARRAY(TAKE);
    return ok;
}

bool remake_start_object(remake *r, size_t index)
{
    painter_scene *scene = &r->scene;
    const painter_scene *source = r->source;
    object added = source->objects.items[index], here = object_end(scene, scene->objects.count);
    size_t first = added.first_vertex, end = object_end(source, index).first_vertex;
    size_t colored = source->vertex_colors.count < end ? source->vertex_colors.count : end;
    added.first_vertex = here.first_vertex;
    added.first_face = here.first_face;
    added.first_line = here.first_line;
    if (added.sphere) {
        if (!array_push(&scene->spheres, source->spheres.items[added.sphere - 1]))
            return false;
        added.sphere = (uint32_t)scene->spheres.count;
    }
    return (colored <= first ||
            (array_pad(&scene->vertex_colors, scene->vertices.count) &&
             array_append(&scene->vertex_colors, source->vertex_colors.items + first,
                          colored - first))) &&
           array_append(&scene->vertices, source->vertices.items + first, end - first) &&
           array_push(&scene->objects, added);
}

bool remake_add_material(remake *r, material added)
{
    const material_array *given = &r->source->materials;
    bool ok = (r->materials.count > 0 || array_append(&r->materials, given->items, given->count)) &&
              array_push(&r->materials, added);
    r->scene.materials = r->materials;
    return ok;
}

bool remake_leave_out_object(remake *r, size_t index)
{
    object own = r->source->objects.items[index];
    return scene_start_object(&r->scene, own.name, own.part);
}

static uint32_t copy_of_vertex(const remake *r, uint32_t vertex)
{
    size_t last = r->scene.objects.count - 1;
    return vertex - r->source->objects.items[last].first_vertex +
           r->scene.objects.items[last].first_vertex;
}

bool remake_copy_face(remake *r, uint32_t index)
{
    painter_scene *scene = &r->scene;
    const painter_scene *source = r->source;
    face added = source->faces.items[index];
    for (int k = 0; k < 3; k++)
        added.corners[k] = copy_of_vertex(r, added.corners[k]);
    added.joined = r->in_polygon;
    r->in_polygon = true;
#define COPY(array)                                                                   \
    (index >= source->array.count || (array_pad(&scene->array, scene->faces.count) && \
                                      array_push(&scene->array, source->array.items[index])))
    return COPY(face_colors) && COPY(normals) && COPY(texture_points) &&
           array_push(&r->origins, index) && array_push(&scene->faces, added);
}

bool remake_copy_line(remake *r, uint32_t index)
{
    line own = r->source->lines.items[index];
    return array_push(
        &r->scene.lines,
        (line){{copy_of_vertex(r, own.ends[0]), copy_of_vertex(r, own.ends[1])}, own.material});
}

bool remake_copy_object(remake *r, size_t index)
{
    object start = r->source->objects.items[index], end = object_end(r->source, index);
    bool ok = remake_start_object(r, index);
    for (uint32_t i = start.first_face; ok && i < end.first_face; i++) {
        remake_start_face(r, i);
        ok = remake_copy_face(r, i);
    }
    for (uint32_t i = start.first_line; ok && i < end.first_line; i++)
        ok = remake_copy_line(r, i);
    return ok;
}

bool remake_drop_unused_vertices(remake *r, index_array *numbers)
{
    painter_scene *scene = &r->scene;
    object start = *array_last(&scene->objects);
    uint32_t first = start.first_vertex, kept = first, colored = 0;
    if (!array_fill(numbers, scene->vertices.count - first, 0))
        return false;
    for (size_t i = start.first_face; i < scene->faces.count; i++)
        for (int k = 0; k < 3; k++)
            numbers->items[scene->faces.items[i].corners[k] - first] = true;
    for (size_t i = start.first_line; i < scene->lines.count; i++)
        for (int k = 0; k < 2; k++)
            numbers->items[scene->lines.items[i].ends[k] - first] = true;
    for (size_t i = first; i < scene->vertices.count; i++) {
        bool used = numbers->items[i - first];
        numbers->items[i - first] = kept;
        scene->vertices.items[kept] = scene->vertices.items[i];
        if (i < scene->vertex_colors.count) {
            scene->vertex_colors.items[kept] = scene->vertex_colors.items[i];
            colored = kept + used;
        }
        kept += used;
    }
    scene->vertices.count = kept;
    if (scene->vertex_colors.count > first)
        scene->vertex_colors.count = colored;
    for (size_t i = start.first_face; i < scene->faces.count; i++)
        for (uint32_t *at = scene->faces.items[i].corners, *end = at + 3; at < end; at++)
            *at = numbers->items[*at - first];
    for (size_t i = start.first_line; i < scene->lines.count; i++)
        for (uint32_t *at = scene->lines.items[i].ends, *end = at + 2; at < end; at++)
            *at = numbers->items[*at - first];
    return true;
}

void remake_hand_over(remake *r, painter_scene *scene)
{
#define HAND_OVER(array) \
    (array_free(&scene->array), scene->array = r->scene.array, r->scene.array.items = NULL)
    FOR_EACH_PLACED_ARRAY(HAND_OVER);
    if (!r->only_moves)
        FOR_EACH_SURFACE_ARRAY(HAND_OVER);
    scene_commit(scene, NULL);
    remake_free(r);
}

static vec3 weighted(vec3 weights, vec3 a, vec3 b, vec3 c)
{
    return vec3_step(vec3_step(vec3_scale(a, weights.x), b, weights.y), c, weights.z);
}

static bool add_vertex(remake *r, uint32_t index, vec3 weights)
{
    painter_scene *scene = &r->scene;
    const painter_scene *source = r->source;
    const uint32_t *corners = source->faces.items[index].corners;
    const double shares[] = {weights.x, weights.y, weights.z};
    painter_color color = {0, 0, 0};
    bool colored = true;
    for (int k = 0; k < 3; k++) {
        colored &= vertex_color(source, corners[k]) != 0;
        color = color_add_scaled(color, color_unpack(vertex_color(source, corners[k])), shares[k]);
    }
    return (!colored || (array_pad(&scene->vertex_colors, scene->vertices.count) &&
                         array_push(&scene->vertex_colors, OWN_COLOR | color_pack(color)))) &&
           array_push(&scene->vertices,
                      weighted(weights, face_corner(source, index, 0),
                               face_corner(source, index, 1), face_corner(source, index, 2)));
}

static void dress_corner(remake *r, uint32_t index, int corner, vec3 weights)
{
    const painter_scene *source = r->source;
    if (index < source->normals.count) {
        const packed_normal *at = source->normals.items[index].at;
        array_last(&r->scene.normals)->at[corner] = normal_pack(
            weighted(weights, normal_unpack(at[0]), normal_unpack(at[1]), normal_unpack(at[2])));
    }
    if (index < source->texture_points.count) {
        const texture_point *at = source->texture_points.items[index].at;
        vec3 p = weighted(weights, (vec3){at[0].u, at[0].v, 0}, (vec3){at[1].u, at[1].v, 0},
                          (vec3){at[2].u, at[2].v, 0});
        array_last(&r->scene.texture_points)->at[corner] = texture_point_of(p.x, p.y);
    }
}

/* The sides of the face, as bits, that a point lies on. */
static unsigned sides_through(vec3 weights)
{
    return (unsigned)((fabs(weights.z) < 1e-9) | (fabs(weights.x) < 1e-9) << 1 |
                      (fabs(weights.y) < 1e-9) << 2);
}

/* A fan from its middle has no face without area, even where corners lie in a row. */
bool remake_add_part(remake *r, uint32_t index, const vec3 *weights, size_t count)
{
    uint32_t first = (uint32_t)r->scene.vertices.count;
    vec3 middle = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        middle = vec3_step(middle, weights[i], 1.0 / (double)count);
        if (!add_vertex(r, index, weights[i]))
            return false;
    }
    bool from_middle = count > 4;
    if (from_middle && !add_vertex(r, index, middle))
        return false;
    for (size_t i = !from_middle; i + !from_middle < count; i++) {
        size_t own[] = {from_middle ? count : 0, i, (i + 1) % count};
        if (!remake_copy_face(r, index))
            return false;
        face *added = array_last(&r->scene.faces);
        unsigned outline = 0;
        for (int k = 0; k < 3; k++) {
            vec3 from = own[k] < count ? weights[own[k]] : middle,
                 to = own[(k + 1) % 3] < count ? weights[own[(k + 1) % 3]] : middle;
            added->corners[k] = first + (uint32_t)own[k];
            outline |= (unsigned)((sides_through(from) & sides_through(to) & added->outline) != 0)
                       << k;
            dress_corner(r, index, k, from);
        }
        added->outline = outline;
    }
    return true;
}
