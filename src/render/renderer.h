#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "raster/raster.h"

struct painter_renderer {
    frame frame;
    shader shader;
    stroke_finder lines;
    raster raster;
    painter_image image; /* Without pixels unless the last picture was one. */
    byte_array encoded;
};

#endif
