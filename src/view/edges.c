#include "view/edges.h"

#include "view/steps.h"

bool face_is_left_out(const frame *f, uint32_t index)
{
    vec3 corners[3];
    if (!face_is_painted(f, index) || (sides_hide_edges(f) && face_shows_no_side(f, index)))
        return true;
    if (!f->options.cull)
        return false;
    view_corners(&f->view, f->scene, index, corners);
    return !view_sees_front(&f->view, corners);
}

bool edge_is_on_cut(const frame *f, edge_sides sides)
{
    const cutting_plane *plane = &f->staging.section.cut.plane;
    const vec3 *vertices = f->scene->vertices.items;
    return plane_height(plane, vertices[side_vertex(f->scene, *sides.first, 0)]) == 0 &&
           plane_height(plane, vertices[side_vertex(f->scene, *sides.first, 1)]) == 0;
}

/* A face leaves an edge like a wing, in a direction that is square to it. */
typedef struct wing {
    point direction; /* Of unit length: x toward the eye, and y sideways. */
    bool found;
} wing;

/* Seen along the edge, the eye looks into the wedge between the nearest wing on either side. That
 * holds whatever the faces' winding and number. */
typedef struct wedge {
    wing wings[2];
    bool reaches_forward, reaches_back; /* With a face that is seen edge-on, and so is no wing. */
} wedge;

static wedge wedge_at(const frame *f, edge_sides sides)
{
    const painter_scene *scene = f->scene;
    const view *v = &f->view;
    const vec3 *vertices = scene->vertices.items;
    vec3 start = vertices[side_vertex(scene, *sides.first, 0)];
    vec3 edge = vec3_sub(vertices[side_vertex(scene, *sides.first, 1)], start),
         along = vec3_unit(edge);
    vec3 toward_eye = v->perspective ? vec3_sub(v->eye, start) : vec3_scale(v->ahead, -1);
    vec3 sideways = vec3_unit(vec3_cross(along, toward_eye));
    toward_eye = vec3_cross(sideways, along);

    wedge all = {0};
    for (const uint32_t *side = sides.first; side < sides.end; side++) {
        if (face_is_left_out(f, side_face(*side)))
            continue;
        vec3 tip = vec3_sub(vertices[side_vertex(scene, *side, 2)], start);
        point direction = {vec3_dot(tip, toward_eye), vec3_dot(tip, sideways)};
        double rounding = 1e-9 * sqrt(greater(vec3_dot(tip, tip), vec3_dot(edge, edge)));
        if (fabs(direction.y) <= rounding) {
            all.reaches_forward |= direction.x > rounding;
            all.reaches_back |= direction.x < -rounding;
            continue;
        }
        double length = point_distance((point){0, 0}, direction);
        wing own = {{direction.x / length, direction.y / length}, true},
             *best = &all.wings[direction.y > 0];
        if (!best->found || own.direction.x > best->direction.x)
            *best = own;
    }
    return all;
}

static bool wedge_is_flat(const wedge *at)
{
    return at->reaches_forward && at->reaches_back && !at->wings[0].found && !at->wings[1].found;
}

bool edge_is_within_flat(const frame *f, edge_sides sides)
{
    wedge at = wedge_at(f, sides);
    return wedge_is_flat(&at);
}

bool edge_is_picked(const frame *f, edge_sides sides)
{
    bool outline = false, shown = false;
    for (const uint32_t *side = sides.first; side < sides.end; side++) {
        bool kept = !face_is_left_out(f, side_face(*side));
        outline |= kept && side_is_outline(f->scene, *side);
        shown |= kept;
    }
    bool all = edges_wanted(&f->options) == PAINTER_EDGES_ALL;
    /* A hidden-line drawing needs every silhouette, even one along a bent polygon's diagonal. */
    if (!shown || (all && (outline || f->options.style != PAINTER_STYLE_HIDDEN_LINE)))
        return outline;
    wedge at = wedge_at(f, sides);
    const wing *wings = at.wings;
    if (wedge_is_flat(&at))
        return false;
    if (!wings[0].found || !wings[1].found)
        /* Within a polygon, a side that meets no other is only a crack between its cut parts. */
        return outline || (sides.end - sides.first > 1 && (wings[0].found || wings[1].found));
    point a = wings[0].direction, b = wings[1].direction;
    return outline && -(a.x * b.x + a.y * b.y) < f->crease_cosine;
}
