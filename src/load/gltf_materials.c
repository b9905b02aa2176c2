/* From physically based materials to ours. glTF's colors are linear, and ours are sRGB. */
#include "load/gltf.h"

/* We bend no light, so clear glass keeps this much opacity in order to show. */
#define GLASS_OPACITY 0.3

/* IEC 61966-2-1. */
static double srgb_channel(double linear)
{
    if (!(linear > 0.0031308))
        return linear > 0 ? 12.92 * linear : 0;
    return linear < 1 ? 1.055 * pow(linear, 1 / 2.4) - 0.055 : 1;
}

static painter_color srgb_color(double r, double g, double b)
{
    return (painter_color){srgb_channel(r), srgb_channel(g), srgb_channel(b)};
}

uint32_t gltf_vertex_color(const gltf_material *surface, vec3 linear)
{
    const double *base = surface->base;
    return OWN_COLOR |
           color_pack(srgb_color(base[0] * linear.x, base[1] * linear.y, base[2] * linear.z));
}

double gltf_opacity(const gltf_material *surface, double vertex_alpha)
{
    double alpha = clamp(surface->base[3] * vertex_alpha, 0, 1);
    double coverage = surface->mode == ALPHA_BLEND  ? alpha
                      : surface->mode == ALPHA_MASK ? alpha >= surface->cutoff
                                                    : 1;
    return coverage * (1 - surface->clearness * (1 - GLASS_OPACITY));
}

/* The Phong exponent whose highlight is as wide as that of a microfacet surface (Walter, 2007). */
static void set_highlight(double roughness, material *ours)
{
    double slope = greater(roughness * roughness, 0.01);
    ours->shininess = clamp(2 / (slope * slope) - 2, 1, MOST_SHININESS);
    ours->specular = (1 - roughness) / 2;
}

/* A white factor leaves a texture as it is, and is no color without it. */
static void read_color(json theirs, gltf_material *surface, material *ours)
{
    json glossy = gltf_extension(theirs, "KHR_materials_pbrSpecularGlossiness");
    json model = glossy ? glossy : json_member(theirs, "pbrMetallicRoughness");
    const char *factor = glossy ? "diffuseFactor" : "baseColorFactor";
    double *base = surface->base;
    json_numbers(model, factor, base, 4);
    surface->texture = json_member(model, glossy ? "diffuseTexture" : "baseColorTexture");
    if (json_member(model, factor) && !(surface->texture && base[0] + base[1] + base[2] >= 3))
        ours->color = srgb_color(base[0], base[1], base[2]);
    /* A metal in the older model is black but for its reflection, and velvet but for its sheen. */
    double glint[3] = {0, 0, 0};
    json_numbers(glossy, "specularFactor", glint, 3);
    json_numbers(gltf_extension(theirs, "KHR_materials_sheen"), "sheenColorFactor", glint, 3);
    if (base[0] + base[1] + base[2] < 0.05 && glint[0] + glint[1] + glint[2] > 0.3)
        ours->color = srgb_color(glint[0], glint[1], glint[2]);

    double roughness = glossy ? 1 - json_number(glossy, "glossinessFactor", NAN)
                              : json_number(model, "roughnessFactor", NAN);
    if (!isnan(roughness) &&
        !json_member(model, glossy ? "specularGlossinessTexture" : "metallicRoughnessTexture"))
        set_highlight(clamp(roughness, 0, 1), ours);
}

static material read_material(json theirs, gltf_material *surface)
{
    material ours = default_material;
    read_color(theirs, surface, &ours);
    double glow[3] = {0, 0, 0};
    double strength = json_number(gltf_extension(theirs, "KHR_materials_emissive_strength"),
                                  "emissiveStrength", 1);
    if (!json_member(theirs, "emissiveTexture"))
        json_numbers(theirs, "emissiveFactor", glow, 3);
    ours.emission = srgb_color(glow[0] * strength, glow[1] * strength, glow[2] * strength);

    const char *mode = json_text(theirs, "alphaMode", "");
    surface->mode = strcmp(mode, "BLEND") == 0  ? ALPHA_BLEND
                    : strcmp(mode, "MASK") == 0 ? ALPHA_MASK
                                                : ALPHA_OPAQUE;
    surface->cutoff = json_number(theirs, "alphaCutoff", 0.5);
    surface->clearness = clamp(
        json_number(gltf_extension(theirs, "KHR_materials_transmission"), "transmissionFactor", 0),
        0, 1);
    ours.opacity = gltf_opacity(surface, 1);
    ours.one_sided = !json_flag(theirs, "doubleSided", false);
    return ours;
}

bool gltf_add_materials(gltf_reader *gltf)
{
    painter_scene *scene = gltf->load->scene;
    json list = json_member(gltf->root, "materials");
    for (size_t i = 0; i <= json_count(list); i++) {
        json theirs = json_item(list, i);
        gltf_material surface = {theirs ? (uint32_t)scene->materials.count : DEFAULT_MATERIAL,
                                 .base = {1, 1, 1, 1}};
        painter_text numbered = text_of("material%zu", i);
        const char *name = json_text(theirs, "name", "");
        if ((theirs && !scene_add_material(scene, span_of(*name ? name : numbered.text),
                                           read_material(theirs, &surface))) ||
            !array_push(&gltf->materials, surface))
            return FAIL_MEMORY(gltf->error);
    }
    return true;
}
