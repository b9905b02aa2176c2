/* The pipeline. */
#include "render/renderer.h"

painter_renderer *painter_renderer_new(int threads, painter_error *error)
{
    painter_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer || !(renderer->frame.workers = pool_new(threads))) {
        free(renderer);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    renderer->frame.instructions = best_instruction_set();
    return renderer;
}

void painter_renderer_free(painter_renderer *renderer)
{
    if (!renderer)
        return;
    pool_free(renderer->frame.workers);
    array_free(&renderer->frame.vertices);
    stroke_finder_free(&renderer->lines);
    raster_free(&renderer->raster);
    array_free(&renderer->encoded);
    free(renderer);
}

static bool begin_frame(painter_renderer *r, const painter_scene *scene,
                        const painter_options *options, painter_error *error)
{
    r->image.pixels = NULL;
    if (!frame_project(&r->frame, scene, options, error))
        return false;
    shader_prepare(&r->shader, scene, &r->frame.options, &r->frame.view);
    return true;
}

const painter_image *painter_render(painter_renderer *renderer, const painter_scene *scene,
                                    const painter_options *options, painter_error *error)
{
    const frame *f = &renderer->frame;
    const stroke_array *strokes = &renderer->lines.strokes;
    if (!begin_frame(renderer, scene, options, error))
        return NULL;
    if (strokes_find(&renderer->lines, f, &renderer->shader) &&
        raster_bin(&renderer->raster, f, strokes) &&
        raster_paint(&renderer->raster, f, &renderer->shader, strokes, &renderer->image))
        return &renderer->image;
    renderer->image.pixels = NULL;
    (void)FAIL_MEMORY(error);
    return NULL;
}

const uint32_t *painter_render_faces(painter_renderer *renderer, const painter_scene *scene,
                                     const painter_options *options, painter_error *error)
{
    if (!begin_frame(renderer, scene, options, error))
        return NULL;
    if (raster_bin(&renderer->raster, &renderer->frame, NULL) &&
        raster_number_faces(&renderer->raster, &renderer->frame))
        return renderer->raster.face_numbers.items;
    (void)FAIL_MEMORY(error);
    return NULL;
}
