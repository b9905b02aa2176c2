/* Polygons, lines and points from a program's own arrays. */
#ifndef PAINTER_ARRAYS_H
#define PAINTER_ARRAYS_H

#include <painter/scene.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* x, y and z of each vertex, in one of the two arrays. */
typedef struct painter_positions {
    const double *doubles;
    const float *floats;
    size_t count;
} painter_positions;

/* Only the positions, corners and count are needed. Zero or NULL is the default of the rest. */
typedef struct painter_polygons {
    const char *name;
    const char *material; /* The name of one of the scene's materials. */
    painter_positions positions;
    const uint32_t *corners; /* The vertex numbers of each polygon in turn, counted from 0. */
    size_t count;            /* Of polygons, which may be concave. */
    const uint32_t *sizes;   /* How many corners each has, or else */
    uint32_t size;           /* how many all have; 0 means 3. */
    /* One for each polygon, or for each vertex. A polygon has its own color, or if that is NAN the
     * mean of its corners', or if that is NAN its material's. */
    const painter_color *face_colors, *vertex_colors;
    const float *normals;        /* x, y and z for each vertex, for smooth shading. */
    const float *texture_points; /* u and v for each vertex, from 0,0 at the texture's top left. */
    bool casts_no_shadow;
} painter_polygons;

/* Lines through the positions in turn. A single position gives a dot. Its color and width are kept
 * as a material without a name. */
typedef struct painter_polyline {
    const char *name;
    painter_positions positions;
    bool closed;
    painter_color color; /* Or NAN, for the line color in the options. */
    double width;        /* In pixels, up to 256; or 0 for that in the options. */
} painter_polyline;

/* Round dots. One whose position is NAN is left out. */
typedef struct painter_points {
    const char *name;
    painter_positions positions;
    painter_color color;         /* Or NAN, for the line color in the options. */
    const painter_color *colors; /* One for each, in place of that; or NULL. */
    double size;                 /* In pixels, up to 256; or 0 for that in the options. */
} painter_points;

/* The simplest polygons. */
typedef struct painter_mesh {
    const char *name;        /* May be NULL. */
    const char *material;    /* The name of one of the scene's materials, or NULL. */
    const double *positions; /* x, y and z of each vertex. */
    size_t vertex_count;
    const uint32_t *corners; /* Three vertex numbers a triangle, counted from 0. */
    size_t triangle_count;
} painter_mesh;

/* Each adds one object, which is a copy of what it is given. A failure leaves the scene as it
 * was. */
bool painter_scene_add_polygons(painter_scene *scene, const painter_polygons *given,
                                painter_error *error);
bool painter_scene_add_polyline(painter_scene *scene, const painter_polyline *given,
                                painter_error *error);
bool painter_scene_add_points(painter_scene *scene, const painter_points *given,
                              painter_error *error);
bool painter_scene_add_mesh(painter_scene *scene, const painter_mesh *mesh, painter_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
