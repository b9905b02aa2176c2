#include "load/stl_chunk.h"

#include "load/binary.h"
#include "load/draft.h"
#include "load/tokens.h"

static inline uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Returns the number of the vertex at `p`, which is a new one unless a recent one from `first` on
 * is there too. There must be room for a new one. */
static inline uint32_t share_vertex(vec3_array *vertices, size_t first, recent_vertices *recent,
                                    vec3 p)
{
    uint64_t x = bits_of(p.x), y = bits_of(p.y), z = bits_of(p.z);
    uint64_t hash = key_hash(x + (y << 21 | y >> 43) + (z << 42 | z >> 22) * 3);
    uint32_t *latest = &recent->numbers[hash >> (64 - RECENT_BITS)];
    if (*latest - first < vertices->count - first) {
        const vec3 *known = &vertices->items[*latest];
        if (((bits_of(known->x) ^ x) | (bits_of(known->y) ^ y) | (bits_of(known->z) ^ z)) == 0)
            return *latest;
    }
    vertices->items[vertices->count] = p;
    return *latest = (uint32_t)vertices->count++;
}

/* ---- Binary ---- */

/* A record is a normal, three corners and two bytes of attributes. */
static const char *parse_records(stl_chunk *piece, recent_vertices *recent)
{
    const char *at = piece->bytes.start;
    size_t count = (size_t)(piece->bytes.end - at) / STL_RECORD_BYTES;
    if (!array_resize(&piece->faces, count))
        return FAIL_CHUNK_MEMORY(&piece->bytes);
    for (size_t i = 0; i < count; i++, at += STL_RECORD_BYTES) {
        if (!array_make_room(&piece->vertices, 3))
            return FAIL_CHUNK_MEMORY(&piece->bytes);
        piece->has_attributes |= bits_at(at + STL_RECORD_BYTES - 2, 2, false) != 0;
        face *added = &piece->faces.items[i];
        *added = (face){.outline = ALL_SIDES};
        for (int k = 0; k < 3; k++) {
            const char *xyz = at + 12 * (k + 1);
            vec3 p = {float_at(xyz, false), float_at(xyz + 4, false), float_at(xyz + 8, false)};
            added->corners[k] = share_vertex(&piece->vertices, 0, recent, p);
        }
    }
    for (size_t i = 0; i < piece->vertices.count; i++)
        if (!vertex_in_range(piece->vertices.items[i]))
            return FAIL_CHUNK(&piece->bytes, at, "a triangle has a corner that is not finite");
    return at;
}

void stl_chunk_parse_records(stl_chunk *piece, recent_vertices *recent)
{
    parse_records(piece, recent);
}

/* ---- Text ---- */

typedef struct text_parser {
    stl_chunk *piece;
    recent_vertices *recent;
    size_t first_vertex; /* Of the solid. */
    index_array loop;    /* The corners of the facet so far. */
    triangulator polygons;
} text_parser;

static const char *parse_vertex(text_parser *parser, const char *at)
{
    stl_chunk *piece = parser->piece;
    vec3 p;
    if (!take_position(&at, &p, &piece->bytes.error) ||
        (!vertex_in_range(p) && !refuse_vertex(&piece->bytes.error)))
        return BLAME_CHUNK(&piece->bytes, at);
    if (!array_make_room(&piece->vertices, 1) ||
        !array_push(&parser->loop,
                    share_vertex(&piece->vertices, parser->first_vertex, parser->recent, p)))
        return FAIL_CHUNK_MEMORY(&piece->bytes);
    return at;
}

/* Some exporters write polygons. */
static const char *end_loop(text_parser *parser, const char *at)
{
    stl_chunk *piece = parser->piece;
    size_t corners = parser->loop.count;
    if (corners == 0)
        return at;
    if (corners < 3 || corners > MOST_CORNERS)
        return FAIL_CHUNK(&piece->bytes, at, "the facet has %zu corners, and needs from 3 to %d",
                          corners, MOST_CORNERS);
    if (!array_make_room(&piece->faces, corners - 2) ||
        !triangulate(&parser->polygons, piece->vertices.items, parser->loop.items, corners,
                     piece->faces.items + piece->faces.count))
        return FAIL_CHUNK_MEMORY(&piece->bytes);
    piece->faces.count += corners - 2;
    piece->ends_solid = false;
    parser->loop.count = 0;
    return at;
}

/* The name fills the line, unless the whole file is on it. */
static span take_name(const char **cursor)
{
    const char *start = skip_blanks(*cursor), *end = start;
    for (*cursor = start;;) {
        const char *ahead = *cursor;
        span word = take_word(&ahead);
        const char *second = ahead;
        if (word.length == 0 || span_is(word, "solid") ||
            (span_is(word, "facet") && span_is(take_word(&second), "normal")))
            return (span){start, (size_t)(end - start)};
        *cursor = end = ahead;
    }
}

static const char *start_solid(text_parser *parser, const char *at)
{
    stl_chunk *piece = parser->piece;
    parser->first_vertex = piece->vertices.count;
    piece->ends_solid = false;
    stl_solid added = {take_name(&at), piece->vertices.count, piece->faces.count};
    return array_push(&piece->solids, added) ? at : FAIL_CHUNK_MEMORY(&piece->bytes);
}

/* Normals are worked out afresh, so they may be anything. */
static const char *parse_word(text_parser *parser, const char *at)
{
    if (take_keyword(&at, "vertex"))
        return parse_vertex(parser, at);
    if (take_keyword(&at, "facet") || take_keyword(&at, "endloop") || take_keyword(&at, "endfacet"))
        return end_loop(parser, at);
    span word = take_word(&at);
    if (span_is(word, "solid"))
        return end_loop(parser, at) ? start_solid(parser, at) : NULL;
    if (span_is(word, "endsolid") || (span_is(word, "end") && take_keyword(&at, "solid"))) {
        if (!end_loop(parser, at))
            return NULL;
        parser->piece->ends_solid = true;
        take_name(&at);
    }
    return word.length > 0 ? at : next_line(at);
}

void stl_chunk_parse_text(stl_chunk *piece, recent_vertices *recent)
{
    text_parser parser = {.piece = piece, .recent = recent};
    const char *at = piece->bytes.start, *end = piece->bytes.end;
    while (at && at < end)
        at = parse_word(&parser, at);
    /* The last number may have lost digits. */
    if (at && parser.loop.count > 0 && end[0] == '\n' && end[1] == '\0')
        (void)FAIL_CHUNK(&piece->bytes, end - 1, "the file is cut short inside a facet");
    else if (at)
        end_loop(&parser, end - 1);
    array_free(&parser.loop);
    triangulator_free(&parser.polygons);
}

void stl_chunk_free(stl_chunk *piece)
{
    array_free(&piece->vertices);
    array_free(&piece->faces);
    array_free(&piece->solids);
}
