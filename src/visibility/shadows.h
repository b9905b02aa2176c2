/* Exact, hard shadows.
 *
 * A caster's shadow volume (Crow, 1977) is bounded by four planes: its own, and one through each
 * side and the light. Where they meet a receiver's plane, each is a straight line in the picture.
 * So the shadow of one face on another is where four linear functions are positive. Samples take
 * their signs, and polygons are cut along them. Casters that share a side get the same function for
 * it but for its sign, so no light leaks between them. */
#ifndef VISIBILITY_SHADOWS_H
#define VISIBILITY_SHADOWS_H

#include "view/shade.h"
#include "visibility/light_tree.h"
#include "visibility/rule.h"

/* Start it zeroed. */
typedef struct shadow_set {
    const frame *frame;
    const shader *shader;
    uint64_t lights; /* A bit for each of the shader's that can be blocked. */
    index_array casters;
    key_array caster_keys; /* The same, as pictures take them. */
    light_tree trees[MOST_LIGHTS];
    struct light_picture *pictures[MOST_LIGHTS];
    uint64_t pictured_lights; /* Those whose pictures serve in place of their trees. */

    uint64_t ground_lights;       /* Those whose shadows show on the ground. */
    depth_plane ground;           /* Its face is NO_INDEX. */
    double darkness[MOST_LIGHTS]; /* The opacity of the black that each shadow is there. */
} shadow_set;

/* Leaves them with the shader, if the options ask for any. Fails only for lack of memory. */
bool shadows_prepare(shadow_set *set, shader *s);
void shadows_free(shadow_set *set);

/* Frees what only the making of the trees and pictures needs. */
void shadows_shed(shadow_set *set);

/* A part of one plane, and what may keep one light from it. */
typedef struct shadow_search {
    const shadow_set *set;
    const light_tree *tree;
    const depth_plane *plane;
    vec3 normal;   /* Toward the eye. */
    double offset; /* Of the plane, once it is lifted. */
    double lift;   /* Toward the eye, so that what is coplanar with it casts nothing on it. */
    vec3 normal_in_scene; /* Scaled to measure as `normal` does in view space. */
    bool faces_light;
} shadow_search;

/* For a part whose least depth is this. Returns false if the light does it no good anyway. */
bool shadow_search_begin(shadow_search *search, const shadow_set *set, int light,
                         const depth_plane *plane, double depth);

/* The box of the part of the plane that lies within a box of the picture; or for a face that is
 * small there, of all of it. Gives its least depth. False if it is empty. */
bool shadow_box_of(const shadow_set *set, int light, const depth_plane *plane, rect within,
                   light_box *box, double *depth);

/* Whether a caster that lies wholly beneath the plane is only the receiver's own curve. */
bool caster_is_own_curve(const shadow_search *search, uint32_t caster);

/* In view space. */
static inline void caster_corners(const shadow_set *set, uint32_t caster, vec3 corners[3])
{
    view_corners(&set->frame->view, set->frame->scene, caster, corners);
}

/* Most casters end here, and so are never turned into view space. */
static inline bool caster_counts(const shadow_search *search, uint32_t caster)
{
    const frame *f = search->set->frame;
    double heights[3];
    for (int k = 0; k < 3; k++)
        heights[k] = vec3_dot(search->normal_in_scene,
                              vec3_sub(face_corner(f->scene, caster, k), f->view.eye));
    return greater(heights[0], greater(heights[1], heights[2])) > search->offset ||
           (!search->faces_light && !caster_is_own_curve(search, caster));
}

/* The sign, across the lifted plane, of normal . p + offset. */
static inline ramp shadow_line(const shadow_search *search, vec3 normal, double offset)
{
    const view *v = &search->set->frame->view;
    offset += search->lift * vec3_dot(normal, search->normal);
    ramp own = {normal.x * v->inverse_focal.x, normal.y * v->inverse_focal.y,
                v->perspective ? normal.z : offset};
    own.base -= own.per_x * v->center.x + own.per_y * v->center.y;
    return ramp_sub(own, ramp_scale(search->plane->nearness, v->perspective ? -offset : normal.z));
}

enum { SHADOW_LINES = 4 };

/* Gives the caster's three sides and then its plane, unless its shadow is plainly not in the box.
 */
SPECIALIZED bool shadow_of_caster(const shadow_search *search, uint32_t caster, rect box,
                                  ramp lines[SHADOW_LINES])
{
    if (!caster_counts(search, caster))
        return false;
    vec3 at[3], light = search->tree->place;
    caster_corners(search->set, caster, at);
    bool is_point = search->tree->is_point;
    vec3 normal = triangle_normal(at[0], at[1], at[2]);
    double toward = vec3_dot(normal, is_point ? vec3_sub(light, at[0]) : light),
           sign = copysign(1, toward);
    lines[3] = ramp_scale(shadow_line(search, normal, -vec3_dot(normal, at[0])), -sign);
    if (toward == 0 || ramp_range(lines[3], box).high <= 0)
        return false;
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        vec3 a = at[k], b = at[(k + 1) % 3], middle = vec3_scale(vec3_add(a, b), 0.5);
        vec3 inward = vec3_cross(is_point ? vec3_sub(light, middle) : light, vec3_sub(b, a));
        lines[k] = ramp_scale(shadow_line(search, inward, -vec3_dot(inward, middle)), sign);
        if (ramp_range(lines[k], box).high < 0)
            return false;
    }
    return true;
}

/* Begins a search for a part of the picture, and a walk to its casters. */
SPECIALIZED bool shadow_walk_begin(shadow_search *search, light_walk *walk, const shadow_set *set,
                                   int light, const depth_plane *plane, rect within)
{
    light_box box = {0};
    double depth;
    if (!shadow_box_of(set, light, plane, within, &box, &depth) ||
        !shadow_search_begin(search, set, light, plane, depth))
        return false;
    *walk = light_walk_start(
        search->tree,
        light_box_grown(search->tree, box, (float)(2 * search->lift * search->tree->scale)));
    return true;
}

#endif
