/* A run of an STL file's facets. The format repeats a vertex in each facet around it; within a
 * chunk and a solid, the repeats share one. */
#ifndef LOAD_STL_CHUNK_H
#define LOAD_STL_CHUNK_H

#include "load/chunk.h"

enum { STL_RECORD_BYTES = 50, RECENT_BITS = 15 };

/* The number of the latest vertex with each hash. Each is checked before use, so what an earlier
 * chunk left here cannot change the result. */
typedef struct recent_vertices {
    uint32_t numbers[1 << RECENT_BITS];
} recent_vertices;

typedef struct stl_solid {
    span name;
    size_t first_vertex, first_face; /* In the chunk. */
} stl_solid;

typedef struct stl_chunk {
    chunk bytes;
    vec3_array vertices;
    face_array faces;
    ARRAY(stl_solid) solids; /* That start here. */
    bool has_attributes;     /* Some record does not end in zeros. */
    bool ends_solid;         /* Its last facet or solid is followed by "endsolid". */

    size_t first_vertex, first_face; /* In the scene; filled in afterwards. */
} stl_chunk;

void stl_chunk_parse_text(stl_chunk *piece, recent_vertices *recent);
void stl_chunk_parse_records(stl_chunk *piece, recent_vertices *recent);
void stl_chunk_free(stl_chunk *piece);

#endif
