/* The stages, by name:
 *
 *     scene -> primitives -+-> classic: sort, fill far to near -+
 *                          +-> cures: cut, order, fill ---------+
 *                          +-> exact, by sample ----------------+-> strokes on top -> image
 *                          +-> rays ----------------------------+
 *                          +-> any order, by polygon ------------> strokes on top -> drawing
 */
#include "drawing/dots.h"
#include "drawing/fills.h"
#include "drawing/overdraw.h"
#include "drawing/section_ink.h"
#include "drawing/strokes.h"
#include "render/renderer.h"
#include "view/camera.h"
#include "view/edges.h"
#include "visibility/light_picture.h"
#include "write/formats.h"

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
    frame_free(&renderer->frame);
    light_pictures_free(&renderer->shadows);
    shadows_free(&renderer->shadows);
    stroke_finder_free(&renderer->lines);
    raster_free(&renderer->raster);
    classic_painter_free(&renderer->classic);
    cure_free(&renderer->cure);
    exact_filler_free(&renderer->exact);
    ray_tree_free(&renderer->caster.tree);
    figure_free(&renderer->figure);
    array_free(&renderer->encoded);
    free(renderer);
}

void renderer_shed(painter_renderer *r)
{
    r->made = 0;
    stroke_finder_free(&r->lines);
    raster_free(&r->raster);
    exact_filler_free(&r->exact);
    figure_free(&r->figure);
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
    if (options->order == PAINTER_ORDER_ZBUFFER && style_paints_faces(options->style) &&
        kind == PAINTER_FOR_VECTORS)
        return FAIL_OPTION(error,
                           "the zbuffer order finds pixels, not polygons; write a PNG instead");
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
    r->made_sheet = false;
    if (!frame_project(f, scene, options, kind, error) || !check_combination(f, kind, error))
        return false;
    shader_prepare(&r->shader, f);
    return cure_begin(&r->cure, (options ? options : &scene->options)->order, f, &r->shader, error);
}

/* Whether strokes are worth the time that it takes to make sure that none lies on another. */
static bool may_be_plotted(const frame *f, const stroke_finder *lines)
{
    return medium_is_paper(&f->medium) || f->staging.is_cut ||
           (!style_paints_faces(f->options.style) && lines->sources.several_inks &&
            f->scene->point_count == 0);
}

bool renderer_find_strokes(painter_renderer *r, bool for_paths)
{
    const frame *f = &r->frame;
    stroke_finder *lines = &r->lines;
    bool dashed = f->options.hidden != PAINTER_HIDDEN_NONE;
    return cure_find_strokes(&r->cure, lines, &r->shader, for_paths) &&
           strokes_add_cut(&lines->strokes, &r->shader) &&
           (!(for_paths || dashed) || !may_be_plotted(f, lines) ||
            strokes_drop_overdraw(&lines->strokes, f)) &&
           (!dashed || strokes_dash_hidden(&lines->strokes, f)) &&
           strokes_add_hatching(&lines->strokes, &r->shader) &&
           stroke_runs_add(&lines->result.runs, &lines->strokes);
}

static bool fill_samples(painter_renderer *r, const linework *strokes)
{
    const frame *f = &r->frame;
    if (!raster_begin(&r->raster, f, &r->shader, strokes))
        return false;
    if (f->casts_rays)
        return raycast_paint(&r->caster, &r->raster);
    if (r->cure.fill && style_paints_faces(f->options.style))
        return classic_paint_pieces(&r->classic, &r->raster, &r->cure.list, r->cure.fill);
    if (f->options.order != PAINTER_ORDER_EXACT && style_paints_faces(f->options.style))
        return classic_paint(&r->classic, &r->raster);
    return exact_paint(&r->exact, &r->raster);
}

/* Rays have no use for the lights' pictures. */
static bool prepare_shadows(painter_renderer *r)
{
    return shadows_prepare(&r->shadows, &r->shader) &&
           (r->frame.casts_rays || light_pictures_take(&r->shadows));
}

static bool make_image(painter_renderer *r, painter_error *error)
{
    bool ok =
        prepare_shadows(r) && renderer_find_strokes(r, false) && fill_samples(r, &r->lines.result);
    r->image = r->raster.image;
    return ok || FAIL_MEMORY(error);
}

