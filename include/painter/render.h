/* The renderer, and a picture as pixels. */
#ifndef PAINTER_RENDER_H
#define PAINTER_RENDER_H

#include <painter/scene.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum { PAINTER_MOST_THREADS = 256 };

/* The threads that 0 stands for: one for each core that the process may use, within its quota. */
int painter_core_count(void);

/* Holds threads, working memory and the last picture. Once that memory has grown to suit a scene,
 * a frame of pixels allocates nothing, but for dashed lines, a section, a fitted ground, or
 * shadows among slivers or stacks. */
typedef struct painter_renderer painter_renderer;

/* `threads` of 0 means one a core; the number never changes a picture. Release the result with
 * painter_renderer_free(). */
painter_renderer *painter_renderer_new(int threads, painter_error *error);
void painter_renderer_free(painter_renderer *renderer);

/* Paints the scene. NULL `options` selects the scene's own. The renderer owns the image, which
 * lasts until the renderer next makes a picture, a report or a sheet. */
const painter_image *painter_render(painter_renderer *renderer, const painter_scene *scene,
                                    const painter_options *options, painter_error *error);

/* Paints into the caller's pixels, whose rows start `stride` bytes apart; 0 means no padding. The
 * target's size replaces that in the options, with any paper and scale, and one of 1 or 2 channels
 * gets a gray picture. A transparent background needs 2 or 4 channels. A failure leaves the pixels
 * as they were. */
bool painter_render_into(painter_renderer *renderer, const painter_scene *scene,
                         const painter_options *options, painter_image target, size_t stride,
                         painter_error *error);

#define PAINTER_NO_FACE UINT32_MAX

/* Finds the number of the triangle on top at each sample, or PAINTER_NO_FACE. With n * n
 * samples a pixel, the result has n * height rows of n * width numbers, and pixel (x, y) has
 * those at (n * x + i, n * y + j). It lasts as an image does. On paper a pixel is a point here, and
 * a section's cap has the number of a triangle at its rim. */
const uint32_t *painter_render_faces(painter_renderer *renderer, const painter_scene *scene,
                                     const painter_options *options, painter_error *error);

/* If the picture last made of this scene is all background, says why. Otherwise returns NULL. */
const char *painter_why_blank(const painter_renderer *renderer, const painter_scene *scene);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
