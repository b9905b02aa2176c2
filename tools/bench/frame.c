/* One frame, beside llvmpipe. Ours is lit and ends as finished pixels; theirs is unlit, and is
 * neither resolved nor read back. */
#include "opengl.h"

#include <stdio.h>

typedef struct frame_race {
    const subject *it;
    painter_options options;
    painter_renderer *renderer;
    opengl_scene loaded;
} frame_race;

static void our_frame(void *context)
{
    frame_race *r = context;
    require(painter_render(r->renderer, r->it->scene, &r->options, NULL), "a frame");
}

static void their_frame(void *context)
{
    opengl_draw(&((frame_race *)context)->loaded);
}

/* A race is fair only if both drew the same thing. */
static void check_same_coverage(frame_race *r)
{
    const uint32_t *ours = painter_render_faces(r->renderer, r->it->scene, &r->options, NULL);
    uint8_t *theirs = malloc((size_t)WIDTH * HEIGHT);
    require(ours && theirs, "memory");
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RED, GL_UNSIGNED_BYTE, theirs);
    size_t differing = 0;
    for (size_t y = 0; y < HEIGHT; y++)
        for (size_t x = 0; x < WIDTH; x++)
            differing += (ours[y * WIDTH + x] == PAINTER_NO_FACE) !=
                         (theirs[(HEIGHT - 1 - y) * WIDTH + x] == 255);
    free(theirs);
    require(differing < WIDTH * HEIGHT / 1000, "the same coverage from both");
}

static ratios compare_with_samples(const subject *it, int samples)
{
    frame_race r = {it, it->options, painter_renderer_new(0, NULL),
                    opengl_load(it, samples, false)};
    require(r.renderer, "memory");
    r.options.samples = samples;
    double best[2];
    race(our_frame, their_frame, &r, best);
    if (samples == 1)
        check_same_coverage(&r);
    printf(" %.2f | %.1f | %.1f |\n", best[0], best[1], best[1] / best[0]);
    opengl_unload(&r.loaded);
    painter_renderer_free(r.renderer);
    return (ratios){.faster = best[1] / best[0]};
}

ratios compare_frame(const subject *it)
{
    return compare_with_samples(it, 1);
}

ratios compare_frame_four_samples(const subject *it)
{
    return compare_with_samples(it, 4);
}
