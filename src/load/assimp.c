/* From Assimp's scene to ours. Each use of a mesh by a node becomes a part. */
#include "load/formats.h"
#include "scene/paper.h"

#ifdef HAVE_ASSIMP

#include "base/transform.h"
#include "load/assimp.h"
#include "load/isolate.h"
#include "load/mesh_builder.h"

assimp_calls assimp;

typedef struct assimp_reader {
    loader *load;
    const struct aiScene *imported;
    mesh_builder model;
    index_array materials; /* Ours, for each of theirs. */
    index_array corners;
    name_map node_numbers;
    ARRAY(transform) places; /* Of the nodes, in the world. */
    ARRAY(double) weights;
    bool in_lines; /* The node in hand is X3D_LINES. */
} assimp_reader;

static transform transform_of(const struct aiMatrix4x4 *m)
{
    return (transform){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

static vec3 vertex_of(const struct aiMesh *mesh, size_t i)
{
    return (vec3){mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z};
}

/* Linear blend skinning, as a running mean. A vertex that no bone holds stays with its node. */
static bool apply_bones(assimp_reader *reader, const struct aiMesh *mesh)
{
    vec3_array *positions = &reader->model.positions;
    if (!array_fill(&reader->weights, mesh->mNumBones > 0 ? positions->count : 0, 0))
        return FAIL_MEMORY(reader->load->error);
    for (size_t b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        const uint32_t *node = name_map_find(&reader->node_numbers, span_of(bone->mName.data));
        if (!node)
            continue;
        transform place =
            transform_within(&reader->places.items[*node], transform_of(&bone->mOffsetMatrix));
        for (size_t i = 0; i < bone->mNumWeights; i++) {
            struct aiVertexWeight held = bone->mWeights[i];
            if (held.mVertexId >= positions->count || !(held.mWeight > 0))
                continue;
            vec3 *mean = &positions->items[held.mVertexId];
            double share = held.mWeight / (reader->weights.items[held.mVertexId] += held.mWeight);
            *mean = vec3_step(vec3_scale(*mean, 1 - share),
                              transform_point(&place, vertex_of(mesh, held.mVertexId)), share);
        }
    }
    return true;
}

/* For want of a color, the reader of DXF gives a gray. */
static uint32_t color_of(const loader *load, struct aiColor4D c)
{
    bool none = c.r == 0.6F && c.g == 0.6F && c.b == 0.6F && strcmp(load->format->name, "dxf") == 0;
    return none ? 0 : own_color((painter_color){c.r, c.g, c.b});
}

/* A layer of colors that nobody has painted is all black. */
static const struct aiColor4D *painted_colors(const struct aiMesh *mesh)
{
    const struct aiColor4D *colors = mesh->mColors[0];
    for (size_t i = 0; colors && i < mesh->mNumVertices; i++)
        if (colors[i].r + colors[i].g + colors[i].b > 0)
            return colors;
    return NULL;
}

static bool copy_attributes(assimp_reader *reader, const struct aiMesh *mesh,
                            const transform *place)
{
    const loader *load = reader->load;
    vertex_attributes *of = &reader->model.attributes;
    texture_use use = load->scene->materials.items[reader->model.material].texture;
    const struct aiVector3D *normals = load->without_normals || mesh->mNumBones > 0
                                           ? NULL
                                           : mesh->mNormals,
                            *points = NULL;
    transform move = IDENTITY;
    if (use.image || use.mask) {
        points = mesh->mTextureCoords[assimp_texture_set(
            reader->imported->mMaterials[mesh->mMaterialIndex], &move)];
        points = points ? points : mesh->mTextureCoords[0];
    }
    size_t count = reader->model.positions.count;
    if (!array_resize(&of->normals, normals ? count : 0) ||
        !array_resize(&of->texture_points, points ? count : 0))
        return FAIL_MEMORY(load->error);
    for (size_t i = 0; normals && i < count; i++)
        of->normals.items[i] =
            normal_pack(transform_normal(place, (vec3){normals[i].x, normals[i].y, normals[i].z}));
    for (size_t i = 0; points && i < count; i++) {
        vec3 p = transform_point(&move, (vec3){points[i].x, points[i].y, 0});
        of->texture_points.items[i] = texture_point_upward(p.x, p.y);
    }
    return true;
}

static bool copy_vertices(assimp_reader *reader, const struct aiMesh *mesh, const transform *place)
{
    mesh_builder *model = &reader->model;
    const struct aiColor4D *colors =
        strcmp(reader->load->format->name, "blend") == 0 ? painted_colors(mesh) : mesh->mColors[0];
    if (!array_resize(&model->positions, mesh->mVertices ? mesh->mNumVertices : 0) ||
        !array_resize(&model->attributes.colors, colors ? model->positions.count : 0))
        return FAIL_MEMORY(model->load->error);
    for (size_t i = 0; i < model->positions.count; i++) {
        model->positions.items[i] = transform_point(place, vertex_of(mesh, i));
        if (colors)
            model->attributes.colors.items[i] = color_of(reader->load, colors[i]);
    }
    return copy_attributes(reader, mesh, place) && apply_bones(reader, mesh);
}

static bool add_face(assimp_reader *reader, mesh_builder *model, const struct aiFace *theirs,
                     bool mirrored)
{
    painter_error *error = reader->load->error;
    size_t count = theirs->mNumIndices;
    if (!array_resize(&reader->corners, count))
        return FAIL_MEMORY(error);
    uint32_t *corners = reader->corners.items;
    for (size_t k = 0; k < count; k++) {
        corners[k] = theirs->mIndices[mirrored ? count - 1 - k : k];
        if (!builder_check_corners(model, &corners[k], 1))
            return false;
    }
    return count == 1                       ? builder_add_point(model, corners[0])
           : count == 2 || reader->in_lines ? builder_add_polyline(model, corners, count)
                                            : builder_add_face(model, corners, count);
}

static bool add_mesh(assimp_reader *reader, const struct aiMesh *mesh, const transform *place,
                     span name)
{
    loader *load = reader->load;
    if (!mesh->mFaces || mesh->mNumFaces == 0)
        return true;
    mesh_builder *model = &reader->model;
    model->material = mesh->mMaterialIndex < reader->materials.count
                          ? reader->materials.items[mesh->mMaterialIndex]
                          : DEFAULT_MATERIAL;
    material ink = default_material;
    if (reader->in_lines && mesh->mMaterialIndex < reader->materials.count)
        ink.color = assimp_line_color(reader->imported->mMaterials[mesh->mMaterialIndex]);
    bool ok = (isnan(ink.color.r) || builder_use_material(model, ink)) &&
              builder_start_part(model, name) && copy_vertices(reader, mesh, place);
    for (size_t i = 0; ok && i < mesh->mNumFaces; i++)
        ok = add_face(reader, model, &mesh->mFaces[i], transform_mirrors(place)) ||
             input_blame(&load->file, NULL, load->error);
    return ok && builder_finish(model);
}

static const struct aiMesh *mesh_of(const assimp_reader *reader, const struct aiNode *node,
                                    size_t i)
{
    static const struct aiMesh missing;
    const struct aiScene *imported = reader->imported;
    return node->mMeshes[i] < imported->mNumMeshes ? imported->mMeshes[node->mMeshes[i]] : &missing;
}

static bool add_node(assimp_reader *reader, const struct aiNode *node, const transform *parent)
{
    transform place = transform_within(parent, transform_of(&node->mTransformation));
    reader->in_lines = node->mParent && strcmp(node->mName.data, X3D_LINES) == 0;
    span name = span_of((reader->in_lines ? node->mParent : node)->mName.data);
    for (size_t i = 0; i < node->mNumMeshes; i++)
        if (!add_mesh(reader, mesh_of(reader, node, i), &place, name))
            return false;
    for (size_t i = 0; i < node->mNumChildren; i++)
        if (!add_node(reader, node->mChildren[i], &place))
            return false;
    return true;
}

/* A bone names its node. */
static bool place_node(assimp_reader *reader, const struct aiNode *node, const transform *parent)
{
    transform place = transform_within(parent, transform_of(&node->mTransformation));
    span name = span_of(node->mName.data);
    bool ok = name_map_find(&reader->node_numbers, name) ||
              (name_map_put(&reader->node_numbers, name, (uint32_t)reader->places.count) &&
               array_push(&reader->places, place));
    for (size_t i = 0; ok && i < node->mNumChildren; i++)
        ok = place_node(reader, node->mChildren[i], &place);
    return ok;
}

/* Instances let a small file ask for a great deal. */
static void count_node(const assimp_reader *reader, const struct aiNode *node, size_t *vertices,
                       size_t *faces)
{
    for (size_t i = 0; i < node->mNumMeshes; i++) {
        *vertices += mesh_of(reader, node, i)->mNumVertices;
        *faces += mesh_of(reader, node, i)->mNumFaces;
    }
    for (size_t i = 0; i < node->mNumChildren; i++)
        count_node(reader, node->mChildren[i], vertices, faces);
}

static double stated_number(const struct aiMetadata *stated, const char *key, double otherwise)
{
    for (size_t i = 0; stated && i < stated->mNumProperties; i++) {
        const struct aiMetadataEntry *value = &stated->mValues[i];
        if (strcmp(stated->mKeys[i].data, key) == 0)
            return value->mType == AI_INT32    ? (double)*(const int32_t *)value->mData
                   : value->mType == AI_FLOAT  ? *(const float *)value->mData
                   : value->mType == AI_DOUBLE ? *(const double *)value->mData
                                               : otherwise;
    }
    return otherwise;
}

/* As in: Metric (key = "up") {string {"y"}} */
static vec3 up_of_opengex(const input *file)
{
    const char *key = memmem(file->start, input_size(file), "\"up\"", 4);
    const char *value = key ? strchr(key + 4, '"') : NULL;
    return value && value[1] == 'y' ? (vec3){0, 1, 0} : (vec3){0, 0, 1};
}

/* FBX and OpenGEX state their up axis. The other formats that do, Assimp turns so that it is y. */
static void find_up(assimp_reader *reader)
{
    const struct aiMetadata *stated = reader->imported->mMetaData;
    double axis = stated_number(stated, "UpAxis", -1);
    transform root = transform_of(&reader->imported->mRootNode->mTransformation);
    vec3 up = vec3_scale(axis == 0   ? root.x
                         : axis == 1 ? root.y
                                     : root.z,
                         stated_number(stated, "UpAxisSign", 1));
    if (axis >= 0 && vertex_in_range(up) && vec3_length(up) > 0)
        reader->load->up = vec3_unit(up);
    if (strcmp(reader->load->format->name, "ogex") == 0)
        reader->load->up = up_of_opengex(&reader->load->file);
}

static bool convert(assimp_reader *reader)
{
    loader *load = reader->load;
    const struct aiNode *root = reader->imported->mRootNode;
    size_t vertices = 0, faces = 0, objects_before = load->scene->objects.count;
    if (root) {
        count_node(reader, root, &vertices, &faces);
        find_up(reader);
        /* FBX states its unit in centimeters. */
        load->units =
            units_of_length(10 * stated_number(reader->imported->mMetaData, "UnitScaleFactor", 0));
        if (!check_room(load, vertices, faces) ||
            !((assimp_add_materials(load, reader->imported, &reader->materials) &&
               place_node(reader, root, &IDENTITY)) ||
              FAIL_MEMORY(load->error)) ||
            !add_node(reader, root, &IDENTITY))
            return false;
    }
    return load->scene->objects.count > objects_before ||
           FAIL_AT(&load->file, NULL, load->error, "there are no faces, lines or points");
}

/* Nothing is freed, since the process is about to end. */
static bool import(loader *load, void *reader_context)
{
    assimp_reader *reader = reader_context;
    return (reader->imported = assimp_import(load)) &&
           (assimp_note_textures(load, reader->imported) || FAIL_MEMORY(load->error)) &&
           (load->references_only || convert(reader));
}

/* Blender 3 packs its files with Zstandard, and has changed how meshes lie in them. */
static bool check_blender_version(const loader *load)
{
    const input *file = &load->file;
    bool is_new = input_starts_with(file, file->start, "\x28\xb5\x2f\xfd") ||
                  (input_starts_with(file, file->start, "BLENDER") &&
                   (file->start[7] == '1' || file->start[9] >= '3'));
    return !is_new || FAIL_AT(file, NULL, load->error,
                              "files of Blender 3 and later cannot be read; export glTF from it");
}

bool read_with_assimp(loader *load)
{
    assimp_reader reader = {.load = load, .model = builder_begin(load)};
    reader.model.any_out_of_range = true;
    return check_blender_version(load) &&
           (!input_is_utf16(&load->file) || input_prepare_text(&load->file, load->error)) &&
           (DYNAMIC_OPEN(ASSIMP_SONAME, ASSIMP_CALLS, &assimp, load->error) ||
            input_blame(&load->file, NULL, load->error)) &&
           read_isolated(load, import, &reader, "Assimp");
}

#else

bool read_with_assimp(loader *load)
{
    return FAIL_AT(&load->file, NULL, load->error,
                   "reading this %s needs Assimp, which this build lacks; export glTF 2 or OBJ, or "
                   "use a painter command that was built with libassimp-dev",
                   load->format->name);
}

#endif
