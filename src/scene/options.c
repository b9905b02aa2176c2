/* The one table of options, behind the command line, scene statements and the help. */
#include "scene/options.h"

#include "base/number.h"
#include "scene/paper.h"
#include "scene/scene.h"
#include "scene/values.h"

typedef enum value_kind {
    SIZE,
    POSITION,
    DIRECTION,
    NUMBER,
    COUNT,
    COLOR,
    CHOICE,
    SAMPLES,
    FLAG,
    VIEW,
    RATIO,
    PLANE,
    NAMES
} value_kind;

typedef struct option {
    painter_option_info info;
    value_kind kind;
    size_t offset;
    range allowed;        /* For a NUMBER or a COUNT. */
    const char *nan_word; /* The word that stands for NAN, if that is allowed. */
} option;

#define FIELD(name) .offset = offsetof(painter_options, name)
#define IMAGES (PAINTER_FOR_PIXELS | PAINTER_FOR_VECTORS)
#define PICTURES (IMAGES | PAINTER_FOR_TEXT)
#define ORDERS (PICTURES | PAINTER_FOR_FAULTS)
#define VIEWS (PAINTER_FOR_CAMERA | ORDERS)
#define DRAFTS PAINTER_FOR_DRAFTS

/* A CHOICE lists its words in the order of its enumeration. */
// clang-format off
static const option table[] = {
    {{"size", "WxH|a4|a3|letter", "1200x900",
      "In pixels or characters; or paper, as 210x297mm or a3-landscape", VIEWS | DRAFTS},
     SIZE, FIELD(width)},
    {{"dpi", "N", "300", "Pixels an inch, for a size on paper", PAINTER_FOR_PIXELS | DRAFTS},
     NUMBER, FIELD(dpi), .allowed = {1, 9600}},
    {{"view", "front|back|left|right|top|bottom|iso", NULL,
      "An orthographic view; front is azimuth 0, and right 90", VIEWS},
     VIEW, FIELD(azimuth)},
    {{"scale", "A:B", "auto", "Paper to model, such as 1:2, for an orthographic view on paper",
      IMAGES | PAINTER_FOR_CAMERA | DRAFTS},
     RATIO, FIELD(scale), {1e-12, 1e12}, "auto"},
    {{"units", "auto|mm|cm|m|in|ft|um", "auto", "The model's unit; auto is the file's own, or mm",
      IMAGES | PAINTER_FOR_CAMERA | DRAFTS},
     CHOICE, FIELD(units)},
    {{"first-angle", NULL, "off", "Lays the views out in first-angle projection, not third", DRAFTS},
     FLAG, FIELD(first_angle)},
    {{"section", "PLANE", "none",
      "Cuts away the eye's side of x=5, of z (the middle), or of POINT:NORMAL", VIEWS | DRAFTS},
     PLANE, FIELD(section)},
    {{"explode", "F", "0", "Moves parts away from the middle; 1 doubles their distance",
      VIEWS | DRAFTS},
     NUMBER, FIELD(explode), .allowed = {0, 100}},
    {{"hide", "NAME", "none", "Leaves out the objects of that name or pattern; may be repeated", VIEWS | DRAFTS},
     NAMES, FIELD(hide)},
    {{"eye", "X,Y,Z", "auto", "Where the camera stands; auto fits the scene", VIEWS},
     POSITION, FIELD(eye), .nan_word = "auto"},
    {{"target", "X,Y,Z", "auto", "What the camera looks at", VIEWS},
     POSITION, FIELD(target), .nan_word = "auto"},
    {{"azimuth", "DEG", "auto", "The eye's bearing from the target: 0 is +z, 90 is +x", VIEWS},
     NUMBER, FIELD(azimuth), {-1e6, 1e6}, "auto"},
    {{"elevation", "DEG", "auto", "The eye's angle above the target", VIEWS},
     NUMBER, FIELD(elevation), {-90, 90}, "auto"},
    {{"zoom", "F", "1", "Moves the eye F times closer to the target", VIEWS},
     NUMBER, FIELD(zoom), .allowed = {1e-6, 1e6}},
    {{"up", "x|y|z|X,Y,Z", "auto", "The camera's up; auto is z for STL, and mostly y otherwise",
      VIEWS | DRAFTS},
     DIRECTION, FIELD(up), .nan_word = "auto"},
    {{"fov", "DEG", "30", "The vertical field of view", VIEWS},
     NUMBER, FIELD(fov), .allowed = {0.001, 179}},
    {{"projection", "perspective|orthographic", "perspective", "Whether far things look smaller",
      VIEWS},
     CHOICE, FIELD(projection)},
    {{"style", "shaded|solid|wireframe|hidden-line", "shaded",
      "Lit faces; unlit faces with outlines; every edge; visible edges", PICTURES},
     CHOICE, FIELD(style)},
    {{"edges", "auto|none|all|feature", "auto",
      "feature is silhouettes, borders, creases and crossings", PICTURES | DRAFTS},
     CHOICE, FIELD(edges)},
    {{"crease-angle", "DEG", "30", "How far faces must bend for a feature edge, or a sharp one",
      PICTURES | DRAFTS},
     NUMBER, FIELD(crease_angle), .allowed = {0, 180}},
    {{"hidden", "none|dashed|auto", "none", "How hidden lines are drawn; auto is dashed unless crowded", PICTURES | DRAFTS},
     CHOICE, FIELD(hidden)},
    {{"line-width", "W", "1", "The width of edges and lines, in pixels; on paper, in points",
      PICTURES | DRAFTS},
     NUMBER, FIELD(line_width), .allowed = {0.01, WIDEST_LINE}},
    {{"line-color", "C", "auto", "The color of edges; auto shows against the background",
      PICTURES | DRAFTS},
     COLOR, FIELD(line_color), .nan_word = "auto"},
    {{"order", "exact|centroid|nearest|farthest|file|raycast|newell|bsp|zbuffer", "exact",
      "What is painted over what; exact is centroid plus a repair", ORDERS},
     CHOICE, FIELD(order)},
    {{"show-cuts", NULL, "off", "Draws where newell, bsp or exact splits faces", IMAGES},
     FLAG, FIELD(show_cuts)},
    {{"coplanar-tolerance", "T", "1e-5",
      "How near faces must be, relative to the scene, for the later to show", ORDERS},
     NUMBER, FIELD(coplanar_tolerance), .allowed = {0, 0.01}},
    {{"step", "K|all", "all", "Paints only the first K faces of the sort", PICTURES},
     COUNT, FIELD(step), {0, 1e9}, "all"},
    {{"marked", "N", "0", "Tints the last N faces that are painted", IMAGES},
     COUNT, FIELD(marked), .allowed = {0, 1e9}},
    {{"cull", NULL, "off", "Skips faces that are turned away", ORDERS},
     FLAG, FIELD(cull)},
    {{"lighting", "half-lambert|lambert|phong|none", "half-lambert", "The lighting formula",
      PICTURES},
     CHOICE, FIELD(lighting)},
    {{"term", "all|ambient|diffuse|specular", "all", "Shows one term of the lighting alone",
      PICTURES},
     CHOICE, FIELD(term)},
    {{"shading", "flat|smooth", "flat", "One tone a polygon, or normals and colors that vary", PICTURES},
     CHOICE, FIELD(shading)},
    {{"textures", NULL, "on", "Draws textures; on unless given as --textures=off", PICTURES},
     FLAG, FIELD(textures)},
    {{"shadows", NULL, "off", "Lets opaque faces block the lights", PICTURES},
     FLAG, FIELD(shadows)},
    {{"ground", NULL, "off", "Sets the model on a floor that shows only its shadow", IMAGES | PAINTER_FOR_CAMERA},
     FLAG, FIELD(ground)},
    {{"point-size", "W", "auto", "The width of a point's dot, in pixels", PICTURES | DRAFTS},
     NUMBER, FIELD(point_size), {0.01, WIDEST_LINE}, "auto"},
    {{"palette", "auto|gray|color", "auto", "Gray or color; auto is gray unless the input has colors",
      IMAGES},
     CHOICE, FIELD(palette)},
    {{"color", "C", "0.9", "The color of faces without a material", PICTURES},
     COLOR, FIELD(color)},
    {{"background", "C|none", "1", "The background; none is transparent", IMAGES | DRAFTS},
     COLOR, FIELD(background), .nan_word = "none"},
    {{"samples", "1|4|16", "4", "Samples a pixel, for anti-aliasing",
      PAINTER_FOR_PIXELS | PAINTER_FOR_TEXT},
     SAMPLES, FIELD(samples)},
    {{"seam", "W", "1.2", "The underlay that closes seams in SVG and PDF; 0 gives plain paths",
      PAINTER_FOR_VECTORS},
     NUMBER, FIELD(seam), .allowed = {0, 16}},
    {{"decimals", "0|1|2|3|4", "2", "Of the coordinates in SVG and PDF",
      PAINTER_FOR_VECTORS | DRAFTS},
     CHOICE, FIELD(decimals)},
};
// clang-format on

