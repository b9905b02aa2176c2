/* From a renderer's picture to bytes and files. */
#include "render/renderer.h"
#include "write/formats.h"

static bool encode(painter_renderer *renderer, painter_format format, byte_array *out)
{
    const output_format *writer = output_format_of(format);
    pool *workers = renderer->frame.workers;
    const medium *on = &renderer->frame.medium;
    if (writer->encode_figure)
        return writer->encode_figure(workers, &renderer->figure, out);
    return writer->encode_image(workers, &renderer->image, out) &&
           (!medium_is_paper(on) || png_state_resolution(out, 72 * on->pixels_a_point));
}

static bool check_picture(const painter_renderer *renderer, painter_format format,
                          painter_error *error)
{
    if (!output_format_check(format, error))
        return false;
    if (format == PAINTER_FORMAT_GIF)
        return FAIL_OPTION(error, "GIF is for animations; write a PNG instead");
    if (renderer->made != painter_format_scope(format))
        return FAIL_OPTION(error, "there is no picture to encode in that format");
    if (format == PAINTER_FORMAT_DXF && !renderer->figure.for_pens)
        return FAIL_OPTION(error, "DXF holds only lines, and this picture has more");
    return true;
}

bool painter_encode(painter_renderer *renderer, painter_format format, painter_bytes *bytes,
                    painter_error *error)
{
    if (!check_picture(renderer, format, error))
        return false;
    renderer->encoded.count = 0;
    if (!encode(renderer, format, &renderer->encoded))
        return FAIL_MEMORY(error);
    *bytes = (painter_bytes){renderer->encoded.items, renderer->encoded.count};
    return true;
}

bool painter_write(painter_renderer *renderer, painter_format format, const char *path,
                   painter_error *error)
{
    if (format == PAINTER_FORMAT_DXF)
        return check_picture(renderer, format, error) && write_dxf(&renderer->figure, path, error);
    painter_bytes bytes;
    return painter_encode(renderer, format, &bytes, error) &&
           painter_file_write(path, bytes, error);
}

bool painter_save(const painter_scene *scene, const painter_options *options, const char *path,
                  painter_error *error)
{
    painter_format format;
    if (!painter_format_find(path, &format, error) || !painter_output_check(scene, path, error))
        return false;
    painter_options own = scene->options;
    if (format == PAINTER_FORMAT_TEXT)
        painter_options_size_for_text(&own, PAINTER_TEXT_COLUMNS, PAINTER_TEXT_ROWS);
    painter_renderer *renderer = painter_renderer_new(0, error);
    bool saved = renderer &&
                 painter_render_for(renderer, scene, options ? options : &own, format, error) &&
                 painter_write(renderer, format, path, error);
    painter_renderer_free(renderer);
    return saved;
}
