/* A run of an STL file's facets. The format repeats a vertex in each facet around it; within a
 * chunk and a solid, repeats of the same bytes share one, and are not even parsed. */
#ifndef LOAD_STL_CHUNK_H
#define LOAD_STL_CHUNK_H

#include "load/chunk.h"

enum { STL_RECORD_BYTES = 50, RECENT_BITS = 14 };

typedef struct recent_vertex {
    const char *spelling;
    uint32_t length, number;
} recent_vertex;

/* The latest vertex with each hash. Start it zeroed. What another chunk left here is passed over,
 * so it cannot change the result. */
typedef struct recent_vertices {
    recent_vertex slots[1 << RECENT_BITS];
} recent_vertices;

typedef struct stl_solid {
    span name;
    size_t first_vertex; /* In the chunk, and in the scene once that has taken it. */
    size_t first_face;   /* In the chunk. */
} stl_solid;

typedef struct stl_chunk {
    chunk bytes;
    vec3_array vertices;
    face_array faces;
    ARRAY(stl_solid) solids; /* That start here. */
    bool has_attributes;     /* Some record does not end in zeros. */
    bool ends_solid;         /* Its last facet or solid is followed by "endsolid". */

    size_t first_face; /* In the scene; filled in afterwards. */
} stl_chunk;

void stl_chunk_parse_text(stl_chunk *piece, recent_vertices *recent);
void stl_chunk_parse_records(stl_chunk *piece, recent_vertices *recent);
void stl_chunk_free(stl_chunk *piece);

#endif
