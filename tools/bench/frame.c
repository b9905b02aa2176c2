/* One frame. Ours is lit and ends as finished pixels. The peers' are unlit unless they are smooth
 * or textured, and llvmpipe's is neither resolved nor read back. */
#include "opengl.h"
#include "render/renderer.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

typedef struct frame_race {
    const subject *it;
    painter_options options, other_options;
    painter_renderer *renderer, *other_renderer;
    opengl_scene loaded;
} frame_race;

static frame_race race_for(const subject *it, int samples, int other_threads)
{
    frame_race r = {it, it->options, .renderer = painter_renderer_new(0, NULL),
                    .other_renderer = painter_renderer_new(other_threads, NULL)};
    require(r.renderer && r.other_renderer, "memory");
    r.options.samples = samples;
    r.options.palette = PAINTER_PALETTE_GRAY;
    r.options.shadows = false; /* The peers cast none. */
    r.other_options = r.options;
    return r;
}

static ratios finish(frame_race *r, double faster)
{
    painter_renderer_free(r->renderer);
    painter_renderer_free(r->other_renderer);
    return (ratios){.faster = faster};
}

static void our_frame(void *context)
{
    frame_race *r = context;
    require(painter_render(r->renderer, r->it->scene, &r->options, NULL), "a frame");
}

static void our_other_frame(void *context)
{
    frame_race *r = context;
    require(painter_render(r->other_renderer, r->it->scene, &r->other_options, NULL), "a frame");
}

static void llvmpipe_frame(void *context)
{
    opengl_draw(&((frame_race *)context)->loaded);
}

/* A race is fair only if both drew the same thing. */
static const uint8_t *their_picture(const frame_race *r)
{
    static uint8_t rgb[WIDTH * HEIGHT * 3];
    opengl_read(&r->loaded, &r->options, rgb);
    return rgb;
}

static void check_same_coverage(frame_race *r)
{
    const uint32_t *ours = painter_render_faces(r->renderer, r->it->scene, &r->options, NULL);
    const uint8_t *theirs = their_picture(r);
    require(ours, "memory");
    size_t differing = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        differing += (ours[i] == PAINTER_NO_FACE) != (theirs[3 * i] == 255);
    require(differing < WIDTH * HEIGHT / 1000, "the same coverage from both");
}

/* They place their samples differently, so pixels on edges differ. */
static void check_same_colors(const frame_race *r)
{
    const painter_image *ours = &r->renderer->image;
    const uint8_t *theirs = their_picture(r);
    size_t count = (size_t)WIDTH * HEIGHT * 3, levels = 0;
    for (size_t i = 0; i < count; i++)
        levels += (size_t)abs(ours->pixels[ours->channels == 3 ? i : i / 3] - theirs[i]);
    require(levels < count, "the same colors from both, within a level in the mean");
}

static void race_llvmpipe(frame_race *r, double best[2])
{
    r->loaded = opengl_load(r->it, &r->options, false);
    race(our_frame, llvmpipe_frame, r, best);
    if (r->options.samples == 1 && r->options.style == PAINTER_STYLE_SHADED)
        check_same_coverage(r);
    opengl_unload(&r->loaded);
}

ratios compare_frame(const subject *it)
{
    frame_race r = race_for(it, 1, 0);
    double best[2], cairo = time_cairo_frame(it);
    race_llvmpipe(&r, best);
    double faster = lesser(best[1], cairo) / best[0];
    printf(" %.2f | %.1f | %.1f | %.1f |\n", best[0], best[1], cairo, faster);
    return finish(&r, faster);
}

ratios compare_classic(const subject *it)
{
    frame_race r = race_for(it, 1, 0);
    double best[2], cairo = time_cairo_frame(it);
    r.options.order = PAINTER_ORDER_CENTROID;
    race(our_frame, our_other_frame, &r, best);
    printf(" %.2f | %.1f | %.1f | %.2f |\n", best[0], cairo, cairo / best[0], best[1]);
    return finish(&r, cairo / best[0]);
}

static ratios compare_with_llvmpipe(const subject *it, int samples, painter_style style)
{
    frame_race r = race_for(it, samples, 0);
    double best[2];
    r.options.style = style;
    race_llvmpipe(&r, best);
    printf(" %.2f | %.1f | %.1f |\n", best[0], best[1], best[1] / best[0]);
    return finish(&r, best[1] / best[0]);
}

