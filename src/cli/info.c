/* painter info */
#include "cli/cli.h"

#include <math.h>

enum { MOST_LISTED = 40 };

/* A camera as the options that would give it. */
typedef struct stated_camera {
    painter_camera at;
    double zoom;
} stated_camera;

static double distance_between(painter_vec3 a, painter_vec3 b)
{
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

/* Puts the zoom that has the same effect in place of a scale. */
static bool zoom_for_scale(const painter_scene *scene, painter_options *options,
                           painter_error *error)
{
    painter_camera scaled, unscaled;
    if (!painter_scene_camera(scene, options, &scaled, error))
        return false;
    options->scale = NAN;
    if (!painter_scene_camera(scene, options, &unscaled, error))
        return false;
    options->zoom = distance_between(unscaled.eye, unscaled.target) /
                    distance_between(scaled.eye, scaled.target);
    return true;
}

/* An orthographic camera magnifies by drawing its target up to the eye, so as to cut nothing away.
 * People want the target that they aimed at, which a distant camera keeps, and a zoom. */
static bool state_camera(const job *work, stated_camera *camera, painter_error *error)
{
    painter_options options = work->options;
    camera->zoom = 1;
    if (options.projection == PAINTER_PERSPECTIVE)
        return painter_scene_camera(work->scene, &options, &camera->at, error);
    if (!isnan(options.scale) && !zoom_for_scale(work->scene, &options, error))
        return false;
    painter_camera distant;
    double zoom = options.zoom;
    options.zoom = 1e-6;
    if (!painter_scene_camera(work->scene, &options, &distant, error))
        return false;
    options.zoom = fmin(zoom, 1);
    if (!painter_scene_camera(work->scene, &options, &camera->at, error))
        return false;
    camera->zoom = fmax(zoom, 1) * (distance_between(camera->at.eye, distant.target) /
                                    distance_between(camera->at.eye, camera->at.target));
    camera->at.target = distant.target;
    return true;
}

static json_t *vector_json(painter_vec3 v)
{
    return json_pack("[fff]", v.x, v.y, v.z);
}

static json_t *object_json(const void *scene, size_t index)
{
    painter_object_info object = painter_scene_object(scene, index);
    painter_vec3 lower, upper;
    json_t *bounds = painter_scene_object_bounds(scene, index, &lower, &upper)
                         ? json_pack("[oo]", vector_json(lower), vector_json(upper))
                         : json_null();
    return json_pack("{ss ss? sI sI sI so sb}", "name", object.name, "part", object.part,
                     "triangles", (json_int_t)object.triangles, "lines", (json_int_t)object.lines,
                     "points", (json_int_t)object.points, "bounds", bounds, "hidden",
                     object.hidden);
}

static json_t *texture_json(const painter_material *material)
{
    return material->texture_name
               ? json_pack("{ss si si}", "name", material->texture_name, "width",
                           material->texture.width, "height", material->texture.height)
               : json_null();
}

static json_t *material_json(const void *scene, size_t index)
{
    painter_material material = painter_scene_material(scene, index);
    painter_color color = material.color;
    return json_pack("{ss so sf sf sf s[fff] si sf so}", "name", material.name, "color",
                     isnan(color.r) ? json_null() : json_pack("[fff]", color.r, color.g, color.b),
                     "specular", material.specular, "shininess", material.shininess, "opacity",
                     material.opacity, "emission", material.emission.r, material.emission.g,
                     material.emission.b, "sides", material.sides, "line_width",
                     material.line_width, "texture", texture_json(&material));
}

static exit_status print_json(const painter_scene *scene, const painter_options *options,
                              const stated_camera *camera)
{
    painter_scene_info info = painter_scene_describe(scene);
    json_t *view = json_pack("{so so so sf sf sf sf ss}", "eye", vector_json(camera->at.eye),
                             "target", vector_json(camera->at.target), "up",
                             vector_json(camera->at.up), "azimuth", camera->at.azimuth, "elevation",
                             camera->at.elevation, "zoom", camera->zoom, "fov", options->fov,
                             "projection", painter_options_choice(options, "projection").text);
    json_t *head =
        json_pack("{sI sI sI sI sI s[oo] ss so}", "triangles", (json_int_t)info.triangles,
                  "vertices", (json_int_t)info.vertices, "lines", (json_int_t)info.lines, "points",
                  (json_int_t)info.points, "lights", (json_int_t)info.lights, "bounds",
                  vector_json(info.lower), vector_json(info.upper), "units",
                  painter_options_choice(options, "units").text, "camera", view);
    const json_list lists[] = {{"objects", scene, info.objects, object_json},
                               {"materials", scene, info.materials, material_json}};
    return print_json_with_lists(head, lists, COUNT_OF(lists));
}

/* With enough digits to place it within a millionth of `extent`. */
static void print_vector(const char *label, painter_vec3 v, double extent)
{
    double largest = fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z)));
    int digits = 7 + (extent > 0 && largest > extent ? (int)fmin(log10(largest / extent), 10) : 0);
    printf("%s%.*g,%.*g,%.*g", label, digits, v.x + 0, digits, v.y + 0, digits, v.z + 0);
}

