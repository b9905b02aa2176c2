/* A model's images, on their way into the scene. Each is read once. One that cannot be read gets a
 * warning and the number 0, so false means only that memory has run out. */
#ifndef LOAD_TEXTURES_H
#define LOAD_TEXTURES_H

#include "load/loader.h"

/* What an image's alpha is for. */
typedef enum alpha_use {
    ALPHA_IGNORED,
    ALPHA_KEPT,
    ALPHA_OR_GRAY /* If it is all opaque, its brightness stands for the alpha. */
} alpha_use;

/* Looks beside `namer`, which may be a material library, and then beside the model. */
bool texture_from_file(loader *load, const input *namer, span name, alpha_use alpha,
                       uint32_t *number);

/* For an image within the model. No other there may have its name. */
bool texture_from_bytes(loader *load, const char *name, span bytes, alpha_use alpha,
                        uint32_t *number);

bool texture_warn(loader *load, const char *name, const painter_error *cause);

/* Lets a texture's alpha cut a material's faces, or be their opacity if it is soft and they
 * `blend`. */
void material_take_alpha(const painter_scene *scene, uint32_t number, double cutoff, bool blend,
                         material *it);

#endif
