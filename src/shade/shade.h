/* The lighting formula, and the colors of all that is drawn. Packed colors are 0xRRGGBB, and
 * already gray in a gray picture. */
#ifndef SHADE_SHADE_H
#define SHADE_SHADE_H

#include "project/frame.h"

typedef struct shader {
    const frame *frame;
    const painter_scene *scene;
    bool gray;        /* Faces, lines and the background are. */
    bool marks;       /* Some faces are tinted, in color. */
    bool transparent; /* There is no background. */
    uint32_t background, line_color;
    bool edges_follow_faces; /* Edges are light between dark faces. */
    painter_color plain;     /* Of faces without a color. */

    painter_lighting formula;
    double diffuse_share, specular_share;
    painter_color ambient;
    size_t light_count;
    light lights[MOST_LIGHTS];

    bool perspective;
    vec3 eye, toward_eye;
    double scale;
} shader;

void shader_prepare(shader *s, const frame *f);

/* The color of a face at a point, where it has this normal, of any length and either sign. */
uint32_t shade_point(const shader *s, uint32_t index, vec3 position, vec3 normal);

/* A face's one color: that at its centroid. */
uint32_t shade_face(const shader *s, uint32_t index);

/* The color of an edge between two faces. */
uint32_t shade_edge(const shader *s, uint32_t a, uint32_t b);

/* Lines are not lit. */
uint32_t shade_line(const shader *s, uint32_t index);

/* Text has ten levels, from 0. */
static inline int text_level(int byte)
{
    return byte * 9 / 255;
}

#endif
