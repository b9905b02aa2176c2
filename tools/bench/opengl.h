/* Mesa's llvmpipe, without a display. */
#ifndef BENCH_OPENGL_H
#define BENCH_OPENGL_H

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include "bench.h"
#include "view/shade.h"

/* Makes a context current, once, and returns its description. */
const char *opengl_start(void);

/* A subject in indexed vertex buffers, with a target to draw it into. */
typedef struct opengl_scene {
    GLuint framebuffer, renderbuffers[2], buffers[3], program, texture;
    GLsizei index_count, edge_index_count; /* The edges' follow the faces'. */
    painter_style style;
} opengl_scene;

/* With `unshared`, each face has vertices of its own, all in one color. */
opengl_scene opengl_load(const subject *it, const painter_options *options, bool unshared);
void opengl_upload(GLenum target, GLuint buffer, const void *data, size_t size);

/* Has it lit as this shader lights it: smoothly and in gray, or flat and under the last texture. */
void opengl_light(opengl_scene *loaded, const shader *s);

void opengl_draw(const opengl_scene *loaded);

/* Resolves the samples, and gives the rows from the top. */
void opengl_read(const opengl_scene *loaded, const painter_options *options, uint8_t *rgb);

void opengl_unload(const opengl_scene *loaded);

#endif
