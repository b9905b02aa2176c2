/* `make test-threads` runs these under ThreadSanitizer. */
#include "library/samples.h"

#include <pthread.h>

enum { CALLERS = 4, FORMATS = PAINTER_FORMAT_TEXT + 1 };

typedef struct caller {
    const painter_scene *shared;
    int threads;
    bool done;
    painter_error error;
    uint64_t digest; /* Of all that it made. */
} caller;

static bool digest_picture(caller *c, painter_renderer *renderer, painter_format format)
{
    painter_bytes bytes;
    if (!painter_encode(renderer, format, &bytes, &c->error))
        return false;
    for (size_t i = 0; i < bytes.size; i++)
        c->digest = c->digest * 31 + ((const uint8_t *)bytes.data)[i];
    return true;
}

/* Outlines come first, so that the callers race to find the scene's edges. */
static bool make_pictures(caller *c, painter_renderer *renderer, const painter_scene *scene)
{
    painter_options options = painter_scene_options(scene);
    options.width = 160;
    options.height = 120;
    bool ok = true;
    for (int i = 0; ok && i < 4 * FORMATS; i++) {
        painter_format format = i % FORMATS;
        options.style = PAINTER_STYLE_HIDDEN_LINE - i / FORMATS;
        ok = painter_render_for(renderer, scene, &options, format, &c->error) &&
             digest_picture(c, renderer, format);
    }
    options.order = PAINTER_ORDER_CENTROID;
    painter_sheet sheet = {PAINTER_FORMAT_PNG, 320, 180};
    painter_report *report = ok ? painter_explain(renderer, scene, &options, &c->error) : NULL;
    ok = report && painter_explain_sheet(renderer, scene, &options, report, sheet, &c->error) &&
         digest_picture(c, renderer, sheet.format);
    painter_report_free(report);
    options.order = PAINTER_ORDER_RAYCAST;
    return ok && painter_render(renderer, scene, &options, &c->error) &&
           digest_picture(c, renderer, PAINTER_FORMAT_PNG);
}

static void *call(void *argument)
{
    caller *c = argument;
    painter_renderer *renderer = painter_renderer_new(c->threads, NULL);
    painter_scene *own = painter_scene_new(NULL);
    c->done = (c->shared || painter_scene_load(own, "models/beach.scene", c->threads, &c->error)) &&
              make_pictures(c, renderer, c->shared ? c->shared : own);
    painter_scene_free(own);
    painter_renderer_free(renderer);
    return NULL;
}

static void expect_all_as_one_alone(const painter_scene *shared)
{
    caller callers[CALLERS], alone = {.shared = shared, .threads = 1};
    pthread_t threads[CALLERS];
    for (int i = 0; i < CALLERS; i++) {
        callers[i] = (caller){.shared = shared, .threads = 1 + i};
        cr_assert_eq(pthread_create(&threads[i], NULL, call, &callers[i]), 0);
    }
    for (int i = 0; i < CALLERS; i++)
        pthread_join(threads[i], NULL);
    call(&alone);
    for (int i = 0; i < CALLERS; i++) {
        cr_expect(callers[i].done, "%s", callers[i].error.message);
        cr_expect_eq(callers[i].digest, alone.digest, "caller %d", i);
    }
}

Test(threads, may_share_a_scene)
{
    painter_scene *scene = busy_scene();
    expect_all_as_one_alone(scene);
    painter_scene_free(scene);
}

Test(threads, may_each_load_a_scene)
{
    expect_all_as_one_alone(NULL);
}
