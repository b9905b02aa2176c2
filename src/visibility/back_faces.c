#include "visibility/back_faces.h"

#include "view/solids.h"

/* Turns a solid's marks into the answer, and returns where it ends. */
static size_t mark_backs(const frame *f, const byte_array *marks, size_t first)
{
    size_t end = first;
    bool ahead = true; /* Or else the eye may see into it. */
    do {
        vec3 at[3];
        view_corners(&f->view, f->scene, (uint32_t)end, at);
        ahead &= lesser(at[0].z, lesser(at[1].z, at[2].z)) > f->view.near;
        marks->items[end++] = !view_sees_front(&f->view, at);
    } while (end < marks->count && marks->items[end] == OF_SOLID);
    if (!ahead)
        memset(marks->items + first, 0, end - first);
    return end;
}

bool find_back_faces(const frame *f, byte_array *hidden)
{
    /* The other orders paint some back faces last, and a step may leave out the front ones. */
    if (f->options.order != PAINTER_ORDER_EXACT || f->least_key > 0)
        return array_fill(hidden, f->scene->faces.count, 0);
    if (!solids_find(f, UINT32_MAX, hidden))
        return false;
    for (size_t i = 0; i < hidden->count;)
        i = hidden->items[i] == FIRST_OF_SOLID ? mark_backs(f, hidden, i) : i + 1;
    return true;
}
