#include "study/draft.h"

#include "scene/options.h"
#include "view/camera.h"

#define OUTLINE_MM 0.35 /* One of ISO 128's widths. The usual 0.5 would blot a small part. */
#define CREASE_ANGLE 20 /* A taper's shoulder shows. A finer angle asks for facets too. */

painter_options painter_draft_options(const painter_scene *scene)
{
    painter_options options = scene->options;
    options.hidden = PAINTER_HIDDEN_AUTO;
    if (options.edges == PAINTER_EDGES_AUTO || options.edges == PAINTER_EDGES_NONE)
        options.edges = PAINTER_EDGES_FEATURE;
    if (options.line_width == painter_options_default().line_width)
        options.line_width = OUTLINE_MM * POINTS_A_MM;
    if (options.crease_angle == painter_options_default().crease_angle)
        options.crease_angle = CREASE_ANGLE;
    return options;
}

/* Takes from the given options only those that bear on a drawing. */
static painter_options options_of_view(const painter_options *given, const char *name)
{
    painter_options options = *given;
    options_reset_all_but(&options, PAINTER_FOR_DRAFTS);
    painter_options_set(&options, "view", name, NULL);
    options.style = PAINTER_STYLE_HIDDEN_LINE;
    options.edges = options.edges == PAINTER_EDGES_AUTO ? PAINTER_EDGES_FEATURE : options.edges;
    options.samples = 16;
    return options;
}

static bool find_size(const draft *d, painter_renderer *r, draft_view *v, painter_error *error)
{
    staging *stage = &r->frame.staging;
    if (!staging_apply(stage, d->drawn, &v->options, error))
        return false;
    v->axes = camera_axes(stage->scene, &v->options);
    extents all = find_extents(stage->scene, r->frame.workers, &v->axes, scene_middle(stage->scene),
                               (point){0, 0});
    v->size = (point){all.x.high - all.x.low, all.y.high - all.y.low};
    v->middle = displaced(scene_middle(stage->scene), &v->axes,
                          (vec3){(all.x.low + all.x.high) / 2, (all.y.low + all.y.high) / 2, 0});
    return true;
}

/* The three views are of the whole part, even where one is a section, and so stay aligned. */
static bool measure_view(draft *d, painter_renderer *r, int which, painter_error *error)
{
    /* In first-angle projection, what stands to the right of the front is the view from the left.
     */
    const char *const names[] = {"front", "top", d->options.first_angle ? "left" : "right", "iso"};
    draft_view *v = &d->views[which];
    staging *stage = &r->frame.staging;
    v->options = options_of_view(&d->options, names[which]);
    if (which != ISO_VIEW)
        v->options.section = PAINTER_SECTION_NONE;
    if (!find_size(d, r, v, error))
        return false;
    if (stage->is_cut && stage->section.cut.segments.count > 0)
        d->plane = stage->section.cut.plane;
    if (!stage->is_cut)
        d->whole = stage->scene;
    return true;
}

/* Neither a section nor a pictorial view has hidden lines. */
static bool choose_section(draft *d, painter_renderer *r, painter_error *error)
{
    d->views[ISO_VIEW].options.hidden = PAINTER_HIDDEN_NONE;
    for (draft_view *v = d->views; v < d->views + ISO_VIEW; v++) {
        if (fabs(vec3_dot(v->axes.back, d->plane.normal)) < 1 - 1e-9)
            continue;
        v->options.section = PAINTER_SECTION_EYE_SIDE;
        v->options.hidden = PAINTER_HIDDEN_NONE;
        d->section = v;
        draft_view left = *v;
        if (!find_size(d, r, &left, error))
            return false;
        d->partial = left.size.x < v->size.x * (1 - 1e-4) || left.size.y < v->size.y * (1 - 1e-4);
    }
    return true;
}

/* A picture has whole pixels, so its camera is aimed a little aside to make up the difference. */
static void draw_view(draft *d, const draft_view *v)
{
    const medium *on = &d->sheet.medium;
    painter_options options = v->options;
    double a_mm = medium_pixels_a_mm(on),
           reach = width_in_pixels(on, fmax(options.line_width, options.point_size)) + 2 * a_mm;
    rect box = {floor(v->box.left * a_mm - reach), floor(v->box.top * a_mm - reach),
                ceil(v->box.right * a_mm + reach), ceil(v->box.bottom * a_mm + reach)};
    point aside = {rect_middle(box).x / a_mm - rect_middle(v->box).x,
                   rect_middle(v->box).y - rect_middle(box).y / a_mm};
    options.target = displaced(v->middle, &v->axes,
                               (vec3){aside.x / view_factor(v), aside.y / view_factor(v), 0});
    if (isnan(options.line_color.r))
        options.line_color = gray(d->sheet.dark);
    options.background.r = NAN;
    sheet_bare_picture(&d->sheet, box, d->drawn, &options);
}

static bool draw_sheet(draft *d, painter_renderer *r, painter_format format, painter_error *error)
{
    for (int i = 0; i < DRAFT_VIEWS; i++)
        if (!measure_view(d, r, i, error))
            return false;
    if (!choose_section(d, r, error) || !draft_lay_out(d, error))
        return false;
    sheet_begin_for_pens(&d->sheet, r, format, &d->options, error);
    for (int i = 0; i < DRAFT_VIEWS; i++)
        draw_view(d, &d->views[i]);
    draft_annotate(d);
    return sheet_finish(&d->sheet);
}

bool painter_draft(painter_renderer *renderer, const painter_scene *scene,
                   const painter_options *options, painter_format format, painter_error *error)
{
    draft d = {.scene = scene,
               .drawn = scene,
               .options = options ? *options : painter_draft_options(scene)};
    renderer->made = 0;
    bool with_facets =
        d.options.edges == PAINTER_EDGES_ALL || d.options.crease_angle < CREASE_ANGLE;
    bool ok =
        options_check(&d.options, error) &&
        (with_facets || draft_smooth_rounds(&d, renderer->frame.workers) || FAIL_MEMORY(error)) &&
        draw_sheet(&d, renderer, format, error);
    remake_free(&d.smoothed);
    return ok;
}
