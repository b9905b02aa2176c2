#include "load/exports.h"

#include <stdio.h>

static void put_bits(FILE *file, uint32_t bits, int bytes)
{
    for (int i = 0; i < bytes; i++)
        putc((int)(bits >> 8 * i & 255), file);
}

static void put_vector(FILE *file, vec3 p)
{
    float xyz[] = {(float)p.x, (float)p.y, (float)p.z};
    uint32_t bits[3];
    memcpy(bits, xyz, sizeof bits);
    for (int axis = 0; axis < 3; axis++)
        put_bits(file, bits[axis], 4);
}

static void write_obj(FILE *file, const painter_scene *scene, bool with_normals)
{
    for (size_t i = 0; i < scene->vertices.count; i++) {
        vec3 p = scene->vertices.items[i], n = vec3_unit(p);
        fprintf(file, "v %f %f %f\n", p.x, p.y, p.z);
        if (with_normals)
            fprintf(file, "vt %f %f\nvn %.4f %.4f %.4f\n", fabs(n.x), fabs(n.y), n.x, n.y, n.z);
    }
    for (size_t i = 0; i < scene->faces.count; i++) {
        putc('f', file);
        for (int k = 0; k < 3; k++)
            fprintf(file, with_normals ? " %1$u/%1$u/%1$u" : " %u",
                    scene->faces.items[i].corners[k] + 1);
        putc('\n', file);
    }
}

static vec3 normal_of(const painter_scene *scene, uint32_t i)
{
    return vec3_unit(triangle_normal(face_corner(scene, i, 0), face_corner(scene, i, 1),
                                     face_corner(scene, i, 2)));
}

static void write_binary_stl(FILE *file, const painter_scene *scene)
{
    fprintf(file, "%-80s", "mesh");
    put_bits(file, (uint32_t)scene->faces.count, 4);
    for (uint32_t i = 0; i < scene->faces.count; i++) {
        put_vector(file, normal_of(scene, i));
        for (int k = 0; k < 3; k++)
            put_vector(file, face_corner(scene, i, k));
        put_bits(file, 0, 2);
    }
}

static void write_text_stl(FILE *file, const painter_scene *scene)
{
    fputs("solid mesh\n", file);
    for (uint32_t i = 0; i < scene->faces.count; i++) {
        vec3 n = normal_of(scene, i);
        fprintf(file, "  facet normal %e %e %e\n    outer loop\n", n.x, n.y, n.z);
        for (int k = 0; k < 3; k++) {
            vec3 p = face_corner(scene, i, k);
            fprintf(file, "      vertex %e %e %e\n", p.x, p.y, p.z);
        }
        fputs("    endloop\n  endfacet\n", file);
    }
    fputs("endsolid mesh\n", file);
}

static void write_ply(FILE *file, const painter_scene *scene, bool binary)
{
    fprintf(file,
            "ply\nformat %s 1.0\nelement vertex %zu\n"
            "property float x\nproperty float y\nproperty float z\n"
            "element face %zu\nproperty list uchar int vertex_indices\nend_header\n",
            binary ? "binary_little_endian" : "ascii", scene->vertices.count, scene->faces.count);
    for (size_t i = 0; i < scene->vertices.count; i++) {
        vec3 p = scene->vertices.items[i];
        if (binary)
            put_vector(file, p);
        else
            fprintf(file, "%f %f %f\n", p.x, p.y, p.z);
    }
    for (size_t i = 0; i < scene->faces.count; i++) {
        const uint32_t *corners = scene->faces.items[i].corners;
        if (!binary) {
            fprintf(file, "3 %u %u %u\n", corners[0], corners[1], corners[2]);
            continue;
        }
        put_bits(file, 3, 1);
        for (int k = 0; k < 3; k++)
            put_bits(file, corners[k], 4);
    }
}

const char *export_extension(export_format format)
{
    return format >= EXPORT_BINARY_PLY ? "ply" : format >= EXPORT_BINARY_STL ? "stl" : "obj";
}

bool export_scene(const painter_scene *scene, export_format format, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    if (format >= EXPORT_BINARY_PLY)
        write_ply(file, scene, format == EXPORT_BINARY_PLY);
    else if (format == EXPORT_TEXT_STL)
        write_text_stl(file, scene);
    else if (format == EXPORT_BINARY_STL)
        write_binary_stl(file, scene);
    else
        write_obj(file, scene, format == EXPORT_OBJ_WITH_NORMALS);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}
