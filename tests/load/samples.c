#include "load/samples.h"

#include <stdio.h>

const char *write_scratch_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch(name);
    remove(path); /* Truncating would wait for the disk. */
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return path;
}

const char *refusal_of_file(const char *path)
{
    static painter_error error;
    painter_scene *scene = empty_scene();
    cr_assert_not(painter_scene_load(scene, path, 0, &error), "took %s", path);
    cr_expect_eq(error.status, PAINTER_BAD_INPUT, "%s", error.message);
    painter_scene_free(scene);
    return error.message;
}

double outward_area(const painter_scene *scene)
{
    vec3 middle = vec3_scale(vec3_add(scene->lower, scene->upper), 0.5);
    double area = 0;
    for (uint32_t i = 0; i < scene->faces.count; i++) {
        vec3 first = face_corner(scene, i, 0);
        vec3 normal = triangle_normal(first, face_corner(scene, i, 1), face_corner(scene, i, 2));
        area += copysign(vec3_length(normal) / 2, vec3_dot(normal, vec3_sub(first, middle)));
    }
    return area;
}
