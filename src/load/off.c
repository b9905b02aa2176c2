/* Geomview's Object File Format: "[ST][C][N][4][n]OFF", the counts, the vertices and the faces. */
#include "load/off.h"

#include "load/binary.h"
#include "load/mesh_builder.h"
#include "load/tokens.h"

/* What the keyword says that a vertex has besides its coordinates. */
typedef struct off_layout {
    bool texture, color, normal, weight, any_dimension;
} off_layout;

typedef struct off_reader {
    loader *load;
    mesh_builder model;
    off_layout has;
    bool binary;
    uint32_t dimension;
    const char *at;
    index_array corners;
} off_reader;

SPECIALIZED const char *skip_comments(const char *at, const char *end)
{
    while (at = skip_space(at, end), at < end && *at == '#')
        at = find_line_end(at);
    return at < end ? at : end;
}

static bool take_prefix(const char **cursor, const char *prefix)
{
    bool found = strncmp(*cursor, prefix, strlen(prefix)) == 0;
    *cursor += found ? strlen(prefix) : 0;
    return found;
}

/* Returns its end, or NULL if it is left out. ModelNet's files have no blank after it. */
static const char *take_header_keyword(const input *file, off_layout *has)
{
    const char *at = skip_comments(file->start, file->end);
    off_layout found = {.texture = take_prefix(&at, "ST")};
    found.normal = take_prefix(&at, "N"); /* Out of order, but written. */
    found.color = take_prefix(&at, "C");
    found.normal |= take_prefix(&at, "N");
    found.weight = take_prefix(&at, "4");
    found.any_dimension = take_prefix(&at, "n");
    if (!input_starts_with(file, at, "OFF") || !(ends_word(at + 3) || is_digit(at[3])))
        return NULL;
    *has = found;
    return at + 3;
}

bool starts_as_off(const input *file)
{
    return take_header_keyword(file, &(off_layout){0}) != NULL;
}

/* In text, the values that must be there may be spread over lines. */
SPECIALIZED bool take_value(off_reader *off, bool is_whole, double *value)
{
    const input *file = &off->load->file;
    if (!off->binary)
        off->at = skip_comments(off->at, file->end);
    if (file->end - off->at < (off->binary ? 4 : 1))
        return FAIL_INPUT(off->load->error, "the file is cut short%s",
                          off->binary ? "" : ", or has several on one line");
    if (!off->binary)
        return take_coordinate(&off->at, value) || refuse_number(off->at, off->load->error);
    *value = is_whole ? (double)(int32_t)bits_at(off->at, 4, true) : float_at(off->at, true);
    off->at += 4;
    return true;
}

static bool take_any_whole(off_reader *off, uint32_t *number)
{
    double value = 0;
    if (!take_value(off, true, &value))
        return false;
    *number = value >= 0 && value <= UINT32_MAX ? (uint32_t)value : 0;
    return *number == value || FAIL_INPUT(off->load->error, "%g is not an index or a count", value);
}

SPECIALIZED bool take_whole(off_reader *off, uint32_t *number)
{
    return (!off->binary && off->at < off->load->file.end &&
            take_plain_index(&off->at, off->at + (*off->at == '\n'), number)) ||
           take_any_whole(off, number);
}

/* Each of the things takes at least two bytes. */
SPECIALIZED bool take_count(off_reader *off, uint32_t *count)
{
    return take_whole(off, count) &&
           (*count <= input_size(&off->load->file) / 2 ||
            FAIL_INPUT(off->load->error, "a count of %u does not fit in the file", *count));
}

/* Takes what is left of the line, or in binary `count` values. Gives the first three. */
SPECIALIZED bool take_extras(off_reader *off, uint32_t count, double values[3], uint32_t *found)
{
    double value;
    *found = 0;
    if (!off->binary && is_line_end(*off->at))
        return true;
    for (; off->binary ? *found < count : take_coordinate(&off->at, &value); ++*found) {
        if (off->binary && !take_value(off, false, &value))
            return false;
        if (*found < 3)
            values[*found] = value;
    }
    off->at = off->binary ? off->at : find_line_end(off->at);
    return true;
}

