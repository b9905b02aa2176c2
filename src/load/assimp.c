/* The formats that we have no reader for. Each use of a mesh by a node becomes a part. */
#include "load/formats.h"

#ifdef HAVE_ASSIMP

#include "load/assimp_files.h"
#include "load/draft.h"
#include "load/mtl.h"

#include <assimp/scene.h>

typedef struct assimp_reader {
    loader *load;
    assimp_calls calls;
    const struct aiScene *imported;
    index_array materials; /* Ours, for each of theirs. */
    index_array corners;
} assimp_reader;

/* Where the axes and the origin go. Assimp's own matrices are of floats. */
typedef struct transform {
    vec3 x, y, z, origin;
} transform;

static const transform unchanged = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

static vec3 transform_step(const transform *by, vec3 start, vec3 p)
{
    return vec3_step(vec3_step(vec3_step(start, by->x, p.x), by->y, p.y), by->z, p.z);
}

static transform transform_of(const struct aiNode *node, const transform *parent)
{
    const struct aiMatrix4x4 *m = &node->mTransformation;
    vec3 zero = {0, 0, 0};
    return (transform){transform_step(parent, zero, (vec3){m->a1, m->b1, m->c1}),
                       transform_step(parent, zero, (vec3){m->a2, m->b2, m->c2}),
                       transform_step(parent, zero, (vec3){m->a3, m->b3, m->c3}),
                       transform_step(parent, parent->origin, (vec3){m->a4, m->b4, m->c4})};
}

static double number_of(const assimp_calls *ai, const struct aiMaterial *theirs, const char *key,
                        unsigned type, unsigned index, double otherwise)
{
    ai_real value;
    unsigned room = 1; /* Without it, Assimp writes as many numbers as the file gave. */
    bool found = ai->aiGetMaterialFloatArray(theirs, key, type, index, &value, &room) == AI_SUCCESS;
    return found && room == 1 && isfinite(value) ? value : otherwise;
}

static bool get_color(const assimp_calls *ai, const struct aiMaterial *theirs, const char *key,
                      unsigned type, unsigned index, painter_color *color)
{
    struct aiColor4D found;
    if (ai->aiGetMaterialColor(theirs, key, type, index, &found) != AI_SUCCESS ||
        isnan(found.r + found.g + found.b))
        return false;
    *color = (painter_color){clamp(found.r, 0, 1), clamp(found.g, 0, 1), clamp(found.b, 0, 1)};
    return true;
}

static void copy_material(const assimp_calls *ai, const struct aiMaterial *theirs, material *ours)
{
    painter_color specular;
    get_color(ai, theirs, AI_MATKEY_COLOR_DIFFUSE, &ours->color);
    if (get_color(ai, theirs, AI_MATKEY_COLOR_SPECULAR, &specular))
        ours->specular = color_mean(specular);
    ours->shininess = clamp(number_of(ai, theirs, AI_MATKEY_SHININESS, ours->shininess), 1, 10000);

    /* glTF's alpha counts only where it blends. In other formats, 0 is a slip for opaque. */
    struct aiString mode;
    bool has_mode =
        ai->aiGetMaterialString(theirs, "$mat.gltf.alphaMode", 0, 0, &mode) == AI_SUCCESS;
    double opacity = clamp(number_of(ai, theirs, AI_MATKEY_OPACITY, 1), 0, 1);
    if (has_mode ? strcmp(mode.data, "BLEND") == 0 : opacity > 0)
        ours->opacity = opacity;

    /* White is what a texture or the vertices' colors are multiplied by, and glTF's default. */
    bool textured = ai->aiGetMaterialTextureCount(theirs, aiTextureType_DIFFUSE) > 0;
    bool white = color_mean(ours->color) == 1;
    if (textured ? white || color_is_near_black(ours->color) : white && ours->name == 0)
        ours->color = (painter_color){NAN, NAN, NAN};
}

static bool add_materials(assimp_reader *reader)
{
    const assimp_calls *ai = &reader->calls;
    painter_scene *scene = reader->load->scene;
    if (!array_fill(&reader->materials, reader->imported->mNumMaterials, DEFAULT_MATERIAL))
        return false;
    for (size_t i = 0; i < reader->materials.count; i++) {
        const struct aiMaterial *theirs = reader->imported->mMaterials[i];
        struct aiString name = {0};
        ai->aiGetMaterialString(theirs, AI_MATKEY_NAME, &name);
        if (strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0)
            continue;
        reader->materials.items[i] = (uint32_t)scene->materials.count;
        material *ours = scene_add_material(scene, span_of(name.data));
        if (!ours)
            return false;
        ours->name = name.length > 0 ? ours->name : 0;
        copy_material(ai, theirs, ours);
    }
    return true;
}

