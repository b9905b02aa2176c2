/* A scene's triangles in each format that we read, for the tests and the benchmark. */
#ifndef LOAD_EXPORTS_H
#define LOAD_EXPORTS_H

#include "scene/scene.h"

typedef enum export_format {
    EXPORT_OBJ,
    EXPORT_OBJ_WITH_NORMALS,
    EXPORT_BINARY_STL,
    EXPORT_TEXT_STL,
    EXPORT_BINARY_PLY,
    EXPORT_TEXT_PLY,
    EXPORT_FORMATS
} export_format;

const char *export_extension(export_format format);

/* Coordinates keep about six digits, as exporters write them. */
bool export_scene(const painter_scene *scene, export_format format, const char *path);

#endif
