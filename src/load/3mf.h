/* The 3D Manufacturing Format: a package whose model parts hold objects and colors.
 *
 * An object is a mesh, or else components, each of which places another object. The build's items
 * place objects in the same way. All parts are read first, and then the build is walked. */
#ifndef LOAD_3MF_H
#define LOAD_3MF_H

#include "base/transform.h"
#include "load/mesh_builder.h"
#include "load/package.h"
#include "load/textures.h"

/* Ids belong to their part. */
typedef struct mf_key {
    uint32_t part, id;
} mf_key;

typedef struct mf_run {
    size_t first, count;
} mf_run;

/* What a slicer's project says that some of an object is. */
typedef enum mf_role { ROLE_UNSTATED, ROLE_SOLID, ROLE_NEGATIVE, ROLE_SETTINGS } mf_role;

typedef struct mf_component {
    mf_key object;
    transform place;
    mf_role role;
    uint32_t name;     /* Names are in the scene's text. */
    uint32_t filament; /* From 1, or 0 for that of what holds it. */
} mf_component;

/* Some of an object's triangles. */
typedef struct mf_volume {
    mf_run triangles;
    mf_role role;
    uint32_t name, filament;
} mf_volume;

typedef struct mf_object {
    uint32_t name, filament;
    mf_run vertices, triangles, components, volumes;
    size_t users;  /* The components and items that place it. */
    double weight; /* The triangles and components that placing it takes, once counted. */
} mf_object;

/* An entry in a group of materials or colors. */
typedef struct mf_property {
    uint32_t material;
    painter_color color; /* NAN where the material's holds. */
    double alpha;
    texture_point place;               /* If the material has a texture. */
    uint32_t first_layer, layer_count; /* If it is layers, and some are textures. */
} mf_property;

typedef struct mf_layer {
    mf_property property;
    uint32_t multiplies; /* If 0, it is mixed in by its alpha. */
} mf_layer;

/* What a texture needs only as a layer. */
typedef struct mf_texture {
    uint32_t with_alpha; /* Its number among the scene's textures, once it has been read again. */
    bool is_read, bounded[2]; /* Whether it is clear beyond 0 and 1, in u and in v. */
} mf_texture;

enum { MOST_LAYERS = 16 };

/* What a triangle's corners have. Colors are as painter_scene.vertex_colors. */
typedef struct mf_corners {
    uint32_t colors[3];
    texture_point places[3];
} mf_corners;

typedef struct mf_reader {
    loader *load;
    package package;
    index_array parts;
    mf_key reading;     /* The part and the resource that are being read. */
    double millimeters; /* In the root part's unit. */

    painter_text path_attribute; /* With this part's prefix for the production extension. */

    name_map object_numbers, group_numbers, texture_materials; /* By mf_key. */
    ARRAY(mf_object) objects;
    vec3_array vertices;
    face_array triangles;
    ARRAY(mf_corners) corners; /* May end before the triangles do. */
    ARRAY(mf_component) components, items;
    ARRAY(mf_volume) volumes;
    ARRAY(mf_run) groups;
    ARRAY(mf_property) properties;
    ARRAY(mf_layer) layers;
    ARRAY(mf_texture) textures; /* By material. May end before those do. */
    name_map baked_materials;   /* By what their layers are. */
    double baked_texels;
    index_array filaments; /* Their materials, unless all parts are of the first. */

    uint32_t default_group, default_index; /* Of the object that is being read. */
    index_array ingredients; /* The groups or entries that the group being read is made from. */
    unsigned multiplying;    /* A bit for each of those that is a layer which multiplies. */
    bool lacks_property, has_beams, has_slices;
} mf_reader;

static inline const uint32_t *mf_find(const name_map *numbers, mf_key key)
{
    return name_map_find(numbers, (span){(const char *)&key, sizeof key});
}

static inline painter_color mf_layer_over(painter_color under, painter_color over, double alpha,
                                          bool multiplies)
{
    painter_color product = {under.r * over.r, under.g * over.g, under.b * over.b};
    return color_mix(under, multiplies ? product : over, alpha);
}

/* Keeps a number under the id that an element has. */
bool mf_define(mf_reader *mf, xml_attributes attributes, name_map *numbers, size_t number);

/* 3mf_model.c */
bool mf_read_model_part(mf_reader *mf, uint32_t part);

/* Finds a part that is named, and lists it for reading. */
bool mf_need_part(mf_reader *mf, const char *name, uint32_t *part);

/* 3mf_colors.c: the rules for groups of properties, and for their entries. */
typedef bool mf_rule(void *reader, xml_attributes attributes);
mf_rule mf_start_group, mf_add_base, mf_add_color, mf_add_composite, mf_add_layers, mf_add_texture,
    mf_add_texture_point;

/* #RRGGBB or #RRGGBBAA. Anything else is no color. */
mf_property mf_parse_color(const char *text);

/* Gives 0, after a warning, for an image that cannot be read. */
bool mf_read_image(mf_reader *mf, const char *path, alpha_use alpha, uint32_t *number);

/* Gives the last triangle the properties that its element and its object name. */
bool mf_paint_triangle(mf_reader *mf, xml_attributes attributes);

/* 3mf_layers.c: makes one texture of the layers that a triangle's corners have, and gives them
 * that. */
bool mf_bake_layers(mf_reader *mf, mf_property corners[3]);

/* 3mf_slicers.c: gives volumes and components their roles, names and filaments. */
bool mf_read_slicer_settings(mf_reader *mf);

#endif