static void print_object(const painter_scene *scene, size_t index)
{
    painter_object_info object = painter_scene_object(scene, index);
    printf("  %s: %zu triangle%s", painter_object_name(scene, index).text, object.triangles,
           plural(object.triangles));
    if (object.lines > 0)
        printf(", %zu line%s", object.lines, plural(object.lines));
    if (object.points > 0)
        printf(", %zu point%s", object.points, plural(object.points));
    if (object.hidden)
        printf(", hidden");
}

static void print_material(const painter_scene *scene, size_t index)
{
    painter_material material = painter_scene_material(scene, index);
    painter_color color = material.color;
    printf("  %s:", material.name);
    if (!isnan(color.r))
        printf(" color %.3g,%.3g,%.3g", color.r, color.g, color.b);
    printf(" specular %.3g shininess %.4g opacity %.3g", material.specular, material.shininess,
           material.opacity);
    painter_color glow = material.emission;
    if (glow.r + glow.g + glow.b > 0)
        printf(" emission %.3g,%.3g,%.3g", glow.r, glow.g, glow.b);
    if (material.sides == 1)
        printf(" sides 1");
    if (material.line_width > 0)
        printf(" line-width %.4g", material.line_width);
    if (material.texture_name)
        printf(" texture \"%s\" (%dx%d)", material.texture_name, material.texture.width,
               material.texture.height);
}

static void print_list(const char *title, const painter_scene *scene, size_t count,
                       void print_item(const painter_scene *, size_t))
{
    printf("%-10s %zu\n", title, count);
    for (size_t i = 0; i < count && i < MOST_LISTED; i++) {
        print_item(scene, i);
        putchar('\n');
    }
    if (count > MOST_LISTED)
        printf("  and %zu more, which --json lists\n", count - MOST_LISTED);
}

static void print_text(const painter_scene *scene, const painter_options *options,
                       const stated_camera *camera)
{
    painter_scene_info info = painter_scene_describe(scene);
    painter_vec3 size = {info.upper.x - info.lower.x, info.upper.y - info.lower.y,
                         info.upper.z - info.lower.z};
    double extent = fmax(size.x, fmax(size.y, size.z));
    printf("triangles  %zu\nvertices   %zu\nlines      %zu\npoints     %zu\nlights     %zu\n",
           info.triangles, info.vertices, info.lines, info.points, info.lights);
    print_vector("bounds     ", info.lower, extent);
    print_vector(" to ", info.upper, extent);
    print_vector("\nsize       ", size, extent);
    if (options->units != PAINTER_UNITS_AUTO)
        printf(" %s", painter_options_choice(options, "units").text);
    print_vector("\ncamera     --eye ", camera->at.eye, extent);
    print_vector(" --target ", camera->at.target, extent);
    print_vector(" --up ", camera->at.up, 1);
    if (camera->zoom != 1)
        printf(" --zoom %.7g", camera->zoom);
    printf(" --fov %g%s\n           azimuth %.4g, elevation %.4g\n", options->fov,
           options->projection == PAINTER_PERSPECTIVE ? "" : " --projection orthographic",
           camera->at.azimuth, camera->at.elevation);
    print_list("objects", scene, info.objects, print_object);
    print_list("materials", scene, info.materials, print_material);
}

static exit_status run(const arguments *args, job *work)
{
    stated_camera camera;
    painter_error error;
    if (!state_camera(work, &camera, &error))
        return report_error(&error);
    if (argument_given(args, OPTION_JSON))
        return print_json(work->scene, &work->options, &camera);
    print_text(work->scene, &work->options, &camera);
    return DONE;
}

const command info_command = {
    .name = "info",
    .usage = "info INPUT...",
    .summary = "Counts, bounds, objects, materials and the camera",
    .examples = "  painter info model.obj\n"
                "  painter info models/beach.scene --azimuth 90 --json\n",
    .options = INPUT_OPTIONS | 1U << OPTION_JSON,
    .scope = PAINTER_FOR_CAMERA,
    .plan = plan_no_picture,
    .run = run,
};
