#include "visibility/light_picture.h"

#include "view/depth_key.h"
#include "visibility/slivers.h"
#include "visibility/tree_partition.h"

enum {
    SIDE = 16384,         /* In pixels, whose size only scales what counts as touching. */
    MOST_CASTERS = 250000 /* Bounds the memory. */
};

/* The sine of the angle at which a light is too low over a plane to tell its points apart. */
#define GRAZING 1e-3

void light_pictures_free(shadow_set *set)
{
    for (size_t i = 0; i < COUNT_OF(set->pictures); i++) {
        light_picture *picture = set->pictures[i];
        if (!picture)
            continue;
        array_free(&picture->facets);
        occluder_mesh_free(&picture->occluders);
        facet_tree_free(&picture->tree);
        free(picture);
        set->pictures[i] = NULL;
    }
}

/* ---- Taking it ---- */

/* Sets a view that holds the whole scene. There is none from a light that is amid it. */
static bool aim(light_picture *picture, const frame *f, const light_tree *light)
{
    const view *viewer = &f->view;
    double radius = 0.51 * viewer->diagonal / viewer->scale;
    vec3 place = view_direction_in_scene(viewer, light->place);
    painter_camera camera = {.target = vec3_scale(vec3_add(f->scene->lower, f->scene->upper), 0.5)};
    camera.eye = light->is_point ? vec3_step(viewer->eye, place, 1 / viewer->scale)
                                 : vec3_step(camera.target, place, 2 * radius);
    vec3 gaze = vec3_sub(camera.target, camera.eye);
    double distance = vec3_length(gaze);
    if (distance < 1.05 * radius)
        return false;
    camera.up = fabs(gaze.x) < 0.7 * distance ? (vec3){1, 0, 0} : (vec3){0, 1, 0};

    frame *own = &picture->frame;
    own->scene = f->scene;
    own->instructions = f->instructions;
    own->options = painter_options_default();
    own->options.width = own->options.height = SIDE;
    own->options.coplanar_tolerance = 0; /* Receivers are lifted instead. */
    own->options.projection = light->is_point ? PAINTER_PERSPECTIVE : PAINTER_ORTHOGRAPHIC;
    own->options.fov = ceil(2 * asin(radius / distance) * 180 / M_PI + 0.5);
    own->view = view_from_camera(f->scene, &own->options, &camera, 1);

    view turned = *viewer;
    turned.eye = (vec3){0, 0, 0};
    const vec3 axes[] = {own->view.right, own->view.down, own->view.ahead};
    for (int k = 0; k < 3; k++)
        picture->axes[k] =
            vec3_scale(view_point(&turned, axes[k]), 1 / (viewer->scale * viewer->scale));
    picture->eye = view_point(viewer, camera.eye);
    return true;
}

/* As in a stack of sheets, where the light's tree proposes much of the scene for every face. Short
 * of that, a picture costs more than it saves. */
static bool casters_pile_up(const shadow_set *set, const light_tree *tree)
{
    enum { SAMPLES = 16, LEAST_PILE = 512 };
    size_t count = set->casters.count, pile = LEAST_PILE + count / 8, proposed = 0;
    for (size_t i = 0; count > pile && i < SAMPLES; i++) {
        uint32_t caster = set->casters.items[i * count / SAMPLES];
        light_walk walk = light_walk_start(tree, light_box_of_face(tree, set->frame, caster));
        for (size_t left = 2 * pile; left > 0 && light_walk_next(&walk, &caster); left--)
            proposed++;
    }
    return proposed > pile * SAMPLES;
}

static bool take(shadow_set *set, size_t light, const key_array *casters)
{
    light_picture aimed = {0};
    if (!aim(&aimed, set->frame, &set->trees[light]))
        return true;
    rect window = frame_window(&aimed.frame);
    if (!slivers_abound(&aimed.frame, casters, window) && !casters_pile_up(set, &set->trees[light]))
        return true;
    light_picture *picture = set->pictures[light] = malloc(sizeof *picture);
    if (!picture)
        return false;
    *picture = aimed;
    set->pictured_lights |= (uint64_t)1 << light;
    return facets_build(&picture->facets, &picture->frame, casters) &&
           facet_tree_build(&picture->tree, &picture->frame, &picture->facets, window,
                            &picture->occluders);
}

bool light_pictures_take(shadow_set *set)
{
    light_pictures_free(set);
    if (!set->lights || set->casters.count > MOST_CASTERS)
        return true;
    key_array *keys = &set->caster_keys;
    bool ok = array_resize(keys, set->casters.count);
    for (size_t i = 0; ok && i < keys->count; i++)
        keys->items[i] = key_of_index(set->casters.items[i]);
    FOR_EACH_BIT (light, set->lights)
        ok = ok && take(set, light, keys);
    return ok;
}

/* ---- Between the two pictures ---- */