const painter_option_info *painter_option_at(size_t index)
{
    return index < COUNT_OF(table) ? &table[index].info : NULL;
}

typedef struct choices {
    char text[80];
    const char *words[12];
    int count;
} choices;

static void split_choices(const char *form, choices *split)
{
    char *rest = span_copy(span_of(form), split->text, sizeof split->text);
    for (split->count = 0; rest; split->count++)
        split->words[split->count] = strsep(&rest, "|");
}

static bool parse_choice(const char *text, const char *form, int *value, painter_error *error)
{
    choices split;
    split_choices(form, &split);
    for (*value = 0; *value < split.count; ++*value)
        if (span_is(span_of(text), split.words[*value]))
            return true;
    error_set(error, PAINTER_BAD_OPTION, "\"%s\" is not one of %s", text, form);
    if (!is_digit(*form))
        error_suggest(error, text, split.words, (size_t)split.count);
    return false;
}

static void set_view(painter_options *options, int choice)
{
    /* The last looks along a cube's diagonal: its elevation is atan(1 / sqrt(2)). */
    static const point angles[] = {
        {0, 0}, {180, 0}, {-90, 0}, {90, 0}, {0, 90}, {0, -90}, {45, 35.264389682754654}};
    options->azimuth = angles[choice].x;
    options->elevation = angles[choice].y;
    options->projection = PAINTER_ORTHOGRAPHIC;
}

