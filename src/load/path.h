/* A path's last part is its stem, a dot and its extension, and then perhaps ".gz". */
#ifndef LOAD_PATH_H
#define LOAD_PATH_H

#include "base/text.h"

span path_stem(const char *path);
span path_extension(const char *path);

#endif
