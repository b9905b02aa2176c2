#include "visibility/shadows.h"

#include "view/ground.h"
#include "view/surface.h"
#include "visibility/convex.h"

/* Of the light that a shadow takes from the ground. All of it would weigh on the picture. */
#define GROUND_DARKNESS 0.6

void shadows_free(shadow_set *set)
{
    shadows_shed(set);
    for (size_t i = 0; i < COUNT_OF(set->trees); i++)
        light_tree_free(&set->trees[i]);
}

void shadows_shed(shadow_set *set)
{
    array_free(&set->casters);
    array_free(&set->caster_keys);
    for (size_t i = 0; i < COUNT_OF(set->trees); i++)
        light_tree_shed(&set->trees[i]);
}

static bool list_casters(shadow_set *set)
{
    const painter_scene *scene = set->frame->scene;
    set->casters.count = 0;
    if (!array_reserve(&set->casters, scene->faces.count))
        return false;
    for (size_t o = 0; o < scene->objects.count; o++) {
        uint32_t end =
            scene->objects.items[o].casts_no_shadow ? 0 : object_end(scene, o).first_face;
        for (uint32_t i = scene->objects.items[o].first_face; i < end; i++)
            if (face_opacity(scene, i) >= 1)
                set->casters.items[set->casters.count++] = i;
    }
    return true;
}

/* How bright a dim floor is under the model, with some lights blocked. */
static double floor_level(const shader *s, vec3 contact, vec3 up, uint64_t blocked)
{
    const float dim = 0.1F;
    surface floor = {.color = {{dim, dim, dim}}, .finish = &(material){.shininess = 1}};
    surface_move_to(s, contact, up, &floor);
    vec3 levels;
    CHOOSE_KERNEL(s->frame->instructions, surface_probe)
    (s, &floor, &(point){0, 0}, 1, blocked, &levels);
    return luminance((painter_color){levels.x, levels.y, levels.z});
}

static void lay_ground(shadow_set *set, const shader *s)
{
    const frame *f = set->frame;
    const view *v = &f->view;
    vec3 up = upward(&f->options), contact = ground_contact(f->scene, up);
    if (shader_facing(s, shader_place(s, contact), up) < 0)
        return;
    vec3 across = vec3_unit(vec3_cross(up, fabs(up.x) < 0.7 ? (vec3){1, 0, 0} : (vec3){0, 0, 1}));
    double size = v->diagonal / v->scale, farthest = 1e3 * (v->least_depth + v->diagonal);
    set->ground =
        plane_through(v, view_point(v, contact), view_point(v, vec3_step(contact, across, size)),
                      view_point(v, vec3_step(contact, vec3_cross(up, across), size)), NO_INDEX);
    /* Without perspective, it goes on behind the eye, which may stand just before the model. */
    set->ground.bounds =
        (range){view_nearness(v, farthest), view_nearness(v, v->perspective ? v->near : -farthest)};
    double lit = floor_level(s, contact, up, 0);
    FOR_EACH_BIT (i, set->lights) {
        set->darkness[i] =
            round(100 * GROUND_DARKNESS *
                  (1 - floor_level(s, contact, up, (uint64_t)1 << i) / greater(lit, 1e-9))) /
            100;
        set->ground_lights |= (uint64_t)(lit > 0 && set->darkness[i] > 0) << i;
    }
}

bool shadows_prepare(shadow_set *set, shader *s)
{
    const frame *f = set->frame = s->frame;
    set->shader = s;
    set->lights = set->ground_lights = set->pictured_lights = 0;
    for (size_t i = 0; has_shadows(&f->options) && i < s->rig.count; i++)
        set->lights |= (uint64_t)!s->rig.lights[i].unblocked << i;
    if (!set->lights)
        return true;
    if (!list_casters(set))
        return false;
    FOR_EACH_BIT (i, set->lights)
        if (!light_tree_build(&set->trees[i], f, &s->rig.lights[i], &set->casters))
            return false;
    if (has_ground(&f->options))
        lay_ground(set, s);
    s->shadows = set;
    return true;
}

/* Where no normal of a smooth face is turned toward the light, a shadow would change nothing. */
static bool normals_meet_light(const shader *s, int light, uint32_t index)
{
    const float_light *lamp = &s->lamps[light];
    surface own;
    CHOOSE_KERNEL(s->frame->instructions, surface_make)(s, index, false, &own);
    for (int at = 0; at < (own.spread ? 3 : 1); at++) {
        for (int k = 0; k < (own.curved ? 3 : 1); k++) {
            double facing = 0;
            for (int axis = 0; axis < 3; axis++)
                facing += (double)own.normal[k][axis] *
                          (lamp->place[axis] - (lamp->is_point ? own.place[at][axis] : 0));
            if (facing > 0)
                return true;
        }
    }
    return false;
}

