/* The pipeline. */
#include "edges/select.h"
#include "render/renderer.h"
#include "strokes/join.h"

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
    fill_builder_free(&renderer->fills);
    path_list_free(&renderer->paths);
    array_free(&renderer->encoded);
    free(renderer);
}

static bool begin_frame(painter_renderer *r, const painter_scene *scene,
                        const painter_options *options, painter_error *error)
{
    r->made = 0;
    if (!frame_project(&r->frame, scene, options, error))
        return false;
    options = &r->frame.options;
    if (!style_paints_faces(options->style) && edges_wanted(options) == PAINTER_EDGES_NONE &&
        scene->lines.count == 0)
        return FAIL_OPTION(
            error, "this style paints no faces, so with no edges the picture would be blank");
    shader_prepare(&r->shader, scene, options, &r->frame.view);
    return true;
}

const painter_image *painter_render(painter_renderer *renderer, const painter_scene *scene,
                                    const painter_options *options, painter_error *error)
{
    const frame *f = &renderer->frame;
    const stroke_array *strokes = &renderer->lines.strokes;
    if (!begin_frame(renderer, scene, options, error))
        return NULL;
    if (!strokes_find(&renderer->lines, f, &renderer->shader, false) ||
        !raster_bin(&renderer->raster, f, strokes) ||
        !raster_paint(&renderer->raster, f, &renderer->shader, strokes, &renderer->image)) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    renderer->made = PAINTER_FOR_PIXELS;
    return &renderer->image;
}

const painter_drawing *painter_draw(painter_renderer *renderer, const painter_scene *scene,
                                    const painter_options *options, painter_error *error)
{
    const frame *f = &renderer->frame;
    const shader *s = &renderer->shader;
    path_list *paths = &renderer->paths;
    if (!begin_frame(renderer, scene, options, error))
        return NULL;
    bool filled = style_paints_faces(f->options.style);
    path_list_clear(paths);
    if (filled && !fills_draw(&renderer->fills, f, s, paths, error))
        return NULL;
    if (!strokes_find(&renderer->lines, f, s, true) ||
        !strokes_draw(&renderer->lines.strokes, &f->options, paths)) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    renderer->drawing = (painter_drawing){.width = f->options.width,
                                          .height = f->options.height,
                                          .units_a_pixel = units_a_pixel(&f->options),
                                          .has_background = !s->transparent &&
                                                            (filled || s->background != 0xffffff),
                                          .background = s->background};
    path_list_show(paths, &renderer->drawing);
    renderer->made = PAINTER_FOR_VECTORS;
    return &renderer->drawing;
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
