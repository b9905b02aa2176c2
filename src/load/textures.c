#include "load/textures.h"

#include "load/image.h"
#include "load/references.h"
#include "load/uri.h"

bool texture_warn(loader *load, const char *name, const painter_error *cause)
{
    return (cause->status != PAINTER_NO_MEMORY &&
            input_warn(&load->file, NULL, load->scene, "the texture \"%.200s\" is not drawn: %s",
                       name, cause->message)) ||
           FAIL_MEMORY(load->error);
}

static void settle_alpha(const painter_image *image, alpha_use alpha)
{
    uint8_t *first = image->pixels, *end = first + 4 * (size_t)image->width * (size_t)image->height;
    for (const uint8_t *p = first; alpha == ALPHA_OR_GRAY && p < end; p += 4)
        alpha = p[3] < 255 ? ALPHA_KEPT : alpha;
    for (uint8_t *p = first; alpha != ALPHA_KEPT && p < end; p += 4)
        p[3] = alpha == ALPHA_IGNORED ? 255 : p[1];
}

static bool decode(loader *load, const char *name, span bytes, alpha_use alpha, uint32_t *number,
                   painter_error *cause)
{
    painter_image image;
    bool ok = image_decode(load->scene, bytes, &image, cause);
    if (ok)
        settle_alpha(&image, alpha);
    ok = ok && (texture_add(load->scene, name, image, number) || FAIL_MEMORY(cause));
    free(image.pixels);
    return ok;
}

/* Whether there is nothing to do, for this image is not wanted or has been met. */
static bool is_settled(const loader *load, span key, uint32_t *number)
{
    const uint32_t *known = name_map_find(&load->textures, key);
    *number = known ? *known : 0;
    return known || load->without_textures;
}

static bool settle(loader *load, span key, const char *name, uint32_t number,
                   const painter_error *cause)
{
    return (name_map_put(&load->textures, key, number) || FAIL_MEMORY(load->error)) &&
           (number || texture_warn(load, name, cause));
}

bool texture_from_bytes(loader *load, const char *name, span bytes, alpha_use alpha,
                        uint32_t *number)
{
    painter_text key = text_of("within %d %s", alpha, name);
    painter_error cause;
    if (is_settled(load, span_of(key.text), number))
        return true;
    if (!decode(load, name, bytes, alpha, number, &cause))
        *number = 0;
    return settle(load, span_of(key.text), name, *number, &cause);
}

static bool find_image(const loader *load, const input *namer, const char *name,
                       char path[PATH_MAX])
{
    char unescaped[PATH_MAX];
    input_neighbor(namer, span_of(name), path);
    return find_allowed_path(load, path) || find_allowed(load, span_of(name), path, NULL) ||
           find_allowed(load, uri_to_path(name, unescaped), path, NULL);
}

bool texture_from_file(loader *load, const input *namer, span written, alpha_use alpha,
                       uint32_t *number)
{
    char name[PATH_MAX], path[PATH_MAX + 1];
    painter_error cause;
    bool found = find_image(load, namer, span_copy(written, name, sizeof name), path + 1);
    path[0] = (char)('0' + alpha);
    span key = found ? span_of(path) : span_of(name);
    if (is_settled(load, key, number))
        return true;
    input file = {0};
    bool ok = (found || FAIL_INPUT(&cause, "it " NOT_ALLOWED)) &&
              input_read(&file, path + 1, true, &cause) &&
              decode(load, name, (span){file.start, input_size(&file)}, alpha, number, &cause);
    if (!input_close(&file, ok, &cause))
        *number = 0;
    return settle(load, key, name, *number, &cause);
}

void material_take_alpha(const painter_scene *scene, uint32_t number, double cutoff, bool blend,
                         material *it)
{
    const texture *image = number ? &scene->textures.items[number - 1] : NULL;
    if (!image || !image->has_holes)
        return;
    it->texture.mask = number;
    it->texture.blends = blend && image->is_soft;
    /* A line drawing has the whole of a pane that is mostly half clear. */
    it->texture.cutoff = blend && image->is_hazy ? 0 : (float)clamp(cutoff, 0, 2);
}
