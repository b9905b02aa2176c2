#include "view/shade.h"

#include "base/quicksort.h"
#include "view/steps.h"

/* A violet, unlike the blue, orange and green of the scenes that teach the failures. */
#define MARK 0x8c5ae6

static void set_lights(shader *s, const view *v)
{
    const axes camera = {vec3_unit(v->right), vec3_scale(vec3_unit(v->down), -1),
                         vec3_scale(vec3_unit(v->ahead), -1)};
    light_rig *rig = &s->rig;
    rig_choose(rig, s->scene, s->formula, &camera);
    s->unit = v->scale / (v->least_depth + v->diagonal);
    s->backward = vec3_scale(camera.back, !v->perspective);
    s->place_matters = s->glints && v->perspective;
    for (size_t i = 0; i < rig->count; i++) {
        const light *own = &rig->lights[i];
        vec3 place = own->is_point ? shader_place(s, own->place) : own->place;
        bool is_point = own->is_point && vec3_length(place) < 1e15;
        s->place_matters |= is_point && s->formula != PAINTER_LIGHTING_NONE;
        place = is_point ? place : vec3_unit(place);
        s->lamps[i] =
            (float_light){is_point,
                          {(float)place.x, (float)place.y, (float)place.z},
                          {(float)own->color.r, (float)own->color.g, (float)own->color.b}};
    }
}

/* The median, over some faces from all parts of the scene. */
static double typical_luminance(const shader *s)
{
    enum { SAMPLED = 255 };
    uint64_t levels[SAMPLED];
    for (size_t i = 0; i < SAMPLED; i++)
        levels[i] =
            255 &
            pack_for(IN_GRAY,
                     shader_surface(s, (uint32_t)(i * (uint64_t)s->scene->faces.count / SAMPLED)));
    quicksort(levels, SAMPLED);
    uint64_t median = levels[SAMPLED / 2];
    return (double)median / 255;
}

/* One ink serves the whole picture: black, or white on a dark background. If that would be lost on
 * most faces, it is a gray between theirs and the background's. */
static uint32_t automatic_ink(const shader *s, painter_color behind, bool on_faces)
{
    bool dark = color_is_dark(behind);
    double faces = on_faces ? typical_luminance(s) : 0.5;
    bool lost = dark ? faces > 0.7 : faces < 0.12;
    return color_pack(lost ? color_mix(gray(faces), gray(luminance(behind)), 0.4) : gray(dark));
}

static void choose_colors(shader *s, const painter_options *options, bool as_text)
{
    bool faces = style_paints_faces(options->style), inked = !isnan(options->line_color.r);
    bool colored = s->scene->has_color || (s->textured && s->scene->has_colored_textures) ||
                   (faces && !color_is_gray(options->color)) ||
                   !color_is_gray(options->background) || !color_is_gray(options->line_color);
    bool in_gray = options->palette == PAINTER_PALETTE_AUTO
                       ? !colored
                       : options->palette == PAINTER_PALETTE_GRAY;
    s->palette = as_text ? IN_TEXT : in_gray ? IN_GRAY : IN_COLOR;
    s->marks = options->marked > 0 && !as_text;
    painter_color background = as_text ? gray(0) : options->background;
    s->transparent = isnan(background.r);
    s->background = s->transparent ? 0 : pack_for(s->palette, background);
    s->plain = options->color;
    s->line_color = inked ? pack_for(s->palette, options->line_color)
                          : automatic_ink(s, s->transparent ? gray(1) : background,
                                          faces && s->scene->faces.count > 0);
    /* In text, outlines are the gaps between faces. */
    s->edge_color = as_text && faces && !inked ? 0 : s->line_color;
}

void shader_prepare(shader *s, const frame *f)
{
    const painter_options *options = &f->options;
    const view *v = &f->view;
    s->frame = f;
    s->scene = f->scene;
    s->textured = options->textures && f->scene->has_textures && style_paints_faces(options->style);
    s->smooth = options->shading == PAINTER_SHADING_SMOOTH;
    s->shadows = NULL;
    choose_colors(s, options, f->as_text);

    painter_term term = options->term;
    s->formula = options->style == PAINTER_STYLE_SHADED ? options->lighting : PAINTER_LIGHTING_NONE;
    s->diffuse_share = term == PAINTER_TERM_ALL || term == PAINTER_TERM_DIFFUSE;
    s->glints = s->formula == PAINTER_LIGHTING_PHONG &&
                (term == PAINTER_TERM_ALL || term == PAINTER_TERM_SPECULAR);
    s->glows =
        s->scene->has_emission && (term == PAINTER_TERM_ALL || term == PAINTER_TERM_AMBIENT ||
                                   s->formula == PAINTER_LIGHTING_NONE);
    set_lights(s, v);
    if (term != PAINTER_TERM_ALL && term != PAINTER_TERM_AMBIENT)
        s->rig.ambient = gray(0);
    if (s->formula == PAINTER_LIGHTING_NONE)
        s->rig = (light_rig){.ambient = gray(1)};
}

bool shader_marks(const shader *s, uint32_t face)
{
    return s->marks && face_is_marked(s->frame, face) && face_is_painted(s->frame, face);
}

/* Keeps some of the shading, so that marked faces still show their form. */
static uint32_t marked(uint32_t color)
{
    double light = 0.72 + 0.36 * luminance(color_unpack(color));
    return color_pack(color_add_scaled(gray(0), color_unpack(MARK), light));
}

void shade_faces(const shader *s, const uint32_t *faces, size_t count, uint32_t *colors)
{
    CHOOSE_KERNEL(s->frame->instructions, light_faces)(s, faces, count, colors);
    for (size_t i = 0; s->marks && i < count; i++)
        colors[i] = shader_marks(s, faces[i]) ? marked(colors[i]) : colors[i];
}

uint32_t shade_marked_edge(const shader *s, uint32_t a, uint32_t b)
{
    bool tinted =
        !style_paints_faces(s->frame->options.style) && (shader_marks(s, a) || shader_marks(s, b));
    return tinted ? MARK : s->edge_color;
}

uint32_t shade_line(const shader *s, uint32_t index)
{
    painter_color color = line_material(s->scene, index)->color;
    if (isnan(color.r))
        return s->line_color;
    /* Exporters make lines white, and with no face behind them the picture would be blank. */
    uint32_t own = pack_for(s->palette, color);
    bool lost = s->scene->faces.count == 0 && !s->transparent && own == s->background;
    return lost ? s->line_color : own;
}

uint32_t shade_point(const shader *s, uint32_t index, double farness)
{
    enum { CLOUD = 1000, FADES = 12 };
    const painter_scene *scene = s->scene;
    uint32_t own = vertex_color(scene, scene->lines.items[index].ends[0]);
    if (own)
        return s->palette == IN_COLOR ? own & 0xffffff : pack_for(s->palette, color_unpack(own));
    /* A cloud in one ink would be a blot. Paler with distance, it shows its form. */
    if (scene->point_count < CLOUD || !isnan(line_material(scene, index)->color.r))
        return shade_line(s, index);
    painter_color behind = s->transparent ? gray(1) : color_unpack(s->background);
    return pack_for(s->palette, color_mix(color_unpack(s->line_color), behind,
                                          0.1 + 0.8 * floor(farness * FADES) / FADES));
}
