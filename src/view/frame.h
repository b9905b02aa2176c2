/* One picture of one scene: what every later stage reads. */
#ifndef VIEW_FRAME_H
#define VIEW_FRAME_H

#include "scene/paper.h"
#include "view/normals.h"
#include "view/primitives.h"
#include "view/staging.h"

/* As many as a mask has bits. */
enum { FACES_A_BATCH = 64 };

/* Start it zeroed but for the workers and instructions; its memory serves frame after frame. */
typedef struct frame {
    pool *workers;
    instruction_set instructions;
    bool in_sheet; /* Set while its pictures are the panels of a sheet. */

    const painter_scene *source; /* As the caller gave it. */
    const painter_scene *scene;  /* The same, unless it has had to be remade. */
    painter_options options;     /* With the size and the widths in pixels. */
    medium medium;
    bool as_text;
    bool casts_rays; /* The options then have the exact order, which finds the lines. */
    view view;
    double crease_cosine;
    double widest_line, dot_width; /* In pixels. The first is of dots too. */
    primitives primitives;

    /* Faces with lower keys than the first are left out, and up to the second are marked. */
    uint64_t least_key, least_unmarked_key;
    key_array step_keys; /* Room to find them in. */

    /* These do not depend on the view, and last as long as the scene stays the same. */
    staging staging;
    remake remade; /* The staged scene, with the holes of its textures cut out. */
    uint64_t remade_revision;
    bool remade_blending;
    polygon_table polygons;
    normal_table normals;
} frame;

void frame_free(frame *f);

/* Finds the view, and makes the primitives, for a picture of the given PAINTER_FOR_ kind. */
bool frame_project(frame *f, const painter_scene *scene, const painter_options *options,
                   unsigned kind, painter_error *error);

/* The source's face that one of the frame's came from. */
static inline uint32_t frame_face_origin(const frame *f, uint32_t index)
{
    return staging_origin(&f->staging,
                          f->scene == &f->remade.scene ? f->remade.origins.items[index] : index);
}

/* A face of a one-sided material is not there when it is seen from behind. */
static inline bool face_shows_no_side(const frame *f, uint32_t index)
{
    vec3 corners[3];
    if (!f->scene->has_one_sided || !face_material(f->scene, index)->one_sided)
        return false;
    view_corners(&f->view, f->scene, index, corners);
    return !view_sees_front(&f->view, corners);
}

/* How many times as tall as wide a pixel is. */
static inline double pixel_tallness(bool as_text)
{
    return as_text ? 2 : 1;
}

static inline rect frame_window(const frame *f)
{
    return (rect){0, 0, f->options.width, f->options.height};
}

/* How far beyond the picture anything must be known: a stroke there could reach into it. */
static inline double frame_margin(const frame *f)
{
    return f->widest_line / 2 + 1;
}

#endif
