/* Layers of textures and colors are baked into one image. Where they all lie alike on a triangle,
 * that is a whole texture, which other triangles share. Any other triangle gets one of its own. */
#include "load/3mf.h"

#include "scene/attributes.h"

/* Shared images take up to half of these, and the others grow coarse as the rest runs out. */
#define MOST_BAKED_TEXELS 4e7

typedef struct placed_layer {
    const texture *image; /* NULL for a color. It dangles once another is added. */
    texture_use use;
    const bool *bounded;
    mf_property at[3]; /* The baked image's top left, top right and bottom left corners. */
    bool multiplies;
} placed_layer;

typedef struct layer_stack {
    placed_layer layers[MOST_LAYERS];
    size_t count;
} layer_stack;

static bool read_with_alpha(mf_reader *mf, uint32_t number)
{
    const painter_scene *scene = mf->load->scene;
    uint32_t image = scene->materials.items[number].texture.image;
    if (!image || number >= mf->textures.count || mf->textures.items[number].is_read)
        return true;
    mf->textures.items[number].is_read = true;
    painter_text path = text_of("%s", scene_text(scene, scene->textures.items[image - 1].name));
    return mf_read_image(mf, path.text, ALPHA_KEPT, &mf->textures.items[number].with_alpha);
}

static void gather_layers(const mf_reader *mf, const mf_property corners[3], layer_stack *stack)
{
    const painter_scene *scene = mf->load->scene;
    stack->count = 0;
    for (uint32_t i = 0; i < corners[0].layer_count; i++) {
        placed_layer own = {.multiplies = mf->layers.items[corners[0].first_layer + i].multiplies};
        for (int k = 0; k < 3; k++)
            own.at[k] =
                mf->layers.items[corners[i < corners[k].layer_count ? k : 0].first_layer + i]
                    .property;
        uint32_t number = own.at[0].material;
        if (number < mf->textures.count && mf->textures.items[number].with_alpha) {
            own.image = &scene->textures.items[mf->textures.items[number].with_alpha - 1];
            own.use = scene->materials.items[number].texture;
            own.bounded = mf->textures.items[number].bounded;
        }
        if (own.image || !isnan(own.at[0].color.r + own.at[1].color.r + own.at[2].color.r))
            stack->layers[stack->count++] = own;
    }
}

static void add_share(mf_property *sum, painter_color color, double alpha, double share)
{
    sum->color = color_add_scaled(sum->color, color, share);
    sum->alpha += alpha * share;
}

/* Gives a layer's color and alpha where its corners have these weights. */
static mf_property sample(const painter_scene *scene, const placed_layer *layer,
                          const double weights[3])
{
    mf_property sum = {0};
    point p = {0, 0};
    for (int k = 0; k < 3; k++) {
        p = (point){p.x + weights[k] * layer->at[k].place.u,
                    p.y + weights[k] * layer->at[k].place.v};
        if (!layer->image)
            add_share(&sum, layer->at[k].color, layer->at[k].alpha, weights[k]);
    }
    const texture *image = layer->image;
    if (!image || (layer->bounded[0] && fabs(p.x - 0.5) > 0.5) ||
        (layer->bounded[1] && fabs(p.y - 0.5) > 0.5))
        return sum;
    p = (point){p.x * image->width - 0.5, p.y * image->height - 0.5};
    if (layer->use.filter != PAINTER_FILTER_LINEAR)
        p = (point){round(p.x), round(p.y)};
    for (int i = 0; i < 4; i++) {
        point at = {floor(p.x) + (i & 1), floor(p.y) + (i >> 1)};
        size_t x = (size_t)wrap_texel((int64_t)at.x, image->width, layer->use.wrap[0]),
               y = (size_t)wrap_texel((int64_t)at.y, image->height, layer->use.wrap[1]);
        uint32_t texel = scene->texels.items[image->first_texel[0] + y * (size_t)image->width + x];
        add_share(&sum, color_unpack(texel), (texel >> 24) / 255.0,
                  (1 - fabs(at.x - p.x)) * (1 - fabs(at.y - p.y)));
    }
    return sum;
}

/* The lowest layer is opaque. The image has a `margin` of texels around the layers' corners. */
static void paint(const painter_scene *scene, const layer_stack *stack, painter_image image,
                  double margin)
{
    uint8_t *pixel = image.pixels;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            double across = (x + 0.5 - margin) / (image.width - 2 * margin),
                   down = (y + 0.5 - margin) / (image.height - 2 * margin),
                   weights[] = {1 - across - down, across, down};
            painter_color color = {0, 0, 0};
            for (size_t i = 0; i < stack->count; i++) {
                mf_property own = sample(scene, &stack->layers[i], weights);
                color = i == 0 ? own.color
                               : mf_layer_over(color, own.color, clamp(own.alpha, 0, 1),
                                               stack->layers[i].multiplies);
            }
            for (int shift = 16; shift >= 0; shift -= 8)
                *pixel++ = (uint8_t)(color_pack(color) >> shift);
        }
    }
}

