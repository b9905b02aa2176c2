/* Finds the faces that surely do not show, because they are on the far side of a solid. */
#ifndef VISIBILITY_BACK_FACES_H
#define VISIBILITY_BACK_FACES_H

#include "view/frame.h"

/* Gives a byte for each face, which is 1 for those. Fails only for lack of memory. */
bool find_back_faces(const frame *f, byte_array *hidden);

#endif
