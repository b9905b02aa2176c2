#ifndef LOAD_MTL_H
#define LOAD_MTL_H

#include "base/names.h"
#include "load/load.h"

/* Reads the libraries that an OBJ's `mtllib` statement names, and enters their materials in
 * `known`. One that cannot be read only gets a warning. */
bool read_material_libraries(const loader *obj, span names, name_map *known);

#endif
