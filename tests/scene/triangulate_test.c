#include "scene/triangulate.h"
#include "support/helpers.h"

typedef point outline(uint32_t i, uint32_t count, uint64_t *seed);

static point polar(double radius, double angle)
{
    return (point){radius * cos(angle), radius * sin(angle)};
}

static point star(uint32_t i, uint32_t count, uint64_t *seed)
{
    double radius = random_between(seed, 0.1, 1);
    return polar(radius, 2 * M_PI * (i + 0.3 * radius) / count);
}

/* It has ears only at its two ends. */
static point spiral(uint32_t i, uint32_t count, uint64_t *seed)
{
    double angle = 0.01 * (i < count / 2 ? i : count - 1 - i);
    return polar((angle + (i < count / 2 ? 3 : 1) + random_between(seed, 0, 1e-6)) / 500, angle);
}

/* Its teeth end on two lines. One side of each overshoots the top, and comes back. */
/* NOLINTNEXTLINE(readability-non-const-parameter): it is an outline. */
static point spiked_comb(uint32_t i, uint32_t count, uint64_t *seed)
{
    (void)seed;
    const double heights[] = {0.1, 0.301, 0.3, 0.3, 0.301, 0.1};
    uint32_t column = i / 3;
    return i + 2 < count ? (point){-0.1 * column, heights[i % 6]}
                         : (point){i + 1 < count ? -0.1 * (column - 1) : 0, 0};
}

/* Lays a polygon in a random plane. Its triangles must all face its way, cover its area, and
 * outline only its sides. */
static void check_polygon(outline *shape, uint64_t seed, uint32_t count)
{
    vec3 u = vec3_unit(random_vector(&seed, 1)),
         v = vec3_unit(vec3_cross(u, random_vector(&seed, 1)));
    vec3 normal = vec3_cross(u, v), *vertices = calloc(count, sizeof *vertices);
    uint32_t *corners = calloc(count, sizeof *corners);
    face *triangles = calloc(count, sizeof *triangles);
    for (uint32_t i = 0; i < count; i++) {
        point at = shape(i, count, &seed);
        vertices[i] = vec3_step(vec3_scale(u, at.x), v, at.y);
        corners[i] = i;
    }
    double area = 0;
    for (uint32_t i = 0; i < count; i++)
        area += vec3_dot(normal, vec3_cross(vertices[i], vertices[(i + 1) % count]));
    triangulator work = {0};
    bool outlined = true;
    cr_assert(triangulate(&work, vertices, corners, count, triangles));
    for (uint32_t i = 0; i < count - 2; i++) {
        const uint32_t *c = triangles[i].corners;
        area -=
            fabs(vec3_dot(normal, triangle_normal(vertices[c[0]], vertices[c[1]], vertices[c[2]])));
        for (int k = 0; k < 3; k++)
            outlined &= (triangles[i].outline >> k & 1) == ((c[k] + 1) % count == c[(k + 1) % 3]);
    }
    cr_expect(outlined);
    cr_expect_float_eq(area, 0, 1e-9, "%u corners", count);
    triangulator_free(&work);
    free(vertices);
    free(corners);
    free(triangles);
}

Test(triangulate, covers_concave_polygons_exactly)
{
    for (uint32_t seed = 0; seed < 300; seed++)
        check_polygon(star, seed, 3 + seed % 40);
    check_polygon(star, 1, 3000);
}

Test(triangulate, does_not_spill_over_at_a_spike)
{
    for (uint32_t seed = 0; seed < 2000; seed++)
        check_polygon(spiked_comb, seed, 2 + 6 * (2 + seed % 9));
}

Test(triangulate, takes_no_quadratic_time_on_a_long_spiral, .timeout = 30)
{
    check_polygon(spiral, 1, 200000);
}

/* Squares on a grid meet in lines and at corners. Each hole hangs on a bridge from the lower side.
 */
Test(triangulate, leaves_bridged_holes_empty)
{
    enum { HOLES = 40 };
    const point around[] = {{1, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 0}};
    vec3 vertices[HOLES * COUNT_OF(around) + 4] = {{3 * HOLES, 0, 0}, {3 * HOLES, 3, 0}, {0, 3, 0}};
    uint32_t corners[COUNT_OF(vertices)] = {0, 1, 2, 3};
    face triangles[COUNT_OF(vertices) - 2];
    for (uint32_t i = 4; i < COUNT_OF(vertices); i++) {
        size_t hole = (i - 4) / COUNT_OF(around);
        point at = around[(i - 4) % COUNT_OF(around)];
        vertices[corners[i] = i] = (vec3){at.x + 3.0 * (double)hole, at.y, 0};
    }
    triangulator work = {0};
    cr_assert(triangulate(&work, vertices, corners, COUNT_OF(vertices), triangles));
    double area = 0;
    for (size_t i = 0; i < COUNT_OF(triangles); i++) {
        const uint32_t *c = triangles[i].corners;
        area += vec3_length(triangle_normal(vertices[c[0]], vertices[c[1]], vertices[c[2]])) / 2;
    }
    cr_expect_eq(area, 8 * HOLES);
    triangulator_free(&work);
}
