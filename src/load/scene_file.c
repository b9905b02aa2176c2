/* The statements of scene files. docs/scenes.md describes the language. */
#include "base/names.h"
#include "load/loader.h"
#include "load/path.h"
#include "load/statement.h"
#include "load/tokens.h"
#include "scene/moves.h"
#include "scene/place.h"
#include "scene/shapes.h"
#include "scene/values.h"

#define LENGTHS ((range){1 / LARGEST_COORDINATE, LARGEST_COORDINATE})

typedef struct scene_reader {
    loader *load;
    painter_scene *scene;
    statement words;
    name_map materials; /* That the file defines. */
    size_t first_own_material;
    material_array unchanged; /* The earlier ones, once any is changed. */
    const char *camera_at;    /* The last statement of the eye or the target. */
    double shape_triangles;
    moves shifts; /* Made last, when nothing can fail. */
} scene_reader;

/* The file is read once a pass, so that the order of statements matters only for painting. An eye
 * comes early because it forgets the azimuth, elevation and zoom of earlier files, a view so that
 * angles can turn it, and the shading because it tells whether meshes need their normals. */
typedef enum pass { EARLY, MIDDLE, LATE } pass;

/* In the order of the dimensions in take_thing(). */
enum { RADIUS = 1, HEIGHT = 2, TUBE = 4, SEGMENTS = 8, SUBDIVISIONS = 16, SIZE = 32, EXTENT = 64 };

typedef struct keyword {
    const char *name;
    pass when;
    bool (*read)(scene_reader *reader, const struct keyword *self);
    shape_builder *build;
    unsigned dimensions;
    int points;
} keyword;

static bool read_option(scene_reader *reader, const keyword *self)
{
    statement *words = &reader->words;
    if (strcmp(self->name, "eye") == 0 || strcmp(self->name, "target") == 0)
        reader->camera_at = words->at;
    bool given = !statement_is_over(words) || statement_has_hex_color(words);
    return (!given || statement_take_color(words, self->name)) &&
           painter_options_set(&reader->scene->options, self->name, given ? words->word : NULL,
                               words->error) &&
           statement_expect_end(words);
}

static bool read_caption(scene_reader *reader, const keyword *self)
{
    statement *words = &reader->words;
    painter_scene *scene = reader->scene;
    uint32_t *caption = strcmp(self->name, "title") == 0 ? &scene->title : &scene->note;
    return statement_take(words, self->name) &&
           (scene_add_text(scene, span_of(words->word), caption) || FAIL_MEMORY(words->error)) &&
           statement_expect_end(words);
}

static bool read_ambient(scene_reader *reader, const keyword *self)
{
    statement *words = &reader->words;
    return statement_take_color(words, self->name) &&
           parse_color(words->word, BRIGHTEST_LIGHT, &reader->scene->ambient, words->error) &&
           statement_expect_end(words);
}

static bool read_light(scene_reader *reader, const keyword *self)
{
    painter_error *error = reader->words.error;
    vec3 from = {NAN, NAN, NAN}, at = from;
    painter_color color = {1, 1, 1};
    bool shadows = true;
    attribute known[] = {{"shadows", ATTRIBUTE_SWITCH, .value = &shadows},
                         {"from", ATTRIBUTE_VECTOR, .value = &from},
                         {"at", ATTRIBUTE_VECTOR, .value = &at},
                         {"color", ATTRIBUTE_COLOR, &color, {0, BRIGHTEST_LIGHT}}};
    if (!statement_take_attributes(&reader->words, known, COUNT_OF(known)))
        return false;
    if (isnan(from.x) == isnan(at.x))
        return FAIL_INPUT(error, "a %s needs either \"from X,Y,Z\" or \"at X,Y,Z\"", self->name);
    return scene_add_light(
        reader->scene, (light){isnan(from.x), !shadows, isnan(from.x) ? at : from, color}, error);
}

static bool take_material_properties(statement *words, material *target)
{
    int sides = target->one_sided ? 1 : 2;
    attribute known[] = {{"color", ATTRIBUTE_COLOR, &target->color, {0, 1}},
                         {"specular", ATTRIBUTE_NUMBER, &target->specular, {0, 100}},
                         {"shininess", ATTRIBUTE_NUMBER, &target->shininess, {0, MOST_SHININESS}},
                         {"opacity", ATTRIBUTE_NUMBER, &target->opacity, {0, 1}},
                         {"emission", ATTRIBUTE_COLOR, &target->emission, {0, 1}},
                         {"line-width", ATTRIBUTE_NUMBER, &target->line_width, {0, WIDEST_LINE}},
                         {"sides", ATTRIBUTE_COUNT, &sides, {1, 2}}};
    bool ok = statement_take_attributes(words, known, COUNT_OF(known));
    target->one_sided = sides == 1;
    return ok;
}

