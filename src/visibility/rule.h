/* The one rule for which of two faces is in front:
 *
 *     Of coplanar faces, the later shows. Of any others, the nearer does.
 *
 * A face's nearness is linear in the picture, so the rule comes to the sign of one linear function,
 * plane_lead(). Samples, polygons, segments and rays ask the rule through the forms in
 * rule_forms.h.
 *
 * Planes come from unsnapped corners, or coplanar faces would fight. Every bound here is widened
 * by the coplanar tolerance, so a face dismissed by bounds could not have won by the rule. */
#ifndef VISIBILITY_RULE_H
#define VISIBILITY_RULE_H

#include "view/frame.h"

typedef struct depth_plane {
    ramp nearness;    /* At a place in the picture. */
    range bounds;     /* Of the face's nearness. */
    double tolerance; /* At least the coplanar tolerance at its farthest corner. */
    double slant;     /* See plane_slack(). */
    vec3 normal;      /* Of unit length, in view space. */
    double offset, area;
    uint32_t face;
} depth_plane;

/* The coplanar tolerance at a distance from the eye, but for the rounding of files. */
static inline double usual_tolerance(const view *v, double distance)
{
    return v->tolerance * lesser(v->diagonal, distance / 2);
}

/* At least the coplanar tolerance of any point in the picture with at most this z. */
static inline double tolerance_at_depth(const view *v, double z)
{
    return greater(usual_tolerance(v, z * v->reach + v->side_reach), v->rounding);
}

/* How near a point at this distance from the eye must be to a plane to lie in it. Rounding moves
 * all that is square to an axis alike, and so counts only for the rest. */
static inline double plane_tolerance(const view *v, const depth_plane *plane, double distance)
{
    double usual = usual_tolerance(v, distance);
    if (v->rounding <= usual)
        return usual;
    vec3 normal = view_direction_in_scene(v, plane->normal);
    return fabs(normal.x) + fabs(normal.y) + fabs(normal.z) > 1 + 1e-9 ? v->rounding : usual;
}

static inline range nearness_bounds(const view *v, double least_z, double most_z, double tolerance)
{
    return (range){view_nearness(v, most_z + tolerance), view_nearness(v, least_z - tolerance)};
}

/* Has no branch, so that a loop over it can be made wide. */
SPECIALIZED depth_plane plane_through(const view *v, vec3 a, vec3 b, vec3 c, uint32_t index)
{
    depth_plane plane = {.face = index};
    vec3 normal = triangle_normal(a, b, c);
    double least_z = lesser(a.z, lesser(b.z, c.z)), most_z = greater(a.z, greater(b.z, c.z));
    double farthest = sqrt(greater(vec3_dot(a, a), greater(vec3_dot(b, b), vec3_dot(c, c))));
    plane.area = vec3_length(normal) / 2;
    plane.normal = normal = vec3_scale(normal, 0.5 / greater(plane.area, 1e-150));
    plane.offset = vec3_dot(normal, a);
    plane.tolerance = greater(usual_tolerance(v, farthest), v->rounding);
    plane.bounds = nearness_bounds(v, least_z, most_z, plane.tolerance);

    /* Seen edge-on, a face has no depth of its own at a sample. */
    double facing = v->perspective ? plane.offset : normal.z;
    bool edge_on = fabs(facing) < 1e-14 * (v->perspective ? farthest : 1);
    double inverse = edge_on ? 0 : 1 / facing;
    double per_x = normal.x * inverse / v->focal.x, per_y = normal.y * inverse / v->focal.y;
    double at_center =
        edge_on ? plane.bounds.low : (v->perspective ? normal.z : -plane.offset) * inverse;
    plane.nearness = (ramp){per_x, per_y, at_center - per_x * v->center.x - per_y * v->center.y};
    plane.slant = fabs(inverse);
    return plane;
}

static inline void plane_of_face(const frame *f, uint32_t index, depth_plane *plane)
{
    vec3 corners[3];
    view_corners(&f->view, f->scene, index, corners);
    *plane = plane_through(&f->view, corners[0], corners[1], corners[2], index);
}

/* So nearly edge-on that snapping can carry a sample far outside its bounds. */
static inline bool plane_is_steep(const depth_plane *plane)
{
    return (fabs(plane->nearness.per_x) + fabs(plane->nearness.per_y)) / 4 >
           plane->bounds.high - plane->bounds.low;
}

/* How much the nearness changes, where it is about `nearness`, as the plane moves `distance`. */
static inline double plane_slack(const view *v, const depth_plane *plane, double nearness,
                                 double distance)
{
    return distance * plane->slant * (v->perspective ? fabs(nearness) : 1);
}

/* Where the nearness is within `bounds`, a face that is coplanar with a plane leads or trails it by
 * less than this times the plane's slant. The tolerance is that at the face's corners, which may be
 * anywhere in the scene. */
static inline double coplanar_margin(const view *v, range bounds)
{
    return 2 * tolerance_at_depth(v, INFINITY) * (v->perspective ? fabs(bounds.high) : 1);
}

/* Bounds of the face's nearness within a part of the picture. */
static inline range plane_bounds_in(const view *v, const depth_plane *plane, rect box)
{
    range over = ramp_range(plane->nearness, box), whole = plane->bounds;
    double slack = 2 * plane_slack(v, plane, over.high, plane->tolerance);
    return (range){clamp(over.low - slack, whole.low, whole.high),
                   clamp(over.high + slack, whole.low, whole.high)};
}

static inline double plane_nearness_at(const depth_plane *plane, point p)
{
    return clamp(ramp_at(plane->nearness, p), plane->bounds.low, plane->bounds.high);
}

/* How far a point of view space is from the plane, positive on the side of the eye. */
static inline double plane_gap(const view *v, const depth_plane *plane, vec3 p)
{
    double gap = vec3_dot(plane->normal, p) - plane->offset;
    return (v->perspective ? plane->offset : plane->normal.z) > 0 ? -gap : gap;
}

/* Whether the smaller face's corners lie within the tolerance of the larger one's plane. */
bool planes_coincide(const frame *f, const depth_plane *a, const depth_plane *b);

/* As plane_lead(), for faces that bounds do not part. */
ramp plane_lead_nearby(const frame *f, const depth_plane *a, const depth_plane *b);

/* A function that is positive where `a` shows over `b`, good where both are and within `box`. It is
 * constant unless they may cross. Of coplanar faces the later shows. */
static inline ramp plane_lead(const frame *f, const depth_plane *a, const depth_plane *b, rect box)
{
    range of_a = plane_bounds_in(&f->view, a, box), of_b = plane_bounds_in(&f->view, b, box);
    if (of_a.low > of_b.high || of_a.high < of_b.low)
        return (ramp){0, 0, of_a.low > of_b.high ? 1 : -1};
    return plane_lead_nearby(f, a, b);
}

static inline bool ramp_is_constant(ramp f)
{
    return f.per_x == 0 && f.per_y == 0;
}

#endif
