/* The Stanford polygon format: vertices, faces, triangle strips and edges, with their colors. */
#include "base/names.h"
#include "load/draft.h"
#include "load/ply_record.h"

#include <stdio.h>

typedef struct ply_reader {
    draft model;
    ply_header header;
    ply_cursor cursor;
    ply_record record;
    name_map edge_materials;
} ply_reader;

static inline uint32_t record_color(const ply_element *element, const ply_record *record)
{
    const double *values = record->values;
    ply_type type = element->color_type;
    double full = type >= PLY_FLOAT32 ? 1 : type == PLY_UINT16 ? 65535 : 255;
    return own_color(
        (painter_color){values[PLY_RED] / full, values[PLY_GREEN] / full, values[PLY_BLUE] / full});
}

ALWAYS_INLINE bool add_vertex(ply_reader *ply, const ply_element *element)
{
    const double *values = ply->record.values;
    vec3 position = {values[PLY_X], values[PLY_Y], values[PLY_Z]};
    ply->model.any_out_of_range |= !vertex_in_range(position);
    return (array_push(&ply->model.positions, position) &&
            (!ply_has_colors(element) ||
             array_push(&ply->model.colors, record_color(element, &ply->record)))) ||
           FAIL_MEMORY(ply->cursor.error);
}

/* Every other triangle of a strip runs backward. Those with a repeated corner only join strips. */
static bool add_strips(ply_reader *ply)
{
    const index_array *corners = &ply->record.corners;
    size_t length = 0;
    for (size_t i = 0; i < corners->count; i++) {
        length = corners->items[i] == STRIP_END ? 0 : length + 1;
        if (length < 3)
            continue;
        uint32_t a = corners->items[i - 2], b = corners->items[i - 1], c = corners->items[i];
        uint32_t triangle[] = {length % 2 ? a : b, length % 2 ? b : a, c};
        if (a != b && b != c && a != c &&
            !(draft_check_corners(&ply->model, triangle, 3) &&
              draft_add_face(&ply->model, triangle, 3)))
            return false;
    }
    return true;
}

ALWAYS_INLINE bool add_faces(ply_reader *ply, const ply_element *element)
{
    painter_scene *scene = ply->model.load->scene;
    const index_array *corners = &ply->record.corners;
    size_t first = scene->faces.count;
    if (element->kind == PLY_STRIPS
            ? !add_strips(ply)
            : !draft_check_corners(&ply->model, corners->items, corners->count) ||
                  !draft_add_face(&ply->model, corners->items, corners->count))
        return false;
    return !ply_has_colors(element) ||
           color_last_faces(scene, first, record_color(element, &ply->record)) ||
           FAIL_MEMORY(ply->cursor.error);
}

/* Lines have no colors of their own, so each color becomes a material. */
static bool choose_edge_material(ply_reader *ply, uint32_t color)
{
    painter_scene *scene = ply->model.load->scene;
    char name[8];
    snprintf(name, sizeof name, "#%06x", color & 0xffffff);
    const uint32_t *known = name_map_find(&ply->edge_materials, span_of(name));
    ply->model.material = known ? *known : (uint32_t)scene->materials.count;
    if (known)
        return true;
    material *added = scene_add_material(scene, span_of(name));
    if (added)
        added->color = color_unpack(color);
    return added && name_map_put(&ply->edge_materials, span_of(name), ply->model.material);
}

static bool add_edge(ply_reader *ply, const ply_element *element)
{
    const double *values = ply->record.values;
    painter_error *error = ply->cursor.error;
    uint32_t ends[2];
    index_array corners = {ends, 2, 2};
    if (element->roles >> PLY_CORNERS & 1)
        corners = ply->record.corners;
    else if (!index_from(values[PLY_FIRST_END], &ends[0], error) ||
             !index_from(values[PLY_SECOND_END], &ends[1], error))
        return false;
    if (ply_has_colors(element) && !choose_edge_material(ply, record_color(element, &ply->record)))
        return FAIL_MEMORY(error);
    return draft_check_corners(&ply->model, corners.items, corners.count) &&
           draft_add_polyline(&ply->model, corners.items, corners.count);
}

static bool blame_record(const ply_reader *ply, const ply_element *element, size_t index,
                         const char *at)
{
    const source *file = &ply->model.load->file;
    painter_error *error = ply->cursor.error;
    if (error && error->status != PAINTER_NO_MEMORY)
        error_prefix(error, "%.*s %zu of %zu: ", SPAN_ARGUMENTS(element->name), index + 1,
                     element->count);
    return source_blame(file, ply->header.encoding == PLY_TEXT ? at : NULL, error);
}

