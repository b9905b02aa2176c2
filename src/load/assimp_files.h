/* The files that Assimp sees: the one being loaded, from memory, and the regular files on disk. */
#ifndef LOAD_ASSIMP_FILES_H
#define LOAD_ASSIMP_FILES_H

#include "load/assimp_calls.h"

/* Release the result with aiReleaseImport(). Returns NULL after an error. */
const struct aiScene *assimp_import(const assimp_calls *ai, loader *load);

#endif
