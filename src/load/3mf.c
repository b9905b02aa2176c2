/* From the package to the scene. Each placed mesh, or volume of one, becomes a part. */
#include "load/3mf.h"

#include "base/system.h"

#include <fnmatch.h>

enum { DEEPEST_COMPONENT = 100 };

static bool take_relationship(void *reader, xml_attributes attributes)
{
    mf_reader *mf = reader;
    uint32_t part;
    return mf->parts.count > 0 || fnmatch("*/3dmodel", xml_text(attributes, "Type", ""), 0) != 0 ||
           mf_need_part(mf, xml_text(attributes, "Target", ""), &part);
}

/* The package's relationships name the root part, which names any others. */
static bool read_parts(mf_reader *mf)
{
    static const xml_rule rules[] = {{"", .name = "Relationships"},
                                     {"Relationships", "Relationship", .start = take_relationship},
                                     {0}};
    uint32_t part = package_find(&mf->package, "_rels/.rels");
    if (part != NO_INDEX && !package_parse(&mf->package, part, rules, mf))
        return false;
    if (mf->parts.count == 0 && !mf_need_part(mf, "3D/3dmodel.model", &part))
        return input_blame(&mf->load->file, NULL, mf->load->error);
    for (size_t i = 0; i < mf->parts.count; i++)
        if (!mf_read_model_part(mf, mf->parts.items[i]))
            return false;
    return mf_read_slicer_settings(mf);
}

static mf_object *object_of(const mf_reader *mf, const mf_component *component)
{
    const uint32_t *number = mf_find(&mf->object_numbers, component->object);
    return number ? &mf->objects.items[*number] : NULL;
}

/* Components let a small file ask for a great deal, so all are counted before any is placed. */
static bool weigh(mf_reader *mf, const mf_component *component, int depth, double *total)
{
    mf_object *object = object_of(mf, component);
    if (!object)
        return FAIL_INPUT(mf->load->error, "object %d is used, but not defined",
                          (int32_t)component->object.id);
    if (depth > DEEPEST_COMPONENT)
        return FAIL_INPUT(mf->load->error,
                          "object %u holds itself, or lies over %d components deep",
                          component->object.id, DEEPEST_COMPONENT);
    object->users++;
    double weight = 1 + (double)(object->triangles.count + object->volumes.count);
    for (size_t i = 0; object->weight == 0 && i < object->components.count; i++)
        if (!weigh(mf, &mf->components.items[object->components.first + i], depth + 1, &weight))
            return false;
    object->weight = object->weight == 0 ? weight : object->weight;
    *total += object->weight;
    return true;
}

typedef struct placer {
    mf_reader *mf;
    index_array new_numbers; /* For each vertex, one more than that of its last copy. */
    bool has_negatives;
    int shared; /* How many of the objects that are being placed have other users too. */
} placer;

static bool is_drawn(placer *placing, mf_role role)
{
    placing->has_negatives |= role == ROLE_NEGATIVE;
    return role <= ROLE_SOLID;
}

/* Dresses the last face. Where faces give a vertex different colors, the last counts. */
static bool add_corners(painter_scene *scene, const mf_corners *from, bool mirrored)
{
    const face *own = array_last(&scene->faces);
    const uint32_t *colors = from->colors;
    bool textured = scene->materials.items[own->material].texture.image;
    bool colored = colors[0] && colors[1] && colors[2],
         blended = colored && (colors[0] != colors[1] || colors[0] != colors[2]);
    if ((textured && !array_pad(&scene->texture_points, scene->faces.count)) ||
        (blended && !array_pad(&scene->vertex_colors, scene->vertices.count)))
        return false;
    painter_color mean = {0, 0, 0};
    for (int k = 0; k < 3; k++) {
        mean = color_add_scaled(mean, color_unpack(colors[k]), 1.0 / 3);
        if (textured)
            array_last(&scene->texture_points)->at[k] = from->places[mirrored ? 2 - k : k];
        if (blended)
            scene->vertex_colors.items[own->corners[k]] = colors[mirrored ? 2 - k : k];
    }
    return !colored || color_last_faces(scene, scene->faces.count - 1,
                                        OWN_COLOR | (blended ? MEAN_COLOR : 0) | color_pack(mean));
}

static uint32_t material_of_filament(const mf_reader *mf, uint32_t filament)
{
    uint32_t index = filament > 0 ? filament - 1 : 0;
    return index < mf->filaments.count ? mf->filaments.items[index] : DEFAULT_MATERIAL;
}

static bool add_triangles(placer *placing, const mf_object *object, mf_volume volume,
                          const transform *place)
{
    enum { MOVED_AT_ONCE = 1 << 16 };
    const mf_reader *mf = placing->mf;
    painter_scene *scene = mf->load->scene;
    mf_run run = volume.triangles;
    uint32_t plain = material_of_filament(mf, volume.filament);
    size_t first_vertex = scene->vertices.count, first = object->triangles.first + run.first;
    bool mirrored = transform_mirrors(place);
    if (!array_make_room(&scene->faces, run.count) ||
        !array_make_room(&scene->vertices,
                         (size_t)lesser((double)object->vertices.count, 3.0 * (double)run.count)))
        return false;
    for (size_t i = first, end = first + run.count; i < end; i++) {
        face from = mf->triangles.items[i], *to = &scene->faces.items[scene->faces.count++];
        *to = from;
        to->material = from.material == DEFAULT_MATERIAL ? plain : from.material;
        for (int k = 0; k < 3; k++) {
            size_t vertex = object->vertices.first + from.corners[mirrored ? 2 - k : k];
            uint32_t *number = &placing->new_numbers.items[vertex];
            if (*number <= first_vertex) {
                scene->vertices.items[scene->vertices.count++] =
                    transform_point(place, mf->vertices.items[vertex]);
                *number = (uint32_t)scene->vertices.count;
            }
            to->corners[k] = *number - 1;
        }
        if (i < mf->corners.count && !add_corners(scene, &mf->corners.items[i], mirrored))
            return false;
        /* A mesh that is placed only once is moved, so that it is never all in memory twice. */
        size_t done = (i - first) % MOVED_AT_ONCE + 1;
        if (placing->shared == 0 && (done == MOVED_AT_ONCE || i + 1 == end))
            discard_pages(mf->triangles.items + i + 1 - done, done * sizeof(face));
    }
    return true;
}

