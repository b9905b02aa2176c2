#include "scene/share.h"

static size_t slot_of(vec3 p, size_t count)
{
    uint64_t bits[3];
    memcpy(bits, &p, sizeof bits);
    return hash_slot(hash_of_three(bits[0], bits[1], bits[2]), count);
}

/* Finds a vertex at `p` from `first` on, or else appends one. A search that grows long is given up,
 * which costs only a spare vertex. */
static uint32_t find_or_append(vec3_array *kept, uint32_t first, index_array *slots, vec3 p)
{
    enum { MOST_PROBES = 16 };
    size_t slot = slot_of(p, slots->count);
    for (int probe = 0; probe < MOST_PROBES; probe++) {
        uint32_t known = slots->items[slot];
        if (known == NO_INDEX || known < first)
            break;
        if (vec3_equal(kept->items[known], p))
            return known;
        slot = slot + 1 < slots->count ? slot + 1 : 0;
    }
    kept->items[kept->count] = p;
    return slots->items[slot] = (uint32_t)kept->count++;
}

enum { AHEAD = 12 };

/* Asks for the slot of one later vertex, and for what the slot of another holds. */
static inline void prefetch(const vec3 *vertices, const index_array *slots, uint32_t now)
{
    __builtin_prefetch(&slots->items[slot_of(vertices[now + 2 * AHEAD], slots->count)]);
    uint32_t known = slots->items[slot_of(vertices[now + AHEAD], slots->count)];
    __builtin_prefetch(&vertices[known < now ? known : now]);
}

/* The kept vertices overwrite the old ones, but never overtake them. */
static void share_in_objects(painter_scene *scene, size_t first_object, index_array *slots,
                             uint32_t *renumbered)
{
    vec3_array kept = scene->vertices;
    kept.count = scene->objects.items[first_object].first_vertex;
    for (size_t o = first_object; o < scene->objects.count; o++) {
        object start = scene->objects.items[o], end = object_end(scene, o);
        uint32_t first = scene->objects.items[o].first_vertex = (uint32_t)kept.count;
        for (uint32_t i = start.first_vertex; i < end.first_vertex; i++) {
            if (i + 2 * AHEAD < end.first_vertex)
                prefetch(kept.items, slots, i);
            renumbered[i - start.first_vertex] = find_or_append(&kept, first, slots, kept.items[i]);
        }
        for (face *f = scene->faces.items + start.first_face;
             f < scene->faces.items + end.first_face; f++)
            for (int k = 0; k < 3; k++)
                f->corners[k] = renumbered[f->corners[k] - start.first_vertex];
    }
    scene->vertices = kept;
}

bool scene_share_vertices(painter_scene *scene, size_t first_object)
{
    vec3_array *vertices = &scene->vertices;
    size_t count = vertices->count - scene->objects.items[first_object].first_vertex;
    index_array slots = {0}, renumbered = {0};
    bool ok = array_fill(&slots, count, 0xff) && array_resize(&renumbered, count);
    if (ok)
        share_in_objects(scene, first_object, &slots, renumbered.items);
    array_free(&slots);
    array_free(&renumbered);
    vec3 *fitted = ok ? reallocarray(vertices->items, vertices->count, sizeof *fitted) : NULL;
    if (fitted)
        *vertices = (vec3_array){fitted, vertices->count, vertices->count};
    return fitted != NULL;
}
