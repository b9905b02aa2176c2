#include "order/plane.h"

bool planes_coincide(const frame *f, const depth_plane *a, const depth_plane *b)
{
    bool a_is_larger = a->area != b->area ? a->area > b->area : a->face < b->face;
    const depth_plane *larger = a_is_larger ? a : b, *smaller = a_is_larger ? b : a;
    const view *v = &f->view;
    for (int k = 0; k < 3; k++) {
        vec3 corner = view_point(v, face_corner(f->scene, smaller->face, k));
        double gap = fabs(vec3_dot(larger->normal, corner) - larger->offset);
        if (gap > smaller->tolerance || gap > v->tolerance * vec3_length(corner))
            return false;
    }
    return true;
}
