#include "library/callers.h"

#include <pthread.h>
#include <stdio.h>

enum { CALLERS = 3, FORMATS = PAINTER_FORMAT_TEXT + 1 };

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

static painter_scene *load_scene(int threads, painter_error *error)
{
    painter_scene *scene = painter_scene_new(error);
    if (scene && painter_scene_load(scene, "models/deck-chair.obj", threads, error) &&
        painter_scene_add_statements(scene,
                                     "material glass opacity 0.5\nsphere radius 0.4 segments "
                                     "48\nbox size 0.6 material glass",
                                     error))
        return scene;
    painter_scene_free(scene);
    return NULL;
}

static void *call(void *argument)
{
    caller *c = argument;
    painter_renderer *renderer = painter_renderer_new(c->threads, &c->error);
    painter_scene *own = c->shared ? NULL : load_scene(c->threads, &c->error);
    const painter_scene *scene = own ? own : c->shared;
    c->done = renderer && scene && make_pictures(c, renderer, scene);
    painter_scene_free(own);
    painter_renderer_free(renderer);
    return NULL;
}

bool callers_agree(bool share_a_scene)
{
    painter_scene *shared = share_a_scene ? load_scene(1, NULL) : NULL;
    caller callers[CALLERS], alone = {.shared = shared, .threads = 1};
    pthread_t threads[CALLERS];
    int started = 0, agreeing = 0;
    for (; started < CALLERS; started++) {
        callers[started] = (caller){.shared = shared, .threads = 1 + started};
        if (pthread_create(&threads[started], NULL, call, &callers[started]) != 0)
            break;
    }
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    call(&alone);
    for (int i = 0; i < started; i++) {
        if (callers[i].done && callers[i].digest == alone.digest)
            agreeing++;
        else
            fprintf(stderr, "caller %d: %s\n", i,
                    callers[i].done ? "its pictures differ" : callers[i].error.message);
    }
    painter_scene_free(shared);
    return agreeing == CALLERS;
}
