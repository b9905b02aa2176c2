/* The Additive Manufacturing Format (ISO/ASTM 52915), plain or zipped. An object has vertices and
 * volumes of triangles, and a constellation places objects. Assimp's reader drops volumes, and
 * takes a constellation's angles for its shifts. */
#include "load/mesh_builder.h"
#include "load/package.h"
#include "scene/place.h"

typedef struct amf_volume {
    size_t first_corner, first_vertex, end_vertex;
    uint32_t object, material, color; /* The first two are ids. */
} amf_volume;

typedef struct amf_instance {
    uint32_t constellation, object; /* Ids. The second may be another constellation's. */
    placement where;
} amf_instance;

typedef struct amf_reader {
    loader *load;
    vec3_array vertices;
    index_array corners;
    index_array vertex_colors, triangle_colors; /* Each ends with the last that has one. */
    ARRAY(amf_volume) volumes;
    ARRAY(amf_instance) instances;
    name_map materials; /* By id. */
    amf_volume object;  /* What the volumes of the one being read start from. */
    painter_color color;
} amf_reader;

static bool has_room(const amf_reader *amf, bool grown)
{
    return grown || FAIL_MEMORY(amf->load->error);
}

static span key_of(const uint32_t *id)
{
    return (span){(const char *)id, sizeof *id};
}

static bool start_root(void *reader, xml_attributes attributes)
{
    static const char *const names[] = {[PAINTER_UNITS_MM] = "millimeter",
                                        [PAINTER_UNITS_M] = "meter",
                                        [PAINTER_UNITS_IN] = "inch",
                                        [PAINTER_UNITS_FT] = "feet",
                                        [PAINTER_UNITS_UM] = "micron"};
    amf_reader *amf = reader;
    span stated = span_of(xml_text(attributes, "unit", "millimeter"));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] && span_is(stated, names[i]))
            amf->load->units = (painter_units)i;
    return true;
}

static bool start_object(void *reader, xml_attributes attributes)
{
    amf_reader *amf = reader;
    amf->object =
        (amf_volume){.first_vertex = amf->vertices.count, .object = xml_index(attributes, "id")};
    return true;
}

static bool start_vertex(void *reader, xml_attributes attributes)
{
    (void)attributes;
    amf_reader *amf = reader;
    return has_room(amf, array_push(&amf->vertices, (vec3){0, 0, 0}));
}

static bool start_volume(void *reader, xml_attributes attributes)
{
    amf_reader *amf = reader;
    amf_volume added = amf->object;
    added.first_corner = amf->corners.count;
    added.end_vertex = amf->vertices.count;
    added.material = xml_index(attributes, "materialid");
    return has_room(amf, array_push(&amf->volumes, added));
}

static bool start_triangle(void *reader, xml_attributes attributes)
{
    (void)attributes;
    amf_reader *amf = reader;
    return has_room(amf, array_pad(&amf->corners, amf->corners.count + 3));
}

static bool start_material(void *reader, xml_attributes attributes)
{
    amf_reader *amf = reader;
    painter_scene *scene = amf->load->scene;
    uint32_t id = xml_index(attributes, "id");
    return has_room(
        amf,
        name_map_put(&amf->materials, key_of(&id), (uint32_t)scene->materials.count) &&
            scene_add_material(scene, span_of(text_of("material%u", id).text), default_material));
}

static bool start_instance(void *reader, xml_attributes attributes)
{
    amf_reader *amf = reader;
    return has_room(amf, array_push(&amf->instances,
                                    (amf_instance){amf->object.object,
                                                   xml_index(attributes, "objectid"), UNMOVED}));
}

/* Takes any element that holds a number. Its name's last letter tells which of three it is. */
static bool take_value(void *reader, const xml_rule *rule, const char *text)
{
    amf_reader *amf = reader;
    const char *at = text, *last = rule->name + strlen(rule->name) - 1;
    double value;
    bool is_number = xml_take_number(&at, &value);
    if (strcmp(rule->parent, "color") == 0) { /* A formula gives no color. */
        *(*last == 'r'   ? &amf->color.r
          : *last == 'g' ? &amf->color.g
                         : &amf->color.b) = is_number ? clamp(value, 0, 1) : NAN;
        return true;
    }
    if (!is_number)
        return FAIL_INPUT(amf->load->error, "\"%.60s\" is not a number", text);
    if (*rule->name == 'v') {
        array_last(&amf->corners)[*last - '3'] =
            (uint32_t)clamp(value < 0 ? NO_INDEX : value, 0, NO_INDEX);
        return true;
    }
    vec3 *vector = last == rule->name   ? array_last(&amf->vertices)
                   : *rule->name == 'd' ? &array_last(&amf->instances)->where.at
                                        : &array_last(&amf->instances)->where.rotate;
    *(*last == 'x' ? &vector->x : *last == 'y' ? &vector->y : &vector->z) = value;
    return true;
}

