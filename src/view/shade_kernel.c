/* Flat shading, for a batch of faces. */
#include "base/columns.h"
#include "view/lighting.h"

enum { SHADE_BATCH = COLUMN_LENGTH };

typedef float float_column[SHADE_BATCH];

typedef struct face_columns {
    WIDE_ALIGNED float_column place[3], normal[3], color[3], emission[3], specular, shininess;
} face_columns;

static inline void put_floats(float_column columns[3], int i, double x, double y, double z)
{
    columns[0][i] = (float)x, columns[1][i] = (float)y, columns[2][i] = (float)z;
}

SPECIALIZED wide_vec load_floats(float_column columns[3], int part)
{
    return (wide_vec){wide_load(columns[0], part), wide_load(columns[1], part),
                      wide_load(columns[2], part)};
}

static inline void find_planes(const shader *s, const uint32_t *faces, int count,
                               face_columns *restrict c)
{
    const polygon_table *table = &s->frame->polygons;
    column corners[4][3], shares, centroids[3], normals[3];
    uint64_t others = 0;
    for (int i = 0; i < count; i++) {
        uint32_t own[4];
        others |= (uint64_t)!polygon_corners(s->scene, faces[i], own) << i;
        shares[i] = corner_share(own);
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            vec3_put(corners[k], i, s->scene->vertices.items[own[k]]);
    }
    for (int i = 0; i < count; i++) {
        polygon_plane plane =
            plane_of_corners(table->scale, vec3_at(corners[0], i), vec3_at(corners[1], i),
                             vec3_at(corners[2], i), vec3_at(corners[3], i), shares[i]);
        vec3_put(centroids, i, plane.centroid);
        vec3_put(normals, i, plane.normal);
    }
    FOR_EACH_BIT (i, others) {
        polygon_plane plane = polygon_plane_of_many(table, faces[i]);
        vec3_put(centroids, i, plane.centroid);
        vec3_put(normals, i, plane.normal);
    }
    for (int i = 0; i < count; i++) {
        vec3 place = shader_place(s, vec3_at(centroids, i)), normal = vec3_at(normals, i);
        normal = vec3_scale(normal,
                            shader_facing(s, place, normal) / greater(vec3_length(normal), 1e-150));
        put_floats(c->place, i, place.x, place.y, place.z);
        put_floats(c->normal, i, normal.x, normal.y, normal.z);
    }
}

static inline void light_batch(const shader *s, const uint32_t *faces, int count, uint32_t *colors)
{
    face_columns c = {0};
    find_planes(s, faces, count, &c);
    const face *all = s->scene->faces.items;
    const bool by_material = s->scene->face_colors.count == 0 && !s->textured;
    painter_color color = {0};
    for (int i = 0; i < count; i++) {
        if (i == 0 || !by_material || all[faces[i]].material != all[faces[i - 1]].material)
            color = shader_lifted(s, shader_surface(s, faces[i]));
        put_floats(c.color, i, color.r, color.g, color.b);
    }
    for (int i = 0; (s->glows || s->glints) && i < count; i++) {
        const material *finish = face_material(s->scene, faces[i]);
        painter_color glow = s->glows ? finish->emission : gray(0);
        put_floats(c.emission, i, glow.r, glow.g, glow.b);
        c.specular[i] = (float)finish->specular, c.shininess[i] = (float)finish->shininess;
    }
    wide_int packed[SHADE_BATCH / LANES];
    for (int part = 0; part * LANES < count; part++) {
        lit_lanes lanes = {load_floats(c.place, part),  load_floats(c.normal, part),
                           load_floats(c.color, part),  load_floats(c.emission, part),
                           wide_load(c.specular, part), wide_load(c.shininess, part)};
        packed[part] = pack_levels(s, levels_of(s, light_lanes(s, &lanes, 0)));
    }
    memcpy(colors, packed, (size_t)count * sizeof *colors);
}

/* A tile's faces are scattered in memory, so the next batch's corners are asked for. */
void KERNEL(light_faces)(const shader *s, const uint32_t *faces, size_t count, uint32_t *colors)
{
    const painter_scene *scene = s->scene;
    for (size_t first = 0; first < count; first += SHADE_BATCH) {
        size_t next = first + SHADE_BATCH < count ? first + SHADE_BATCH : count;
        for (size_t i = next; i < next + SHADE_BATCH && i < count; i++)
            for (int k = 0; k < 2; k++)
                __builtin_prefetch(&scene->vertices.items[scene->faces.items[faces[i]].corners[k]]);
        light_batch(s, faces + first, (int)(next - first), colors + first);
    }
}
