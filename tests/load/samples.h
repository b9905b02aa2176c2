#ifndef LOAD_SAMPLES_H
#define LOAD_SAMPLES_H

#include "support/helpers.h"

const char *write_scratch_bytes(const char *name, const void *bytes, size_t size);

/* Returns the message with which a file is refused. */
const char *refusal_of_file(const char *path);

/* The area of the faces, less that of those which face the middle of the scene. */
double outward_area(const painter_scene *scene);

#endif
