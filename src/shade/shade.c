#include "shade/shade.h"

#include "order/steps.h"

#define MARK 0xf28e1c

/* The default rig, in view space: a key light from above the left shoulder, and a fill from the
 * right. The strengths keep a white face just short of a white background. */
typedef struct rig {
    double ambient, key, fill;
} rig;

static const vec3 toward_key = {-0.42, -0.66, -0.62}, toward_fill = {0.75, 0.05, -0.66};
static const rig half_lambert_rig = {0.04, 0.93, 0}, lambert_rig = {0.17, 0.76, 0.2};

static double luminance(painter_color color)
{
    /* Rec. 709, arranged so that a gray stays exactly what it is. */
    return color.g + 0.2126 * (color.r - color.g) + 0.0722 * (color.b - color.g);
}

static inline uint32_t pack(const shader *s, painter_color color)
{
    if (!s->gray)
        return color_pack(color);
    color = (painter_color){clamp(color.r, 0, 1), clamp(color.g, 0, 1), clamp(color.b, 0, 1)};
    double value = luminance(color);
    int byte = (int)(value * 255 + 0.5);
    if (s->frame->as_text) /* Rounding must not carry it to another character. */
        byte += (int)(9 * value + 1e-9) - text_level(byte);
    return (uint32_t)byte * 0x010101;
}

static painter_color gray(double level)
{
    return (painter_color){level, level, level};
}

static void add_rig_light(shader *s, const view *v, vec3 toward, double strength)
{
    if (strength > 0)
        s->lights[s->light_count++] =
            (light){false, vec3_unit(view_direction_in_scene(v, toward)), gray(strength)};
}

static void set_lights(shader *s, const view *v)
{
    const painter_scene *scene = s->scene;
    s->ambient = isnan(scene->ambient.r) ? gray(0) : scene->ambient;
    for (s->light_count = 0; s->light_count < scene->lights.count; s->light_count++)
        s->lights[s->light_count] = scene->lights.items[s->light_count];
    if (s->light_count > 0 || !isnan(scene->ambient.r))
        return;
    rig chosen = s->formula == PAINTER_LIGHTING_HALF_LAMBERT ? half_lambert_rig : lambert_rig;
    s->ambient = gray(chosen.ambient);
    add_rig_light(s, v, toward_key, chosen.key);
    add_rig_light(s, v, toward_fill, chosen.fill);
}

static uint32_t ink_against(painter_color behind)
{
    return color_is_dark(behind) ? 0xffffff : 0;
}

static inline painter_color surface_color(const shader *s, uint32_t index)
{
    painter_color own = face_color(s->scene, index);
    return isnan(own.r) ? s->plain : own;
}

static void choose_colors(shader *s, const painter_options *options, bool as_text)
{
    bool faces = style_paints_faces(options->style), inked = !isnan(options->line_color.r);
    bool colored = s->scene->has_color || (faces && !color_is_gray(options->color)) ||
                   !color_is_gray(options->background) || !color_is_gray(options->line_color);
    s->gray = as_text ||
              (options->palette == PAINTER_PALETTE_AUTO ? !colored
                                                        : options->palette == PAINTER_PALETTE_GRAY);
    s->marks = options->marked > 0 && !as_text;
    painter_color background = as_text ? gray(0) : options->background;
    s->transparent = isnan(background.r);
    s->background = s->transparent ? 0 : pack(s, background);
    s->plain = options->color;
    s->line_color =
        inked ? pack(s, options->line_color) : ink_against(s->transparent ? gray(1) : background);
    s->edges_follow_faces = !inked && faces;
}

