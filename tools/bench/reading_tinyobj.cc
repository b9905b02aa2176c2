#include <tiny_obj_loader.h>

/* Its best case: no triangulation, and no colors made up for the vertices. */
extern "C" size_t tinyobj_count_faces(const char *path)
{
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning, error;
    tinyobj::LoadObj(&attributes, &shapes, &materials, &warning, &error, path, nullptr, false,
                     false);
    size_t faces = 0;
    for (const tinyobj::shape_t &shape : shapes)
        faces += shape.mesh.num_face_vertices.size();
    return faces;
}
