#include "view/staging.h"

#include "scene/assembly.h"
#include "scene/options.h"
#include "view/camera.h"

/* In diagonals. A plane that is typed as 12.7 meets a face that an STL's floats put at 12.6999998.
 */
#define ON_THE_PLANE 2e-7

/* A plane is seen edge-on if the sine of the eye's angle over it is less. */
#define EDGE_ON 1e-9

void staging_free(staging *s)
{
    remake_free(&s->assembly);
    section_free(&s->section);
}

static bool assemble(staging *s, const painter_options *options, painter_error *error)
{
    if (s->assembled_revision != s->scene->revision ||
        s->assembled_for.explode != options->explode ||
        strcmp(s->assembled_for.hide, options->hide) != 0) {
        s->assembled_revision = 0;
        if (!assembly_make(&s->assembly, s->scene, options, error))
            return false;
        s->assembled_revision = s->scene->revision;
        s->assembled_for = *options;
    }
    s->scene = &s->assembly.scene;
    return true;
}

static bool cut_away(staging *s, const painter_options *options, painter_error *error)
{
    vec3 at = isnan(options->section_point.x) ? scene_middle(s->scene) : options->section_point;
    vec3 normal = vec3_unit(options->section_normal);
    double lean = vec3_dot(camera_direction_from(s->scene, options, at), normal);
    if (options->section == PAINTER_SECTION_EYE_SIDE && lean < -EDGE_ON) {
        normal = vec3_scale(normal, -1);
        lean = -lean;
    }
    s->cut_faces_eye = lean > EDGE_ON;
    cutting_plane plane = {normal, vec3_dot(normal, at), ON_THE_PLANE * scene_diagonal(s->scene)},
                  last = s->section.cut.plane;
    if (s->cut_revision != s->scene->revision || !vec3_equal(plane.normal, last.normal) ||
        plane.level != last.level) {
        s->cut_revision = 0;
        if (!section_make(&s->section, s->scene, plane))
            return FAIL_MEMORY(error);
        s->cut_revision = s->scene->revision;
    }
    vec3 lower = s->scene->lower, upper = s->scene->upper;
    s->scene = &s->section.made.scene;
    return s->scene->vertices.count > 0 ||
           FAIL_OPTION(
               error, "the section cuts away the whole scene, which lies from %g,%g,%g to %g,%g,%g",
               lower.x, lower.y, lower.z, upper.x, upper.y, upper.z);
}

bool staging_apply(staging *s, const painter_scene *source, const painter_options *options,
                   painter_error *error)
{
    s->scene = source;
    s->is_assembled = assembly_is_changed(source, options);
    s->is_cut = options->section != PAINTER_SECTION_NONE;
    s->cut_faces_eye = false;
    return options_check(options, error) &&
           (source->vertices.count > 0 || FAIL_INPUT(error, "the scene has nothing to draw")) &&
           (!s->is_assembled || assemble(s, options, error)) &&
           (!s->is_cut || cut_away(s, options, error));
}

void staging_hold_side(const staging *s, painter_options *options)
{
    if (!s->is_cut)
        return;
    options->section = PAINTER_SECTION_NORMAL_SIDE;
    options->section_normal = s->section.cut.plane.normal;
}

uint32_t staging_origin(const staging *s, uint32_t index)
{
    index = s->is_cut ? s->section.made.origins.items[index] : index;
    return s->is_assembled ? remake_origin(&s->assembly, index) : index;
}

static void forget_arrangement(painter_options *options)
{
    options->section = PAINTER_SECTION_NONE;
    options->explode = 0;
    memset(options->hide, 0, sizeof options->hide);
}

bool painter_scene_rearrange(painter_scene *scene, painter_options *options, painter_error *error)
{
    staging s = {0};
    bool ok = staging_apply(&s, scene, options, error);
    if (ok && s.scene != scene)
        remake_hand_over(s.is_cut ? &s.section.made : &s.assembly, scene);
    if (ok) {
        forget_arrangement(options);
        forget_arrangement(&scene->options);
    }
    staging_free(&s);
    return ok;
}
