#include "base/quad.h"
#include "project/outermost.h"

/* A lane looks outward on one side of the frustum. */
enum { LEFT, RIGHT, BOTTOM, TOP };

typedef struct directions {
    quad x, y, z;
} directions;

static inline directions both_ways(vec3 a, vec3 b)
{
    return (directions){{-a.x, a.x, -b.x, b.x}, {-a.y, a.y, -b.y, b.y}, {-a.z, a.z, -b.z, b.z}};
}

SPECIALIZED quad along_each(const directions *ways, vec3 offset)
{
    return ways->x * offset.x + ways->y * offset.y + ways->z * offset.z;
}

extents KERNEL(find_extents)(const painter_scene *scene, const axes *frame, vec3 center,
                             point slope)
{
    directions sideways = both_ways(frame->right, frame->up),
               backward = both_ways(frame->back, frame->back);
    quad sides = quad_of(-INFINITY), depths = sides,
         slopes = {-slope.x, slope.x, -slope.y, slope.y};
    for (size_t i = 0; i < scene->vertices.count; i++) {
        vec3 offset = vec3_sub(scene->vertices.items[i], center);
        quad back = along_each(&backward, offset);
        sides = quad_greater(sides, along_each(&sideways, offset) + slopes * back);
        depths = quad_greater(depths, back);
    }
    return (extents){
        {-sides[LEFT], sides[RIGHT]}, {-sides[BOTTOM], sides[TOP]}, {-depths[0], depths[1]}};
}

vec3 KERNEL(find_centering_step)(const painter_scene *scene, const axes *frame, vec3 eye)
{
    directions sideways = both_ways(frame->right, frame->up);
    quad slope = quad_of(-INFINITY);
    double depths[] = {1, 1, 1, 1};
    for (size_t i = 0; i < scene->vertices.count; i++) {
        vec3 offset = vec3_sub(scene->vertices.items[i], eye);
        double depth = -vec3_dot(offset, frame->back);
        quad outward = along_each(&sideways, offset);
        unsigned beyond = quad_above(outward, slope * depth);
        if (!beyond)
            continue;
        slope = quad_greater(slope, outward / depth);
        FOR_EACH_BIT (side, beyond)
            depths[side] = depth;
    }
    return (vec3){(slope[RIGHT] - slope[LEFT]) / (1 / depths[LEFT] + 1 / depths[RIGHT]),
                  (slope[TOP] - slope[BOTTOM]) / (1 / depths[BOTTOM] + 1 / depths[TOP]), 0};
}
