#include "visibility/convex.h"

void convex_split(convex *shape, ramp distance, convex *rest)
{
    convex within;
    convex_side found = convex_part(shape, distance, &within, rest);
    if (found == CONVEX_ACROSS) {
        convex_copy(shape, &within);
    } else if (found == CONVEX_OUTSIDE) {
        convex_copy(rest, shape);
        shape->count = 0;
    } else {
        rest->count = 0;
    }
}

bool convex_clip(convex *shape, ramp distance)
{
    convex within, rest;
    convex_side found = convex_part(shape, distance, &within, &rest);
    if (found == CONVEX_ACROSS)
        convex_copy(shape, &within);
    else if (found == CONVEX_OUTSIDE)
        shape->count = 0;
    return found != CONVEX_OUTSIDE;
}

bool convex_clip_to_rect(convex *shape, rect box)
{
    rect own = convex_box(shape);
    const ramp sides[] = {
        {1, 0, -box.left}, {-1, 0, box.right}, {0, 1, -box.top}, {0, -1, box.bottom}};
    FOR_EACH_BIT (k, (own.left < box.left) | (own.right > box.right) << 1 |
                         (own.top < box.top) << 2 | (own.bottom > box.bottom) << 3)
        if (!convex_clip(shape, sides[k]))
            return false;
    return true;
}

void convex_halve(convex *shape, convex *rest)
{
    int middle = shape->count / 2;
    rest->count = shape->count - middle + 1;
    for (int i = 0; i < rest->count; i++)
        rest->corners[i] = shape->corners[(middle + i) % shape->count];
    shape->count = middle + 1;
}
