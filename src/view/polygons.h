/* Flat shading gives all the faces of a polygon one normal and one centroid, even if it is bent. */
#ifndef VIEW_POLYGONS_H
#define VIEW_POLYGONS_H

#include "scene/scene.h"

typedef struct polygon_plane {
    vec3 centroid;
    vec3 normal; /* Of any length. */
} polygon_plane;

/* The polygons that have too many faces to be walked for each. Start it zeroed. */
typedef struct polygon_table {
    const painter_scene *scene;
    uint64_t revision;
    double scale; /* Keeps products of lengths in range. */
    key_array first_faces;
    ARRAY(polygon_plane) planes;
} polygon_table;

/* Does nothing if it is up to date. False means no memory. */
bool polygons_survey(polygon_table *table, const painter_scene *scene);

polygon_plane polygon_plane_of_many(const polygon_table *table, uint32_t index);

/* The corners of a face's polygon, if that is a quad or a triangle, as nearly all are. A triangle's
 * last corner is its first. */
static inline bool polygon_corners(const painter_scene *scene, uint32_t index, uint32_t corners[4])
{
    const face *own = &scene->faces.items[index], *first = own - own->joined;
    const face *second = first + (first < array_last(&scene->faces));
    bool is_quad = first->outline == 3 && !first->joined && second->outline == 6 &&
                   second->corners[0] == first->corners[0] &&
                   second->corners[1] == first->corners[2];
    memcpy(corners, first->corners, sizeof first->corners);
    corners[3] = is_quad ? second->corners[2] : first->corners[0];
    return is_quad || own->outline == ALL_SIDES;
}

/* Has no branch, so that a loop over it can be made wide. */
static inline polygon_plane plane_of_corners(double scale, vec3 a, vec3 b, vec3 c, vec3 d,
                                             double share)
{
    vec3 to_b = vec3_sub(b, a), to_c = vec3_sub(c, a), to_d = vec3_sub(d, a);
    return (polygon_plane){
        vec3_step(a, vec3_add(vec3_add(to_b, to_d), to_c), share),
        vec3_cross(vec3_scale(vec3_sub(to_b, to_d), scale), vec3_scale(to_c, scale))};
}

static inline double corner_share(const uint32_t corners[4])
{
    return corners[3] == corners[0] ? 1.0 / 3 : 1.0 / 4;
}

static inline polygon_plane polygon_plane_of(const polygon_table *table, uint32_t index)
{
    const vec3 *at = table->scene->vertices.items;
    uint32_t c[4];
    return polygon_corners(table->scene, index, c)
               ? plane_of_corners(table->scale, at[c[0]], at[c[1]], at[c[2]], at[c[3]],
                                  corner_share(c))
               : polygon_plane_of_many(table, index);
}

static inline void polygons_free(polygon_table *table)
{
    array_free(&table->first_faces);
    array_free(&table->planes);
}

#endif