static bool change_materials(scene_reader *reader, uint32_t name)
{
    painter_scene *scene = reader->scene;
    const char *properties = reader->words.at;
    reader->load->changed_earlier = true;
    if (reader->unchanged.count == 0 &&
        !array_append(&reader->unchanged, scene->materials.items, reader->first_own_material))
        return FAIL_MEMORY(reader->words.error);
    for (size_t i = 0; i < scene->materials.count; i++) {
        material *each = &scene->materials.items[i];
        if (strcmp(scene_text(scene, each->name), scene_text(scene, name)) != 0)
            continue;
        reader->words.at = properties;
        if (!take_material_properties(&reader->words, each))
            return false;
    }
    return true;
}

static bool refuse_name(const scene_reader *reader, bool of_material, const char *name)
{
    return scene_refuse_name(reader->scene, of_material, name, PAINTER_BAD_INPUT,
                             reader->words.error);
}

/* A slip in the name of a material to change would silently make a new one. */
static bool warn_if_misspelled(const scene_reader *reader, const char *name)
{
    const char *meant = scene_nearest_material(reader->scene, name);
    return !meant || strlen(name) < 3 ||
           input_warn(&reader->load->file, NULL, reader->scene,
                      "\"%s\" is a new material; did you mean \"%s\"?", name, meant);
}

static const uint32_t *find_material(const scene_reader *reader, span name)
{
    const uint32_t *own = name_map_find(&reader->materials, name);
    return own ? own : name_map_find(&reader->scene->material_numbers, name);
}

static bool read_material(scene_reader *reader, const keyword *self)
{
    painter_scene *scene = reader->scene;
    if (!statement_take(&reader->words, self->name))
        return false;
    span name = span_of(reader->words.word);
    const uint32_t *known = find_material(reader, name);
    if (known && !reader->load->file.path)
        return change_materials(reader, scene->materials.items[*known].name);
    if (known && *known >= reader->first_own_material)
        return take_material_properties(&reader->words, &scene->materials.items[*known]);
    if (!reader->load->file.path && !warn_if_misspelled(reader, reader->words.word))
        return FAIL_MEMORY(reader->words.error);
    if (!scene_add_material(scene, name, default_material) ||
        !name_map_put(&reader->materials, name, (uint32_t)scene->materials.count - 1))
        return FAIL_MEMORY(reader->words.error);
    return take_material_properties(&reader->words, array_last(&scene->materials));
}

/* What every shape and mesh can be given. */
typedef struct thing {
    shape form;
    placement where;
    bool shadows;
    char name[PATH_MAX], material[PATH_MAX];
} thing;

static bool take_thing(statement *words, const keyword *self, span default_name, thing *taken)
{
    shape *form = &taken->form;
    *form = (shape){.radius = 1, .height = 1, .tube = 0.25, .size = {1, 1, 1}, .subdivisions = -1};
    taken->where = UNMOVED;
    taken->shadows = true;
    taken->material[0] = '\0';
    span_copy(default_name, taken->name, sizeof taken->name);
    for (int i = 0; i < self->points; i++) {
        if (statement_is_over(words))
            return FAIL_INPUT(words->error, "a %s needs %d point%s X,Y,Z", self->name, self->points,
                              self->points > 1 ? "s" : "");
        if (!statement_take(words, self->name) ||
            !parse_vector(words->word, &form->points[i], words->error))
            return false;
    }

    attribute dimensions[] = {
        {"radius", ATTRIBUTE_NUMBER, &form->radius, LENGTHS},
        {"height", ATTRIBUTE_NUMBER, &form->height, LENGTHS},
        {"tube", ATTRIBUTE_NUMBER, &form->tube, LENGTHS},
        {"segments", ATTRIBUTE_COUNT, &form->segments, {3, MOST_SEGMENTS}},
        {"subdivisions", ATTRIBUTE_COUNT, &form->subdivisions, {0, MOST_SUBDIVISIONS}},
        {"size", ATTRIBUTE_SCALE, &form->size, {0, LARGEST_COORDINATE}},
        {"size", ATTRIBUTE_EXTENT, &form->size, {0, LARGEST_COORDINATE}}};
    attribute known[6 + COUNT_OF(dimensions)] = {
        {"at", ATTRIBUTE_VECTOR, .value = &taken->where.at},
        {"rotate", ATTRIBUTE_VECTOR, .value = &taken->where.rotate},
        {"scale", ATTRIBUTE_SCALE, &taken->where.scale, {-LARGEST_COORDINATE, LARGEST_COORDINATE}},
        {"material", ATTRIBUTE_NAME, .value = taken->material},
        {"name", ATTRIBUTE_NAME, .value = taken->name},
        {"shadows", ATTRIBUTE_SWITCH, .value = &taken->shadows}};
    size_t count = 6;
    for (size_t i = 0; i < COUNT_OF(dimensions); i++)
        if (self->dimensions >> i & 1)
            known[count++] = dimensions[i];
    if (!statement_take_attributes(words, known, count))
        return false;
    if (form->segments > 0 && form->subdivisions >= 0)
        return FAIL_INPUT(words->error, "a sphere takes segments or subdivisions, not both");
    form->segments = form->segments > 0 ? form->segments : 32;
    return true;
}

