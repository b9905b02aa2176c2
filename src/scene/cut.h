/* Where a plane meets a scene's faces: segments, and the loops and caps that they make. */
#ifndef SCENE_CUT_H
#define SCENE_CUT_H

#include "scene/scene.h"

typedef struct cutting_plane {
    vec3 normal; /* Of unit length, toward the side that is cut away. */
    double level;
    double tolerance; /* What is this near lies on it. */
} cutting_plane;

/* Negative on the side that stays, and exactly 0 on the plane. */
static inline double plane_height(const cutting_plane *plane, vec3 p)
{
    double height = vec3_dot(plane->normal, p) - plane->level;
    return fabs(height) <= plane->tolerance ? 0 : height;
}

/* Segment i runs from end 2 * i to the next. Seen from the side that is cut away, a solid whose
 * faces wind counter-clockwise lies to its left. */
typedef struct cut_segment {
    uint32_t face, object;
} cut_segment;

typedef struct cut_loop {
    uint32_t first, count; /* Among the cut's corners, counter-clockwise. */
    uint32_t face, object; /* Of one of its segments. */
    int turn; /* 1 if its faces wind as a solid's outside does, -1 as a hole's, 0 if they differ. */
    double area;
    rect box;
    bool solid;          /* It is the rim of a cap. */
    uint32_t first_hole; /* The loops that are left out of that cap, linked; or NO_INDEX. */
    uint32_t next_hole;
} cut_loop;

/* Start it zeroed. */
typedef struct plane_cut {
    cutting_plane plane;
    vec3_array ends;
    ARRAY(cut_segment) segments;
    vec3_array corners;
    ARRAY(point) flat; /* The corners, in the plane's own coordinates. */
    ARRAY(cut_loop) loops;
    key_array caps;      /* The object and the number of each rim, sorted. */
    key_array neighbors; /* Pairs of objects whose loops come close, the earlier first, sorted. */
    byte_array patterns; /* For each object, a small number that its cap's neighbors do not have. */
} plane_cut;

enum { HATCH_PATTERNS = 6 };

/* A loop's corner, moved a hair into the loop. So loops that touch are seen to be apart. */
point cut_inset_corner(const plane_cut *c, const cut_loop *loop, uint32_t corner);

/* Each fails only for lack of memory. */

/* Chains the segments into loops, and keeps those of closed surfaces. */
bool cut_find_loops(plane_cut *c, const painter_scene *scene);

/* Tells the rims of caps from their holes, and finds their neighbors and patterns. */
bool cut_nest_loops(plane_cut *c, const painter_scene *scene);

/* A cap as one polygon, with a bridge to each hole. */
typedef struct cap_outline {
    index_array corners; /* Among the cut's. */
    vec3_array flat;     /* The same, as they are to be triangulated. */
} cap_outline;

bool cut_bridge_holes(const plane_cut *c, const cut_loop *rim, cap_outline *outline);

#endif