void shader_prepare(shader *s, const frame *f)
{
    const painter_options *options = &f->options;
    const view *v = &f->view;
    s->frame = f;
    s->scene = f->scene;
    choose_colors(s, options, f->as_text);

    painter_term term = options->term;
    s->formula = options->style == PAINTER_STYLE_SHADED ? options->lighting : PAINTER_LIGHTING_NONE;
    s->diffuse_share = term == PAINTER_TERM_ALL || term == PAINTER_TERM_DIFFUSE;
    s->specular_share = s->formula == PAINTER_LIGHTING_PHONG &&
                        (term == PAINTER_TERM_ALL || term == PAINTER_TERM_SPECULAR);
    set_lights(s, v);
    if (term != PAINTER_TERM_ALL && term != PAINTER_TERM_AMBIENT)
        s->ambient = gray(0);

    s->perspective = v->perspective;
    s->eye = v->eye;
    s->toward_eye = vec3_scale(vec3_unit(v->ahead), -1);
    s->scale = v->scale;
}

static inline uint32_t shade(const shader *s, uint32_t face_index, vec3 position, vec3 normal)
{
    painter_color surface = surface_color(s, face_index);
    if (s->formula == PAINTER_LIGHTING_NONE)
        return pack(s, surface);

    vec3 toward_eye = s->perspective ? vec3_sub(s->eye, position) : s->toward_eye;
    normal = vec3_scale(
        normal, copysign(1 / greater(vec3_length(normal), 1e-150), vec3_dot(normal, toward_eye)));
    painter_color received = s->ambient, glint = {0, 0, 0};
    for (const light *lamp = s->lights; lamp < s->lights + s->light_count; lamp++) {
        vec3 toward = lamp->is_point ? vec3_unit(vec3_sub(lamp->place, position)) : lamp->place;
        double facing = vec3_dot(normal, toward);
        double diffuse =
            s->formula == PAINTER_LIGHTING_HALF_LAMBERT ? facing / 2 + 0.5 : greater(facing, 0);
        received = color_add_scaled(received, lamp->color, diffuse * s->diffuse_share);
        if (s->specular_share > 0 && facing > 0) {
            const material *finish = face_material(s->scene, face_index);
            vec3 reflected = vec3_sub(vec3_scale(normal, 2 * facing), toward);
            double aligned = greater(vec3_dot(reflected, vec3_unit(toward_eye)), 0);
            glint = color_add_scaled(glint, lamp->color,
                                     finish->specular * pow(aligned, finish->shininess));
        }
    }
    return pack(s,
                (painter_color){surface.r * received.r + glint.r, surface.g * received.g + glint.g,
                                surface.b * received.b + glint.b});
}

uint32_t shade_point(const shader *s, uint32_t index, vec3 position, vec3 normal)
{
    return shade(s, index, position, normal);
}

static bool is_marked(const shader *s, uint32_t index)
{
    return s->marks && face_is_marked(s->frame, index) && face_is_painted(s->frame, index);
}

/* Keeps some of the shading, so that marked faces still show their form. */
static uint32_t marked(uint32_t color)
{
    double light = 0.72 + 0.36 * luminance(color_unpack(color));
    return color_pack(color_add_scaled(gray(0), color_unpack(MARK), light));
}

uint32_t shade_face(const shader *s, uint32_t index)
{
    vec3 a = face_corner(s->scene, index, 0);
    vec3 to_b = vec3_sub(face_corner(s->scene, index, 1), a);
    vec3 to_c = vec3_sub(face_corner(s->scene, index, 2), a);
    uint32_t color = shade(s, index, vec3_step(a, vec3_add(to_b, to_c), 1.0 / 3),
                           vec3_cross(vec3_scale(to_b, s->scale), vec3_scale(to_c, s->scale)));
    return is_marked(s, index) ? marked(color) : color;
}

uint32_t shade_edge(const shader *s, uint32_t a, uint32_t b)
{
    if (!style_paints_faces(s->frame->options.style) && (is_marked(s, a) || is_marked(s, b)))
        return MARK;
    return s->edges_follow_faces
               ? ink_against(surface_color(s, a)) & ink_against(surface_color(s, b))
               : s->line_color;
}

uint32_t shade_line(const shader *s, uint32_t index)
{
    painter_color color = s->scene->materials.items[s->scene->lines.items[index].material].color;
    return isnan(color.r) ? s->line_color : pack(s, color);
}
