#include "view/solids.h"

#include "scene/weld.h"
#include "view/camera.h"

typedef struct search {
    const painter_scene *scene;
    uint32_t most_faces;
    double scale;     /* Keeps products of lengths in range. */
    double thickness; /* The least from a solid's center to a face's plane, times the scale. */
    uint8_t *marks;
} search;

/* A side that runs the other way has the negative, so those of a closed surface add up to 0. */
static inline uint64_t hash_of_side(uint64_t from, uint64_t to)
{
    return from * (to >> 32 | to << 32) - to * (from >> 32 | from << 32);
}

/* For a closed surface. */
static bool is_solid(const search *s, uint32_t first, uint32_t end, vec3 center)
{
    for (uint32_t i = first; i < end; i++) {
        vec3 at[3];
        for (int k = 0; k < 3; k++)
            at[k] = vec3_scale(vec3_sub(face_corner(s->scene, i, k), center), s->scale);
        vec3 normal = triangle_normal(at[0], at[1], at[2]);
        double beyond = vec3_dot(normal, at[0]);
        if (beyond * fabs(beyond) < s->thickness * s->thickness * vec3_dot(normal, normal) ||
            face_opacity(s->scene, i) < 1)
            return false;
    }
    return true;
}

/* Solids are found without a table of edges, as runs of faces whose sides all cancel. */
static bool search_object(void *context, size_t index, int worker)
{
    (void)worker;
    const search *s = context;
    const painter_scene *scene = s->scene;
    uint32_t first = scene->objects.items[index].first_face,
             end = object_end(scene, index).first_face;
    uint64_t open_sides = 0;
    vec3 sum = {0, 0, 0};
    for (uint32_t i = first; i < end && i - first < s->most_faces; i++) {
        vec3 at[] = {face_corner(scene, i, 0), face_corner(scene, i, 1), face_corner(scene, i, 2)};
        uint64_t a = hash_of_position(at[0]), b = hash_of_position(at[1]),
                 c = hash_of_position(at[2]);
        open_sides += hash_of_side(a, b) + hash_of_side(b, c) + hash_of_side(c, a);
        sum = vec3_add(sum, vec3_add(at[0], vec3_add(at[1], at[2])));
        if (open_sides != 0)
            continue;
        if (is_solid(s, first, i + 1, vec3_scale(sum, 1 / (3.0 * (i + 1 - first))))) {
            memset(s->marks + first, OF_SOLID, i + 1 - first);
            s->marks[first] = FIRST_OF_SOLID;
        }
        first = i + 1;
        sum = (vec3){0, 0, 0};
    }
    return true;
}

bool solids_find(const frame *f, uint32_t most_faces, byte_array *marks)
{
    enum { TOLERANCES_THICK = 16 }; /* Or its two sides might count as coplanar. */
    double scale = 1 / scene_diagonal(f->scene);
    double tolerance = greater(f->view.tolerance, rounding_gap(f->scene, &f->options) * scale);
    return array_fill(marks, f->scene->faces.count, OF_NO_SOLID) &&
           parallel_for(
               f->workers, f->scene->objects.count, search_object,
               &(search){f->scene, most_faces, scale, TOLERANCES_THICK * tolerance, marks->items});
}