/* Places and paints what was added since `before`. */
static bool finish_thing(scene_reader *reader, const painter_scene *before, const thing *taken)
{
    painter_scene *scene = reader->scene;
    for (size_t i = before->objects.count; i < scene->objects.count; i++) {
        object_place(scene, i, &taken->where);
        scene->objects.items[i].casts_no_shadow = !taken->shadows;
    }
    if (taken->material[0]) {
        const uint32_t *surface = find_material(reader, span_of(taken->material));
        if (!surface)
            return refuse_name(reader, true, taken->material);
        for (size_t i = before->faces.count; i < scene->faces.count; i++)
            scene->faces.items[i].material = *surface;
        for (size_t i = before->lines.count; i < scene->lines.count; i++)
            scene->lines.items[i].material = *surface;
        scene->face_colors.count = before->face_colors.count;
        scene->vertex_colors.count = before->vertex_colors.count;
    }
    return scene_check(scene, before->vertices.count, reader->words.error);
}

/* At least as many as the shape has. */
static double triangles_of(const keyword *self, const shape *form)
{
    double segments = form->segments;
    if (form->subdivisions >= 0)
        return ldexp(20, 2 * form->subdivisions);
    if (self->dimensions & (TUBE | SUBDIVISIONS))
        return segments * greater(segments, 6);
    return self->dimensions & SEGMENTS ? 4 * segments : self->dimensions & SIZE ? 12 : 2;
}

/* A few words can ask for millions of triangles, so all are counted before any is made. */
static bool count_shape(scene_reader *reader, const keyword *self)
{
    thing taken;
    if (!take_thing(&reader->words, self, span_of(self->name), &taken))
        return false;
    reader->shape_triangles += triangles_of(self, &taken.form);
    return reader->shape_triangles <= MOST_SHAPE_TRIANGLES ||
           FAIL_INPUT(reader->words.error,
                      "the shapes up to here have about %.0f triangles, and the limit is %d",
                      reader->shape_triangles, MOST_SHAPE_TRIANGLES);
}

static bool read_shape(scene_reader *reader, const keyword *self)
{
    painter_scene *scene = reader->scene, before = scene_begin(scene);
    thing taken;
    uint32_t name;
    if (!take_thing(&reader->words, self, span_of(self->name), &taken))
        return false;
    if (!scene_add_text(scene, span_of(taken.name), &name) || !scene_start_object(scene, name, 0) ||
        !self->build(scene, &taken.form))
        return FAIL_MEMORY(reader->words.error);
    return finish_thing(reader, &before, &taken);
}

static bool read_mesh(scene_reader *reader, const keyword *self)
{
    painter_scene before = scene_begin(reader->scene);
    char path[PATH_MAX];
    thing taken;
    uint32_t name;
    if (!statement_take(&reader->words, self->name))
        return false;
    span_copy(span_of(reader->words.word), path, sizeof path);
    if (!take_thing(&reader->words, self, path_stem(path), &taken))
        return false;
    if (!scene_add_text(reader->scene, span_of(taken.name), &name))
        return FAIL_MEMORY(reader->words.error);
    return reader->load->load_referred(reader->load, span_of(path), name) &&
           finish_thing(reader, &before, &taken);
}

static bool take_object_name(statement *words, const keyword *self, char name[PATH_MAX])
{
    if (!statement_take(words, self->name))
        return false;
    painter_make_printable(span_copy(span_of(words->word), name, PATH_MAX));
    return true;
}

static bool ask_for_move(scene_reader *reader, const char *name, move asked)
{
    bool found;
    reader->load->changed_earlier = true;
    return statement_expect_end(&reader->words) &&
           (moves_add(&reader->shifts, reader->scene, name, asked, &found) ||
            FAIL_MEMORY(reader->words.error)) &&
           (found || refuse_name(reader, false, name));
}

static bool read_move(scene_reader *reader, const keyword *self)
{
    statement *words = &reader->words;
    char name[PATH_MAX];
    move asked = {0};
    if (!take_object_name(words, self, name))
        return false;
    if (statement_is_over(words))
        return FAIL_INPUT(words->error, "move needs a name and a shift X,Y,Z");
    return statement_take(words, self->name) &&
           parse_vector(words->word, &asked.shift, words->error) &&
           ask_for_move(reader, name, asked);
}

