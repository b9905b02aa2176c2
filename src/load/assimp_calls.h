/* Assimp is opened by the first file that needs it. Linked as usual, it and its C++ libraries would
 * take a third of the time of a small picture, whatever the input. */
#ifndef LOAD_ASSIMP_CALLS_H
#define LOAD_ASSIMP_CALLS_H

#include "load/load.h"

#include <assimp/cimport.h>
#include <assimp/material.h>

#define FOR_EACH_ASSIMP_CALL(apply)                                                              \
    apply(aiCreatePropertyStore) apply(aiSetImportPropertyInteger) apply(aiReleasePropertyStore) \
        apply(aiImportFileExWithProperties) apply(aiGetErrorString) apply(aiReleaseImport)       \
            apply(aiGetMaterialColor) apply(aiGetMaterialFloatArray) apply(aiGetMaterialString)  \
                apply(aiGetMaterialTextureCount)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the second is a member's name. */
#define POINTER_TO(name) __typeof__(name) *name;

typedef struct assimp_calls {
    FOR_EACH_ASSIMP_CALL(POINTER_TO)
} assimp_calls;

/* The library then stays open. */
bool assimp_open(assimp_calls *calls, const loader *load);

#endif
