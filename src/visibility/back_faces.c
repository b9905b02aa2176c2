#include "visibility/back_faces.h"

#include "base/hash_table.h"
#include "visibility/rule.h"

typedef struct search {
    const frame *frame;
    uint8_t *hidden;
} search;

/* Every bit must vary, or the products below could cancel on a symmetric shape. */
static inline uint64_t hash_of_place(vec3 p)
{
    uint64_t bits[3];
    memcpy(bits, (double[]){p.x + 0, p.y + 0, p.z + 0}, sizeof bits);
    uint64_t hash = key_hash(key_hash(key_hash(key_hash(bits[0] + 1) + bits[1]) + bits[2]));
    return hash ^ hash >> 32;
}

/* A side that runs the other way has the negative, so those of a closed surface add up to 0. */
static inline uint64_t hash_of_side(uint64_t from, uint64_t to)
{
    return from * (to >> 32 | to << 32) - to * (from >> 32 | from << 32);
}

/* For a closed surface. Stops, and returns false, if it proves to be no opaque, star-shaped solid
 * that is wholly ahead of the eye. */
static bool mark_solid(const search *s, uint32_t first, uint32_t end, vec3 center)
{
    enum { TOLERANCES_THICK = 16 }; /* Or its two sides might count as coplanar. */
    const view *v = &s->frame->view;
    const painter_scene *scene = s->frame->scene;
    center = view_point(v, center);
    double margin = TOLERANCES_THICK * tolerance_at_depth(v, center.z);
    for (uint32_t i = first; i < end; i++) {
        vec3 at[3];
        view_corners(v, scene, i, at);
        vec3 normal = triangle_normal(at[0], at[1], at[2]);
        double beyond = vec3_dot(normal, vec3_sub(at[0], center));
        if (!(beyond * fabs(beyond) >= margin * margin * vec3_dot(normal, normal)) ||
            lesser(at[0].z, lesser(at[1].z, at[2].z)) <= v->near || face_opacity(scene, i) < 1)
            return false;
        s->hidden[i] = !view_sees_front(v, at);
    }
    return true;
}

/* Solids are found without a table of edges, as runs of faces whose sides all cancel. */
static bool search_object(void *context, size_t index, int worker)
{
    (void)worker;
    const search *s = context;
    const painter_scene *scene = s->frame->scene;
    uint32_t first = scene->objects.items[index].first_face,
             end = object_end(scene, index).first_face;
    uint64_t open_sides = 0;
    vec3 sum = {0, 0, 0};
    for (uint32_t i = first; i < end; i++) {
        vec3 at[] = {face_corner(scene, i, 0), face_corner(scene, i, 1), face_corner(scene, i, 2)};
        uint64_t a = hash_of_place(at[0]), b = hash_of_place(at[1]), c = hash_of_place(at[2]);
        open_sides += hash_of_side(a, b) + hash_of_side(b, c) + hash_of_side(c, a);
        sum = vec3_add(sum, vec3_add(at[0], vec3_add(at[1], at[2])));
        if (open_sides != 0)
            continue;
        if (!mark_solid(s, first, i + 1, vec3_scale(sum, 1 / (3.0 * (i + 1 - first)))))
            memset(s->hidden + first, 0, i + 1 - first);
        first = i + 1;
        sum = (vec3){0, 0, 0};
    }
    return true;
}

bool find_back_faces(const frame *f, byte_array *hidden)
{
    /* The other orders paint some back faces last, and a step may leave out the front ones. */
    return array_fill(hidden, f->scene->faces.count, 0) &&
           (f->options.order != PAINTER_ORDER_EXACT || f->least_key > 0 ||
            parallel_for(f->workers, f->scene->objects.count, search_object,
                         &(search){f, hidden->items}));
}
