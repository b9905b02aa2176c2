/* Two tests that need no table of edges, which would cost more than the picture.
 *
 * If every edge has an even number of faces, the hashes of all sides cancel under XOR, whatever
 * their winding.
 *
 * By the divergence theorem, a closed surface's normals add up to zero, and their moments to its
 * volume times the identity. That holds across T-junctions, and nearly so across small holes.
 *
 * They are tried on the whole object, strictly. Only if it fails are the vertices welded, to try
 * them on the connected shell. */
#include "scene/closed.h"

#include "base/sets.h"
#include "scene/weld.h"

/* How far those sums may be out, as a share of the area and of the volume. */
#define MOST_OPEN_AREA 0.03
#define MOST_OPEN_VOLUME 0.15
#define STRICTLY 0.03 /* Of those. */

enum { UNTESTED, CLOSED, DOUBTFUL };

typedef struct shell {
    uint64_t parity;
    vec3 origin, normals, moments[3];
    double area;
} shell;

void closure_test_free(closure_test *test)
{
    array_free(&test->of_objects);
    array_free(&test->shell_of);
    array_free(&test->shells);
}

static uint64_t parity_of_sides(uint64_t a, uint64_t b, uint64_t c)
{
    return a * b ^ b * c ^ c * a;
}

static void add_moments(shell *it, const painter_scene *scene, uint32_t index)
{
    vec3 at[3];
    for (int k = 0; k < 3; k++)
        at[k] = vec3_sub(face_corner(scene, index, k), it->origin);
    vec3 normal = triangle_normal(at[0], at[1], at[2]),
         sum = vec3_add(vec3_add(at[0], at[1]), at[2]);
    it->area += vec3_length(normal);
    it->normals = vec3_add(it->normals, normal);
    it->moments[0] = vec3_step(it->moments[0], normal, sum.x);
    it->moments[1] = vec3_step(it->moments[1], normal, sum.y);
    it->moments[2] = vec3_step(it->moments[2], normal, sum.z);
}

static bool shell_is_closed(const shell *it, double leeway)
{
    const vec3 *m = it->moments;
    double volume = (m[0].x + m[1].y + m[2].z) / 3;
    double fault = greater(vec3_length(vec3_sub(m[0], (vec3){volume, 0, 0})),
                           greater(vec3_length(vec3_sub(m[1], (vec3){0, volume, 0})),
                                   vec3_length(vec3_sub(m[2], (vec3){0, 0, volume}))));
    return it->parity == 0 || (vec3_length(it->normals) < leeway * MOST_OPEN_AREA * it->area &&
                               fault < leeway * MOST_OPEN_VOLUME * fabs(volume));
}

static bool test_object(const painter_scene *scene, size_t index, uint8_t *verdict)
{
    object start = scene->objects.items[index], end = object_end(scene, index);
    key_array hashes = {0};
    if (!array_resize(&hashes, end.first_vertex - start.first_vertex))
        return false;
    for (size_t i = 0; i < hashes.count; i++)
        hashes.items[i] = hash_of_position(scene->vertices.items[start.first_vertex + i]);
    shell whole = {.origin = scene->vertices.items[start.first_vertex]};
    for (size_t i = start.first_face; i < end.first_face; i++) {
        const uint32_t *at = scene->faces.items[i].corners;
        whole.parity ^= parity_of_sides(hashes.items[at[0] - start.first_vertex],
                                        hashes.items[at[1] - start.first_vertex],
                                        hashes.items[at[2] - start.first_vertex]);
    }
    for (uint32_t i = start.first_face; whole.parity != 0 && i < end.first_face; i++)
        add_moments(&whole, scene, i);
    *verdict = shell_is_closed(&whole, STRICTLY) ? CLOSED : DOUBTFUL;
    array_free(&hashes);
    return true;
}

static bool number_shells(closure_test *test, const painter_scene *scene, const index_array *welded)
{
    if (!array_append(&test->shell_of, welded->items, welded->count))
        return false;
    uint32_t *parents = test->shell_of.items;
    for (size_t i = 0; i < scene->faces.count; i++)
        for (int k = 1; k < 3; k++)
            sets_join(parents, scene->faces.items[i].corners[0], scene->faces.items[i].corners[k]);
    for (size_t i = 0; i < welded->count; i++) {
        if (parents[i] != i) {
            parents[i] = parents[parents[i]];
            continue;
        }
        parents[i] = (uint32_t)test->shells.count;
        if (!array_push(&test->shells, (shell){.origin = scene->vertices.items[i]}))
            return false;
    }
    return true;
}

static bool survey_shells(closure_test *test, const painter_scene *scene)
{
    index_array welded = {0};
    bool ok = weld_vertices(scene, &welded) && number_shells(test, scene, &welded);
    for (size_t i = 0; ok && i < scene->faces.count; i++) {
        const uint32_t *corners = scene->faces.items[i].corners;
        shell *own = &test->shells.items[test->shell_of.items[corners[0]]];
        uint64_t hashes[3];
        for (int k = 0; k < 3; k++)
            hashes[k] = key_hash(key_hash(welded.items[corners[k]] + 1));
        own->parity ^= parity_of_sides(hashes[0], hashes[1], hashes[2]);
        add_moments(own, scene, (uint32_t)i);
    }
    array_free(&welded);
    return ok;
}

bool surface_is_closed(closure_test *test, const painter_scene *scene, uint32_t index, bool *closed)
{
    size_t owner = object_of_face(scene, index);
    if (test->of_objects.count == 0 &&
        !array_fill(&test->of_objects, scene->objects.count, UNTESTED))
        return false;
    uint8_t *verdict = &test->of_objects.items[owner];
    if ((*verdict == UNTESTED && !test_object(scene, owner, verdict)) ||
        (*verdict == DOUBTFUL && test->shells.count == 0 && !survey_shells(test, scene)))
        return false;
    *closed =
        *verdict == CLOSED ||
        shell_is_closed(
            &test->shells.items[test->shell_of.items[scene->faces.items[index].corners[0]]], 1);
    return true;
}
