/* The formats that we have no reader for. All of this runs in a child process: see isolate.h. */
#ifndef LOAD_ASSIMP_H
#define LOAD_ASSIMP_H

#include "base/dynamic.h"
#include "base/transform.h"
#include "load/loader.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

#define ASSIMP_CALLS(each)                                                                 \
    each(aiCreatePropertyStore) each(aiSetImportPropertyInteger)                           \
        each(aiImportFileExWithProperties) each(aiGetErrorString) each(aiGetMaterialColor) \
            each(aiGetMaterialFloatArray) each(aiGetMaterialString)                        \
                each(aiGetMaterialTextureCount) each(aiGetMaterialIntegerArray)

typedef struct assimp_calls {
    ASSIMP_CALLS(DYNAMIC_POINTER)
} assimp_calls;

extern assimp_calls assimp;

/* Names a node whose faces are really polylines. */
#define X3D_LINES "painter-lines"

/* assimp_files.c. Returns NULL after an error. */
const struct aiScene *assimp_import(loader *load);

/* assimp_materials.c. Gives our number for each of theirs. False means no memory. */
bool assimp_add_materials(loader *load, const struct aiScene *imported, index_array *numbers);
/* X3D lights no line, and gives its color as an emission. NAN for none. */
painter_color assimp_line_color(const struct aiMaterial *theirs);
/* The set of texture coordinates that a material uses, and how it moves them in x and y. */
unsigned assimp_texture_set(const struct aiMaterial *theirs, transform *move);

bool assimp_note_textures(loader *load, const struct aiScene *imported);

#endif
