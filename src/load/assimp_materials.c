#include "load/formats.h"

#ifdef HAVE_ASSIMP

#include "load/assimp.h"
#include "load/mtl.h"
#include "load/references.h"
#include "load/textures.h"
#include "load/tokens.h"

static double number_of(const struct aiMaterial *theirs, const char *key, unsigned type,
                        unsigned index, double otherwise)
{
    ai_real value;
    unsigned room = 1; /* Without it, Assimp writes as many numbers as the file gave. */
    bool found =
        assimp.aiGetMaterialFloatArray(theirs, key, type, index, &value, &room) == AI_SUCCESS;
    return found && room == 1 && isfinite(value) ? value : otherwise;
}

static bool get_color(const struct aiMaterial *theirs, const char *key, unsigned type,
                      unsigned index, painter_color *color)
{
    struct aiColor4D found;
    if (assimp.aiGetMaterialColor(theirs, key, type, index, &found) != AI_SUCCESS ||
        isnan(found.r + found.g + found.b))
        return false;
    *color = (painter_color){clamp(found.r, 0, 1), clamp(found.g, 0, 1), clamp(found.b, 0, 1)};
    return true;
}

/* For a mesh without a material, each of Assimp's readers makes up a gray one, by these names. */
static bool is_stand_in(const char *name, painter_color color)
{
    static const char *const names[] = {"", AI_DEFAULT_MATERIAL_NAME, "%%%DEFAULT", "<IFCDefault>",
                                        "<MS3D_DefaultMat>"};
    for (size_t i = 0; color_is_gray(color) && i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static material convert(const struct aiMaterial *theirs)
{
    material ours = default_material;
    painter_color specular;
    get_color(theirs, AI_MATKEY_COLOR_DIFFUSE, &ours.color);
    if (get_color(theirs, AI_MATKEY_COLOR_SPECULAR, &specular))
        ours.specular = color_mean(specular);
    ours.shininess =
        clamp(number_of(theirs, AI_MATKEY_SHININESS, ours.shininess), 1, MOST_SHININESS);
    double opacity = clamp(number_of(theirs, AI_MATKEY_OPACITY, 1), 0, 1);
    ours.opacity = opacity > 0 ? opacity : 1; /* 0 is a slip for opaque. */

    /* A texture is multiplied by white, or takes the place of black. */
    if (assimp.aiGetMaterialTextureCount(theirs, aiTextureType_DIFFUSE) > 0 &&
        (color_mean(ours.color) == 1 || color_is_near_black(ours.color)))
        ours.color = default_material.color;
    return ours;
}

painter_color assimp_line_color(const struct aiMaterial *theirs)
{
    painter_color color;
    return get_color(theirs, AI_MATKEY_COLOR_EMISSIVE, &color) && color_pack(color) != 0
               ? color
               : default_material.color;
}

static int integer_of(const struct aiMaterial *theirs, const char *key, unsigned type,
                      unsigned index)
{
    int value = 0;
    assimp.aiGetMaterialIntegerArray(theirs, key, type, index, &value, &(unsigned){1});
    return value;
}

static uint8_t wrap_of(int mode)
{
    return mode == aiTextureMapMode_Wrap     ? PAINTER_REPEAT
           : mode == aiTextureMapMode_Mirror ? PAINTER_MIRROR
                                             : PAINTER_CLAMP;
}

unsigned assimp_texture_set(const struct aiMaterial *theirs, transform *move)
{
    ai_real m[5] = {0, 0, 1, 1, 0}; /* The shift, the scale, and a turn about the middle. */
    assimp.aiGetMaterialFloatArray(theirs, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), m,
                                   &(unsigned){5});
    point turn = point_on_circle(fabsf(m[4]) < 1e6 ? m[4] * 180 / M_PI : 0);
    *move = (transform){.x = {turn.x * m[2], turn.y * m[3], 0},
                        .y = {-turn.y * m[2], turn.x * m[3], 0},
                        .origin = {m[0] + m[2] * (1 - turn.x + turn.y) / 2,
                                   m[1] + m[3] * (1 - turn.x - turn.y) / 2, 0}};
    return (unsigned)integer_of(theirs, AI_MATKEY_UVWSRC(aiTextureType_DIFFUSE, 0)) %
           AI_MAX_NUMBER_OF_TEXTURECOORDS;
}

static const char *base_name(const char *path)
{
    const char *name = last_part_of(path), *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

/* An image within the model is named "*N", or as the file that it once was. */
static const struct aiTexture *find_embedded(const struct aiScene *imported, const char *name)
{
    for (size_t i = 0; i < imported->mNumTextures; i++)
        if (*name == '*'
                ? strtoul(name + 1, NULL, 10) == i
                : strcmp(base_name(imported->mTextures[i]->mFilename.data), base_name(name)) == 0)
            return imported->mTextures[i];
    return NULL;
}

/* Its texels are blue, green, red and alpha. Only the child has them, so they may be changed. */
static bool take_texels(loader *load, const char *name, const struct aiTexture *own,
                        uint32_t *number)
{
    painter_error cause;
    if (!texture_fits(load->scene, own->mWidth, own->mHeight, &cause))
        return texture_warn(load, name, &cause);
    for (struct aiTexel *p = own->pcData, *end = p + (size_t)own->mWidth * own->mHeight; p < end;
         p++)
        *p = (struct aiTexel){p->r, p->g, p->b, 255};
    return texture_add(
        load->scene, name,
        (painter_image){(int)own->mWidth, (int)own->mHeight, 4, (uint8_t *)own->pcData}, number);
}

static bool take_image(loader *load, const struct aiScene *imported,
                       const struct aiMaterial *theirs, enum aiTextureType type, uint32_t *number)
{
    struct aiString name = {0};
    if (load->without_textures ||
        assimp.aiGetMaterialString(theirs, AI_MATKEY_TEXTURE(type, 0), &name) != AI_SUCCESS ||
        name.length == 0)
        return true;
    const struct aiTexture *own = find_embedded(imported, name.data);
    alpha_use alpha = type == aiTextureType_OPACITY ? ALPHA_OR_GRAY : ALPHA_KEPT;
    return !own ? texture_from_file(load, &load->file, span_of(name.data), alpha, number)
           : own->mHeight
               ? take_texels(load, name.data, own, number)
               : texture_from_bytes(load, name.data, (span){(const char *)own->pcData, own->mWidth},
                                    alpha, number);
}

static bool take_textures(loader *load, const struct aiScene *imported,
                          const struct aiMaterial *theirs, material *ours)
{
    texture_use *use = &ours->texture;
    uint32_t mask = 0;
    if (!take_image(load, imported, theirs, aiTextureType_DIFFUSE, &use->image) ||
        !take_image(load, imported, theirs, aiTextureType_OPACITY, &mask))
        return false;
    use->wrap[0] = wrap_of(integer_of(theirs, AI_MATKEY_MAPPINGMODE_U(aiTextureType_DIFFUSE, 0)));
    use->wrap[1] = wrap_of(integer_of(theirs, AI_MATKEY_MAPPINGMODE_V(aiTextureType_DIFFUSE, 0)));
    /* Exporters often name the color's image for the opacity, and then mean only its alpha. */
    const texture *all = load->scene->textures.items;
    if (mask && use->image &&
        strcmp(scene_text(load->scene, all[mask - 1].name),
               scene_text(load->scene, all[use->image - 1].name)) == 0)
        mask = use->image;
    if (mask || (use->image && !all[use->image - 1].is_hazy))
        material_take_alpha(load->scene, mask ? mask : use->image, 0.5, true, ours);
    return true;
}

bool assimp_add_materials(loader *load, const struct aiScene *imported, index_array *numbers)
{
    if (!array_fill(numbers, imported->mNumMaterials, DEFAULT_MATERIAL))
        return false;
    for (size_t i = 0; i < numbers->count; i++) {
        struct aiString name = {0};
        assimp.aiGetMaterialString(imported->mMaterials[i], AI_MATKEY_NAME, &name);
        material ours = convert(imported->mMaterials[i]);
        if (!take_textures(load, imported, imported->mMaterials[i], &ours))
            return false;
        if (is_stand_in(name.data, ours.color) && ours.opacity == 1 && !ours.texture.image)
            continue;
        painter_text numbered = text_of("material%zu", i);
        numbers->items[i] = (uint32_t)load->scene->materials.count;
        if (!scene_add_material(load->scene, span_of(*name.data ? name.data : numbered.text), ours))
            return false;
    }
    return true;
}

/* COLLADA lists images that no material need use. */
static bool note_listed_images(loader *load)
{
    const input *file = &load->file;
    for (const char *at = file->start;
         (at = memmem(at, (size_t)(file->end - at), "<init_from>", 11));) {
        at = skip_space(at + 11, file->end);
        at += input_starts_with(file, at, "<ref>") ? 5 : 0;
        if (at >= file->end)
            break;
        if (!note_reference(load->scene, file, (span){at, strcspn(at, "<\r\n")}))
            return false;
    }
    return true;
}

bool assimp_note_textures(loader *load, const struct aiScene *imported)
{
    if (!note_listed_images(load))
        return false;
    for (size_t i = 0; i < imported->mNumMaterials; i++) {
        const struct aiMaterial *theirs = imported->mMaterials[i];
        for (size_t k = 0; k < theirs->mNumProperties; k++) {
            const struct aiMaterialProperty *each = theirs->mProperties[k];
            struct aiString name;
            if (strstr(each->mKey.data, "file") &&
                assimp.aiGetMaterialString(theirs, each->mKey.data, each->mSemantic, each->mIndex,
                                           &name) == AI_SUCCESS &&
                !note_reference(load->scene, &load->file, span_of(name.data)))
                return false;
        }
    }
    return true;
}

#endif
