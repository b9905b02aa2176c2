#include "raycast/shadow_rays.h"

typedef struct shadow_ray {
    vec3 origin, direction;
    double reach; /* In directions: 1 to a point light, and without end to any other. */
} shadow_ray;

static int compare_with_sphere(const void *face, const void *sphere)
{
    uint32_t index = *(const uint32_t *)face;
    return (index >= ((const ellipsoid *)sphere)->end_face) -
           (index < ((const ellipsoid *)sphere)->face);
}

static bool meets_sphere(shadow_ray r, const ellipsoid *sphere)
{
    range within;
    return line_meets_sphere(sphere, r.origin, r.direction, &within) &&
           ((within.low > 0 && within.low < r.reach) || (within.high > 0 && within.high < r.reach));
}

static bool meets_face(shadow_ray r, const vec3 corners[3])
{
    vec3 at[] = {vec3_sub(corners[0], r.origin), vec3_sub(corners[1], r.origin),
                 vec3_sub(corners[2], r.origin)};
    range turns = {INFINITY, -INFINITY};
    for (int k = 0; k < 3; k++) {
        double turn = vec3_dot(r.direction, vec3_cross(at[k], at[(k + 1) % 3]));
        turns = (range){lesser(turns.low, turn), greater(turns.high, turn)};
    }
    vec3 normal = triangle_normal(at[0], at[1], at[2]);
    double distance = vec3_dot(normal, at[0]) / vec3_dot(normal, r.direction);
    return (turns.low >= 0 || turns.high <= 0) && distance > 0 && distance < r.reach;
}

static bool is_blocked(const ray_tree *tree, const shadow_search *search, vec3 at)
{
    const light_tree *lamp = search->tree;
    at = vec3_step(at, search->normal, search->lift);
    shadow_ray r = {at, lamp->is_point ? vec3_sub(lamp->place, at) : lamp->place,
                    lamp->is_point ? 1 : INFINITY};
    light_key key = light_key_of(lamp, at);
    light_walk walk = light_walk_start(lamp, light_box_grown(lamp, (light_box){key, key}, 0));
    for (uint32_t caster; light_walk_next(&walk, &caster);) {
        const ellipsoid *sphere = tree->spheres.count == 0
                                      ? NULL
                                      : bsearch(&caster, tree->spheres.items, tree->spheres.count,
                                                sizeof *sphere, compare_with_sphere);
        if (sphere ? caster != sphere->face : !caster_counts(search, caster))
            continue;
        vec3 corners[3];
        caster_corners(search->set, caster, corners);
        if (sphere ? meets_sphere(r, sphere) : meets_face(r, corners))
            return true;
    }
    return false;
}

uint64_t lights_blocked(const ray_tree *tree, const shadow_set *set, uint64_t lights,
                        const depth_plane *plane, vec3 at)
{
    uint64_t blocked = 0;
    FOR_EACH_BIT (light, lights) {
        shadow_search search;
        blocked |= (uint64_t)(shadow_search_begin(&search, set, (int)light, plane, at.z) &&
                              is_blocked(tree, &search, at))
                   << light;
    }
    return blocked;
}
