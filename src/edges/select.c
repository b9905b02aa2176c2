#include "edges/select.h"

static bool is_culled(const frame *f, uint32_t index)
{
    vec3 corners[3];
    if (!f->options.cull)
        return false;
    view_corners(&f->view, f->scene, index, corners);
    return !view_sees_front(&f->view, corners);
}

bool edge_is_drawn(const frame *f, edge_sides sides)
{
    for (const uint32_t *side = sides.first; side < sides.end; side++)
        if (side_is_outline(f->scene, *side) && !is_culled(f, side_face(*side)))
            return true;
    return false;
}
