/* Frames are rendered and encoded a few at a time, one to a thread, and then written in order. */
#include "render/renderer.h"
#include "study/frames.h"
#include "write/gif.h"
#include "write/output.h"
#include "write/pdf.h"

#include <limits.h>
#include <stdio.h>

#define FRAME_FIELD "{frame}"

enum {
    FRAMES_A_WORKER = 4,
    MOST_FACES_A_WORKER = 200000,
    PALETTE_SAMPLES = 8,
    PALETTE_SAMPLE_PIXELS = 240 * 180,
    LAST_STEP_DELAY = 200
};

typedef struct encoded_frame {
    byte_array bytes;
    painter_error error;
} encoded_frame;

typedef struct animator {
    const painter_scene *scene;
    const painter_animation *how;
    const char *path;
    storyboard board;
    pool *workers;
    ARRAY(painter_renderer *) renderers;
    ARRAY(encoded_frame) batch;
    int first; /* The batch's first frame. */
    palette palette;
    output file;
    painter_error *error;
} animator;

static bool is_gif(const animator *a)
{
    return a->how->format == PAINTER_FORMAT_GIF;
}

/* A renderer's memory grows with the scene, so for a large one the threads share each frame. */
static bool is_large(const animator *a)
{
    return a->scene->faces.count + a->scene->lines.count > MOST_FACES_A_WORKER;
}

static bool is_numbered(const animator *a)
{
    return strstr(a->path, FRAME_FIELD) != NULL;
}

/* In hundredths of a second, rounded so that the errors do not add up. */
static int delay_after(const animator *a, int index)
{
    int rate = a->how->frames_a_second;
    if (rate == 0)
        rate = a->board.steps ? (int)clamp(a->board.frames / 6.0, 2, 10) : 20;
    if (a->board.steps && index + 1 == a->board.frames)
        return LAST_STEP_DELAY;
    return (index + 1) * 100 / rate - index * 100 / rate;
}

static bool encode_frame(void *context, size_t slot, int worker)
{
    animator *a = context;
    painter_renderer *r = a->renderers.items[worker];
    encoded_frame *done = &a->batch.items[slot];
    int index = a->first + (int)slot;
    painter_options options = storyboard_frame(&a->board, index);
    painter_bytes bytes;
    done->bytes.count = 0;
    if (!painter_render_for(r, a->scene, &options, a->how->format, &done->error))
        return false;
    bool ok =
        is_gif(a)
            ? encode_gif_frame(&a->palette, &r->image, delay_after(a, index), &done->bytes) ||
                  FAIL_MEMORY(&done->error)
            : painter_encode(r, a->how->format, &bytes, &done->error) &&
                  (array_append(&done->bytes, bytes.data, bytes.size) || FAIL_MEMORY(&done->error));
    if (is_large(a))
        renderer_shed(r);
    return ok;
}

static bool choose_palette(animator *a)
{
    int samples = lesser_int(PALETTE_SAMPLES, a->board.frames);
    for (int i = 0; i < samples; i++) {
        painter_options small = storyboard_frame(
            &a->board, samples > 1 ? i * (a->board.frames - 1) / (samples - 1) : 0);
        medium on = medium_of(&small, PAINTER_FOR_PIXELS);
        double scale = lesser(sqrt(PALETTE_SAMPLE_PIXELS / ((double)on.width * on.height)), 1);
        if (medium_is_paper(&on))
            small.dpi = greater(small.dpi * scale, 1);
        else
            options_leave_paper(&small, (int)ceil(on.width * scale), (int)ceil(on.height * scale));
        small.samples = lesser_int(small.samples, 4);
        const painter_image *image =
            painter_render(a->renderers.items[0], a->scene, &small, a->error);
        if (!image || !(palette_add_sample(&a->palette, image) || FAIL_MEMORY(a->error)))
            return false;
        if (is_large(a))
            renderer_shed(a->renderers.items[0]);
    }
    return palette_choose(&a->palette) || FAIL_MEMORY(a->error);
}

static bool name_frame(const animator *a, int index, char path[PATH_MAX])
{
    int digits = greater_int(3, snprintf(NULL, 0, "%d", a->board.frames)), length = 0;
    const char *rest = a->path;
    for (const char *field; length < PATH_MAX && (field = strstr(rest, FRAME_FIELD));
         rest = field + strlen(FRAME_FIELD))
        length += snprintf(path + length, (size_t)(PATH_MAX - length), "%.*s%0*d",
                           (int)(field - rest), rest, digits, index + 1);
    return length < PATH_MAX &&
           length + snprintf(path + length, (size_t)(PATH_MAX - length), "%s", rest) < PATH_MAX;
}

static bool write_frame(animator *a, int index, const byte_array *encoded)
{
    painter_bytes bytes = {encoded->items, encoded->count};
    if (is_gif(a))
        return output_write(&a->file, bytes, a->error);
    char path[PATH_MAX];
    name_frame(a, index, path);
    return painter_folders_make(path, a->error) && painter_file_write(path, bytes, a->error);
}