/* The point of the lifted plane, in the main view space. */
static vec3 lifted(const shadow_search *search, point at)
{
    const view *v = &search->set->frame->view;
    vec3 on_plane = view_unproject(v, at, view_depth(v, ramp_at(search->plane->nearness, at)));
    return vec3_step(on_plane, search->normal, search->lift);
}

static vec3 in_light_view(const light_picture *picture, vec3 p)
{
    vec3 offset = vec3_sub(p, picture->eye);
    return (vec3){vec3_dot(offset, picture->axes[0]), vec3_dot(offset, picture->axes[1]),
                  vec3_dot(offset, picture->axes[2])};
}

/* The place in the main picture of a point of the receiver, as the light's picture has it. */
static point seen_again(const light_picture *picture, const shadow_search *search,
                        const facet *receiver, point at)
{
    const view *v = &picture->frame.view;
    vec3 own = view_unproject(v, at, view_depth(v, ramp_at(receiver->plane.nearness, at)));
    vec3 offset = vec3_step(vec3_step(vec3_scale(picture->axes[0], own.x), picture->axes[1], own.y),
                            picture->axes[2], own.z);
    vec3 p = vec3_step(picture->eye, offset, 1 / vec3_dot(picture->axes[0], picture->axes[0]));
    return view_project(&search->set->frame->view, vec3_step(p, search->normal, -search->lift));
}

/* Gives the shape in the light's picture, and a facet without sides that has its plane. That is
 * larger and later than any caster, so that none which is coplanar with it hides it. */
static void show_to_light(const light_picture *picture, const shadow_search *search,
                          const convex *shape, convex *seen, facet *receiver)
{
    const view *v = &picture->frame.view;
    range depths = EMPTY_RANGE;
    vec3 p = {0, 0, 0}, up = search->normal;
    seen->count = shape->count;
    for (int k = 0; k < shape->count; k++) {
        vec3 own = in_light_view(picture, p = lifted(search, shape->corners[k]));
        seen->corners[k] = view_project(v, own);
        depths = range_joined(depths, (range){own.z, own.z});
    }
    vec3 along = vec3_cross(up, fabs(up.x) < 0.7 ? (vec3){1, 0, 0} : (vec3){0, 1, 0});
    along = vec3_scale(along, 1 / vec3_length(picture->axes[0]));
    *receiver = (facet){.base = quad_of(1), .opacity = 1};
    depth_plane *plane = &receiver->plane;
    *plane = plane_through(v, in_light_view(picture, p), in_light_view(picture, vec3_add(p, along)),
                           in_light_view(picture, vec3_add(p, vec3_cross(up, along))), NO_INDEX);
    plane->bounds = nearness_bounds(v, depths.low, depths.high, plane->tolerance);
    plane->area = INFINITY;
}

/* ---- Cutting ---- */

bool light_picture_serves(const shadow_search *search, const convex *shape)
{
    const light_tree *light = search->tree;
    vec3 toward = light->is_point
                      ? vec3_unit(vec3_sub(light->place, lifted(search, shape->corners[0])))
                      : light->place;
    return vec3_dot(toward, search->normal) > GRAZING;
}

/* The ground goes on beyond the light's picture, where it is lit. */
static bool keep_what_is_beyond(const light_picture *picture, const shadow_search *search,
                                convex *shape, partitioner *parts)
{
    const view *v = &picture->frame.view;
    double reach = v->center.x / v->focal.x;
    for (int k = 0; k < 4 && shape->count > 0; k++) {
        vec3 inward = vec3_step(vec3_scale(picture->axes[k / 2], k % 2 ? 1 : -1), picture->axes[2],
                                v->perspective ? reach : 0);
        double offset = (v->perspective ? 0 : reach) - vec3_dot(inward, picture->eye);
        convex beyond;
        convex_split(shape, ramp_as_distance(shadow_line(search, inward, offset)), &beyond);
        if (beyond.count > 0 && !partitioner_keep(parts, &beyond, NO_INDEX, NO_VEIL))
            return false;
    }
    return true;
}

bool light_picture_cut(const light_picture *picture, const shadow_search *search,
                       const convex *shape, partitioner *parts)
{
    convex within, seen;
    convex_copy(&within, shape);
    if (search->plane->face == NO_INDEX && !keep_what_is_beyond(picture, search, &within, parts))
        return false;
    if (within.count == 0)
        return true;
    facet receiver;
    show_to_light(picture, search, &within, &seen, &receiver);
    size_t first = parts->corners.count;
    if (!CHOOSE_KERNEL(picture->frame.instructions, tree_partition)(
            parts, &picture->frame, &picture->tree, &receiver, NO_INDEX, &seen))
        return false;
    for (point *at = parts->corners.items + first; first < parts->corners.count; first++, at++)
        *at = seen_again(picture, search, &receiver, *at);
    return true;
}