static bool read_vertex(off_reader *off)
{
    uint32_t coordinates = off->dimension + off->has.weight, found;
    double xyz[3] = {0, 0, 0}, value = 1, rgb[3];
    for (uint32_t k = 0; k < coordinates + off->has.normal * off->dimension; k++) {
        if (!take_value(off, false, &value))
            return false;
        if (k < off->dimension && k < 3)
            xyz[k] = value;
        for (int axis = 0; off->has.weight && k == off->dimension && axis < 3; axis++)
            xyz[axis] /= value;
    }
    vec3 position = {xyz[0], xyz[1], xyz[2]};
    off->model.any_out_of_range |= !vertex_in_range(position);
    if (!take_extras(off, 4 * off->has.color + 2 * off->has.texture, rgb, &found))
        return false;
    bool colored = found >= 3U + 2 * off->has.texture; /* One number is a place in a color map. */
    return (array_push(&off->model.positions, position) &&
            (!off->has.color ||
             array_push(&off->model.attributes.colors,
                        colored ? own_color((painter_color){rgb[0], rgb[1], rgb[2]}) : 0))) ||
           FAIL_MEMORY(off->load->error);
}

static bool read_face(off_reader *off)
{
    painter_scene *scene = off->load->scene;
    uint32_t count, channels = 0;
    double rgb[3];
    if (!take_count(off, &count) ||
        !(array_resize(&off->corners, count) || FAIL_MEMORY(off->load->error)))
        return false;
    uint32_t *corners = off->corners.items;
    for (uint32_t k = 0; k < count; k++)
        if (!take_whole(off, &corners[k]))
            return false;
    if (!builder_check_corners(&off->model, corners, count) ||
        (off->binary && !take_count(off, &channels)) || !take_extras(off, channels, rgb, &channels))
        return false;
    uint32_t color = channels >= 3 ? own_color((painter_color){rgb[0], rgb[1], rgb[2]}) : 0;
    if (count == 2)
        return builder_add_colored_line(&off->model, corners, color);
    size_t first = scene->faces.count;
    return builder_add_face(&off->model, corners, count) &&
           (!color || color_last_faces(scene, first, color) || FAIL_MEMORY(off->load->error));
}

static bool read_header(off_reader *off, uint32_t *vertices, uint32_t *faces)
{
    input *file = &off->load->file;
    const char *at = take_header_keyword(file, &off->has);
    off->binary = at && take_keyword(&at, "binary");
    if (!off->binary) {
        if (!input_prepare_text(file, off->load->error))
            return false;
        at = take_header_keyword(file, &off->has);
    }
    off->at = off->binary ? next_line(at) : at ? at : file->start;
    off->dimension = 3;
    uint32_t edges; /* Nobody uses their number, and some leave it out. */
    return ((!off->has.any_dimension || take_count(off, &off->dimension)) &&
            take_count(off, vertices) && take_count(off, faces) &&
            ((!off->binary && ends_statement(*skip_blanks(off->at))) || take_whole(off, &edges))) ||
           input_blame(file, off->binary ? NULL : off->at, off->load->error);
}

static bool read_each(off_reader *off, bool read(off_reader *), const char *what, uint32_t count)
{
    painter_error *error = off->load->error;
    for (uint32_t i = 0; i < count; i++) {
        if (i % 4096 == 0)
            input_release_until(&off->load->file, off->at);
        if (read(off))
            continue;
        error_prefix(error, "%s %u of %u: ", what, i + 1, count);
        return input_blame(&off->load->file, off->binary ? NULL : off->at, error);
    }
    return true;
}

static bool assemble(off_reader *off)
{
    loader *load = off->load;
    const painter_scene *scene = load->scene;
    size_t elements_before = scene->faces.count + scene->lines.count;
    uint32_t vertices = 0, faces = 0;
    if (!read_header(off, &vertices, &faces) || !check_room(load, vertices, faces) ||
        !((array_make_room(&load->scene->faces, count_to_expect(faces)) &&
           array_reserve(&off->model.positions, count_to_expect(vertices))) ||
          FAIL_MEMORY(load->error)) ||
        !builder_start_part(&off->model, span_of("")) ||
        !read_each(off, read_vertex, "vertex", vertices) ||
        !read_each(off, read_face, "face", faces))
        return false;
    return (scene->faces.count + scene->lines.count > elements_before ||
            builder_add_cloud(&off->model)) &&
           builder_finish(&off->model);
}

bool read_off(loader *load)
{
    off_reader off = {.load = load, .model = builder_begin(load)};
    bool ok = assemble(&off);
    builder_free(&off.model);
    array_free(&off.corners);
    return ok;
}