static bool make_drawing(painter_renderer *r, painter_error *error)
{
    const frame *f = &r->frame;
    const shader *s = &r->shader;
    bool filled = style_paints_faces(f->options.style);
    figure_clear(&r->figure);
    r->figure.drawing = (painter_drawing){.width = f->options.width,
                                          .height = f->options.height,
                                          .units_a_pixel = units_a_pixel(&f->options),
                                          .has_background = !s->transparent &&
                                                            (filled || s->background != 0xffffff),
                                          .background = s->background,
                                          .paper_width = f->medium.paper.x,
                                          .paper_height = f->medium.paper.y};
    r->figure.for_pens = !filled;
    if (!prepare_shadows(r))
        return FAIL_MEMORY(error);
    shadows_shed(&r->shadows); /* The fills need the room. */
    if (filled && !(cure_is_unfinished(&r->cure) || cure_is_marked(&r->cure)
                        ? cure_draw_pieces(&r->cure, s, &r->figure.paths, error)
                        : fills_draw(f, s, &r->figure.paths, error)))
        return false;
    /* Without faces, the paths are in an order for a pen, which pays no heed to objects. */
    bool ok = renderer_find_strokes(r, true) && strokes_drop_hidden_dots(&r->lines.strokes, f) &&
              strokes_draw(&r->lines.strokes, &r->lines.result.patches, f, &r->figure.paths);
    array_free(&r->lines.strokes); /* Encoding takes as much memory again. */
    return (ok && (!filled || figure_name_paths(&r->figure, f->scene)) &&
            figure_end_section(&r->figure, (figure_section){0})) ||
           FAIL_MEMORY(error);
}

static bool same_size(const painter_options *a, painter_options b)
{
    return a->width == b.width && a->height == b.height;
}

/* A machine cuts what a DXF says. A scene file's size in pixels is meant for its pictures. */
bool painter_keeps_true_size(const painter_scene *scene, const painter_options *options,
                             painter_format format)
{
    return format == PAINTER_FORMAT_DXF && !painter_options_on_paper(options) &&
           (same_size(options, scene->options) || same_size(options, painter_options_default())) &&
           options->projection == PAINTER_ORTHOGRAPHIC && options->zoom == 1 &&
           isnan(options->eye.x);
}

static void take_paper_that_fits(painter_options *options, const painter_scene *scene)
{
    options->scale = isnan(options->scale) ? 1 : options->scale;
    double side = scene_diagonal(scene) * (1 + options->explode) * units_in_mm(options->units) *
                  options->scale;
    side = lesser(ceil(side) + 10, floor(MOST_PIXELS_ACROSS / POINTS_A_MM) - 1);
    options_set_paper(options, (point){side, side});
}

bool painter_render_for(painter_renderer *renderer, const painter_scene *scene,
                        const painter_options *options, painter_format format, painter_error *error)
{
    unsigned kind = painter_format_scope(format);
    painter_options own = options ? *options : scene->options;
    painter_options_suit_format(&own, format);
    if (painter_keeps_true_size(scene, &own, format))
        take_paper_that_fits(&own, scene);
    if (!output_format_check(format, error) ||
        !renderer_begin(renderer, scene, &own, kind, error) ||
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
               ? &renderer->figure.drawing
               : NULL;
}

bool painter_count_pieces(painter_renderer *renderer, const painter_scene *scene,
                          const painter_options *options, painter_pieces *count,
                          painter_error *error)
{
    painter_options cutting = options ? *options : scene->options;
    cutting.show_cuts = true; /* Pixels need none of the exact order's cuts, unless they show. */
    if (!renderer_begin(renderer, scene, &cutting, PAINTER_FOR_PIXELS, error))
        return false;
    *count = renderer->cure.count;
    return true;
}

const uint32_t *painter_render_faces(painter_renderer *renderer, const painter_scene *scene,
                                     const painter_options *options, painter_error *error)
{
    painter_options in_points = options ? *options : scene->options;
    in_points.dpi = 72;
    if (!renderer_begin(renderer, scene, &in_points, PAINTER_FOR_PIXELS, error))
        return NULL;
    if (!fill_samples(renderer, NULL)) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    const frame *f = &renderer->frame;
    uint32_t *numbers = renderer->raster.face_numbers.items;
    for (size_t i = 0; f->scene != scene && i < renderer->raster.face_numbers.count; i++)
        numbers[i] = numbers[i] == PAINTER_NO_FACE ? numbers[i] : frame_face_origin(f, numbers[i]);
    return numbers;
}
