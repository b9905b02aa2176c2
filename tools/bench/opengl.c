#include "opengl.h"

#include "scene/edge_table.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>

const char *opengl_start(void)
{
    static char description[256];
    if (*description)
        return description;
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    /* As painter does, it then mixes two levels of a texture only midway between them. */
    setenv("GALLIVM_PERF", "brilinear", 1);
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    require(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API), "surfaceless EGL");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
    require(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "an OpenGL context");
    snprintf(description, sizeof description, "%s, OpenGL %s", glGetString(GL_RENDERER),
             glGetString(GL_VERSION));
    require(strstr(description, "llvmpipe"), "llvmpipe");
    return description;
}

static void make_target(opengl_scene *loaded, const painter_options *options)
{
    int samples = options->samples;
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
    static const GLenum places[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    glGenFramebuffers(1, &loaded->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, loaded->framebuffer);
    glGenRenderbuffers(2, loaded->renderbuffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, loaded->renderbuffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, formats[i],
                                         options->width, options->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, places[i], GL_RENDERBUFFER,
                                  loaded->renderbuffers[i]);
    }
    require(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE, "a framebuffer");
    glViewport(0, 0, options->width, options->height);
}

static void free_target(const opengl_scene *loaded)
{
    glDeleteRenderbuffers(2, loaded->renderbuffers);
    glDeleteFramebuffers(1, &loaded->framebuffer);
}

void opengl_upload(GLenum target, GLuint buffer, const void *data, size_t size)
{
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

/* The vertices go in as floats in view space, which spares the peer any loss of precision. */
static void load_vertices(const opengl_scene *loaded, const subject *it, bool unshared)
{
    const painter_scene *scene = it->scene;
    view v = it->view;
    ARRAY(float) positions = {0};
    index_array colors = {0};
    range depths = {INFINITY, 0};
    for (uint32_t i = 0; i < (unshared ? 3 * scene->faces.count : scene->vertices.count); i++) {
        vec3 p = view_point(&v, unshared ? face_corner(scene, i / 3, (int)(i % 3))
                                         : scene->vertices.items[i]);
        float xyz[] = {(float)p.x, (float)-p.y, (float)-p.z};
        depths = (range){lesser(depths.low, p.z), greater(depths.high, p.z)};
        require(array_append(&positions, xyz, 3) &&
                    array_push(&colors, 0xff000000 | (unshared ? i / 3 : i) * 37 % 200 * 0x010101),
                "memory");
    }
    opengl_upload(GL_ARRAY_BUFFER, loaded->buffers[0], positions.items,
                  positions.count * sizeof(float));
    glVertexPointer(3, GL_FLOAT, 0, NULL);
    opengl_upload(GL_ARRAY_BUFFER, loaded->buffers[1], colors.items,
                  colors.count * sizeof(uint32_t));
    glColorPointer(4, GL_UNSIGNED_BYTE, 0, NULL);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    array_free(&positions);
    array_free(&colors);

    double near = greater(depths.low * 0.99, depths.high * 1e-4), spread = v.perspective ? near : 1;
    double x = spread * v.center.x / v.focal.x, y = spread * v.center.y / v.focal.y;
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    (v.perspective ? glFrustum : glOrtho)(-x, x, -y, y, near, depths.high * 1.01);
}

/* Each edge of the polygons once, which is the least that could be drawn. */
static void add_edges(const painter_scene *scene, index_array *indices)
{
    pool *workers = pool_new(1);
    const edge_table *edges = workers ? scene_edge_table(scene, workers, false) : NULL;
    require(edges, "memory");
    pool_free(workers);
    for (uint32_t i = 0; i < edges->side_count; i++) {
        uint32_t side = edges->sides[i];
        require(!(side & STARTS_EDGE) || !side_is_outline(scene, side) ||
                    (array_push(indices, side_vertex(scene, side, 0)) &&
                     array_push(indices, side_vertex(scene, side, 1))),
                "memory");
    }
}

opengl_scene opengl_load(const subject *it, const painter_options *options, bool unshared)
{
    opengl_start();
    opengl_scene loaded = {.index_count = (GLsizei)(3 * it->scene->faces.count),
                           .style = options->style};
    make_target(&loaded, options);
    glGenBuffers(3, loaded.buffers);
    load_vertices(&loaded, it, unshared);
    index_array indices = {0};
    for (uint32_t i = 0; i < (uint32_t)loaded.index_count; i++)
        require(array_push(&indices, unshared ? i : it->scene->faces.items[i / 3].corners[i % 3]),
                "memory");
    if (options->style != PAINTER_STYLE_SHADED)
        add_edges(it->scene, &indices);
    loaded.edge_index_count = (GLsizei)indices.count - loaded.index_count;
    opengl_upload(GL_ELEMENT_ARRAY_BUFFER, loaded.buffers[2], indices.items,
                  indices.count * sizeof(uint32_t));
    array_free(&indices);
    (options->style == PAINTER_STYLE_WIREFRAME ? glDisable : glEnable)(GL_DEPTH_TEST);
    (options->style == PAINTER_STYLE_SOLID ? glEnable : glDisable)(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 1);
    glDisable(GL_DITHER);
    glShadeModel(GL_FLAT);
    glClearColor(1, 1, 1, 1);
    return loaded;
}

void opengl_draw(const opengl_scene *loaded)
{
    bool faces = loaded->style != PAINTER_STYLE_WIREFRAME;
    glClear(GL_COLOR_BUFFER_BIT | (faces ? GL_DEPTH_BUFFER_BIT : 0));
    if (faces)
        glDrawElements(GL_TRIANGLES, loaded->index_count, GL_UNSIGNED_INT, NULL);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
    const void *edges = (const void *)(loaded->index_count * sizeof(uint32_t));
    glDrawElements(GL_LINES, loaded->edge_index_count, GL_UNSIGNED_INT, edges);
    glFinish();
}

void opengl_read(const opengl_scene *loaded, const painter_options *options, uint8_t *rgb)
{
    painter_options resolved = *options;
    opengl_scene plain = {0};
    int width = options->width, height = options->height;
    resolved.samples = 1;
    make_target(&plain, &resolved);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, loaded->framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, plain.framebuffer);
    for (int y = 0; y < height; y++)
        glReadPixels(0, height - 1 - y, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     rgb + (size_t)y * width * 3);
    glBindFramebuffer(GL_FRAMEBUFFER, loaded->framebuffer);
    free_target(&plain);
}

void opengl_unload(const opengl_scene *loaded)
{
    require(glGetError() == GL_NO_ERROR, "OpenGL calls without error");
    glUseProgram(0);
    glDeleteProgram(loaded->program);
    glDeleteTextures(1, &loaded->texture);
    glDisableClientState(GL_TEXTURE_COORD_ARRAY);
    glDisableClientState(GL_NORMAL_ARRAY);
    glDeleteBuffers(3, loaded->buffers);
    free_target(loaded);
}
