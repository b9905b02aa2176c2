/* Images on faces. Each is kept with its reductions by halves: Williams's mipmap (1983). */
#ifndef SCENE_TEXTURE_H
#define SCENE_TEXTURE_H

#include "base/vec.h"

enum { MOST_LEVELS = 15 };

/* From 0,0 at an image's top left to 1,1 at its bottom right. */
typedef struct texture_point {
    float u, v;
} texture_point;

typedef struct texture {
    uint32_t name;
    int32_t width, height, levels;
    uint32_t first_texel[MOST_LEVELS]; /* Of each level, among the scene's. They are 0xAARRGGBB. */
    uint32_t has_color, has_holes;
    uint32_t is_hazy; /* Most of it is neither clear nor opaque. */
    uint32_t is_soft; /* More than the rims of its holes is. */
} texture;

/* How a material uses textures. Each is 1 plus its number in the scene, or 0. */
typedef struct texture_use {
    uint32_t image, mask;
    float cutoff;    /* Where the mask's alpha is less, the face is cut away. */
    uint8_t wrap[2]; /* A painter_wrap for u and for v. */
    uint8_t filter;
    uint8_t blends; /* Where faces are painted, the mask's alpha is an opacity, with no cutoff. */
    texture_point mask_growth, mask_shift; /* The mask's point is p * (1 + growth) + shift. */
} texture_use;

static inline int level_side(int side, int level)
{
    return greater_int(side >> level, 1);
}

/* Gives the texel that stands at any place along a side. */
static inline int wrap_texel(int64_t place, int side, painter_wrap wrap)
{
    if (wrap == PAINTER_CLAMP)
        return (int)(place < 0 ? 0 : place < side ? place : side - 1);
    int period = wrap == PAINTER_MIRROR ? 2 * side : side,
        within = (int)((place % period + period) % period);
    return within < side ? within : period - 1 - within;
}

/* Says why an image of this size is too large for the scene, if it is. */
bool texture_fits(const painter_scene *scene, int64_t width, int64_t height, painter_error *error);

/* Adds a copy of an image that fits, and gives 1 plus its number. False means no memory. */
bool texture_add(painter_scene *scene, const char *name, painter_image image, uint32_t *number);

/* Whether its levels lie among the scene's texels. */
bool texture_is_sound(const painter_scene *scene, const texture *it);

/* Of all its texels, as one of them. */
uint32_t texture_mean(const painter_scene *scene, const texture *it);

#endif
