/* glTF 2.0 and its binary form, GLB.
 *
 * The data is reached in layers: a buffer holds bytes, a buffer view is a run of them, and an
 * accessor gives that a type. A mesh's primitives name accessors, and nodes place meshes. Below
 * gltf.c, errors name the cause but not the file. */
#ifndef LOAD_GLTF_H
#define LOAD_GLTF_H

#include "base/transform.h"
#include "load/json.h"
#include "load/mesh_builder.h"

#define DRACO_EXTENSION "KHR_draco_mesh_compression"

/* A buffer or a buffer view, read when it is first needed. */
typedef struct gltf_bytes {
    span bytes;
    input owner; /* Empty if the bytes are part of others. */
} gltf_bytes;

typedef enum gltf_alpha { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } gltf_alpha;

typedef struct gltf_material {
    uint32_t number; /* In the scene. */
    double base[4];  /* Linear red, green and blue, and alpha. */
    gltf_alpha mode;
    double cutoff, clearness;
    json texture;   /* Its base color's, until a primitive needs it. */
    size_t set;     /* Of texture coordinates. */
    transform move; /* Of those, in x and y. */
} gltf_material;

typedef ARRAY(transform) transform_array;

typedef struct gltf_reader {
    loader *load;
    painter_error *error;
    json root;
    span binary_chunk;
    ARRAY(gltf_bytes) buffers, views;
    name_map buffer_files; /* The first buffer that has each, by its identity. */
    ARRAY(gltf_material) materials;
    transform_array places; /* Of each node, in the world. */
    mesh_builder model;
    index_array new_numbers; /* Zeros, but while a primitive's vertices are being numbered. */
    /* What a file may ask for is bounded by what it holds. */
    size_t bytes_read, bytes_unpacked;  /* The buffers, and as much of them as was compressed. */
    size_t bytes_decoded, bytes_copied; /* With what that gave, and what accessors made of it. */
} gltf_reader;

static inline json gltf_extension(json object, const char *name)
{
    return json_member(json_member(object, "extensions"), name);
}

/* Finds an item in one of the top-level lists, such as "accessors". */
static inline bool gltf_find(const gltf_reader *gltf, const char *list, size_t index, json *found)
{
    json items = json_member(gltf->root, list);
    return (*found = json_item(items, index)) ||
           (index == SIZE_MAX
                ? FAIL_INPUT(gltf->error, "an index into \"%s\" is missing or is no index", list)
                : FAIL_INPUT(gltf->error, "%s[%zu] is used, but the list has %zu", list, index,
                             json_count(items)));
}

/* Puts "LIST[INDEX]: " before the error. Returns false. */
static inline bool gltf_blame(const gltf_reader *gltf, const char *list, size_t index)
{
    error_prefix(gltf->error, "%s[%zu]: ", list, index);
    return false;
}

/* gltf_buffers.c */
bool gltf_view(gltf_reader *gltf, size_t index, span *bytes, size_t *stride);
bool gltf_note_references(gltf_reader *gltf);

/* Gives back the memory of what has been read of the files, which can still be read again. */
void gltf_release_buffers(const gltf_reader *gltf);

/* Returns `ok`, unless a buffer's file has changed meanwhile. */
bool gltf_close_buffers(gltf_reader *gltf, bool ok);

/* gltf_materials.c. The last material is that of primitives that name none. */
bool gltf_add_materials(gltf_reader *gltf);
double gltf_opacity(const gltf_material *surface, double vertex_alpha);

/* The product of a material's color and a vertex's, as painter_scene.face_colors. */
uint32_t gltf_vertex_color(const gltf_material *surface, vec3 linear);

/* gltf_textures.c: gives a material its texture, once. One that cannot be read gets a warning. */
bool gltf_take_texture(gltf_reader *gltf, gltf_material *surface);

/* gltf_nodes.c: adds each use of a mesh as a part. */
bool gltf_add_scene(gltf_reader *gltf);

#endif
