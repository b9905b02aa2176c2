/* Tells from a sample of the faces whether many are slivers, as in the fans and strips of CAD. */
#ifndef VISIBILITY_SLIVERS_H
#define VISIBILITY_SLIVERS_H

#include "view/frame.h"

/* In pixels: the length of all slivers in the picture, over the number of all faces there. */
double sliver_length_a_face(const frame *f);

/* Whether trying the slivers among these faces against each other, within the box, would cost more
 * than all else. */
bool slivers_abound(const frame *f, const key_array *keys, rect box);

#endif
