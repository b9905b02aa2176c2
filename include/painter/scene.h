/* A scene: loading it, giving it materials and lights, and asking what it holds. */
#ifndef PAINTER_SCENE_H
#define PAINTER_SCENE_H

#include <painter/options.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct painter_scene painter_scene;

/* ---- Loading ---- */

/* Returns an empty scene, to be released with painter_scene_free(). */
painter_scene *painter_scene_new(painter_error *error);
void painter_scene_free(painter_scene *scene);

/* Adds a model or a .scene file, which may be gzipped; "-" is standard input. The extension gives
 * the format, or else the content does. A large file is read on `threads` threads, where 0 means
 * one a core. A failure leaves the scene as it was. */
bool painter_scene_load(painter_scene *scene, const char *path, int threads, painter_error *error);

/* As painter_scene_load(), in the format whose usual extension is `format`, such as "stl", unless
 * that is NULL. An unknown format is a PAINTER_BAD_OPTION. */
bool painter_scene_load_as(painter_scene *scene, const char *path, const char *format, int threads,
                           painter_error *error);

/* Zero is the default of each field. */
typedef struct painter_loading {
    const char *format; /* As for painter_scene_load_as(). */
    int threads;
    bool confined;         /* The user did not name this file, so if it is a scene, it has no more
                              right to other folders than a model has. */
    bool references_only;  /* Adds nothing, and only lets painter_scene_has_read() know of the file
                              and those that it refers to, even after a failure. */
    bool without_normals;  /* Saves their time and memory, unless a scene file shades smoothly. */
    bool without_textures; /* Saves their time and memory. */
} painter_loading;

/* As painter_scene_load(), with all the choices. */
bool painter_scene_load_with(painter_scene *scene, const char *path, painter_loading how,
                             painter_error *error);

/* A model may refer only to files under its own folder. This allows another for later loads. */
bool painter_scene_read_from(painter_scene *scene, const char *folder, painter_error *error);

/* Adds statements in the language of scene files, one a line. Here, a `material` statement that
 * names an existing material changes it. A failure leaves the scene as it was. */
bool painter_scene_add_statements(painter_scene *scene, const char *text, painter_error *error);

/* ---- Materials and lights ---- */

/* What a texture shows beyond 0 and 1. */
typedef enum painter_wrap { PAINTER_REPEAT, PAINTER_CLAMP, PAINTER_MIRROR } painter_wrap;

typedef enum painter_filter {
    PAINTER_FILTER_LINEAR,
    PAINTER_FILTER_NEAREST, /* Magnified, its texels are squares. */
    PAINTER_FILTER_NONE     /* No two texels are ever mixed, as suits a color map. */
} painter_filter;

/* Start from painter_material_default(). */
typedef struct painter_material {
    const char *name;
    painter_color color;                 /* NAN if it takes the color in the options. */
    double specular, shininess, opacity; /* Up to 100, 10000 and 1. */
    painter_color emission;
    int sides;         /* 1 if its faces are not seen from behind, and else 2. */
    double line_width; /* Of lines, in pixels; 0 if they take that in the options. */
    /* An image that multiplies the color, or none if its pixels are NULL. Where its alpha is under
     * a half, the face is cut away. painter_scene_material() gives only its size. */
    painter_image texture;
    painter_wrap wrap;
    painter_filter filter;
    const char *texture_name; /* Or NULL. */
} painter_material;

painter_material painter_material_default(void);

typedef enum painter_light_kind {
    PAINTER_LIGHT_PARALLEL, /* The place is the direction toward it. */
    PAINTER_LIGHT_POINT,
    PAINTER_LIGHT_AMBIENT /* From everywhere. It replaces any earlier one. */
} painter_light_kind;

typedef struct painter_light {
    painter_light_kind kind;
    painter_vec3 place;
    painter_color color; /* Up to 100. */
    bool unblocked;      /* It casts no shadows. */
} painter_light;

/* Each adds a copy of what it is given. A failure leaves the scene as it was. */
bool painter_scene_add_material(painter_scene *scene, const painter_material *given,
                                painter_error *error);
bool painter_scene_add_light(painter_scene *scene, const painter_light *given,
                             painter_error *error);

/* ---- What a scene holds ---- */

/* The defaults, as changed by the scene's statements. */
painter_options painter_scene_options(const painter_scene *scene);

typedef struct painter_scene_info {
    size_t vertices, triangles, lines, objects, materials, lights, warnings;
    painter_vec3 lower, upper; /* The bounds. */
    size_t points;
    const char *title, *note; /* What it is, and what it teaches; or "". */
} painter_scene_info;

typedef struct painter_object_info {
    const char *name; /* From the statement that made it, or else from the file's name. */
    const char *part; /* Its group within a model, or NULL. */
    size_t first_triangle, triangles, lines, points;
    bool hidden; /* By a `hide` statement. */
} painter_object_info;

/* Each index must be below its count in painter_scene_describe(). The scene owns the strings,
 * which last until it changes. */
painter_scene_info painter_scene_describe(const painter_scene *scene);
painter_object_info painter_scene_object(const painter_scene *scene, size_t index);
painter_material painter_scene_material(const painter_scene *scene, size_t index);
const char *painter_scene_warning(const painter_scene *scene, size_t index);

/* Finds an object's bounds. False if it has no vertices. */
bool painter_scene_object_bounds(const painter_scene *scene, size_t index, painter_vec3 *lower,
                                 painter_vec3 *upper);

/* Hides, explodes and cuts the scene itself, as a picture with these options would, and takes those
 * three out of them and out of the scene's own. Triangles are numbered anew. painter_explain()
 * needs this done first. A failure leaves both as they were. */
bool painter_scene_rearrange(painter_scene *scene, painter_options *options, painter_error *error);

/* Whether the scene came in part from this file, or from one that refers to it. */
bool painter_scene_has_read(const painter_scene *scene, const char *path);

typedef struct painter_camera {
    painter_vec3 eye, target, up;
    double azimuth, elevation;
} painter_camera;

/* Finds the camera that a picture with these options would have. */
bool painter_scene_camera(const painter_scene *scene, const painter_options *options,
                          painter_camera *camera, painter_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
