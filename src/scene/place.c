#include "scene/place.h"

static void turn(double *first, double *second, point angle)
{
    double turned = *first * angle.x - *second * angle.y;
    *second = *first * angle.y + *second * angle.x;
    *first = turned;
}

static face reversed(face f)
{
    unsigned outline = (f.outline & 1) << 2 | (f.outline & 2) | f.outline >> 2;
    return (face){{f.corners[0], f.corners[2], f.corners[1]}, f.material, outline};
}

void object_place(painter_scene *scene, size_t index, const placement *where)
{
    object start = scene->objects.items[index], end = object_end(scene, index);
    point about_x = point_on_circle(where->rotate.x), about_y = point_on_circle(where->rotate.y),
          about_z = point_on_circle(where->rotate.z);
    vec3 scale = where->scale;
    for (size_t i = start.first_vertex; i < end.first_vertex; i++) {
        vec3 p = scene->vertices.items[i];
        p = (vec3){p.x * scale.x, p.y * scale.y, p.z * scale.z};
        turn(&p.y, &p.z, about_x);
        turn(&p.z, &p.x, about_y);
        turn(&p.x, &p.y, about_z);
        scene->vertices.items[i] = vec3_add(p, where->at);
    }
    bool mirrored = (scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0);
    for (size_t i = start.first_face; mirrored && i < end.first_face; i++)
        scene->faces.items[i] = reversed(scene->faces.items[i]);
}
