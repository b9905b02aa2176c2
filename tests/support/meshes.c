#include "support/meshes.h"

#include <stdarg.h>
#include <stdio.h>

static void require(bool ok, const painter_error *error)
{
    if (ok)
        return;
    fprintf(stderr, "cannot make a scene: %s\n", error ? error->message : "out of memory");
    abort();
}

double random_between(uint64_t *seed, double low, double high)
{
    uint64_t bits = *seed += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return low + (high - low) * ldexp((double)((bits ^ bits >> 31) >> 11), -53);
}

vec3 random_vector(uint64_t *seed, double extent)
{
    double x = random_between(seed, -extent, extent), y = random_between(seed, -extent, extent);
    return (vec3){x, y, random_between(seed, -extent, extent)};
}

painter_scene *empty_scene(void)
{
    painter_scene *scene = painter_scene_new(NULL);
    require(scene, NULL);
    return scene;
}

void add_statements(painter_scene *scene, const char *format, ...)
{
    char *text;
    painter_error error;
    va_list values;
    va_start(values, format);
    require(vasprintf(&text, format, values) >= 0, NULL);
    va_end(values);
    require(painter_scene_add_statements(scene, text, &error), &error);
    free(text);
}

static void add_mesh(painter_scene *scene, const vec3 *vertices, size_t vertex_count,
                     const index_array *corners)
{
    painter_error error;
    painter_mesh mesh = {.positions = &vertices->x,
                         .vertex_count = vertex_count,
                         .corners = corners->items,
                         .triangle_count = corners->count / 3};
    require(painter_scene_add_mesh(scene, &mesh, &error), &error);
}

void add_triangles(painter_scene *scene, const vec3 *corners, size_t triangles)
{
    index_array indices = {0};
    for (uint32_t i = 0; i < 3 * triangles; i++)
        require(array_push(&indices, i), NULL);
    add_mesh(scene, corners, 3 * triangles, &indices);
    array_free(&indices);
}

painter_scene *make_spheres(size_t faces)
{
    painter_scene *scene = empty_scene();
    uint64_t seed = 1;
    int across = (int)round(pow((double)faces, 0.25) / 2);
    int segments = 2 * (int)round((1 + sqrt((double)faces) / across) / 2);
    add_statements(scene, "plane size %d\nelevation 30", across + 1);
    for (int i = 0; i < across * across; i++) {
        vec3 jitter = random_vector(&seed, 0.2);
        int row = i / across;
        add_statements(scene, "sphere radius %g segments %d at %g,%g,%g",
                       random_between(&seed, 0.4, 0.7), segments,
                       i % across - (across - 1) / 2.0 + jitter.x, 0.45 + jitter.y,
                       row - (across - 1) / 2.0 + jitter.z);
    }
    return scene;
}

static void add_height_field(painter_scene *scene, uint32_t cells, double phase)
{
    vec3_array vertices = {0};
    index_array corners = {0};
    for (uint32_t row = 0; row <= cells; row++) {
        for (uint32_t column = 0; column <= cells; column++) {
            double x = 10.0 * column / cells, z = 10.0 * row / cells;
            uint32_t a = (uint32_t)vertices.count, b = a + cells + 1;
            uint32_t quad[] = {a, b, b + 1, a, b + 1, a + 1};
            require(array_push(&vertices,
                               (vec3){x, 0.6 * sin(1.7 * x + phase) * cos(1.3 * z - phase), z}) &&
                        (row == cells || column == cells || array_append(&corners, quad, 6)),
                    NULL);
        }
    }
    add_mesh(scene, vertices.items, vertices.count, &corners);
    array_free(&vertices);
    array_free(&corners);
}

painter_scene *make_waves(size_t faces)
{
    painter_scene *scene = empty_scene();
    uint32_t cells = (uint32_t)round(sqrt((double)faces) / 2);
    add_height_field(scene, cells, 0);
    add_height_field(scene, cells, 1.1);
    add_statements(scene, "elevation 30");
    return scene;
}

painter_scene *make_city(size_t faces)
{
    painter_scene *scene = empty_scene();
    uint64_t seed = 2;
    int across = (int)round(sqrt((double)faces / 12));
    add_statements(scene, "plane size %d\nelevation 30", across + 2);
    for (int i = 0; i < across * across; i++) {
        double height = 0.5 + 4 * pow(random_between(&seed, 0, 1), 3);
        double width = random_between(&seed, 0.5, 0.9), depth = random_between(&seed, 0.5, 0.9);
        int row = i / across;
        add_statements(scene, "box size %g,%.17g,%g at %g,%.17g,%g", width, height, depth,
                       i % across - (across - 1) / 2.0, height / 2, row - (across - 1) / 2.0);
    }
    return scene;
}

painter_scene *make_soup(size_t faces)
{
    painter_scene *scene = empty_scene();
    uint64_t seed = 3;
    vec3_array corners = {0};
    double size = 2.5 / cbrt((double)faces);
    for (size_t i = 0; i < faces; i++) {
        vec3 center = random_vector(&seed, 1);
        for (int k = 0; k < 3; k++)
            require(array_push(&corners, vec3_add(center, random_vector(&seed, size))), NULL);
    }
    add_triangles(scene, corners.items, faces);
    array_free(&corners);
    return scene;
}
