/* painter's lighting and texture for llvmpipe, with all spared it that can be: vertices are shared
 * wherever they agree, normals already face the eye, and the lights are constants of the shader. */
#include "opengl.h"
#include "scene/attributes.h"

#include <stdio.h>

typedef struct lit_vertex {
    float place[3];
    texture_point texture_point;
    struct lit_finish {
        float normal[3];
        uint8_t color[4]; /* Clear until a face needs this vertex's finish. */
    } finish;
} lit_vertex;

typedef struct lit_mesh {
    ARRAY(lit_vertex) vertices;
    index_array indices;
    index_array latest, earlier; /* Chain the copies of each of the scene's vertices. */
} lit_mesh;

/* Of a vector in view space. OpenGL's y is up, and its z points back. */
static vec3 for_opengl(vec3 v)
{
    return (vec3){v.x, -v.y, -v.z};
}

static vec3 direction_for_opengl(const view *v, vec3 in_scene)
{
    return for_opengl(vec3_unit((vec3){vec3_dot(in_scene, v->right), vec3_dot(in_scene, v->down),
                                       vec3_dot(in_scene, v->ahead)}));
}

/* ---- Vertices ---- */

static lit_vertex corner_of(const shader *s, uint32_t index, int k)
{
    const painter_scene *scene = s->scene;
    const frame *f = s->frame;
    vec3 at = face_corner(scene, index, k), place = for_opengl(view_point(&f->view, at));
    vec3 flat = polygon_plane_of(&f->polygons, index).normal;
    vec3 normal = s->smooth ? normal_unpack(normals_of(&f->normals, scene, index)->at[k]) : flat;
    double side = shader_facing(s, shader_place(s, at), flat) * copysign(1, vec3_dot(normal, flat));
    normal = direction_for_opengl(&f->view, vec3_scale(normal, side));
    uint32_t own = s->smooth ? vertex_color(scene, scene->faces.items[index].corners[k]) : 0;
    uint32_t rgb = color_pack(shader_lifted(s, own ? color_unpack(own) : shader_surface(s, index)));
    return (lit_vertex){{(float)place.x, (float)place.y, (float)place.z},
                        s->textured ? scene->texture_points.items[index].at[k]
                                    : (texture_point){0, 0},
                        {{(float)normal.x, (float)normal.y, (float)normal.z},
                         {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255}}};
}

static bool can_take(const struct lit_finish *own, const struct lit_finish *wanted)
{
    bool same = memcmp(own->color, wanted->color, sizeof own->color) == 0;
    for (int axis = 0; axis < 3; axis++)
        same &= fabsf(own->normal[axis] - wanted->normal[axis]) < 1e-3F;
    return same || own->color[3] == 0;
}

/* Finds a copy of a vertex that can take this finish, or any if that is NULL. */
static uint32_t find_copy(const lit_mesh *mesh, uint32_t vertex, const struct lit_finish *wanted)
{
    uint32_t copy = mesh->latest.items[vertex];
    while (copy != NO_INDEX && wanted && !can_take(&mesh->vertices.items[copy].finish, wanted))
        copy = mesh->earlier.items[copy];
    return copy;
}

/* apply_texture() gives a vertex one texture point, so only finishes tell its copies apart. */
static void add_corner(lit_mesh *mesh, uint32_t vertex, lit_vertex own, bool needs_finish)
{
    uint32_t copy = find_copy(mesh, vertex, needs_finish ? &own.finish : NULL);
    if (copy == NO_INDEX) {
        copy = (uint32_t)mesh->vertices.count;
        require(array_push(&mesh->earlier, mesh->latest.items[vertex]) &&
                    array_push(&mesh->vertices, own),
                "memory");
        mesh->latest.items[vertex] = copy;
        array_last(&mesh->vertices)->finish.color[3] = 0;
    }
    if (needs_finish)
        mesh->vertices.items[copy].finish = own.finish;
    require(array_push(&mesh->indices, copy), "memory");
}

/* A flat face takes the finish of its last corner alone, so it ends on one that needs no copy. */
static void add_face(lit_mesh *mesh, const shader *s, uint32_t index)
{
    const uint32_t *corners = s->scene->faces.items[index].corners;
    lit_vertex own[] = {corner_of(s, index, 0), corner_of(s, index, 1), corner_of(s, index, 2)};
    int last = 2;
    while (!s->smooth && last > 0 && find_copy(mesh, corners[last], &own[last].finish) == NO_INDEX)
        last--;
    for (int turn = 1; turn <= 3; turn++) {
        int k = (last + turn) % 3;
        add_corner(mesh, corners[k], own[k], s->smooth || k == last);
    }
}

/* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
#define AT(field) sizeof(lit_vertex), (const void *)offsetof(lit_vertex, field)

/* Returns the color of all the vertices, or NAN if they differ. */
static painter_color load_mesh(const opengl_scene *loaded, const shader *s)
{
    lit_mesh mesh = {0};
    require(array_fill(&mesh.latest, s->scene->vertices.count, 0xff), "memory");
    for (uint32_t i = 0; i < s->scene->faces.count; i++)
        add_face(&mesh, s, i);
    opengl_upload(GL_ARRAY_BUFFER, loaded->buffers[0], mesh.vertices.items,
                  mesh.vertices.count * sizeof(lit_vertex));
    opengl_upload(GL_ELEMENT_ARRAY_BUFFER, loaded->buffers[2], mesh.indices.items,
                  mesh.indices.count * sizeof(uint32_t));
    glVertexPointer(3, GL_FLOAT, AT(place));
    glTexCoordPointer(2, GL_FLOAT, AT(texture_point));
    glNormalPointer(GL_FLOAT, AT(finish.normal));
    glColorPointer(4, GL_UNSIGNED_BYTE, AT(finish.color));
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glEnableClientState(GL_NORMAL_ARRAY);

    const uint8_t *first = mesh.vertices.items->finish.color;
    painter_color common = {first[0] / 255.0, first[1] / 255.0, first[2] / 255.0};
    for (size_t i = 0; i < mesh.vertices.count; i++)
        common = memcmp(mesh.vertices.items[i].finish.color, first, 3) ? gray(NAN) : common;
    array_free(&mesh.vertices);
    array_free(&mesh.indices);
    array_free(&mesh.latest);
    array_free(&mesh.earlier);
    return common;
}

/* ---- Shaders ---- */

/* Each pair is a vertex shader and a fragment shader. The linker drops what is not used. */
static const char *const smooth_shaders[] = {
    "out vec3 place, normal, color;"
    "void main() {"
    "    place = gl_Vertex.xyz, normal = gl_Normal, color = gl_Color.rgb;"
    "    gl_Position = gl_ProjectionMatrix * gl_Vertex;"
    "}",
    "in vec3 place, normal, color;"
    "void main() {"
    "    vec3 lit = min(COLOR * received(place, normalize(normal)), 1.0);"
    "    gl_FragColor = vec4(vec3(dot(lit, vec3(0.2126, 0.7152, 0.0722))), 1.0);"
    "}"};

static const char *const textured_shaders[] = {
    "flat out vec3 tint; out vec2 at;"
    "void main() {"
    "    tint = gl_Color.rgb * received(gl_Vertex.xyz, gl_Normal), at = gl_MultiTexCoord0.xy;"
    "    gl_Position = gl_ProjectionMatrix * gl_Vertex;"
    "}",
    "flat in vec3 tint; in vec2 at; uniform sampler2D image;"
    "void main() { gl_FragColor = vec4(tint * texture(image, at).rgb, 1.0); }"};

static void write_preamble(FILE *to, const shader *s, painter_color common)
{
    const view *v = &s->frame->view;
    painter_color ambient = s->rig.ambient;
    fputs("#version 130\n#define COLOR ", to);
    if (isnan(common.r))
        fputs("color", to);
    else
        fprintf(to, "vec3(%f, %f, %f)", common.r, common.g, common.b);
    fprintf(to, "\nfloat share(float facing) { return %s; }\n",
            s->formula == PAINTER_LIGHTING_HALF_LAMBERT ? "facing * 0.5 + 0.5"
                                                        : "max(facing, 0.0)");
    fprintf(to, "vec3 received(vec3 place, vec3 normal) { return vec3(%f, %f, %f)", ambient.r,
            ambient.g, ambient.b);
    for (const light *own = s->rig.lights; own < s->rig.lights + s->rig.count; own++) {
        vec3 p = own->is_point ? for_opengl(view_point(v, own->place))
                               : direction_for_opengl(v, own->place);
        fprintf(to, " + vec3(%f, %f, %f) * share(dot(normal, %s(vec3(%f, %f, %f)%s)))",
                own->color.r, own->color.g, own->color.b, own->is_point ? "normalize" : "", p.x,
                p.y, p.z, own->is_point ? " - place" : "");
    }
    fputs("; }\n", to);
}

static GLuint make_program(const shader *s, painter_color common)
{
    char *preamble;
    size_t size;
    FILE *text = open_memstream(&preamble, &size);
    require(text, "memory");
    write_preamble(text, s, common);
    require(fclose(text) == 0, "memory");
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint stage = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        const char *source[] = {preamble, (s->smooth ? smooth_shaders : textured_shaders)[i]};
        glShaderSource(stage, 2, source, NULL);
        glCompileShader(stage);
        glAttachShader(program, stage);
        glDeleteShader(stage);
    }
    free(preamble);
    GLint linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    require(linked, "a GLSL program");
    return program;
}

/* ---- The whole ---- */

static GLuint load_texture(const painter_scene *scene)
{
    const texture *image = array_last(&scene->textures);
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    for (int level = 0; level < image->levels; level++)
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGB8, level_side(image->width, level),
                     level_side(image->height, level), 0, GL_BGRA, GL_UNSIGNED_BYTE,
                     scene->texels.items + image->first_texel[level]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return name;
}

void opengl_light(opengl_scene *loaded, const shader *s)
{
    loaded->program = make_program(s, load_mesh(loaded, s));
    loaded->texture = s->textured ? load_texture(s->scene) : 0;
    glUseProgram(loaded->program);
}