/* The records are taken as being of `kind`, so that they can be passed over as PLY_OTHER. */
ALWAYS_INLINE bool read_records(ply_reader *ply, ply_encoding encoding, const ply_element *element,
                                ply_kind kind)
{
    enum { RECORDS_BETWEEN_RELEASES = 1 << 16 };
    ply_cursor cursor = ply->cursor; /* A copy can stay in registers. */
    const char *kept = cursor.at;
    for (size_t i = 0; i < element->count; i++) {
        if (!take_record(&cursor, encoding, element, &ply->record) ||
            !(kind == PLY_VERTEX ? add_vertex(ply, element)
              : kind == PLY_EDGE ? add_edge(ply, element)
                                 : kind == PLY_OTHER || add_faces(ply, element)))
            return blame_record(ply, element, i, cursor.at);
        if ((i + 1) % RECORDS_BETWEEN_RELEASES == 0 || i + 1 == element->count) {
            source_release(&ply->model.load->file, kept, cursor.at);
            kept = cursor.at;
        }
    }
    ply->cursor = cursor;
    return true;
}

/* Believes a count only as far as the file has bytes for it. */
static bool reserve_for(ply_reader *ply, const ply_element *element, ply_kind kind)
{
    loader *load = ply->model.load;
    size_t most = (size_t)(ply->cursor.end - ply->cursor.at) / 12;
    size_t count = element->count < most ? element->count : most;
    if (kind == PLY_VERTEX)
        return array_reserve(&ply->model.positions, count) || FAIL_MEMORY(load->error);
    if (kind != PLY_FACE)
        return true;
    return check_room(load, 0, element->count) &&
           (array_make_room(&load->scene->faces, count) || FAIL_MEMORY(load->error));
}

static bool read_element(ply_reader *ply, const ply_element *element, ply_kind kind)
{
    ply->model.material = DEFAULT_MATERIAL;
    if (element->properties.count == 0)
        return true;
    if (!reserve_for(ply, element, kind))
        return false;
    if (ply->header.encoding == PLY_TEXT)
        return read_records(ply, PLY_TEXT, element, kind);
    if (ply->header.encoding == PLY_LITTLE_ENDIAN)
        return read_records(ply, PLY_LITTLE_ENDIAN, element, kind);
    return read_records(ply, PLY_BIG_ENDIAN, element, kind);
}

/* The vertices come first, wherever they are. What follows the last thing drawn is left unread. */
static bool read_body(ply_reader *ply)
{
    const ply_element *first = ply->header.elements.items, *vertices = first;
    const ply_element *last = array_last(&ply->header.elements);
    while (last->kind == PLY_OTHER)
        last--;
    for (; vertices->kind != PLY_VERTEX; vertices++)
        if (!read_element(ply, vertices, PLY_OTHER))
            return false;
    if (!read_element(ply, vertices, PLY_VERTEX))
        return false;
    const char *after_vertices = ply->cursor.at;
    ply->cursor.at = ply->header.body;
    for (const ply_element *each = first; each <= last; each++) {
        if (each == vertices)
            ply->cursor.at = after_vertices;
        else if (!read_element(ply, each, each->kind))
            return false;
    }
    return true;
}

static bool assemble(ply_reader *ply)
{
    loader *load = ply->model.load;
    source *file = &load->file;
    const painter_scene *scene = load->scene;
    if ((!source_starts_with(file, file->start, "ply") &&
         !source_prepare_text(file, load->error)) ||
        !ply_header_read(&ply->header, file, load->error) ||
        (ply->header.encoding == PLY_TEXT && !source_prepare_text(file, load->error)))
        return false;
    const char *body = ply->header.body =
        ply->header.body < file->end ? ply->header.body : file->end;
    ply->cursor = (ply_cursor){body, file->end, load->error};
    size_t elements_before = scene->faces.count + scene->lines.count;
    if (!draft_start_part(&ply->model, span_of("")) || !read_body(ply))
        return false;
    if (scene->faces.count + scene->lines.count == elements_before)
        return refuse_no_faces(load, ply->model.positions.count);
    /* The faces' own colors win over those of their corners. */
    if (scene->face_colors.count > ply->model.first_face)
        array_free(&ply->model.colors);
    return draft_finish(&ply->model);
}

bool read_ply(loader *load)
{
    ply_reader ply = {.model = draft_begin(load)};
    bool ok = assemble(&ply);
    draft_free(&ply.model);
    ply_header_free(&ply.header);
    array_free(&ply.record.corners);
    name_map_free(&ply.edge_materials);
    return ok;
}
