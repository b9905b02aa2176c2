#ifndef LIBRARY_CALLERS_H
#define LIBRARY_CALLERS_H

#include <painter/painter.h>

/* Has several threads at once make every kind of picture, and returns whether each got the bytes
 * that one thread alone does. */
bool callers_agree(bool share_a_scene);

#endif
