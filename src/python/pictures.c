/* Options as a block that Python holds but does not look into, and the calls that need its fields.
 */
#include "python/export.h"
#include "render/into.h"
#include "scene/assembly.h"
#include "scene/values.h"

#include <painter/front_end.h>
#include <stdlib.h>

typedef struct scene_counts {
    size_t triangles, lines, points, warnings;
} scene_counts;

EXPORT const char *python_version(void)
{
    return PAINTER_VERSION;
}

EXPORT scene_counts python_count(const painter_scene *scene)
{
    painter_scene_info info = painter_scene_describe(scene);
    return (scene_counts){info.triangles, info.lines, info.points, info.warnings};
}

EXPORT size_t python_options_size(void)
{
    return sizeof(painter_options);
}

EXPORT void python_options_of(const painter_scene *scene, bool to_draft, painter_options *options)
{
    *options = (to_draft ? painter_draft_options : painter_scene_options)(scene);
}

EXPORT bool python_parse_color(const char *text, painter_color *color)
{
    return parse_color(text, 1, color, NULL);
}

/* The array that a picture needs: RGB, or RGBA. */
EXPORT void python_image_shape(const painter_image *image, int shape[3])
{
    shape[0] = image->height;
    shape[1] = image->width;
    shape[2] = 4 - image->channels % 2;
}

EXPORT void python_copy_image(const painter_image *image, const int shape[3], uint8_t *pixels)
{
    image_copy_into(image, (painter_image){shape[1], shape[0], shape[2], pixels},
                    (size_t)shape[1] * (size_t)shape[2]);
}

EXPORT bool python_render_for(painter_renderer *renderer, const painter_scene *scene,
                              painter_options *options, painter_format format, painter_error *error)
{
    if (format == PAINTER_FORMAT_TEXT)
        painter_options_size_for_text(options, PAINTER_TEXT_COLUMNS, PAINTER_TEXT_ROWS);
    return painter_render_for(renderer, scene, options, format, error);
}

EXPORT bool python_compare(painter_renderer *renderer, const painter_scene *scene,
                           const painter_options *options, const char *const *variations,
                           size_t count, painter_format format, painter_error *error)
{
    return painter_compare(renderer, scene, options, variations, count,
                           (painter_sheet){.format = format}, error);
}

EXPORT bool python_is_rearranged(const painter_scene *scene, const painter_options *options)
{
    return scene_is_rearranged(scene, options);
}

EXPORT bool python_explain_sheet(painter_renderer *renderer, const painter_scene *scene,
                                 const painter_options *options, const painter_report *report,
                                 painter_format format, painter_error *error)
{
    return painter_explain_sheet(renderer, scene, options, report,
                                 (painter_sheet){.format = format}, error);
}

EXPORT bool python_animate(const painter_scene *scene, const painter_options *options, bool steps,
                           int frames, int frames_a_second, painter_format format, const char *path,
                           painter_error *error)
{
    painter_animation animation = {
        .steps = steps, .frames = frames, .frames_a_second = frames_a_second, .format = format};
    return painter_animate(scene, options, &animation, path, error);
}

EXPORT void python_free(void *block)
{
    free(block);
}
