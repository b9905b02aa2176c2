#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "paths/page.h"
#include "raycast/raycast.h"
#include "strokes/strokes.h"
#include "vector/fills.h"

struct painter_renderer {
    frame frame;
    shader shader;
    stroke_finder lines;
    raster raster;
    fill_builder fills;
    ray_caster caster;

    unsigned made; /* PAINTER_FOR_PIXELS if the last picture is the image, and so on; or 0. */
    painter_image image;
    page page;
    byte_array encoded;
};

/* Projects the scene, and readies the shader, for a picture of the given PAINTER_FOR_ kind. */
bool renderer_begin(painter_renderer *r, const painter_scene *scene, const painter_options *options,
                    unsigned kind, painter_error *error);

#endif
