/* Meshes that the renderer was not tuned to. */
#include "bench.h"

static painter_scene *scene_of_triangles(vec3_array *corners)
{
    painter_scene *scene = empty_scene();
    add_triangles(scene, corners->items, corners->count / 3);
    array_free(corners);
    return scene;
}

painter_scene *make_slivers(size_t faces)
{
    vec3_array corners = {0};
    uint64_t seed = 4;
    for (size_t i = 0; i < faces; i++) {
        vec3 from = random_vector(&seed, 1), to = random_vector(&seed, 1);
        vec3 triangle[] = {from, to, vec3_add(to, random_vector(&seed, 0.003))};
        require(array_append(&corners, triangle, 3), "memory");
    }
    return scene_of_triangles(&corners);
}

painter_scene *make_overdraw(size_t faces)
{
    vec3_array corners = {0};
    uint64_t seed = 5;
    for (size_t i = 0; i < faces; i++) {
        double z = random_between(&seed, -1, 1);
        vec3 triangle[] = {
            {-20, -8, z}, {20, -8, z}, {0, 12, z + random_between(&seed, -0.2, 0.2)}};
        require(array_append(&corners, triangle, 3), "memory");
    }
    painter_scene *scene = scene_of_triangles(&corners);
    add_statements(scene, "eye 0,0,8\ntarget 0,0,0");
    return scene;
}

/* Rooms of a storey, with partitions and furniture, seen from one of them. */
painter_scene *make_building(size_t faces)
{
    painter_scene *scene = empty_scene();
    int across = (int)round(sqrt((double)faces / 500));
    add_statements(scene, "box size %d,3,%d at %d,1.5,%d\neye 1.2,1.6,1\ntarget 9,1,6\nfov 70",
                   4 * across, 4 * across, 2 * across, 2 * across);
    for (int i = 0; i < across * across; i++) {
        int x = i % across * 4, z = i / across * 4;
        add_statements(scene,
                       "box size 2,3,0.2 at %d,1.5,%d\nbox size 0.2,3,2 at %d,1.5,%d\nsphere "
                       "radius 0.5 segments 22 at %d,0.5,%d",
                       x + 1, z + 4, x + 4, z + 1, x + 3, z + 3);
    }
    return scene;
}

void apply_texture(painter_scene *scene)
{
    enum { SIDE = 1024 };
    static uint8_t pixels[SIDE * SIDE * 3];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)((i / 3 % SIDE ^ i / 3 / SIDE) * (i % 3 + 1));
    uint32_t number;
    require(texture_add(scene, "pattern", (painter_image){SIDE, SIDE, 3, pixels}, &number) &&
                array_resize(&scene->texture_points, scene->faces.count),
            "memory");
    for (size_t i = 0; i < scene->materials.count; i++)
        scene->materials.items[i].texture = (texture_use){.image = number};
    double scale = 2 / vec3_length(vec3_sub(scene->upper, scene->lower));
    for (uint32_t i = 0; i < scene->faces.count; i++) {
        for (int k = 0; k < 3; k++) {
            vec3 p = vec3_scale(face_corner(scene, i, k), scale);
            scene->texture_points.items[i].at[k] =
                (texture_point){(float)(p.x + p.y / 2), (float)(p.z - p.y)};
        }
    }
    scene_commit(scene, NULL);
}

/* Spheres in a heap, each through several others. */
painter_scene *make_atoms(size_t faces)
{
    painter_scene *scene = empty_scene();
    uint64_t seed = 6;
    for (size_t count = faces / 528, i = 0; i < count; i++) {
        vec3 at = random_vector(&seed, 0.8 * cbrt((double)count));
        add_statements(scene, "sphere radius 1 segments 24 at %g,%g,%g", at.x, at.y, at.z);
    }
    return scene;
}
