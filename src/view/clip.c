#include "view/clip.h"

enum { NEAR, LEFT, RIGHT, TOP, BOTTOM, PLANES };

/* Positive on the side that is kept. */
static inline double inset(const view *v, rect window, int plane, vec3 p)
{
    double w = v->perspective ? p.z : 1;
    switch (plane) {
    case NEAR:
        return p.z - v->near;
    case LEFT:
        return v->focal.x * p.x - (window.left - v->center.x) * w;
    case RIGHT:
        return (window.right - v->center.x) * w - v->focal.x * p.x;
    case TOP:
        return v->focal.y * p.y - (window.top - v->center.y) * w;
    default:
        return (window.bottom - v->center.y) * w - v->focal.y * p.y;
    }
}

/* Always from the kept end, so that both faces on a side round alike. */
static vec3 crossing(const view *v, int plane, vec3 kept, double kept_inset, vec3 cut,
                     double cut_inset)
{
    vec3 p = vec3_step(kept, vec3_sub(cut, kept), kept_inset / (kept_inset - cut_inset));
    p.z = plane == NEAR ? v->near : greater(p.z, v->near);
    return p;
}

static int clip_by_plane(const view *v, rect window, int plane, vec3 *corners, int count)
{
    vec3 result[2 * MOST_CLIPPED_CORNERS];
    int kept = 0;
    while (kept < count && inset(v, window, plane, corners[kept]) >= 0)
        kept++;
    if (kept == count)
        return count;
    kept = 0;
    for (int i = 0; i < count; i++) {
        vec3 a = corners[i], b = corners[i + 1 < count ? i + 1 : 0];
        double at_a = inset(v, window, plane, a), at_b = inset(v, window, plane, b);
        if (at_a >= 0)
            result[kept++] = a;
        if (at_a > 0 && at_b < 0)
            result[kept++] = crossing(v, plane, a, at_a, b, at_b);
        if (at_a < 0 && at_b > 0)
            result[kept++] = crossing(v, plane, b, at_b, a, at_a);
    }
    /* Only rounding, in a polygon without area, could give more. */
    kept = lesser_int(kept, MOST_CLIPPED_CORNERS);
    memcpy(corners, result, (size_t)kept * sizeof *result);
    return kept < 3 ? 0 : kept;
}

int clip_triangle(const view *v, const vec3 corners[3], rect window,
                  point clipped[MOST_CLIPPED_CORNERS])
{
    vec3 polygon[MOST_CLIPPED_CORNERS] = {corners[0], corners[1], corners[2]};
    int count = 3;
    for (int plane = 0; plane < PLANES && count > 0; plane++)
        count = clip_by_plane(v, window, plane, polygon, count);
    for (int i = 0; i < count; i++) {
        point p = view_project(v, polygon[i]);
        clipped[i] =
            (point){clamp(p.x, window.left, window.right), clamp(p.y, window.top, window.bottom)};
    }
    return count;
}

bool clip_segment(const view *v, vec3 ends[2], rect window, point clipped[2])
{
    for (int plane = 0; plane < PLANES; plane++) {
        double at[] = {inset(v, window, plane, ends[0]), inset(v, window, plane, ends[1])};
        if (at[0] < 0 && at[1] < 0)
            return false;
        for (int cut = 0; cut < 2; cut++)
            if (at[cut] < 0)
                ends[cut] = crossing(v, plane, ends[!cut], at[!cut], ends[cut], at[cut]);
    }
    /* Rounding can leave an end outside when the segment is vastly longer than the window. */
    window = rect_grown(window, 1);
    return project_within(v, ends[0], window, &clipped[0]) &&
           project_within(v, ends[1], window, &clipped[1]);
}

bool clip_near_cut(const view *v, const vec3 corners[3], rect window, point clipped[2])
{
    vec3 ends[2];
    int found = 0;
    for (int k = 0; k < 3; k++) {
        vec3 a = corners[k], b = corners[(k + 1) % 3];
        vec3 kept = a.z > b.z ? a : b, cut = a.z > b.z ? b : a;
        if (kept.z > v->near && cut.z <= v->near)
            ends[found++] = crossing(v, NEAR, kept, kept.z - v->near, cut, cut.z - v->near);
    }
    return found == 2 && clip_segment(v, ends, window, clipped);
}