/* The rest of the field stays zero, so that options can be compared and copied as bytes. */
static bool add_hidden_name(painter_options *options, const char *name, painter_error *error)
{
    size_t used = strnlen(options->hide, sizeof options->hide), length = strlen(name);
    if (span_is(span_of(name), "none")) {
        memset(options->hide, 0, sizeof options->hide);
        return true;
    }
    if (used + length + 2 > sizeof options->hide)
        return FAIL_OPTION(error,
                           "the names have over %zu bytes; hide statements have no such limit",
                           sizeof options->hide - 1);
    painter_make_printable(memcpy(options->hide + used, name, length + 1));
    memcpy(options->hide + used + length, "\n", 2);
    return true;
}

static bool parse_value(const option *row, const char *text, painter_options *options,
                        painter_error *error)
{
    void *field = (char *)options + row->offset;
    int choice;
    if (row->nan_word && span_is(span_of(text), row->nan_word)) {
        memcpy(field, &(vec3){NAN, NAN, NAN},
               row->kind == NUMBER || row->kind == COUNT || row->kind == RATIO ? sizeof(double)
                                                                               : sizeof(vec3));
        return true;
    }
    switch (row->kind) {
    case SIZE:
        return parse_size(text, options, error);
    case POSITION:
        return parse_vector(text, field, error);
    case DIRECTION:
        return parse_direction(text, field, error);
    case NUMBER:
        return parse_number(text, row->allowed, field, error);
    case COUNT:
        return parse_number(text, row->allowed, field, error) &&
               (*(double *)field == floor(*(double *)field) ||
                FAIL_OPTION(error, "\"%s\" is not a whole number", text));
    case COLOR:
        return parse_color(text, 1, field, error);
    case CHOICE:
        return parse_choice(text, row->info.value, field, error);
    case SAMPLES:
        if (!parse_choice(text, row->info.value, &choice, error))
            return false;
        options->samples = 1 << 2 * choice;
        return true;
    case FLAG:
        if (!parse_choice(text, "off|on", &choice, error))
            return false;
        *(bool *)field = choice;
        return true;
    case VIEW:
        if (!parse_choice(text, row->info.value, &choice, error))
            return false;
        set_view(options, choice);
        return true;
    case RATIO:
        return parse_ratio(text, row->allowed, field, error);
    case PLANE:
        return parse_section(text, options, error);
    case NAMES:
        return add_hidden_name(options, text, error);
    }
    return false;
}

