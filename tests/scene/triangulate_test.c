#include "scene/triangulate.h"
#include "support/helpers.h"

/* A star with random spikes, in a random plane. Its triangles must all face its way, cover its
 * area, and outline only its sides. */
static void check_star(uint64_t seed, uint32_t count)
{
    vec3 u = vec3_unit(random_vector(&seed, 1)),
         v = vec3_unit(vec3_cross(u, random_vector(&seed, 1)));
    vec3 normal = vec3_cross(u, v), *vertices = calloc(count, sizeof *vertices);
    uint32_t *corners = calloc(count, sizeof *corners);
    face *triangles = calloc(count, sizeof *triangles);
    for (uint32_t i = 0; i < count; i++) {
        double radius = random_between(&seed, 0.1, 1),
               angle = 2 * M_PI * (i + 0.3 * radius) / count;
        vertices[i] = vec3_step(vec3_scale(u, radius * cos(angle)), v, radius * sin(angle));
        corners[i] = i;
    }
    double area = 0;
    for (uint32_t i = 0; i < count; i++)
        area += vec3_dot(normal, vec3_cross(vertices[i], vertices[(i + 1) % count]));
    triangulator work = {0};
    cr_assert(triangulate(&work, vertices, corners, count, triangles));
    for (uint32_t i = 0; i < count - 2; i++) {
        const uint32_t *c = triangles[i].corners;
        area -=
            fabs(vec3_dot(normal, triangle_normal(vertices[c[0]], vertices[c[1]], vertices[c[2]])));
        for (int k = 0; k < 3; k++)
            cr_assert_eq(triangles[i].outline >> k & 1, (c[k] + 1) % count == c[(k + 1) % 3]);
    }
    cr_expect_float_eq(area, 0, 1e-9, "%u corners", count);
    triangulator_free(&work);
    free(vertices);
    free(corners);
    free(triangles);
}

Test(triangulate, covers_concave_polygons_exactly)
{
    for (uint32_t seed = 0; seed < 300; seed++)
        check_star(seed, 3 + seed % 40);
    check_star(1, 3000);
}
