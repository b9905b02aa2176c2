/* A scene is one indexed triangle mesh, with lines, materials and lights.
 *
 * Whatever adds to it does so between scene_begin() and scene_commit(), and checks its additions.
 * Later stages therefore trust that indices are in range, that each vertex is used by exactly one
 * object, and that coordinates are finite. Positions are doubles, so survey coordinates need no
 * special care. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "base/array.h"
#include "base/error.h"
#include "base/names.h"
#include "base/text.h"
#include "base/vec.h"
#include "scene/limits.h"
#include "scene/texture.h"

enum { DEFAULT_MATERIAL = 0, ALL_SIDES = 7 };

typedef struct face {
    uint32_t corners[3];
    uint32_t material : 28;
    uint32_t outline : 3; /* Bit i: the side from corner i to the next is a polygon's side. */
    uint32_t joined : 1;  /* It is of the same polygon as the face before. */
} face;

/* A point is a line from a vertex to itself. */
typedef struct line {
    uint32_t ends[2];
    uint32_t material;
} line;

typedef struct material {
    uint32_t name;      /* Names are offsets into painter_scene.text, where 0 is "". */
    uint32_t one_sided; /* If not 0, its faces are not seen from behind. */
    texture_use texture;
    painter_color color; /* NAN for the color in the options. */
    painter_color emission;
    double specular, shininess, opacity;
    double line_width; /* In pixels, or 0 for that in the options. */
} material;

typedef struct light {
    bool is_point, unblocked;
    vec3 place; /* A point light's position, or else the unit vector toward the light. */
    painter_color color;
} light;

/* A run each of vertices, faces and lines, ending where the next object's begins. */
typedef struct object {
    uint32_t name, part;
    uint32_t first_vertex, first_face, first_line;
    uint32_t sphere; /* If its faces stand for a sphere, 1 plus that one's number. */
    float rounding;  /* The step to which its file rounded the coordinates, or 0. */
    uint32_t casts_no_shadow;
    uint32_t hidden;
} object;

/* A sphere as placed: an ellipsoid, for the ray caster. */
typedef struct true_sphere {
    vec3 center, axes[3];
} true_sphere;

typedef ARRAY(vec3) vec3_array;
typedef ARRAY(face) face_array;
typedef ARRAY(material) material_array;

/* Mark an entry of painter_scene.face_colors or vertex_colors, above its 0xRRGGBB: it is set; and
 * it is the mean of the corners' colors, which smooth shading takes instead. */
#define OWN_COLOR 0x1000000U
#define MEAN_COLOR 0x4000000U

/* A unit vector, times INT16_MAX. Zero is none. */
typedef struct packed_normal {
    int16_t x, y, z;
} packed_normal;

typedef struct corner_normals {
    packed_normal at[3];
} corner_normals;

typedef struct corner_texture_points {
    texture_point at[3];
} corner_texture_points;

typedef struct file_identity {
    uint64_t device, inode;
} file_identity;

struct painter_scene {
    vec3_array vertices;
    face_array faces;
    /* Each of these four may end before the faces or vertices do. */
    index_array face_colors, vertex_colors;
    ARRAY(corner_normals) normals;
    ARRAY(corner_texture_points) texture_points;
    ARRAY(line) lines;
    ARRAY(object) objects;
    ARRAY(true_sphere) spheres;
    material_array materials;
    ARRAY(texture) textures;
    index_array texels;
    ARRAY(light) lights;
    painter_color ambient; /* NAN until a statement names it. */
    painter_options options;
    uint32_t title, note; /* Offsets in the text. */
    uint32_t name;        /* Of the first file that was loaded. */
    index_array warnings;
    ARRAY(char) text;

    ARRAY(file_identity) files;  /* That it was read from, or that those refer to. */
    name_map file_numbers;       /* Into those. A failed load leaves stale ones behind. */
    ARRAY(char) allowed_folders; /* Real paths, each with its NUL. */

    name_map material_numbers; /* Of each name's last, among the first `indexed_materials`. */
    size_t indexed_materials;

    /* Derived by scene_commit(). */
    vec3 lower, upper;
    double widest_line; /* Of those that have a width of their own. */
    double rounding;    /* The finest of the objects', or 0. */
    size_t point_count; /* Among the lines. */
    bool has_color, has_translucency, has_emission, has_one_sided, has_hidden;
    bool has_textures, has_colored_textures, has_cutouts;
    uint64_t revision; /* No other state of any scene has it. */

    /* Each one allocation, made by the first frame that needs it and dropped by any change. */
    struct edge_table *_Atomic edges[2]; /* Whole, and split at T-junctions. */
};

/* The arrays that hold what is drawn, joined by &&. */
#define FOR_EACH_DRAWN_ARRAY(step)                                                                 \
    (step(vertices) && step(faces) && step(face_colors) && step(vertex_colors) && step(normals) && \
     step(texture_points) && step(lines) && step(objects) && step(spheres) && step(materials) &&   \
     step(textures) && step(texels) && step(lights) && step(text))

/* Returns a copy of the scene's own fields, which records where the additions start. */
static inline painter_scene scene_begin(const painter_scene *scene)
{
    return *scene;
}

/* Takes back all that was added since `before`. */
void scene_roll_back(painter_scene *scene, const painter_scene *before);

/* Likewise, but the scene still knows which files were referred to. */
void scene_roll_back_but_files(painter_scene *scene, const painter_scene *before);

/* Checks the vertices from `first` on, and the counts, against the limits. */
bool scene_check(const painter_scene *scene, size_t first, painter_error *error);

/* Whether the additions since `before` are as the top of this file promises that later stages may
 * trust them to be. */
bool scene_is_sound(const painter_scene *scene, const painter_scene *before);