bool painter_options_set(painter_options *options, const char *name, const char *value,
                         painter_error *error)
{
    const char *names[COUNT_OF(table)];
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const option *row = &table[i];
        names[i] = row->info.name;
        if (!span_is(span_of(name), row->info.name))
            continue;
        if (!value && row->kind != FLAG)
            return FAIL_OPTION(error, "%s needs a value: %s", names[i], row->info.value);
        painter_options changed = *options;
        if (!parse_value(row, value ? value : "on", &changed, error)) {
            error_prefix(error, "%s: ", names[i]);
            return false;
        }
        if (row->offset == offsetof(painter_options, eye)) {
            changed.azimuth = changed.elevation = NAN;
            changed.zoom = 1;
        }
        *options = changed;
        return true;
    }
    error_set(error, PAINTER_BAD_OPTION, "there is no option \"%s\"", name);
    error_suggest(error, name, names, COUNT_OF(table));
    return false;
}

void options_reset_all_but(painter_options *options, unsigned scope)
{
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].info.initial && !(table[i].info.scope & scope))
            parse_value(&table[i], table[i].info.initial, options, NULL);
}

painter_options painter_options_default(void)
{
    painter_options options = {0};
    options_reset_all_but(&options, 0);
    return options;
}

static bool is_direction(vec3 v)
{
    return vertex_in_range(v) && vec3_length(v) > 0;
}

static bool value_is_valid(const option *row, const painter_options *options)
{
    const void *field = (const char *)options + row->offset;
    range side = {1, MOST_PIXELS_ACROSS};
    choices split;
    if (row->nan_word && isnan(*(const double *)field))
        return true;
    switch (row->kind) {
    case SIZE:
        return within(options->width, side) && within(options->height, side);
    case POSITION:
        return vertex_in_range(*(const vec3 *)field);
    case DIRECTION:
        return is_direction(*(const vec3 *)field);
    case NUMBER:
    case COUNT:
    case RATIO:
        return within(*(const double *)field, row->allowed);
    case COLOR:
        return color_within(*(const painter_color *)field, 1);
    case CHOICE:
        split_choices(row->info.value, &split);
        return within(*(const int *)field, (range){0, split.count - 1});
    case SAMPLES:
        return options->samples == 1 || options->samples == 4 || options->samples == 16;
    case PLANE:
        return options->section == PAINTER_SECTION_NONE ||
               (within(options->section, (range){0, PAINTER_SECTION_NORMAL_SIDE}) &&
                (isnan(options->section_point.x) || vertex_in_range(options->section_point)) &&
                is_direction(options->section_normal));
    case NAMES:
        return memchr(options->hide, '\0', sizeof options->hide) != NULL;
    case FLAG:
    case VIEW:
        return true;
    }
    return false;
}

bool options_check(const painter_options *options, painter_error *error)
{
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (!value_is_valid(&table[i], options))
            return FAIL_OPTION(error, "%s is out of range", table[i].info.name);
    return true;
}

painter_text painter_options_choice(const painter_options *options, const char *name)
{
    painter_text word = {""};
    choices split;
    for (const option *row = table; row < table + COUNT_OF(table); row++) {
        if (row->kind != CHOICE || strcmp(row->info.name, name) != 0 ||
            !value_is_valid(row, options))
            continue;
        split_choices(row->info.value, &split);
        span_copy(span_of(split.words[*(const int *)((const char *)options + row->offset)]),
                  word.text, sizeof word.text);
    }
    return word;
}

void painter_options_size_for_text(painter_options *options, int columns, int rows)
{
    enum { WIDEST_TEXT = 160, TALLEST_TEXT = 80 };
    if (painter_options_on_paper(options) || options->width > WIDEST_TEXT ||
        options->height > TALLEST_TEXT)
        options_leave_paper(options, columns, rows);
}

void painter_options_suit_format(painter_options *options, painter_format format)
{
    if (format != PAINTER_FORMAT_DXF || !style_paints_faces(options->style))
        return;
    options->style = PAINTER_STYLE_HIDDEN_LINE;
    if (options->edges == PAINTER_EDGES_AUTO)
        options->edges = PAINTER_EDGES_FEATURE;
}