static bool copy_vertices(draft *model, const struct aiMesh *mesh, const transform *place)
{
    const struct aiColor4D *colors = mesh->mColors[0];
    if (!array_resize(&model->positions, mesh->mVertices ? mesh->mNumVertices : 0) ||
        !array_resize(&model->colors, colors ? model->positions.count : 0))
        return FAIL_MEMORY(model->load->error);
    for (size_t i = 0; i < model->positions.count; i++) {
        struct aiVector3D p = mesh->mVertices[i];
        model->positions.items[i] = transform_step(place, place->origin, (vec3){p.x, p.y, p.z});
        if (colors)
            model->colors.items[i] =
                own_color((painter_color){colors[i].r, colors[i].g, colors[i].b});
    }
    return true;
}

static bool add_face(assimp_reader *reader, draft *model, const struct aiFace *theirs,
                     bool mirrored)
{
    painter_error *error = reader->load->error;
    size_t count = theirs->mNumIndices;
    if (!array_resize(&reader->corners, count))
        return FAIL_MEMORY(error);
    uint32_t *corners = reader->corners.items;
    for (size_t k = 0; k < count; k++) {
        corners[k] = theirs->mIndices[mirrored ? count - 1 - k : k];
        if (!draft_check_corners(model, &corners[k], 1))
            return false;
    }
    return count == 2 ? draft_add_polyline(model, corners, 2)
                      : draft_add_face(model, corners, count);
}

static bool has_faces_or_lines(const struct aiMesh *mesh)
{
    for (size_t i = 0; mesh->mFaces && i < mesh->mNumFaces; i++)
        if (mesh->mFaces[i].mNumIndices > 1)
            return true;
    return false;
}

static bool add_mesh(assimp_reader *reader, const struct aiMesh *mesh, const transform *place,
                     span name)
{
    loader *load = reader->load;
    if (!has_faces_or_lines(mesh))
        return true;
    draft model = draft_begin(load);
    model.any_out_of_range = true;
    if (mesh->mMaterialIndex < reader->materials.count)
        model.material = reader->materials.items[mesh->mMaterialIndex];
    bool mirrored = vec3_dot(vec3_cross(place->x, place->y), place->z) < 0;
    bool ok = draft_start_part(&model, name) && copy_vertices(&model, mesh, place);
    for (size_t i = 0; ok && i < mesh->mNumFaces; i++)
        ok = add_face(reader, &model, &mesh->mFaces[i], mirrored) ||
             source_blame(&load->file, NULL, load->error);
    ok = ok && draft_finish(&model);
    draft_free(&model);
    return ok;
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
    transform place = transform_of(node, parent);
    for (size_t i = 0; i < node->mNumMeshes; i++)
        if (!add_mesh(reader, mesh_of(reader, node, i), &place, span_of(node->mName.data)))
            return false;
    for (size_t i = 0; i < node->mNumChildren; i++)
        if (!add_node(reader, node->mChildren[i], &place))
            return false;
    return true;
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

static int32_t stated_number(const struct aiMetadata *stated, const char *key, int32_t otherwise)
{
    for (size_t i = 0; stated && i < stated->mNumProperties; i++)
        if (strcmp(stated->mKeys[i].data, key) == 0 && stated->mValues[i].mType == AI_INT32)
            return *(const int32_t *)stated->mValues[i].mData;
    return otherwise;
}

/* FBX states its up axis. The other formats that do, Assimp turns so that it is y. */
static void find_up(assimp_reader *reader)
{
    const struct aiMetadata *stated = reader->imported->mMetaData;
    int32_t axis = stated_number(stated, "UpAxis", -1);
    transform root = transform_of(reader->imported->mRootNode, &unchanged);
    vec3 up = vec3_scale(axis == 0   ? root.x
                         : axis == 1 ? root.y
                                     : root.z,
                         stated_number(stated, "UpAxisSign", 1));
    if (axis >= 0 && vertex_in_range(up) && vec3_length(up) > 0)
        reader->load->up = vec3_unit(up);
}

static bool convert(assimp_reader *reader)
{
    loader *load = reader->load;
    const struct aiNode *root = reader->imported->mRootNode;
    size_t vertices = 0, faces = 0, objects_before = load->scene->objects.count;
    if (root) {
        count_node(reader, root, &vertices, &faces);
        find_up(reader);
        if (!check_room(load, vertices, faces) ||
            !(add_materials(reader) || FAIL_MEMORY(load->error)) ||
            !add_node(reader, root, &unchanged))
            return false;
    }
    return load->scene->objects.count > objects_before || refuse_no_faces(load, vertices);
}

bool read_with_assimp(loader *load)
{
    assimp_reader reader = {.load = load};
    if (!assimp_open(&reader.calls, load) ||
        !(reader.imported = assimp_import(&reader.calls, load)))
        return false;
    bool ok = convert(&reader);
    reader.calls.aiReleaseImport(reader.imported);
    array_free(&reader.materials);
    array_free(&reader.corners);
    return ok;
}

#else

bool read_with_assimp(loader *load)
{
    return FAIL_AT(&load->file, NULL, load->error,
                   "reading %s needs Assimp, which this build lacks; export OBJ, STL or PLY, or "
                   "use a painter command that was built with libassimp-dev",
                   load->format->name);
}

#endif
