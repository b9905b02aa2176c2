#include "view/frame.h"

#include "scene/cutouts.h"
#include "view/camera.h"
#include "view/lights.h"

/* Depth keys and bounds are floats. */
#define FARTHEST_VIEW 1e20

void frame_free(frame *f)
{
    pool_free(f->workers);
    primitives_free(&f->primitives);
    array_free(&f->step_keys);
    staging_free(&f->staging);
    remake_free(&f->remade);
    polygons_free(&f->polygons);
    array_free(&f->normals.of_faces);
}

static bool remake_scene(frame *f)
{
    if (!f->options.textures || !f->scene->has_cutouts)
        return true;
    bool blending = style_paints_faces(f->options.style);
    if (f->remade_revision != f->scene->revision || f->remade_blending != blending) {
        f->remade_revision = 0;
        f->remade_blending = blending;
        if (!cutouts_cut(&f->remade, f->scene, blending))
            return false;
        f->remade_revision = f->scene->revision;
    }
    f->scene = &f->remade.scene;
    return true;
}

static bool find_normals(frame *f)
{
    bool smooth = f->options.shading == PAINTER_SHADING_SMOOTH && is_lit(&f->options);
    return polygons_survey(&f->polygons, f->scene) &&
           (!smooth || normals_find(&f->normals, &f->polygons, f->crease_cosine, f->workers));
}

/* A few are plain markers. Many are about as wide as they would be apart on a surface in the
 * picture. */
static double dot_width(const frame *f)
{
    const painter_options *options = &f->options;
    if (!isnan(options->point_size))
        return width_in_pixels(&f->medium, options->point_size);
    double area = (double)options->width * options->height;
    return f->as_text ? 1
                      : round(4 * clamp(0.6 * sqrt(area / (double)f->scene->point_count), 1.5,
                                        clamp(sqrt(area) / 130, 3, 64))) /
                            4;
}

static bool set_medium(frame *f, unsigned kind, painter_error *error)
{
    f->medium = medium_of(&f->options, kind);
    f->medium.is_panel = f->in_sheet;
    f->options.width = f->medium.width;
    f->options.height = f->medium.height;
    f->options.line_width = width_in_pixels(&f->medium, f->options.line_width);
    return medium_check(&f->medium, error);
}

bool frame_project(frame *f, const painter_scene *scene, const painter_options *options,
                   unsigned kind, painter_error *error)
{
    bool as_text = kind == PAINTER_FOR_TEXT;
    painter_camera camera;
    f->scene = f->source = scene;
    f->options = options ? *options : scene->options;
    f->as_text = as_text;
    if (!staging_apply(&f->staging, scene, &f->options, error) || !set_medium(f, kind, error))
        return false;
    f->scene = scene = f->staging.scene;
    if (!camera_find(scene, f->workers, &f->options, &f->medium, &camera, error))
        return false;
    f->dot_width = scene->point_count > 0 ? dot_width(f) : 0;
    f->widest_line = greater(greater(f->options.line_width, f->dot_width),
                             width_in_pixels(&f->medium, scene->widest_line));
    /* An outline is as wide as a character, and those of a whole mesh would leave no face. */
    if (as_text && f->options.style == PAINTER_STYLE_SOLID &&
        f->options.edges == PAINTER_EDGES_AUTO)
        f->options.edges = PAINTER_EDGES_FEATURE;
    f->casts_rays =
        f->options.order == PAINTER_ORDER_RAYCAST && style_paints_faces(f->options.style);
    if (f->options.order == PAINTER_ORDER_RAYCAST)
        f->options.order = PAINTER_ORDER_EXACT;
    f->view = view_from_camera(scene, &f->options, &camera, pixel_tallness(as_text));
    /* Paper is no whole number of points, and a vector drawing has its true size. */
    if (kind == PAINTER_FOR_VECTORS && medium_is_paper(&f->medium))
        f->view.center =
            (point){f->medium.paper.x * POINTS_A_MM / 2, f->medium.paper.y * POINTS_A_MM / 2};
    /* A prism's sides may bend by just the angle, and must not be picked at random. */
    f->crease_cosine = point_on_circle(lesser(f->options.crease_angle + 0.01, 180)).x;
    if (f->view.diagonal > FARTHEST_VIEW || f->view.least_depth > FARTHEST_VIEW ||
        f->view.diagonal < 1 / FARTHEST_VIEW)
        return FAIL_OPTION(error, "the distance from eye to target is out of all proportion to "
                                  "the scene");
    return (remake_scene(f) && find_normals(f) &&
            primitives_make(&f->primitives, f->scene, &f->view, f->workers, f->instructions)) ||
           FAIL_MEMORY(error);
}
