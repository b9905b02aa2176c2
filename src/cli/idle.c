/* Options that suit the command and the format, but find nothing to act on in the picture, as
 * --lighting does in a wireframe. They get a warning and not a refusal, because the style may come
 * from a scene file, and a script may give the same options to every style. */
#include "cli/cli.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    DRAWN = 1 << 0,
    FACES = 1 << 1,
    SHADING = 1 << 2,
    LIGHTS = 1 << 3,
    GLINTS = 1 << 4,
    LINES = 1 << 5,
    INK = 1 << 6,
    CREASES = 1 << 7,
    HIDING = 1 << 8,
    FORESHORTENING = 1 << 9,
    PLAIN_FACES = 1 << 10,
    POINTS = 1 << 11,
    PAPER = 1 << 12,
    SCALE = 1 << 13,
    PARTS = 1 << 14,
    SPLITS = 1 << 15,
    SECTION = 1 << 16,
    EVERYTHING = (1 << 17) - 1
};

#define ONLY_SHADED "only --style shaded is lit"
#define NO_LINES "no edges are drawn; add --edges all or --edges feature"

/* The first that fits an option speaks for it. */
static const struct need {
    const char *option;
    unsigned feature;
    const char *reason;
    const char *harmless; /* The value that asks for what the picture has anyway. */
} needs[] = {
    {"lighting", SHADING, ONLY_SHADED, "none"},
    {"term", SHADING, ONLY_SHADED, "all"},
    {"term", LIGHTS, "--lighting none has no terms", "all"},
    {"color", FACES, .reason = "this style paints no faces; --line-color colors its edges"},
    {"color", PLAIN_FACES,
     .reason = "no face lacks a color of its own; --set 'material NAME color C' changes one"},
    {"shadows", SHADING, ONLY_SHADED, "off"},
    {"shadows", LIGHTS, "--lighting none has no lights to block", "off"},
    {"ground", SHADING, ONLY_SHADED, "off"},
    {"ground", LIGHTS, "--lighting none has no lights to block", "off"},
    {"shading", FACES, "this style paints no faces", "flat"},
    {"point-size", POINTS, .reason = "the scene has no points"},
    {"seam", FACES, "this style paints no faces", "0"},
    {"line-width", LINES, .reason = NO_LINES},
    {"line-color", INK, .reason = NO_LINES},
    {"hidden", LINES, NO_LINES, "none"},
    {"crease-angle", CREASES, .reason = "it chooses among --edges feature, which are not drawn"},
    {"order", HIDING, "a wireframe hides nothing", "exact"},
    {"fov", FORESHORTENING, .reason = "an orthographic picture is fitted alike at any angle"},
    {"dpi", PAPER, .reason = "the size is in pixels; give paper, such as --size a4"},
    {"units", SCALE, .reason = "the picture is fitted, and has no --scale"},
    {"explode", PARTS, "the scene is one object", "0"},
    {"show-cuts", SPLITS, "only the exact, newell and bsp orders cut faces", "off"},
    {"section", SECTION, "the plane misses the scene, whose bounds \"painter info\" gives", "none"},
};

/* An option that a sheet varies is taken to have each of its values in some panel. */
#define MAY_BE(option, value) (panels_vary(args, #option) || options->option == (value))
#define MAY_NOT_BE(option, value) (panels_vary(args, #option) || options->option != (value))

static unsigned features_of_faces(const arguments *args, const painter_options *options)
{
    bool shading = MAY_BE(style, PAINTER_STYLE_SHADED);
    return (shading || options->style == PAINTER_STYLE_SOLID ? FACES : 0) |
           (shading ? SHADING : 0) |
           (shading && MAY_NOT_BE(lighting, PAINTER_LIGHTING_NONE) ? LIGHTS : 0) |
           (MAY_BE(lighting, PAINTER_LIGHTING_PHONG) ? GLINTS : 0);
}

static unsigned features_of_lines(const arguments *args, const job *work)
{
    const painter_options *options = &work->options;
    bool by_style = options->edges == PAINTER_EDGES_AUTO,
         dashed = MAY_NOT_BE(hidden, PAINTER_HIDDEN_NONE);
    bool creases =
        MAY_BE(edges, PAINTER_EDGES_FEATURE) ||
        (by_style && ((dashed && MAY_BE(style, PAINTER_STYLE_SHADED)) ||
                      (work->format == PAINTER_FORMAT_TEXT && MAY_BE(style, PAINTER_STYLE_SOLID))));
    bool lines = creases || options->edges == PAINTER_EDGES_ALL || work->tally.lines > 0 ||
                 (by_style && MAY_NOT_BE(style, PAINTER_STYLE_SHADED));
    /* Even in a wireframe, the order settles crossings, steps, and which of two inks is on top. */
    bool hiding = MAY_NOT_BE(style, PAINTER_STYLE_WIREFRAME) || dashed || creases ||
                  work->tally.lines > 0 || !isnan(options->step) || panels_vary(args, "step") ||
                  MAY_NOT_BE(marked, 0) || argument_given(args, OPTION_STEPS);
    /* On a transparent sheet, the line color also chooses light or dark captions. */
    bool is_sheet = args->command == &compare_command || args->command == &explain_command;
    bool smooth = MAY_BE(shading, PAINTER_SHADING_SMOOTH);
    return (lines ? LINES | INK : 0) | (work->tally.points > 0 ? POINTS | INK | HIDING : 0) |
           (is_sheet && isnan(options->background.r) ? INK : 0) |
           (creases || smooth ? CREASES : 0) | (hiding ? HIDING : 0);
}

