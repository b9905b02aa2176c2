#ifndef PROJECT_CLIP_H
#define PROJECT_CLIP_H

#include "project/view.h"

enum { MOST_CLIPPED_CORNERS = 8 };

/* Projects a point, and returns whether it needs no clipping. */
static inline bool project_within(const view *v, vec3 p, rect window, point *at)
{
    *at = view_project(v, p);
    return (p.z >= v->near) & rects_touch(rect_at(*at), window);
}

int clip_crossing_triangle(const view *v, const vec3 corners[3], rect window,
                           point clipped[MOST_CLIPPED_CORNERS]);

/* Shortens a segment to what lies beyond the near plane and within `window`, and projects it.
 * Returns whether any of it is left. */
bool clip_segment(const view *v, vec3 ends[2], rect window, point clipped[2]);

/* Projects what lies of a triangle beyond the near plane and within `window`, and returns the
 * number of corners. Faces that share a side get the same points on it, so no crack opens. */
static inline int clip_triangle(const view *v, const vec3 corners[3], rect window,
                                point clipped[MOST_CLIPPED_CORNERS])
{
    bool whole = true;
    for (int k = 0; k < 3; k++)
        whole &= project_within(v, corners[k], window, &clipped[k]);
    return whole ? 3 : clip_crossing_triangle(v, corners, window, clipped);
}

#endif