static bool color_last(index_array *colors, size_t count, uint32_t color)
{
    if (!array_pad(colors, count))
        return false;
    *array_last(colors) = color;
    return true;
}

static uint32_t color_at(const index_array *colors, size_t index)
{
    return index < colors->count ? colors->items[index] : 0;
}

static bool take_color(void *reader, const xml_rule *rule, const char *text)
{
    (void)text;
    amf_reader *amf = reader;
    uint32_t color = own_color(amf->color);
    if (strcmp(rule->parent, "material") == 0 && color)
        array_last(&amf->load->scene->materials)->color = amf->color;
    if (strcmp(rule->parent, "object") == 0)
        amf->object.color = color;
    if (strcmp(rule->parent, "volume") == 0)
        array_last(&amf->volumes)->color = color;
    if (strcmp(rule->parent, "vertex") == 0)
        return has_room(amf, color_last(&amf->vertex_colors, amf->vertices.count, color));
    if (strcmp(rule->parent, "triangle") == 0)
        return has_room(amf, color_last(&amf->triangle_colors, amf->corners.count / 3, color));
    return true;
}

static bool parse(amf_reader *amf)
{
    static const xml_rule rules[] = {{"coordinates", "x", .end = take_value},
                                     {"coordinates", "y", .end = take_value},
                                     {"coordinates", "z", .end = take_value},
                                     {"triangle", "v1", .end = take_value},
                                     {"triangle", "v2", .end = take_value},
                                     {"triangle", "v3", .end = take_value},
                                     {"volume", "triangle", .start = start_triangle},
                                     {"vertices", "vertex", .start = start_vertex},
                                     {"vertex", .name = "coordinates"},
                                     {"", "amf", .start = start_root},
                                     {"amf", "object", .start = start_object},
                                     {"object", .name = "mesh"},
                                     {"mesh", .name = "vertices"},
                                     {"mesh", "volume", .start = start_volume},
                                     {"amf", "material", .start = start_material},
                                     {"material", "color", .end = take_color},
                                     {"object", "color", .end = take_color},
                                     {"volume", "color", .end = take_color},
                                     {"vertex", "color", .end = take_color},
                                     {"triangle", "color", .end = take_color},
                                     {"color", "r", .end = take_value},
                                     {"color", "g", .end = take_value},
                                     {"color", "b", .end = take_value},
                                     {"amf", "constellation", .start = start_object},
                                     {"constellation", "instance", .start = start_instance},
                                     {"instance", "deltax", .end = take_value},
                                     {"instance", "deltay", .end = take_value},
                                     {"instance", "deltaz", .end = take_value},
                                     {"instance", "rx", .end = take_value},
                                     {"instance", "ry", .end = take_value},
                                     {"instance", "rz", .end = take_value},
                                     {0}};
    const input *file = &amf->load->file;
    if (!input_starts_with(file, file->start, "PK"))
        return xml_parse_file(file, rules, amf, amf->load->error);
    package zipped;
    bool ok = package_open(&zipped, amf->load) && package_parse(&zipped, 0, rules, amf);
    package_close(&zipped);
    return ok;
}

/* The instances that lead to an object, from the innermost out. */
typedef struct nesting {
    const placement *where;
    const struct nesting *outer;
    int depth;
} nesting;

/* A triangle's color wins over its corners', and those over the volume's, the object's and the
 * material's in turn. */