static bool plane_meets_bounds(const painter_options *options, painter_scene_info info)
{
    painter_vec3 at = options->section_point, normal = options->section_normal;
    bool above = false, below = false;
    for (int corner = 0; corner < 8; corner++) {
        double height = ((corner & 1 ? info.upper : info.lower).x - at.x) * normal.x +
                        ((corner & 2 ? info.upper : info.lower).y - at.y) * normal.y +
                        ((corner & 4 ? info.upper : info.lower).z - at.z) * normal.z;
        above |= height >= 0;
        below |= height <= 0;
    }
    return isnan(at.x) || (above && below);
}

static unsigned features_of_drafting(const arguments *args, const job *work)
{
    const painter_options *options = &work->options;
    painter_scene_info info = painter_scene_describe(work->scene);
    bool drafts = args->command == &drawing_command;
    bool cuts = panels_vary(args, "section") || MAY_NOT_BE(explode, 0) ||
                options->section == PAINTER_SECTION_NONE || plane_meets_bounds(options, info);
    bool scaled = drafts || !isnan(options->scale) || panels_vary(args, "scale") ||
                  painter_keeps_true_size(work->scene, options, work->format);
    return (drafts || painter_options_on_paper(options) ? PAPER : 0) | (scaled ? SCALE : 0) |
           (info.objects > 1 ? PARTS : 0) | (cuts ? SECTION : 0);
}

unsigned features_of_job(const arguments *args, const job *work)
{
    const painter_options *options = &work->options;
    /* The reader of a page can choose any style. */
    if (!work->output || args->command == &view_command)
        return EVERYTHING;
    bool foreshortening = MAY_BE(projection, PAINTER_PERSPECTIVE) || !isnan(options->eye.x) ||
                          panels_vary(args, "eye");
    bool plain = (last_setting(args, "color") || panels_vary(args, "color")) &&
                 painter_scene_takes_color(work->scene, options);
    bool splits = MAY_BE(order, PAINTER_ORDER_EXACT) || options->order == PAINTER_ORDER_NEWELL ||
                  options->order == PAINTER_ORDER_BSP;
    return DRAWN | features_of_drafting(args, work) | (splits ? SPLITS : 0) |
           (plain ? PLAIN_FACES : 0) | features_of_faces(args, options) |
           features_of_lines(args, work) | (foreshortening ? FORESHORTENING : 0);
}

static bool is_typed_as(const arguments *args, const char *name, const char *value)
{
    const setting *typed = last_setting(args, name);
    return typed && typed->value && value && strcasecmp(typed->value, value) == 0;
}

/* Other programs let each input have a color of its own in this way. */
static bool colors_are_meant_for_inputs(const arguments *args)
{
    const setting *last = last_setting(args, "color");
    for (const setting *typed = args->settings; last && typed < last; typed++)
        if (typed->option == last->option && typed->inputs_before != last->inputs_before)
            return args->input_count > 1;
    return false;
}

void warn_of_idle_options(const arguments *args, unsigned features)
{
    const char *warned = "";
    if (!(features & DRAWN))
        return;
    for (const struct need *need = needs; need < needs + COUNT_OF(needs); need++) {
        if (features & need->feature || strcmp(need->option, warned) == 0 ||
            !(last_setting(args, need->option) || panels_vary(args, need->option)) ||
            is_typed_as(args, need->option, need->harmless))
            continue;
        complain(DONE, "warning: --%s changes nothing here: %s", need->option, need->reason);
        warned = need->option;
    }
    if (features & LIGHTS && !(features & GLINTS) && is_typed_as(args, "term", "specular"))
        complain(DONE, "warning: the specular term is black without --lighting phong");
    if (colors_are_meant_for_inputs(args))
        complain(DONE, "warning: the last --color counts for all inputs; to color one apart, load "
                       "it with --set 'material red color 1,0,0' --set 'mesh FILE material red'");
}
