#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "raster/raster.h"
#include "strokes/strokes.h"
#include "vector/fills.h"

struct painter_renderer {
    frame frame;
    shader shader;
    stroke_finder lines;
    raster raster;
    fill_builder fills;
    path_list paths;

    unsigned made; /* PAINTER_FOR_PIXELS if the last picture is the image, and so on; or 0. */
    painter_image image;
    painter_drawing drawing;
    byte_array encoded;
};

#endif
