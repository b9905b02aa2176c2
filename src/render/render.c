/* The pipeline. */
#include "edges/select.h"
#include "order/steps.h"
#include "raster/unseen.h"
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
    array_free(&renderer->frame.step_keys);
    array_free(&renderer->frame.unseen);
    stroke_finder_free(&renderer->lines);
    raster_free(&renderer->raster);
    fill_builder_free(&renderer->fills);
    ray_tree_free(&renderer->caster.tree);
    page_free(&renderer->page);
    array_free(&renderer->encoded);
    free(renderer);
}

static bool check_combination(const frame *f, unsigned kind, painter_error *error)
{
    const painter_options *options = &f->options;
    if (!style_paints_faces(options->style) && edges_wanted(options) == PAINTER_EDGES_NONE &&
        f->scene->lines.count == 0)
        return FAIL_OPTION(
            error, "this style paints no faces, so with no edges the picture would be blank");
    if (f->casts_rays && kind == PAINTER_FOR_VECTORS)
        return FAIL_OPTION(error,
                           "the raycast order finds pixels, not polygons; write a PNG instead");
    if (f->casts_rays && (!isnan(options->step) || options->marked > 0))
        return FAIL_OPTION(error,
                           "the raycast order does not paint face by face, and so has no steps");
    return true;
}

bool renderer_begin(painter_renderer *r, const painter_scene *scene, const painter_options *options,
                    unsigned kind, painter_error *error)
{
    frame *f = &r->frame;
    r->made = 0;
    if (!frame_project(f, scene, options, kind == PAINTER_FOR_TEXT, error) ||
        !check_combination(f, kind, error))
        return false;
    shader_prepare(&r->shader, f);
    r->raster.sampler = (sampler){0};
    return (frame_take_step(f) &&
            (!f->casts_rays || ray_caster_prepare(&r->caster, &r->shader, &r->raster.sampler))) ||
           FAIL_MEMORY(error);
}

static bool make_image(painter_renderer *r, painter_error *error)
{
    frame *f = &r->frame;
    return (find_unseen_faces(&r->raster, f, &r->shader) &&
            strokes_find(&r->lines, f, &r->shader, false) &&
            raster_bin(&r->raster, f, &r->lines.runs) &&
            raster_paint(&r->raster, f, &r->shader, &r->lines.runs, &r->image)) ||
           FAIL_MEMORY(error);
}

static bool make_drawing(painter_renderer *r, painter_error *error)
{
    const frame *f = &r->frame;
    const shader *s = &r->shader;
    bool filled = style_paints_faces(f->options.style);
    page_clear(&r->page);
    r->page.drawing = (painter_drawing){.width = f->options.width,
                                        .height = f->options.height,
                                        .units_a_pixel = units_a_pixel(&f->options),
                                        .has_background = !s->transparent &&
                                                          (filled || s->background != 0xffffff),
                                        .background = s->background};
    if (filled && !fills_draw(&r->fills, f, s, &r->page.paths, error))
        return false;
    /* The lines of a large mesh need its memory. */
    if (edges_wanted(&f->options) != PAINTER_EDGES_NONE)
        fill_builder_free(&r->fills);
    return (strokes_find(&r->lines, f, s, true) &&
            strokes_draw(&r->lines.strokes, &f->options, &r->page.paths) &&
            page_end_section(&r->page, (page_section){0})) ||
           FAIL_MEMORY(error);
}

bool painter_render_for(painter_renderer *renderer, const painter_scene *scene,
                        const painter_options *options, painter_format format, painter_error *error)
{
    unsigned kind = painter_format_scope(format);
    if (!renderer_begin(renderer, scene, options, kind, error) ||
        !(kind == PAINTER_FOR_VECTORS ? make_drawing : make_image)(renderer, error))
        return false;
    renderer->made = kind;
    return true;
}

const painter_image *painter_render(painter_renderer *renderer, const painter_scene *scene,
                                    const painter_options *options, painter_error *error)
{
    return painter_render_for(renderer, scene, options, PAINTER_FORMAT_PNG, error)
               ? &renderer->image
               : NULL;
}

const painter_drawing *painter_draw(painter_renderer *renderer, const painter_scene *scene,
                                    const painter_options *options, painter_error *error)
{
    return painter_render_for(renderer, scene, options, PAINTER_FORMAT_SVG, error)
               ? &renderer->page.drawing
               : NULL;
}

const uint32_t *painter_render_faces(painter_renderer *renderer, const painter_scene *scene,
                                     const painter_options *options, painter_error *error)
{
    if (!renderer_begin(renderer, scene, options, PAINTER_FOR_PIXELS, error))
        return NULL;
    if (raster_bin(&renderer->raster, &renderer->frame, NULL) &&
        raster_number_faces(&renderer->raster, &renderer->frame))
        return renderer->raster.face_numbers.items;
    (void)FAIL_MEMORY(error);
    return NULL;
}
