/* The 3D Manufacturing Format: a package whose model parts hold objects and colors.
 *
 * An object is a mesh, or else components, each of which places another object. The build's items
 * place objects in the same way. All parts are read first, and then the build is walked. */
#ifndef LOAD_3MF_H
#define LOAD_3MF_H

#include "base/transform.h"
#include "load/mesh_builder.h"
#include "load/package.h"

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
    uint32_t name; /* Names are in the scene's text. */
} mf_component;

/* Some of an object's triangles. */
typedef struct mf_volume {
    mf_run triangles;
    mf_role role;
    uint32_t name;
} mf_volume;

typedef struct mf_object {
    uint32_t name;
    mf_run vertices, triangles, components, volumes;
    size_t users;  /* The components and items that place it. */
    double weight; /* The triangles and components that placing it takes, once counted. */
} mf_object;

/* An entry in a group of materials or colors. */
typedef struct mf_property {
    uint32_t material;
    painter_color color; /* NAN where the material's holds. */
    double alpha;
    texture_point place; /* If the material has a texture. */
} mf_property;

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

    uint32_t default_group, default_index; /* Of the object that is being read. */
    index_array ingredients; /* The groups or entries that the group being read is made from. */
    bool lacks_property, has_beams, has_slices;
} mf_reader;

static inline const uint32_t *mf_find(const name_map *numbers, mf_key key)
{
    return name_map_find(numbers, (span){(const char *)&key, sizeof key});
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

/* Gives the last triangle the properties that its element and its object name. */
bool mf_paint_triangle(mf_reader *mf, xml_attributes attributes);

/* 3mf_slicers.c: gives volumes and components their roles and names. */
bool mf_read_slicer_settings(mf_reader *mf);

#endif
