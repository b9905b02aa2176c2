#ifndef LOAD_LOADER_H
#define LOAD_LOADER_H

#include "base/parallel.h"
#include "load/input.h"

/* One file's way into a scene. On failure, whoever began the change rolls it back. */
typedef struct loader {
    painter_scene *scene;
    pool *workers;
    input file;
    const struct input_format *format;
    vec3 up;              /* If the file has one; else zero. */
    painter_units units;  /* If the file states them. */
    uint32_t name;        /* Of the objects that a model adds. */
    bool changed_earlier; /* The file moved or recolored what was there before. */
    bool confined;        /* A scene file may name only what a model may. */
    bool references_only; /* Readers may stop once they have noted the files referred to. */
    bool without_normals, without_textures;
    /* By file or name: 1 plus each one's number in the scene, or 0 if it failed. */
    name_map textures;
    painter_error *error;
    /* Adds a model that a scene file names, as objects called `name`. */
    bool (*load_referred)(const struct loader *referrer, span path, uint32_t name);
} loader;

typedef bool file_reader(loader *load);
file_reader read_obj, read_ply, read_off, read_xyz, read_gltf, read_3mf, read_amf, read_scene_file,
    read_with_assimp;

#endif
