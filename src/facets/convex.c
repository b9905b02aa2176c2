#include "facets/convex.h"

static inline void add_corner(convex *shape, point corner, uint32_t line)
{
    /* Rounding could make a polygon wave about a line that it nearly follows. */
    if (shape->count == MOST_CONVEX_CORNERS)
        return;
    shape->corners[shape->count] = corner;
    shape->lines[shape->count++] = line;
}

static inline void copy(convex *to, const convex *from)
{
    to->count = from->count;
    for (int i = 0; i < from->count; i++) {
        to->corners[i] = from->corners[i];
        to->lines[i] = from->lines[i];
    }
}

/* Adds what one side gives to the part where its ends' distances are positive. */
static inline void add_side(convex *part, point from, point crossing, double at_from, double at_to,
                            uint32_t own_line, uint32_t new_line)
{
    if (at_from >= 0)
        add_corner(part, from, at_from == 0 && at_to < 0 ? new_line : own_line);
    if (at_from * at_to < 0)
        add_corner(part, crossing, at_from > 0 ? new_line : own_line);
}

void convex_split(convex *shape, ramp distance, uint32_t line, convex *rest)
{
    double at[MOST_CONVEX_CORNERS];
    range extent = {0, 0};
    int count = shape->count;
    for (int i = 0; i < count; i++) {
        at[i] = ramp_at(distance, shape->corners[i]);
        extent = (range){lesser(extent.low, at[i]), greater(extent.high, at[i])};
    }
    if (rest)
        rest->count = 0;
    if (extent.high <= TOUCHING) {
        if (rest)
            copy(rest, shape);
        shape->count = 0;
        return;
    }
    if (extent.low >= -TOUCHING)
        return;

    convex whole;
    copy(&whole, shape);
    shape->count = 0;
    for (int i = 0; i < count; i++) {
        int next = i + 1 < count ? i + 1 : 0;
        double at_from = fabs(at[i]) > TOUCHING ? at[i] : 0;
        double at_to = fabs(at[next]) > TOUCHING ? at[next] : 0;
        point from = whole.corners[i], crossing = from;
        if (at_from * at_to < 0)
            crossing = point_between(from, whole.corners[next], at_from / (at_from - at_to));
        add_side(shape, from, crossing, at_from, at_to, whole.lines[i], line);
        if (rest)
            add_side(rest, from, crossing, -at_from, -at_to, whole.lines[i], line);
    }
}

bool convex_clip_to_rect(convex *shape, rect box)
{
    rect own = convex_box(shape);
    return (own.left >= box.left || convex_clip(shape, (ramp){1, 0, -box.left})) &&
           (own.right <= box.right || convex_clip(shape, (ramp){-1, 0, box.right})) &&
           (own.top >= box.top || convex_clip(shape, (ramp){0, 1, -box.top})) &&
           (own.bottom <= box.bottom || convex_clip(shape, (ramp){0, -1, box.bottom}));
}

void convex_halve(convex *shape, uint32_t line, convex *rest)
{
    int middle = shape->count / 2;
    rest->count = 0;
    for (int i = middle; i < shape->count; i++)
        add_corner(rest, shape->corners[i], shape->lines[i]);
    add_corner(rest, shape->corners[0], line);
    shape->count = middle + 1;
    shape->lines[middle] = line;
}