static bool bake(mf_reader *mf, const layer_stack *stack, point size, double margin,
                 texture_use use, uint32_t *number)
{
    painter_scene *scene = mf->load->scene;
    painter_image image = {(int)size.x, (int)size.y, 3, NULL};
    material baked = default_material;
    baked.texture = use;
    if (!texture_fits(scene, image.width, image.height, mf->load->error))
        return false;
    if ((image.pixels = malloc((size_t)image.width * (size_t)image.height * 3)))
        paint(scene, stack, image, margin);
    mf->baked_texels += size.x * size.y;
    *number = (uint32_t)scene->materials.count;
    bool ok = image.pixels && texture_add(scene, "layers", image, &baked.texture.image) &&
              scene_add_material(scene, span_of("layers"), baked);
    free(image.pixels);
    return ok || FAIL_MEMORY(mf->load->error);
}

static bool lies_like(const placed_layer *own, const placed_layer *top)
{
    bool alike = true, within = true;
    for (int k = 0; k < 3; k++) {
        const mf_property *at = &own->at[k];
        alike &= own->image ? at->place.u == top->at[k].place.u && at->place.v == top->at[k].place.v
                            : color_pack(at->color) == color_pack(own->at[0].color) &&
                                  at->alpha == own->at[0].alpha;
        within &= fabs(at->place.u - 0.5) <= 0.5 && fabs(at->place.v - 0.5) <= 0.5;
    }
    return alike && (within || (memcmp(own->use.wrap, top->use.wrap, 2) == 0 && !own->bounded[0] &&
                                !own->bounded[1]));
}

/* Leaves the number 0 if the triangle cannot share an image. */
static bool bake_shared(mf_reader *mf, layer_stack stack, const placed_layer *top, uint32_t *number)
{
    uint32_t key[MOST_LAYERS][2];
    point size = {1, 1};
    for (size_t i = 0; i < stack.count; i++) {
        placed_layer *own = &stack.layers[i];
        if (!lies_like(own, top))
            return true;
        key[i][0] = own->multiplies + 2U * (own->image != NULL);
        key[i][1] = own->image
                        ? own->at[0].material
                        : (uint32_t)(255 * own->at[0].alpha) << 24 | color_pack(own->at[0].color);
        if (own->image)
            size = (point){greater(size.x, own->image->width), greater(size.y, own->image->height)};
        for (int k = 0; k < 3; k++)
            own->at[k].place = texture_point_of(k == 1, k == 2);
    }
    span name = {(const char *)key, stack.count * sizeof *key};
    const uint32_t *known = name_map_find(&mf->baked_materials, name);
    *number = known ? *known : 0;
    return known || mf->baked_texels + size.x * size.y > MOST_BAKED_TEXELS / 2 ||
           (bake(mf, &stack, size, 0, top->use, number) &&
            (name_map_put(&mf->baked_materials, name, *number) || FAIL_MEMORY(mf->load->error)));
}

/* The most texels that any layer has from the first corner to another, and two for the margins. */
static double side_to(const mf_reader *mf, const layer_stack *stack, int corner)
{
    double most = 0;
    for (const placed_layer *own = stack->layers; own < stack->layers + stack->count; own++) {
        texture_point from = own->at[0].place, to = own->at[corner].place;
        if (own->image)
            most = greater(most,
                           point_distance((point){0, 0},
                                          (point){(double)(to.u - from.u) * own->image->width,
                                                  (double)(to.v - from.v) * own->image->height}));
    }
    return 2 + floor(clamp(most, 1, sqrt(greater(MOST_BAKED_TEXELS - mf->baked_texels, 64) / 64)));
}

bool mf_bake_layers(mf_reader *mf, mf_property corners[3])
{
    for (uint32_t i = 0; i < corners[0].layer_count; i++)
        if (!read_with_alpha(mf, mf->layers.items[corners[0].first_layer + i].property.material))
            return false;
    layer_stack stack;
    gather_layers(mf, corners, &stack);
    const placed_layer *top = NULL;
    for (size_t i = 0; i < stack.count; i++)
        top = stack.layers[i].image ? &stack.layers[i] : top;
    point size = {side_to(mf, &stack, 1), side_to(mf, &stack, 2)};
    uint32_t number = 0;
    if (!top || !bake_shared(mf, stack, top, &number))
        return !top;
    bool shared = number != 0;
    if (!shared &&
        !bake(mf, &stack, size, 1, (texture_use){.wrap = {PAINTER_CLAMP, PAINTER_CLAMP}}, &number))
        return false;
    for (int k = 0; k < 3; k++) {
        texture_point own = texture_point_of((k == 1 ? size.x - 1 : 1) / size.x,
                                             (k == 2 ? size.y - 1 : 1) / size.y);
        corners[k] =
            (mf_property){number, {NAN, NAN, NAN}, 1, .place = shared ? top->at[k].place : own};
    }
    return true;
}
