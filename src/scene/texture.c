#include "scene/scene.h"

bool texture_fits(const painter_scene *scene, int64_t width, int64_t height, painter_error *error)
{
    if (width < 1 || height < 1 || width > MOST_TEXELS_ACROSS || height > MOST_TEXELS_ACROSS ||
        width * height > MOST_TEXELS)
        return FAIL_INPUT(error, "it is %lldx%lld, and the limit is %d a side and %d in all",
                          (long long)width, (long long)height, MOST_TEXELS_ACROSS, MOST_TEXELS);
    return scene->texels.count + (size_t)(width * height) * 4 / 3 <= MOST_TEXELS_IN_SCENE ||
           FAIL_INPUT(error, "the scene's textures would pass the limit of %d texels",
                      MOST_TEXELS_IN_SCENE);
}

static size_t level_size(const texture *it, int level)
{
    return (size_t)level_side(it->width, level) * (size_t)level_side(it->height, level);
}

static bool is_half_clear(uint32_t alpha)
{
    return alpha >= 16 && alpha < 240;
}

static void copy_texels(painter_image image, texture *it, uint32_t *texels)
{
    size_t count = level_size(it, 0), hazy = 0, next = image.channels >= 3;
    const uint8_t *pixel = image.pixels;
    for (size_t i = 0; i < count; i++, pixel += image.channels) {
        uint32_t r = pixel[0], g = pixel[next], b = pixel[2 * next];
        uint32_t alpha = image.channels % 2 ? 255 : pixel[image.channels - 1];
        texels[i] = alpha << 24 | r << 16 | g << 8 | b;
        it->has_color |= (r != g) | (g != b);
        it->has_holes |= alpha < 255;
        hazy += is_half_clear(alpha);
    }
    it->is_hazy = hazy > count / 2;
}

/* An antialiased rim goes from nearly clear to nearly opaque within a few texels. */
static bool has_soft_alpha(const texture *it, const uint32_t *texels)
{
    enum { REACH = 2, STEEP = 128 };
    size_t present = 0, soft = 0;
    for (int y = 0; y < it->height; y++) {
        const uint32_t *row = texels + (size_t)y * it->width,
                       *above = texels + (size_t)greater_int(y - REACH, 0) * it->width,
                       *below = texels + (size_t)lesser_int(y + REACH, it->height - 1) * it->width;
        for (int x = 0; x < it->width; x++) {
            present += row[x] >> 24 > 0;
            if (!is_half_clear(row[x] >> 24))
                continue;
            int across = (int)(row[lesser_int(x + REACH, it->width - 1)] >> 24) -
                         (int)(row[greater_int(x - REACH, 0)] >> 24),
                down = (int)(below[x] >> 24) - (int)(above[x] >> 24);
            soft += abs(across) < STEEP && abs(down) < STEEP;
        }
    }
    return soft > present / 200;
}

/* Colors count by their alpha, so that what is cut away does not tint the rest. */
static uint32_t mean_of(const uint32_t *first, int stride, int columns, int rows)
{
    uint32_t r = 0, g = 0, b = 0, alpha = 0, count = (uint32_t)(columns * rows);
    for (int y = 0; y < rows; y++, first += stride) {
        for (int x = 0; x < columns; x++) {
            uint32_t own = first[x], weight = own >> 24;
            r += (own >> 16 & 255) * weight, g += (own >> 8 & 255) * weight,
                b += (own & 255) * weight;
            alpha += weight;
        }
    }
    float share = 1 / (float)greater_int((int)alpha, 1);
    return (alpha + count - 1) / count << 24 | (uint32_t)((float)r * share + 0.5F) << 16 |
           (uint32_t)((float)g * share + 0.5F) << 8 | (uint32_t)((float)b * share + 0.5F);
}

/* The last column or row also takes what an odd side leaves over. */
static void reduce(const texture *it, int level, uint32_t *texels)
{
    int from_width = level_side(it->width, level - 1),
        from_height = level_side(it->height, level - 1);
    int width = level_side(it->width, level), height = level_side(it->height, level);
    uint32_t *to = texels + it->first_texel[level];
    for (int y = 0; y < height; y++) {
        const uint32_t *from = texels + it->first_texel[level - 1] + (size_t)2 * y * from_width;
        int rows = y + 1 < height ? 2 : from_height - 2 * y;
        for (int x = 0; x < width; x++, from += 2) {
            int columns = x + 1 < width ? 2 : from_width - 2 * x;
            *to++ = rows == 2 && columns == 2 ? mean_of(from, from_width, 2, 2)
                                              : mean_of(from, from_width, columns, rows);
        }
    }
}

/* Clear texels are mostly black, and filtering would draw that into the rim of a cutout. */
static void color_clear_texels(const texture *it, int level, uint32_t *texels)
{
    int width = level_side(it->width, level), height = level_side(it->height, level);
    int coarse_width = level_side(it->width, level + 1),
        coarse_height = level_side(it->height, level + 1);
    uint32_t *own = texels + it->first_texel[level], *coarse = texels + it->first_texel[level + 1];
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, own++)
            if (*own >> 24 == 0)
                *own = 0xffffff & coarse[lesser_int(y / 2, coarse_height - 1) * coarse_width +
                                         lesser_int(x / 2, coarse_width - 1)];
}

bool texture_add(painter_scene *scene, const char *name, painter_image image, uint32_t *number)
{
    texture added = {.width = image.width, .height = image.height};
    size_t end = scene->texels.count;
    do {
        added.first_texel[added.levels] = (uint32_t)end;
        end += level_size(&added, added.levels);
    } while (level_size(&added, added.levels++) > 1);
    if (!scene_add_text(scene, span_of(name), &added.name) || !array_resize(&scene->texels, end))
        return false;
    copy_texels(image, &added, scene->texels.items + added.first_texel[0]);
    added.is_soft =
        added.is_hazy ||
        (added.has_holes && has_soft_alpha(&added, scene->texels.items + added.first_texel[0]));
    for (int level = 1; level < added.levels; level++)
        reduce(&added, level, scene->texels.items);
    for (int level = added.levels - 2; added.has_holes && level >= 0; level--)
        color_clear_texels(&added, level, scene->texels.items);
    *number = (uint32_t)scene->textures.count + 1;
    return array_push(&scene->textures, added);
}

bool texture_is_sound(const painter_scene *scene, const texture *it)
{
    bool sound = it->name < scene->text.count && it->levels >= 1 && it->levels <= MOST_LEVELS &&
                 it->width >= 1 && it->height >= 1 && it->width <= MOST_TEXELS_ACROSS &&
                 it->height <= MOST_TEXELS_ACROSS;
    for (int level = 0; sound && level < it->levels; level++)
        sound = it->first_texel[level] + level_size(it, level) <= scene->texels.count;
    return sound;
}

uint32_t texture_mean(const painter_scene *scene, const texture *it)
{
    return scene->texels.items[it->first_texel[it->levels - 1]];
}
