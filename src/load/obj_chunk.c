#include "load/obj_chunk.h"

#include "load/tokens.h"

#define FAIL_CHUNK(chunk, at, ...) \
    ((chunk)->error_at = (at), error_set(&(chunk)->error, PAINTER_BAD_INPUT, __VA_ARGS__), NULL)

static const char *out_of_memory(obj_chunk *chunk)
{
    chunk->error_at = chunk->start;
    (void)FAIL_MEMORY(&chunk->error);
    return NULL;
}

/* Each parser returns where it stopped, or NULL after an error. */

static const char *parse_vertex_color(obj_chunk *chunk, const char *at)
{
    double values[4];
    int count = 0;
    while (count < 4 && take_number(&at, &values[count]))
        count++;
    if (count < 3) /* A weight, which only curves use. */
        return at;
    painter_color color = {values[0], values[1], values[2]};
    if (greater(color.r, greater(color.g, color.b)) > 1.5)
        color = (painter_color){color.r / 255, color.g / 255, color.b / 255};
    while (chunk->colors.count < chunk->positions.count)
        if (!array_push(&chunk->colors, 0))
            return out_of_memory(chunk);
    *array_last(&chunk->colors) = OWN_COLOR | color_pack(color);
    return at;
}

static const char *parse_vertex(obj_chunk *chunk, const char *at)
{
    double xyz[3];
    for (int axis = 0; axis < 3; axis++) {
        const char *start = skip_blanks(at);
        at = start;
        if (take_number(&at, &xyz[axis]) && *at != '#')
            continue;
        const char *after = start;
        if (take_non_finite(&after)) {
            at = after;
            xyz[axis] = NAN;
        } else if (ends_statement(*start)) {
            return FAIL_CHUNK(chunk, start, "the vertex has %d of 3 coordinates%s", axis,
                              start[1] ? "" : "; the file is cut short");
        } else if (at == start) {
            span word = take_word(&at);
            return FAIL_CHUNK(chunk, start, "\"%.*s\" is not a number", SPAN_ARGUMENTS(word));
        }
    }
    vec3 position = {xyz[0], xyz[1], xyz[2]};
    if (!vertex_in_range(position) &&
        !array_push(&chunk->non_finite, (obj_mark){(long)chunk->positions.count, at}))
        return out_of_memory(chunk);
    if (!array_push(&chunk->positions, position))
        return out_of_memory(chunk);
    return is_line_end(*at) ? at : parse_vertex_color(chunk, at);
}

static const char *bad_index(obj_chunk *chunk, const char *start, const char *end, uint64_t number)
{
    const char *at = start;
    span word = take_word(&at);
    if (end == start || !is_digit(end[-1]) || !(ends_word(end) || *end == '/'))
        return FAIL_CHUNK(chunk, start, "\"%.*s\" is not a vertex index", SPAN_ARGUMENTS(word));
    if (number == 0)
        return FAIL_CHUNK(chunk, start, "vertex index 0; indices start at 1");
    return FAIL_CHUNK(chunk, start, "vertex index %.*s is past the limit of %d vertices",
                      SPAN_ARGUMENTS(word), MOST_ELEMENTS);
}

static const char *parse_element(obj_chunk *chunk, const char *at, uint32_t kind)
{
    index_array *elements = &chunk->elements;
    size_t header = elements->count;
    if (!array_push(elements, 0))
        return out_of_memory(chunk);
    while (at = skip_blanks(at), !ends_statement(*at)) {
        const char *start = at;
        uint64_t number = 0;
        at = number_read_digits(at + (*at == '-' || *at == '+'), &number);
        if (number - 1 >= MOST_ELEMENTS || at - start > 19 || !(ends_word(at) || *at == '/'))
            return bad_index(chunk, start, at, number);
        /* Texture and normal indices mean nothing to flat shading, so they may be anything. */
        while (!ends_word(at))
            at++;
        uint32_t index = *start == '-' ? RELATIVE + (uint32_t)(chunk->positions.count - number)
                                       : (uint32_t)number - 1;
        if (!array_push(elements, index))
            return out_of_memory(chunk);
    }
    size_t corners = elements->count - header - 1;
    if (corners > MOST_CORNERS && kind != POLYLINE)
        return FAIL_CHUNK(chunk, at, "the polygon has %zu corners, and the limit is %d", corners,
                          MOST_CORNERS);
    elements->items[header] = kind | (uint32_t)corners;
    chunk->triangles += kind != POLYLINE && corners > 2 ? corners - 2 : 0;
    return at;
}

static const char *parse_event(obj_chunk *chunk, const char *at, obj_event_kind kind)
{
    obj_event event = {kind, take_rest(&at), chunk->elements.count};
    return array_push(&chunk->events, event) ? at : out_of_memory(chunk);
}

static const char *parse_statement(obj_chunk *chunk, const char *at)
{
    span keyword = take_word(&at);
    if (keyword.length == 1) {
        switch (*keyword.start | 0x20) {
        case 'v':
            return parse_vertex(chunk, at);
        case 'f':
            return parse_element(chunk, at, 0);
        case 'l':
            return parse_element(chunk, at, POLYLINE);
        case 'o':
            return parse_event(chunk, at, OBJ_OBJECT);
        case 'g':
            return parse_event(chunk, at, OBJ_GROUP);
        case 'p':
            chunk->first_point = chunk->first_point ? chunk->first_point : at;
            return at;
        default:
            return at;
        }
    }
    if (span_is(keyword, "usemtl"))
        return parse_event(chunk, at, OBJ_MATERIAL);
    if (span_is(keyword, "mtllib"))
        return parse_event(chunk, at, OBJ_LIBRARY);
    if (span_is(keyword, "cstype") && !chunk->first_free_form)
        chunk->first_free_form = at;
    return at;
}

void obj_chunk_parse(obj_chunk *chunk)
{
    for (const char *at = chunk->start; at < chunk->end; at = next_line(at))
        if (!(at = parse_statement(chunk, at)))
            return;
}

const char *obj_chunk_locate(const obj_chunk *chunk, size_t position)
{
    size_t passed = 0;
    for (const char *at = chunk->start; at < chunk->end; at = next_line(at)) {
        span word = take_word(&at);
        if (!span_is(word, "f") && !span_is(word, "l"))
            continue;
        for (; word.length > 0; word = take_word(&at))
            if (passed++ == position)
                return word.start;
    }
    return chunk->start;
}

void obj_chunk_free(obj_chunk *chunk)
{
    array_free(&chunk->positions);
    array_free(&chunk->colors);
    array_free(&chunk->elements);
    array_free(&chunk->events);
    array_free(&chunk->non_finite);
}
