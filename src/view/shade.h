/* The lighting formula, and the colors of all that is drawn. Packed colors are 0xRRGGBB, and
 * already gray in a gray picture. */
#ifndef VIEW_SHADE_H
#define VIEW_SHADE_H

#include "view/frame.h"
#include "view/lights.h"

typedef enum shader_palette { IN_COLOR, IN_GRAY, IN_TEXT } shader_palette;

/* A light as the formula takes it. Places there run along the scene's axes, but from the eye, and
 * in a unit that suits floats. */
typedef struct float_light {
    bool is_point;
    float place[3], color[3];
} float_light;

typedef struct shader {
    const frame *frame;
    const painter_scene *scene;
    shader_palette palette; /* Of the faces, the lines and the background. */
    bool marks;             /* Some faces are tinted, in color. */
    bool transparent;       /* There is no background. */
    uint32_t background, line_color, edge_color;
    painter_color plain; /* Of faces without a color. */

    painter_lighting formula;
    double diffuse_share;
    bool glints, glows;
    bool smooth, textured;
    bool place_matters; /* To the formula, as it does for a point light. */
    light_rig rig;
    float_light lamps[MOST_LIGHTS];
    double unit;                      /* Times a length in the scene. */
    vec3 backward;                    /* Toward the eye, if it is a direction; else zero. */
    const struct shadow_set *shadows; /* NULL without them. */
} shader;

void shader_prepare(shader *s, const frame *f);

/* Whether a face may have more than one color. */
static inline bool shader_varies(const shader *s)
{
    return s->smooth || s->textured || s->shadows;
}

/* Each face's one color: that at its polygon's centroid, without texture or shadow. */
void shade_faces(const shader *s, const uint32_t *faces, size_t count, uint32_t *colors);

static inline uint32_t shade_face(const shader *s, uint32_t index)
{
    uint32_t color;
    shade_faces(s, &index, 1, &color);
    return color;
}

typedef void face_lighter(const shader *s, const uint32_t *faces, size_t count, uint32_t *colors);
DECLARE_KERNEL(face_lighter, light_faces);

uint32_t shade_marked_edge(const shader *s, uint32_t a, uint32_t b);

/* The color of an edge between two faces. */
static inline uint32_t shade_edge(const shader *s, uint32_t a, uint32_t b)
{
    return s->marks ? shade_marked_edge(s, a, b) : s->edge_color;
}

/* Lines are not lit. */
uint32_t shade_line(const shader *s, uint32_t index);

/* Nor are points. `farness` is the share of the others that are nearer. */
uint32_t shade_point(const shader *s, uint32_t index, double farness);

bool shader_marks(const shader *s, uint32_t face);

/* Text has ten levels, from 0. */
static inline int text_level(int byte)
{
    return byte * 9 / 255;
}

/* Rec. 709. Green has the rest. */
#define RED_WEIGHT 0.2126
#define BLUE_WEIGHT 0.0722

/* Arranged so that a gray stays exactly what it is. */
static inline double luminance(painter_color color)
{
    return color.g + RED_WEIGHT * (color.r - color.g) + BLUE_WEIGHT * (color.b - color.g);
}

static inline uint32_t pack_for(shader_palette palette, painter_color color)
{
    return color_pack(palette == IN_COLOR ? color : gray(luminance(color)));
}

/* Under a texture, a face without a color is white. */
static inline painter_color shader_surface(const shader *s, uint32_t index)
{
    painter_color own = face_color(s->scene, index);
    return !isnan(own.r) ? own : s->textured && face_texture(s->scene, index) ? gray(1) : s->plain;
}

/* Black would show no form, so the default lights find the darkest colors a little lighter. They
 * are brightened up to twice, and then grayed, neither of which changes a hue. */
static inline painter_color shader_lifted(const shader *s, painter_color color)
{
    const double black = 0.18, unchanged = 0.25;
    double level = greater(color.r, greater(color.g, color.b));
    if (level >= unchanged || !s->rig.is_default)
        return color;
    double wanted = black + level * (unchanged - black) / unchanged,
           gain = lesser(wanted / level, 2);
    return color_add_scaled(gray(wanted - level * gain), color, gain);
}

static inline vec3 shader_place(const shader *s, vec3 in_scene)
{
    return vec3_scale(vec3_sub(in_scene, s->frame->view.eye), s->unit);
}

/* Of a face at this place: 1 if its normal points toward the eye, and else -1. */
static inline double shader_facing(const shader *s, vec3 place, vec3 normal)
{
    return copysign(
        1, vec3_dot(normal, vec3_step(s->backward, place, s->frame->view.perspective ? -1 : 0)));
}

#endif
