/* Mesa's llvmpipe, without a display. */
#ifndef BENCH_OPENGL_H
#define BENCH_OPENGL_H

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include "bench.h"

/* Makes a context current, once, and returns its description. */
const char *opengl_start(void);

/* A subject in indexed vertex buffers, with a target to draw it into. */
typedef struct opengl_scene {
    GLuint framebuffer, renderbuffers[2], buffers[3];
    GLsizei index_count, edge_index_count; /* The edges' follow the faces'. */
    painter_style style;
} opengl_scene;

/* With `unshared`, each face has vertices of its own, all in one color. */
opengl_scene opengl_load(const subject *it, const painter_options *options, bool unshared);
void opengl_draw(const opengl_scene *loaded);
void opengl_unload(const opengl_scene *loaded);

#endif
