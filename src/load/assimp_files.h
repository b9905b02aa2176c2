/* The files that Assimp sees: the one being loaded, from memory, and the regular files on disk. */
#ifndef LOAD_ASSIMP_FILES_H
#define LOAD_ASSIMP_FILES_H

#include "load/load.h"

struct aiScene;

/* Release the result with aiReleaseImport(). Returns NULL after an error. */
const struct aiScene *assimp_import(loader *load);

#endif
