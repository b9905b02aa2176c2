/* A scene that is made from another, face by face, with some of them cut. It has the same objects
 * and materials, so no later stage need know. Its functions fail only for lack of memory. */
#ifndef SCENE_REMAKE_H
#define SCENE_REMAKE_H

#include "scene/scene.h"

/* Start it zeroed. It borrows from the source, and is of no use once that changes. */
typedef struct remake {
    const painter_scene *source;
    painter_scene scene;
    index_array origins; /* The source's face for each of its own. */
    bool in_polygon;     /* Some face of the source's present polygon has been added. */
    bool only_moves;     /* It borrows the faces too, and has no origins. */

    material_array materials; /* The scene borrows these instead, once any has been added. */
} remake;

void remake_begin(remake *r, const painter_scene *source);

/* In place of all that follows: takes every object whole. They may then be shifted, and no more. */
bool remake_take_all(remake *r);

static inline uint32_t remake_origin(const remake *r, uint32_t index)
{
    return r->only_moves ? index : r->origins.items[index];
}

/* Each of the source's objects is started in turn, and gets copies of its vertices. */
bool remake_start_object(remake *r, size_t index);

/* Comes before anything is added for each of the object's faces, in turn. */
static inline void remake_start_face(remake *r, uint32_t index)
{
    r->in_polygon &= r->source->faces.items[index].joined;
}

bool remake_copy_face(remake *r, uint32_t index);
bool remake_copy_line(remake *r, uint32_t index);

/* Adds a convex part of a face. Each of its corners is given by the weights of the face's three. */
bool remake_add_part(remake *r, uint32_t index, const vec3 *weights, size_t count);

/* Such a scene cannot be handed over. */
bool remake_add_material(remake *r, material added);

/* In place of remake_start_object(): adds the whole object, or one with nothing but its name. */
bool remake_copy_object(remake *r, size_t index);
bool remake_leave_out_object(remake *r, size_t index);

/* Of the last object, once it is complete. `numbers` is working memory. */
bool remake_drop_unused_vertices(remake *r, index_array *numbers);

/* Puts what was made into the scene that it came from, and frees the remake. */
void remake_hand_over(remake *r, painter_scene *scene);

void remake_free(remake *r);

#endif
