#ifndef SCENE_OPTIONS_H
#define SCENE_OPTIONS_H

#include "base/vec.h"

/* Checks options that a program may have filled in directly. */
bool options_check(const painter_options *options, painter_error *error);

/* The spellings of values, shared with scene statements. Each error names what was expected. */
bool parse_number(const char *text, range allowed, double *value, painter_error *error);
bool parse_vector(const char *text, vec3 *value, painter_error *error);
bool parse_color(const char *text, double brightest, painter_color *value, painter_error *error);

#endif
