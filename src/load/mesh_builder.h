/* A model on its way into the scene. Until it is finished, its faces and lines are in the scene but
 * have the numbers of the vertices here. */
#ifndef LOAD_MESH_BUILDER_H
#define LOAD_MESH_BUILDER_H

#include "load/loader.h"
#include "scene/attributes.h"
#include "scene/triangulate.h"

typedef struct mesh_builder {
    loader *load;
    size_t first_object, first_face;
    vec3_array positions;
    vertex_attributes attributes;
    bool any_out_of_range; /* Of the positions. That matters only if one is used. */
    uint32_t material;     /* Of what is added next. */
    triangulator polygons;
    name_map made_materials; /* By their properties. */
} mesh_builder;

mesh_builder builder_begin(loader *load);
void builder_free(mesh_builder *model);

/* What is added next is a part of this name, which may be empty. */
bool builder_start_part(mesh_builder *model, span name);

static inline bool builder_can_use(const mesh_builder *model, uint32_t vertex)
{
    return vertex < model->positions.count &&
           (!model->any_out_of_range || vertex_in_range(model->positions.items[vertex]));
}

/* Says why a vertex, counted from 0, cannot be used. Returns false. Here and below, errors name the
 * cause but not the place. */
bool builder_refuse_corner(const mesh_builder *model, uint32_t vertex);

static inline bool builder_check_corners(const mesh_builder *model, const uint32_t *corners,
                                         size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!builder_can_use(model, corners[i]))
            return builder_refuse_corner(model, corners[i]);
    return true;
}

/* The corners must have been checked. Too few of them add nothing. */
bool builder_add_polygon(mesh_builder *model, const uint32_t *corners, size_t count);
bool builder_add_polyline(mesh_builder *model, const uint32_t *corners, size_t count);

static inline bool builder_add_point(mesh_builder *model, uint32_t vertex)
{
    return builder_add_polyline(model, (uint32_t[]){vertex, vertex}, 2);
}

/* Lines have no colors of their own, so each color becomes a material. 0 is no color. */
bool builder_add_colored_line(mesh_builder *model, const uint32_t ends[2], uint32_t color);

/* Makes this the material of what is added next, and adds it to the scene if it is new. One
 * without a name is named by its color. */
bool builder_use_material(mesh_builder *model, material wanted);

/* As builder_add_polygon(), and inline for the common case. */
static inline bool builder_add_face(mesh_builder *model, const uint32_t *corners, size_t count)
{
    face_array *faces = &model->load->scene->faces;
    if (count != 3 || faces->count == faces->capacity)
        return builder_add_polygon(model, corners, count);
    faces->items[faces->count++] =
        (face){{corners[0], corners[1], corners[2]}, model->material, ALL_SIDES, false};
    return true;
}

/* Gives the scene the vertices that are used, and the faces their colors. The builder is then
 * empty, and can take more parts. */
bool builder_flush(mesh_builder *model);

/* As builder_flush(), and its error has the file. */
bool builder_finish(mesh_builder *model);

/* Refuses a model whose instances come to far more triangles than it `holds`. */
bool check_repeats(double triangles, size_t holds, painter_error *error);

/* Refuses a model that has too much for the scene, before memory is taken for it. */
bool check_room(const loader *load, size_t vertices, size_t triangles);

/* How much room to make for a guess at the faces or vertices. A huge file may hold few. */
static inline size_t count_to_expect(size_t guess)
{
    return guess < 4000000 ? guess : 4000000;
}

/* Marks a color whose channels seemed to run to 255, until the builder sees whether the file's do.
 */
#define IN_BYTES 0x2000000U

static inline uint32_t own_color(painter_color color)
{
    bool in_bytes = greater(color.r, greater(color.g, color.b)) > 1.5;
    if (in_bytes)
        color = (painter_color){color.r / 255, color.g / 255, color.b / 255};
    return isnan(color.r + color.g + color.b)
               ? 0
               : (in_bytes ? IN_BYTES : 0) | OWN_COLOR | color_pack(color);
}

/* Says that a vertex is not in range. Returns false. */
bool refuse_vertex(painter_error *error);

/* Makes a point of each vertex that is finite, for a model that has nothing else. Its error, which
 * is for there being none, has the file. */
bool builder_add_cloud(mesh_builder *model);

#endif
