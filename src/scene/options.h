#ifndef SCENE_OPTIONS_H
#define SCENE_OPTIONS_H

#include <painter/painter.h>

/* Checks options that a program may have filled in directly. */
bool options_check(const painter_options *options, painter_error *error);

#endif