ratios compare_frame_four_samples(const subject *it)
{
    return compare_with_llvmpipe(it, 4, PAINTER_STYLE_SHADED);
}

static void *keep_busy(void *stop)
{
    while (!*(atomic_bool *)stop)
        continue;
    return NULL;
}

ratios compare_while_busy(const subject *it)
{
    pthread_t others[PAINTER_MOST_THREADS];
    atomic_bool stop = false;
    int cores = painter_core_count();
    for (int i = 0; i < cores; i++)
        require(pthread_create(&others[i], NULL, keep_busy, &stop) == 0, "a thread");
    ratios ratio = compare_frame_four_samples(it);
    stop = true;
    for (int i = 0; i < cores; i++)
        pthread_join(others[i], NULL);
    return ratio;
}

ratios compare_wireframe(const subject *it)
{
    return compare_with_llvmpipe(it, 1, PAINTER_STYLE_WIREFRAME);
}

ratios compare_solid(const subject *it)
{
    return compare_with_llvmpipe(it, 1, PAINTER_STYLE_SOLID);
}

ratios compare_color(const subject *it)
{
    for (int samples = 1; samples <= 4; samples *= 4) {
        frame_race r = race_for(it, samples, 0);
        double best[2];
        r.other_options.palette = PAINTER_PALETTE_COLOR;
        r.other_options.color = (painter_color){0.9, 0.6, 0.3};
        race(our_frame, our_other_frame, &r, best);
        printf(" %.2f |", best[1] / best[0]);
        finish(&r, 0);
    }
    putchar('\n');
    return (ratios){0};
}

/* Beside llvmpipe doing the same, and beside our other frame, which is flat and bare. */
static ratios compare_lit(frame_race *r)
{
    double best[2], beside_flat[2];
    our_frame(r);
    r->loaded = opengl_load(r->it, &r->options, false);
    opengl_light(&r->loaded, &r->renderer->shader);
    race(our_frame, llvmpipe_frame, r, best);
    check_same_colors(r);
    opengl_unload(&r->loaded);
    race(our_frame, our_other_frame, r, beside_flat);
    double longer = beside_flat[0] / beside_flat[1];
    printf(" %.2f | %.1f | %.1f | %.2f | %.2f |\n", best[0], best[1], best[1] / best[0],
           beside_flat[1], longer);
    ratios ratio = finish(r, best[1] / best[0]);
    ratio.longer = longer;
    return ratio;
}

ratios compare_smooth(const subject *it)
{
    frame_race r = race_for(it, 4, 0);
    r.options.shading = PAINTER_SHADING_SMOOTH;
    r.options.textures = r.other_options.textures = false;
    return compare_lit(&r);
}

ratios compare_textured(const subject *it)
{
    frame_race r = race_for(it, 4, 0);
    apply_texture(it->scene);
    r.options.palette = r.other_options.palette = PAINTER_PALETTE_COLOR;
    r.other_options.textures = false;
    return compare_lit(&r);
}

ratios compare_instructions(const subject *it)
{
    for (int narrower = INSTRUCTIONS_AVX2; narrower >= INSTRUCTIONS_BASELINE; narrower--) {
        for (int solid = 0; solid < 2; solid++) {
            frame_race r = race_for(it, 4, 0);
            double best[2];
            r.other_renderer->frame.instructions =
                (instruction_set)lesser_int(narrower, (int)best_instruction_set());
            r.options.style = r.other_options.style =
                solid ? PAINTER_STYLE_SOLID : PAINTER_STYLE_SHADED;
            race(our_frame, our_other_frame, &r, best);
            printf(" %.2f |", best[1] / best[0]);
            finish(&r, 0);
        }
    }
    putchar('\n');
    return (ratios){0};
}

ratios compare_threads(const subject *it)
{
    frame_race r = race_for(it, 1, 1);
    double best[2];
    race(our_frame, our_other_frame, &r, best);
    printf(" %.2f | %.2f | %.2f |\n", best[0], best[1], best[1] / best[0]);
    return finish(&r, best[1] / best[0]);
}
