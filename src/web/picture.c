/* Pictures for the canvas and for saving. */
#include "web/engine.h"

#include "base/wide.h"
#include "study/faults.h"
#include "write/formats.h"

#define OPAQUE 0xff000000U
#define MOST_OF_MAGENTA 0x5808b8 /* Leaves a quarter of each channel to the picture. */

static index_array canvas; /* Red is the low byte. */
static size_t steps;       /* Of the last picture. */

SPECIALIZED void expand(const uint8_t *restrict from, int channels, uint32_t *restrict to,
                        size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = from + i * channels;
        uint32_t color = channels < 3 ? pixel[0] * 0x010101U
                                      : (uint32_t)(pixel[0] | pixel[1] << 8 | pixel[2] << 16);
        to[i] = color | (channels % 2 ? OPAQUE : (uint32_t)pixel[channels - 1] << 24);
    }
}

static bool fill_canvas(const painter_image *image)
{
    if (!array_resize(&canvas, (size_t)image->width * (size_t)image->height))
        return FAIL_MEMORY(&engine.error);
    if (image->channels == 1)
        expand(image->pixels, 1, canvas.items, canvas.count);
    else if (image->channels == 3)
        expand(image->pixels, 3, canvas.items, canvas.count);
    else
        expand(image->pixels, image->channels, canvas.items, canvas.count);
    return true;
}

/* Only counts the wrong pixels. Telling their kinds apart would take several frames' time. */
static bool find_wrong_pixels(bool marks)
{
    static face_maps maps;
    const painter_options *options = &engine.options;
    if (!face_maps_make(&maps, engine.renderer, engine.scene, options, &engine.error))
        return false;
    for (size_t i = 0; marks && i < canvas.count; i++)
        if (maps.shown.items[i] != maps.right[i])
            canvas.items[i] = OPAQUE | ((canvas.items[i] >> 2 & 0x3f3f3f) + MOST_OF_MAGENTA);
    painter_report counts = {.order = options->order,
                             .covered_pixels = maps.covered,
                             .wrong_pixels = maps.wrong,
                             .pieces = maps.pieces};
    return reply("\t%s%s", painter_report_summary(&counts).text,
                 maps.wrong > 0 ? " Click or tap a wrong part to see why." : "");
}

/* Replies with the address of the RGBA pixels and the palette. If wrong pixels are counted or
 * marked, and the picture can have any, a sentence about them follows. */
EXPORT(bool, paint)(bool counts, bool marks)
{
    const painter_image *image =
        painter_render(engine.renderer, engine.scene, &engine.options, &engine.error);
    steps = image && order_is_cure(engine.options.order) ? engine.renderer->cure.count.pieces
                                                         : engine.scene->faces.count;
    return image && fill_canvas(image) &&
           reply("%zu\t%s", (size_t)canvas.items,
                 engine.renderer->shader.palette == IN_COLOR ? "color" : "gray") &&
           (!(counts || marks) || why_no_faults() || find_wrong_pixels(marks));
}

/* Replies with the number of steps in the last picture, and with what each of them paints. */
EXPORT(bool, count_steps)(void)
{
    return reply("%zu\t%s", steps, order_is_cure(engine.options.order) ? "pieces" : "faces");
}

EXPORT(bool, draw_svg)(void)
{
    return painter_draw(engine.renderer, engine.scene, &engine.options, &engine.error) &&
           (encode_svg(NULL, &engine.renderer->figure, &engine.reply) ||
            FAIL_MEMORY(&engine.error));
}
