#ifndef PROJECT_CLIP_H
#define PROJECT_CLIP_H

#include "project/view.h"

enum { MOST_CLIPPED_CORNERS = 8 };

/* Projects what lies of a triangle beyond the near plane and within `window`, and returns the
 * number of corners. Faces that share a side get the same points on it, so no crack opens. */
int clip_triangle(const view *v, const vec3 corners[3], rect window,
                  point clipped[MOST_CLIPPED_CORNERS]);

/* Shortens a segment in view space likewise. Returns whether any of it is left. */
bool clip_segment(const view *v, vec3 ends[2], rect window);

#endif