static bool read_hide(scene_reader *reader, const keyword *self)
{
    char name[PATH_MAX];
    return take_object_name(&reader->words, self, name) &&
           ask_for_move(reader, name, (move){.hides = true});
}

static const keyword keywords[] = {
    {"eye", EARLY, .read = read_option},
    {"view", EARLY, .read = read_option},
    {"shading", EARLY, .read = read_option},
    {"material", EARLY, .read = read_material},
    {"title", MIDDLE, .read = read_caption},
    {"note", MIDDLE, .read = read_caption},
    {"ambient", MIDDLE, .read = read_ambient},
    {"light", MIDDLE, .read = read_light},
    {"mesh", MIDDLE, .read = read_mesh},
    {"sphere", MIDDLE, read_shape, shape_sphere, .dimensions = RADIUS | SEGMENTS | SUBDIVISIONS},
    {"cylinder", MIDDLE, read_shape, shape_cylinder, .dimensions = RADIUS | HEIGHT | SEGMENTS},
    {"cone", MIDDLE, read_shape, shape_cone, .dimensions = RADIUS | HEIGHT | SEGMENTS},
    {"torus", MIDDLE, read_shape, shape_torus, .dimensions = RADIUS | TUBE | SEGMENTS},
    {"box", MIDDLE, read_shape, shape_box, .dimensions = SIZE},
    {"plane", MIDDLE, read_shape, shape_plane, .dimensions = EXTENT},
    {"triangle", MIDDLE, read_shape, shape_triangle, .points = 3},
    {"line", MIDDLE, read_shape, shape_line, .points = 2},
    {"point", MIDDLE, read_shape, shape_point, .points = 1},
    {"move", LATE, .read = read_move},
    {"hide", LATE, .read = read_hide},
};

/* Every option is a statement too, and comes after the others. False past the last. */
static bool keyword_at(size_t index, keyword *found)
{
    const painter_option_info *option =
        index < COUNT_OF(keywords) ? NULL : painter_option_at(index - COUNT_OF(keywords));
    if (option)
        *found = (keyword){option->name, MIDDLE, .read = read_option};
    else if (index < COUNT_OF(keywords))
        *found = keywords[index];
    return option || index < COUNT_OF(keywords);
}

static bool find_keyword(span word, keyword *found, painter_error *error)
{
    enum { MOST_SUGGESTED = 128 };
    const char *names[MOST_SUGGESTED];
    size_t count = 0;
    for (size_t i = 0; keyword_at(i, found); i++) {
        if (span_is(word, found->name))
            return true;
        if (count < MOST_SUGGESTED)
            names[count++] = found->name;
    }
    char typed[64];
    error_set(error, PAINTER_BAD_INPUT, "there is no statement \"%s\"",
              span_copy(word, typed, sizeof typed));
    error_suggest(error, typed, names, count);
    return false;
}

static bool read_pass(scene_reader *reader, pass now)
{
    const input *file = &reader->load->file;
    statement *words = &reader->words;
    for (words->at = file->start; words->at < file->end; statement_skip(words)) {
        span word = take_word(&words->at);
        keyword found;
        if (word.length > 0 && (!find_keyword(word, &found, words->error) ||
                                (found.build && now == EARLY && !count_shape(reader, &found)) ||
                                (found.when == now && !found.read(reader, &found))))
            return input_blame(file, word.start, words->error);
    }
    return true;
}

static bool read_passes(scene_reader *reader)
{
    painter_scene *scene = reader->scene;
    if (!scene_index_materials(scene))
        return FAIL_MEMORY(reader->words.error);
    if (!read_pass(reader, EARLY) || !read_pass(reader, MIDDLE))
        return false;
    if (reader->load->references_only)
        return true;
    if (!read_pass(reader, LATE))
        return false;
    if (reader->camera_at && vec3_equal(scene->options.eye, scene->options.target))
        return FAIL_AT(&reader->load->file, reader->camera_at, reader->words.error,
                       "the eye and the target are the same point");
    moves_apply(&reader->shifts, scene);
    return true;
}

bool read_scene_file(loader *load)
{
    scene_reader reader = {.load = load, .scene = load->scene, .words.error = load->error};
    material_array *materials = &load->scene->materials;
    reader.first_own_material = materials->count;
    bool ok = read_passes(&reader);
    for (size_t i = 0; !ok && i < reader.unchanged.count; i++)
        materials->items[i] = reader.unchanged.items[i];
    array_free(&reader.unchanged);
    moves_free(&reader.shifts);
    name_map_free(&reader.materials);
    return ok;
}
