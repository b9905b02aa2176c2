/* Finds the faces that cannot be seen from behind, because they bound an opaque solid.
 *
 * A closed surface alone is no proof: where it passes through itself or is inside out, a ray meets
 * a back face first. So a solid here must also be star-shaped, as boxes, balls, cones and cylinders
 * are. It is then a union of the tetrahedra between its faces and its center, and a ray from
 * outside can only enter it through a front face. */
#ifndef VIEW_SOLIDS_H
#define VIEW_SOLIDS_H

#include "view/frame.h"

/* A solid's faces follow each other. */
enum { OF_NO_SOLID, OF_SOLID, FIRST_OF_SOLID };

/* Gives one of those for each face. Of the view, only the coplanar tolerance matters. The search of
 * an object ends at a surface of more than `most_faces`. Fails only for lack of memory. */
bool solids_find(const frame *f, uint32_t most_faces, byte_array *marks);

#endif
