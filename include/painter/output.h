/* Pictures, technical drawings and animations as the bytes of a file. */
#ifndef PAINTER_OUTPUT_H
#define PAINTER_OUTPUT_H

#include <painter/render.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum painter_format {
    PAINTER_FORMAT_PNG,
    PAINTER_FORMAT_SVG,
    PAINTER_FORMAT_PDF,
    PAINTER_FORMAT_TEXT, /* The size is in characters, each twice as tall as wide. */
    PAINTER_FORMAT_GIF,  /* Only for painter_animate(). */
    PAINTER_FORMAT_DXF   /* Only lines: a style with faces gives their visible feature edges. */
} painter_format;

/* Finds the format that a name such as "png", or the extension of a path, stands for. */
bool painter_format_find(const char *name, painter_format *format, painter_error *error);

/* Makes the kind of picture that the format needs, for painter_encode(). */
bool painter_render_for(painter_renderer *renderer, const painter_scene *scene,
                        const painter_options *options, painter_format format,
                        painter_error *error);

/* Encodes the picture last made. The renderer owns the bytes until it encodes again. */
bool painter_encode(painter_renderer *renderer, painter_format format, painter_bytes *bytes,
                    painter_error *error);

/* Refuses a path whose file is a model, or is one that the scene has read. The scene may be NULL.
 * painter_save() and painter_animate() check this themselves. */
bool painter_output_check(const painter_scene *scene, const char *path, painter_error *error);

/* Replaces the file at `path` with all of the bytes, or not at all. A link is followed. "-" is
 * standard output, and a path such as /dev/stderr is written to as it stands open. */
bool painter_file_write(const char *path, painter_bytes bytes, painter_error *error);

/* As painter_encode() and then painter_file_write(), but never holds all of a DXF in memory. */
bool painter_write(painter_renderer *renderer, painter_format format, const char *path,
                   painter_error *error);

/* Renders, encodes and writes in one call, in the format that the path's extension names. */
bool painter_save(const painter_scene *scene, const painter_options *options, const char *path,
                  painter_error *error);

/* ---- Technical drawings ---- */

/* The scene's options, with a draftsman's lines: feature edges 0.35 mm wide, and hidden ones dashed
 * in the views that they do not crowd. */
painter_options painter_draft_options(const painter_scene *scene);

/* Makes a sheet with front, top, side and isometric views, overall dimensions and a title block,
 * and leaves it for painter_encode() as PNG, SVG, PDF or DXF. NULL `options` selects those above.
 * Without paper it takes A4, and without a scale the largest standard one that fits. The options'
 * camera, style and order play no part. */
bool painter_draft(painter_renderer *renderer, const painter_scene *scene,
                   const painter_options *options, painter_format format, painter_error *error);

/* ---- Animations ---- */

enum { PAINTER_MOST_FRAMES = 100000 };

typedef struct painter_animation {
    bool steps; /* Builds the picture up in paint order, where the default is a turntable. */
    int frames; /* 0 chooses. */
    int frames_a_second; /* Up to 50; 0 chooses. */
    int threads;
    painter_format format;
    /* May be NULL. Called between frames, on the caller's thread; false stops the animation. */
    bool (*progress)(void *context, int done, int frames);
    void *context;
} painter_animation;

/* Writes a GIF, a PDF with a page for each frame or, where the path holds "{frame}", numbered files
 * from 1. No frame stays in memory once it is written. */
bool painter_animate(const painter_scene *scene, const painter_options *options,
                     const painter_animation *animation, const char *path, painter_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