/* A face that is turned a little from the light may still be shaded as turned toward it, if its
 * normals are smooth or its polygon is bent. */
static bool may_be_shaded_as_lit(const shadow_set *set, int light, const depth_plane *plane)
{
    const frame *f = set->frame;
    if (plane->face == NO_INDEX || f->options.shading == PAINTER_SHADING_SMOOTH)
        return plane->face != NO_INDEX && normals_meet_light(set->shader, light, plane->face);
    vec3 shaded = polygon_plane_of(&f->polygons, plane->face).normal;
    vec3 apart = vec3_cross(shaded, view_direction_in_scene(&f->view, plane->normal));
    return vec3_dot(apart, apart) > 1e-6 * vec3_dot(shaded, shaded);
}

bool shadow_search_begin(shadow_search *search, const shadow_set *set, int light,
                         const depth_plane *plane, double depth)
{
    const view *v = &set->frame->view;
    const light_tree *tree = &set->trees[light];
    double sign = (v->perspective ? plane->offset : plane->normal.z) > 0 ? -1 : 1;
    /* Snapping can carry a sample a little past its face, and under the next. */
    double pixel = v->inverse_focal.y * (v->perspective ? depth : 1);
    double lift =
        2 * plane_tolerance(v, plane, fabs(depth) * v->reach + v->side_reach) + pixel / 64;
    *search = (shadow_search){
        set,         tree, plane, vec3_scale(plane->normal, sign), sign * plane->offset + lift,
        .lift = lift};
    search->normal_in_scene = vec3_scale(view_direction_in_scene(v, search->normal), v->scale);
    vec3 toward = tree->place;
    if (tree->is_point && plane->face != NO_INDEX)
        toward = vec3_sub(toward, view_point(v, face_corner(set->frame->scene, plane->face, 0)));
    double facing = vec3_dot(search->normal, toward) -
                    (tree->is_point && plane->face == NO_INDEX ? search->offset : 0);
    search->faces_light = facing > 0;
    return plane->slant > 0 && (facing > 0 || (facing * facing < 0.25 * vec3_dot(toward, toward) &&
                                               may_be_shaded_as_lit(set, light, plane)));
}

/* Otherwise a smooth ball would shadow itself, facet by facet, all along its terminator. */
bool caster_is_own_curve(const shadow_search *search, uint32_t caster)
{
    enum { NEAR_IN_SIDES = 4 };
    const painter_scene *scene = search->set->frame->scene;
    vec3 own[3], other[3];
    caster_corners(search->set, search->plane->face, own);
    caster_corners(search->set, caster, other);
    double size = vec3_length(vec3_sub(own[1], own[0])) + vec3_length(vec3_sub(own[2], own[0]));
    return vec3_length(vec3_sub(other[0], own[0])) < NEAR_IN_SIDES * size &&
           object_of_face(scene, caster) == object_of_face(scene, search->plane->face);
}

static bool is_small(const frame *f, uint32_t index, rect within)
{
    polygon shape;
    if (index == NO_INDEX || face_is_clipped(&f->primitives, index))
        return false;
    face_polygon(&f->primitives, index, &shape);
    return rect_girth(rect_around(shape.corners, 3)) <= 2 * rect_girth(within) + 2;
}

bool shadow_box_of(const shadow_set *set, int light, const depth_plane *plane, rect within,
                   light_box *box, double *depth)
{
    const frame *f = set->frame;
    const light_tree *tree = &set->trees[light];
    if (is_small(f, plane->face, within)) {
        *box = light_box_of_face(tree, f, plane->face);
        *depth = view_depth(&f->view, plane->bounds.high);
        return true;
    }
    convex shape;
    convex_of_rect(&shape, within);
    if (!ramp_is_constant(plane->nearness) &&
        (!convex_clip(&shape, ramp_as_distance(
                                  ramp_sub(plane->nearness, (ramp){0, 0, plane->bounds.low}))) ||
         !convex_clip(&shape, ramp_as_distance(
                                  ramp_sub((ramp){0, 0, plane->bounds.high}, plane->nearness)))))
        return false;
    light_box all = EMPTY_LIGHT_BOX;
    *depth = INFINITY;
    for (int i = 0; i < shape.count; i++) {
        double z = view_depth(&f->view, plane_nearness_at(plane, shape.corners[i]));
        light_key key = light_key_of(tree, view_unproject(&f->view, shape.corners[i], z));
        all = light_box_with(all, key);
        *depth = lesser(*depth, z);
    }
    *box = all;
    return true;
}