static bool add_volume(placer *placing, const mf_object *object, mf_volume volume,
                       const transform *place)
{
    loader *load = placing->mf->load;
    size_t first_vertex = load->scene->vertices.count;
    if (!is_drawn(placing, volume.role) || volume.triangles.count == 0)
        return true;
    return ((scene_start_object(load->scene, load->name, volume.name) &&
             add_triangles(placing, object, volume, place)) ||
            FAIL_MEMORY(load->error)) &&
           scene_check(load->scene, first_vertex, load->error);
}

/* A part has the innermost name and filament that it is given. */
static mf_volume labelled(mf_volume own, mf_volume outer)
{
    own.name = own.name ? own.name : outer.name;
    own.filament = own.filament ? own.filament : outer.filament;
    return own;
}

static bool place_component(placer *placing, const mf_component *component, const transform *outer,
                            mf_volume whole, int depth)
{
    const mf_reader *mf = placing->mf;
    const mf_object *object = object_of(mf, component);
    transform place = transform_within(outer, component->place);
    if (!is_drawn(placing, component->role))
        return true;
    if (depth > DEEPEST_COMPONENT)
        return FAIL_INPUT(mf->load->error, "components lie over %d deep", DEEPEST_COMPONENT);
    whole = labelled((mf_volume){.name = object->name, .filament = object->filament}, whole);
    whole = labelled((mf_volume){{0, object->triangles.count},
                                 .name = component->name,
                                 .filament = component->filament},
                     whole);
    placing->shared += object->users > 1;
    bool ok = object->volumes.count > 0 || add_volume(placing, object, whole, &place);
    for (size_t i = 0; ok && i < object->volumes.count; i++)
        ok = add_volume(placing, object,
                        labelled(mf->volumes.items[object->volumes.first + i], whole), &place);
    for (size_t i = 0; ok && i < object->components.count; i++)
        ok = place_component(placing, &mf->components.items[object->components.first + i], &place,
                             whole, depth + 1);
    placing->shared -= object->users > 1;
    return ok;
}

static bool place_items(placer *placing)
{
    mf_reader *mf = placing->mf;
    painter_error *error = mf->load->error;
    double total = 0, scale = mf->millimeters;
    transform to_millimeters = {{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}, {0, 0, 0}};
    if (mf->items.count == 0)
        return FAIL_INPUT(error, "the build has no objects%s",
                          package_find(&mf->package, "Metadata/plate_1.gcode") == NO_INDEX
                              ? ""
                              : "; a sliced plate holds only G-code");
    for (size_t i = 0; i < mf->items.count; i++)
        if (!weigh(mf, &mf->items.items[i], 0, &total))
            return false;
    if (!check_repeats(total, mf->triangles.count, error))
        return false;
    bool ok = array_fill(&placing->new_numbers, mf->vertices.count, 0) || FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < mf->items.count; i++)
        ok = place_component(placing, &mf->items.items[i], &to_millimeters, (mf_volume){0}, 0);
    array_free(&placing->new_numbers);
    return ok;
}

static bool warn_if(const loader *load, bool condition, const char *message)
{
    return !condition || input_warn(&load->file, NULL, load->scene, "%s", message) ||
           FAIL_MEMORY(load->error);
}

static bool build_scene(mf_reader *mf)
{
    loader *load = mf->load;
    placer placing = {.mf = mf};
    size_t objects_before = load->scene->objects.count;
    input_release(&load->file, load->file.start, load->file.end);
    if (!place_items(&placing))
        return input_blame(&load->file, NULL, load->error);
    if (load->scene->objects.count == objects_before)
        return FAIL_AT(&load->file, NULL, load->error, "the build has no triangles%s",
                       mf->has_beams ? ", and a beam lattice is not drawn" : "");
    return warn_if(load, placing.has_negatives, "negative volumes are not cut out of the model") &&
           warn_if(load, mf->has_beams, "a beam lattice is not drawn") &&
           warn_if(load, mf->has_slices,
                   "slices are not drawn, and their mesh may be a mere box") &&
           warn_if(load, mf->lacks_property, "some triangles name a color that is not defined");
}

bool read_3mf(loader *load)
{
    mf_reader mf = {.load = load, .millimeters = 1};
    bool ok = package_open(&mf.package, load) && read_parts(&mf) && build_scene(&mf);
    package_close(&mf.package);
    name_map_free(&mf.object_numbers);
    name_map_free(&mf.group_numbers);
    array_free(&mf.parts);
    array_free(&mf.objects);
    array_free(&mf.vertices);
    array_free(&mf.triangles);
    array_free(&mf.corners);
    name_map_free(&mf.texture_materials);
    array_free(&mf.components);
    array_free(&mf.items);
    array_free(&mf.volumes);
    array_free(&mf.groups);
    array_free(&mf.properties);
    array_free(&mf.ingredients);
    array_free(&mf.layers);
    array_free(&mf.textures);
    name_map_free(&mf.baked_materials);
    array_free(&mf.filaments);
    return ok;
}
