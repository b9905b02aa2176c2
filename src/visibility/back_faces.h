/* Finds faces that surely do not show, because they are on the far side of an opaque solid.
 *
 * A closed surface alone is no proof: where it passes through itself or is inside out, a ray meets
 * a back face first. So a solid here must also be star-shaped, as boxes, balls, cones and cylinders
 * are. It is then a union of the tetrahedra between its faces and its center, and a ray from
 * outside can only enter it through a front face. */
#ifndef VISIBILITY_BACK_FACES_H
#define VISIBILITY_BACK_FACES_H

#include "view/frame.h"

/* Gives a byte for each face, which is 1 for those. Fails only for lack of memory. */
bool find_back_faces(const frame *f, byte_array *hidden);

#endif