/* All are checked before any is written. */
static bool check_outputs(const animator *a)
{
    char path[PATH_MAX];
    for (int index = 0; index < (is_numbered(a) ? a->board.frames : 1); index++) {
        if (!name_frame(a, index, path))
            return FAIL(a->error, PAINTER_BAD_OUTPUT, "%.60s...: the name is too long", a->path);
        if (!painter_output_check(a->scene, path, a->error))
            return false;
    }
    return true;
}

static bool report_progress(const animator *a, int done)
{
    return !a->how->progress || a->how->progress(a->how->context, done, a->board.frames) ||
           FAIL(a->error, PAINTER_STOPPED, "%s: stopped", a->path);
}

static bool write_frames(animator *a)
{
    for (a->first = 0; a->first < a->board.frames; a->first += (int)a->batch.count) {
        int count = lesser_int((int)a->batch.count, a->board.frames - a->first);
        if (!parallel_for(a->workers, (size_t)count, encode_frame, a)) {
            const encoded_frame *failed = a->batch.items;
            while (failed->error.status == PAINTER_OK)
                failed++;
            return FAIL(a->error, failed->error.status, "%s", failed->error.message);
        }
        for (int i = 0; i < count; i++)
            if (!write_frame(a, a->first + i, &a->batch.items[i].bytes) ||
                !report_progress(a, a->first + i + 1))
                return false;
    }
    return true;
}

static bool write_part(animator *a, bool encoded, byte_array *part)
{
    bool ok = (encoded || FAIL_MEMORY(a->error)) &&
              output_write(&a->file, (painter_bytes){part->items, part->count}, a->error);
    array_free(part);
    return ok;
}

static bool write_gif(animator *a)
{
    byte_array part = {0};
    medium on = medium_of(&a->board.options, PAINTER_FOR_PIXELS);
    if (!medium_check(&on, a->error) || !choose_palette(a) ||
        !output_open(&a->file, a->path, a->error))
        return false;
    bool ok = write_part(a, encode_gif_start(&a->palette, on.width, on.height, &part), &part) &&
              write_frames(a) && write_part(a, encode_gif_end(&part), &part);
    return output_close(&a->file, ok, a->error);
}

/* A page's objects are numbered on from those before it, so all threads work on one at a time. */
static bool write_pages(animator *a)
{
    painter_renderer *r = painter_renderer_new(a->how->threads, a->error);
    pdf_writer pdf = {0};
    byte_array part = {0};
    bool opened = r && output_open(&a->file, a->path, a->error), ok = opened;
    for (int i = 0; ok && i < a->board.frames; i++) {
        painter_options options = storyboard_frame(&a->board, i);
        ok = painter_render_for(r, a->scene, &options, PAINTER_FORMAT_PDF, a->error) &&
             write_part(a, pdf_add_page(&pdf, r->frame.workers, &r->figure, &part), &part) &&
             report_progress(a, i + 1);
    }
    ok = ok && write_part(a, pdf_finish(&pdf, &part), &part);
    pdf_writer_free(&pdf);
    painter_renderer_free(r);
    return opened && output_close(&a->file, ok, a->error);
}

static bool hire_workers(animator *a)
{
    bool shared = is_large(a);
    if (!(a->workers = pool_new(shared ? 1 : a->how->threads)))
        return FAIL_MEMORY(a->error);
    size_t count = (size_t)pool_size(a->workers);
    if (!array_fill(&a->renderers, count, 0) || !array_fill(&a->batch, count * FRAMES_A_WORKER, 0))
        return FAIL_MEMORY(a->error);
    for (size_t i = 0; i < count; i++)
        if (!(a->renderers.items[i] = painter_renderer_new(shared ? a->how->threads : 1, a->error)))
            return false;
    return true;
}

bool painter_animate(const painter_scene *scene, const painter_options *options,
                     const painter_animation *animation, const char *path, painter_error *error)
{
    animator a = {.scene = scene, .how = animation, .path = path, .error = error};
    bool has_pages = animation->format == PAINTER_FORMAT_PDF && !is_numbered(&a);
    if (is_gif(&a) == is_numbered(&a) && !has_pages)
        return FAIL_OPTION(error,
                           "%s: an animation is one GIF or PDF, or numbered files of any format "
                           "but GIF, such as frame-{frame}.png",
                           path);
    if (animation->frames_a_second < 0 || animation->frames_a_second > 50)
        return FAIL_OPTION(error, "a GIF has at most 50 frames a second");
    bool ok =
        storyboard_plan(&a.board, scene, options ? options : &scene->options, animation, error) &&
        check_outputs(&a) &&
        (has_pages ? write_pages(&a)
                   : hire_workers(&a) && (is_gif(&a) ? write_gif(&a) : write_frames(&a)));
    for (size_t i = 0; i < a.renderers.count; i++)
        painter_renderer_free(a.renderers.items[i]);
    for (size_t i = 0; i < a.batch.count; i++)
        array_free(&a.batch.items[i].bytes);
    array_free(&a.renderers);
    array_free(&a.batch);
    array_free(&a.board.step_ends);
    palette_free(&a.palette);
    pool_free(a.workers);
    return ok;
}