/* Brings the derived fields up to date with the additions since `before`, or with everything if
 * that is NULL. */
void scene_commit(painter_scene *scene, const painter_scene *before);

size_t object_of_face(const painter_scene *scene, uint32_t index);
size_t object_of_line(const painter_scene *scene, uint32_t index);

/* Gives each object the number of the first that has its name and part. */
bool scene_find_namesakes(const painter_scene *scene, index_array *namesakes);

/* Says that no object, or no material, has this name, and which was probably meant. Is false. */
bool scene_refuse_name(const painter_scene *scene, bool of_material, const char *typed,
                       painter_status status, painter_error *error);

/* The name of a material that `typed` is most likely a slip for, or NULL. */
const char *scene_nearest_material(const painter_scene *scene, const char *typed);

/* Where an object's runs end. */
object object_end(const painter_scene *scene, size_t index);

/* Keeps a printable copy of `text`, and gives its offset. */
bool scene_add_text(painter_scene *scene, span text, uint32_t *offset);

bool scene_add_warning(painter_scene *scene, const char *message);

bool scene_note_file(painter_scene *scene, file_identity file);
bool scene_has_file(const painter_scene *scene, file_identity file);

/* What is added next belongs to this object. */
bool scene_start_object(painter_scene *scene, uint32_t name, uint32_t part);

/* Gives the faces from `first` to the last this color, marked as painter_scene.face_colors. */
bool color_last_faces(painter_scene *scene, size_t first, uint32_t color);

/* A direction need not have unit length. */
bool scene_add_light(painter_scene *scene, light added, painter_error *error);

extern const material default_material;
painter_material material_described(const material *own, const char *name);

/* Adds a copy of a material, under this name. */
bool scene_add_material(painter_scene *scene, span name, material properties);

/* Brings painter_scene.material_numbers up to date. False means no memory. */
bool scene_index_materials(painter_scene *scene);

static inline vec3 scene_middle(const painter_scene *scene)
{
    return vec3_scale(vec3_add(scene->lower, scene->upper), 0.5);
}

static inline const char *scene_text(const painter_scene *scene, uint32_t offset)
{
    return scene->text.items + offset;
}

static inline const material *face_material(const painter_scene *scene, uint32_t index)
{
    return &scene->materials.items[scene->faces.items[index].material];
}

static inline const material *line_material(const painter_scene *scene, size_t index)
{
    return &scene->materials.items[scene->lines.items[index].material];
}

static inline bool line_is_point(const painter_scene *scene, size_t index)
{
    return scene->lines.items[index].ends[0] == scene->lines.items[index].ends[1];
}

static inline uint32_t vertex_color(const painter_scene *scene, uint32_t vertex)
{
    return vertex < scene->vertex_colors.count ? scene->vertex_colors.items[vertex] : 0;
}

/* A face whose corners are all at 0,0 has no place in a texture. */
static inline bool face_has_texture_points(const painter_scene *scene, uint32_t index)
{
    bool any = false;
    for (int k = 0; index < scene->texture_points.count && k < 3; k++)
        any |= scene->texture_points.items[index].at[k].u != 0 ||
               scene->texture_points.items[index].at[k].v != 0;
    return any;
}

/* Or NULL. */
static inline const texture *face_texture(const painter_scene *scene, uint32_t index)
{
    uint32_t image = face_material(scene, index)->texture.image;
    return image && face_has_texture_points(scene, index) ? &scene->textures.items[image - 1]
                                                          : NULL;
}

static inline double face_opacity(const painter_scene *scene, uint32_t index)
{
    return scene->has_translucency ? face_material(scene, index)->opacity : 1;
}

static inline vec3 face_corner(const painter_scene *scene, uint32_t index, int corner)
{
    return scene->vertices.items[scene->faces.items[index].corners[corner]];
}

static inline bool style_paints_faces(painter_style style)
{
    return style == PAINTER_STYLE_SHADED || style == PAINTER_STYLE_SOLID;
}

static inline painter_color gray(double level)
{
    return (painter_color){level, level, level};
}

static inline bool color_is_gray(painter_color color)
{
    return isnan(color.r) || (color.r == color.g && color.g == color.b);
}

/* Whether white shows better on it than black does. */
static inline bool color_is_dark(painter_color color)
{
    return greater(color.r, greater(color.g, color.b)) < 0.3;
}

static inline painter_color color_add_scaled(painter_color sum, painter_color color, double share)
{
    return (painter_color){sum.r + color.r * share, sum.g + color.g * share,
                           sum.b + color.b * share};
}

/* From `under` by a share of the way to `over`. */
static inline painter_color color_mix(painter_color under, painter_color over, double share)
{
    return color_add_scaled(color_add_scaled(under, under, -share), over, share);
}

static inline uint32_t color_pack(painter_color color)
{
    return (uint32_t)((int)(clamp(color.r, 0, 1) * 255 + 0.5) << 16 |
                      (int)(clamp(color.g, 0, 1) * 255 + 0.5) << 8 |
                      (int)(clamp(color.b, 0, 1) * 255 + 0.5));
}

static inline painter_color color_unpack(uint32_t rgb)
{
    return (painter_color){(rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0,
                           (rgb & 255) / 255.0};
}

/* NAN for the color in the options. */
static inline painter_color face_color(const painter_scene *scene, uint32_t index)
{
    uint32_t own = index < scene->face_colors.count ? scene->face_colors.items[index] : 0;
    return own ? color_unpack(own) : face_material(scene, index)->color;
}

static inline bool vertex_in_range(vec3 p)
{
    return (fabs(p.x) <= LARGEST_COORDINATE) & (fabs(p.y) <= LARGEST_COORDINATE) &
           (fabs(p.z) <= LARGEST_COORDINATE);
}

#endif
