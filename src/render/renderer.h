#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "classic/painter.h"
#include "drawing/figure.h"
#include "raster/exact.h"
#include "raycast/raycast.h"
#include "render/cure.h"
#include "visibility/lines.h"
#include "visibility/shadows.h"

struct painter_renderer {
    frame frame;
    shader shader;
    shadow_set shadows;
    stroke_finder lines;
    raster raster;
    classic_painter classic;
    cure cure;
    exact_filler exact;
    ray_caster caster;

    unsigned made;   /* PAINTER_FOR_PIXELS if the last picture is the image, and so on; or 0. */
    bool made_sheet; /* It has other pictures than the frame's. */
    painter_image image;
    figure figure;
    byte_array encoded;
};

/* Projects the scene, and readies the shader, for a picture of the given PAINTER_FOR_ kind. */
bool renderer_begin(painter_renderer *r, const painter_scene *scene, const painter_options *options,
                    unsigned kind, painter_error *error);

/* Gives up the last picture and the memory that made it, which the next may need elsewhere. */
void renderer_shed(painter_renderer *r);

/* Finds what shows of the edges and lines, with the hidden ones dashed if they are wanted. False
 * means no memory. */
bool renderer_find_strokes(painter_renderer *r, bool for_paths);

#endif