static bool add_volume(const amf_reader *amf, size_t index, mesh_builder *model,
                       const nesting *within)
{
    painter_scene *scene = amf->load->scene;
    const amf_volume *volume = &amf->volumes.items[index];
    size_t end = index + 1 < amf->volumes.count ? volume[1].first_corner : amf->corners.count;
    size_t count = volume->end_vertex - volume->first_vertex;
    const uint32_t *number = name_map_find(&amf->materials, key_of(&volume->material));
    bool colored = volume->color || amf->vertex_colors.count > volume->first_vertex;
    if (end == volume->first_corner)
        return true;
    model->material = number ? *number : DEFAULT_MATERIAL;
    if (!builder_start_part(model, span_of("")) ||
        !has_room(amf, array_append(&model->positions, amf->vertices.items + volume->first_vertex,
                                    count) &&
                           array_resize(&model->attributes.colors, colored ? count : 0)))
        return false;
    for (size_t i = 0; colored && i < count; i++) {
        uint32_t own = color_at(&amf->vertex_colors, volume->first_vertex + i);
        model->attributes.colors.items[i] = own ? own : volume->color;
    }
    for (size_t i = volume->first_corner; i < end; i += 3) {
        uint32_t color = color_at(&amf->triangle_colors, i / 3);
        if (!builder_check_corners(model, amf->corners.items + i, 3) ||
            !builder_add_face(model, amf->corners.items + i, 3) ||
            !has_room(amf, !color || color_last_faces(scene, scene->faces.count - 1, color)))
            return false;
    }
    size_t first_vertex = scene->vertices.count;
    if (!builder_flush(model))
        return false;
    for (; within; within = within->outer)
        object_place(scene, scene->objects.count - 1, within->where);
    return scene_check(scene, first_vertex, amf->load->error);
}

/* Without a builder, only adds up the work, since constellations let a small file ask for a great
 * deal. */
static bool place(const amf_reader *amf, uint32_t id, const nesting *within, mesh_builder *model,
                  double *work)
{
    enum { DEEPEST = 100, LOOKS_A_TRIANGLE = 16 };
    int depth = within ? within->depth + 1 : 1;
    *work += 1 + (double)(amf->volumes.count + amf->instances.count) / LOOKS_A_TRIANGLE;
    bool ok =
        (depth <= DEEPEST || FAIL_INPUT(amf->load->error, "constellation %u holds itself", id)) &&
        (model || check_repeats(*work, amf->corners.count, amf->load->error));
    for (size_t v = 0; ok && v < amf->volumes.count; v++) {
        const amf_volume *volume = &amf->volumes.items[v];
        size_t end = v + 1 < amf->volumes.count ? volume[1].first_corner : amf->corners.count;
        if (volume->object != id)
            continue;
        *work +=
            (double)(end - volume->first_corner + volume->end_vertex - volume->first_vertex) / 3;
        ok = !model || add_volume(amf, v, model, within);
    }
    for (size_t i = 0; ok && i < amf->instances.count; i++) {
        const amf_instance *each = &amf->instances.items[i];
        if (each->constellation == id)
            ok = place(amf, each->object, &(nesting){&each->where, within, depth}, model, work);
    }
    return ok;
}

/* What no constellation places stands where it is. */
static bool build(const amf_reader *amf, mesh_builder *model)
{
    name_map done = {0};
    double work = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < amf->instances.count; i++)
        ok = has_room(amf, name_map_put(&done, key_of(&amf->instances.items[i].object), 0));
    for (size_t i = 0; ok && i < amf->volumes.count + amf->instances.count; i++) {
        uint32_t id = i < amf->volumes.count
                          ? amf->volumes.items[i].object
                          : amf->instances.items[i - amf->volumes.count].constellation;
        ok = name_map_find(&done, key_of(&id)) ||
             (has_room(amf, name_map_put(&done, key_of(&id), 0)) &&
              place(amf, id, NULL, model, &work));
    }
    name_map_free(&done);
    return ok && (model || check_repeats(work, amf->corners.count, amf->load->error));
}

bool read_amf(loader *load)
{
    amf_reader amf = {.load = load};
    mesh_builder model = builder_begin(load);
    size_t objects_before = load->scene->objects.count;
    model.any_out_of_range = true;
    bool ok = parse(&amf) &&
              ((build(&amf, NULL) && build(&amf, &model)) ||
               input_blame(&load->file, NULL, load->error)) &&
              (load->scene->objects.count > objects_before ||
               FAIL_AT(&load->file, NULL, load->error, "there are no triangles"));
    builder_free(&model);
    array_free(&amf.vertices);
    array_free(&amf.corners);
    array_free(&amf.vertex_colors);
    array_free(&amf.triangle_colors);
    array_free(&amf.volumes);
    array_free(&amf.instances);
    name_map_free(&amf.materials);
    return ok;
}
