/* Ear clipping. Only reflex corners can lie within an ear, and a grid of them keeps the test
 * short on polygons of many corners. */
#include "scene/triangulate.h"

#define NONE UINT32_MAX

typedef struct polygon_corner {
    point at;
    uint32_t vertex, previous, next;
    uint32_t next_in_cell;
    bool outline; /* Whether the side to the next corner is drawn. */
    bool clipped;
} corner;

typedef struct polygon {
    corner *corners;
    uint32_t *cells;
    int cells_across;
    rect box;
} polygon;

void triangulator_free(triangulator *work)
{
    array_free(&work->corners);
    array_free(&work->grid);
}

static double turn_at(const corner *corners, uint32_t i)
{
    return point_turn(corners[corners[i].previous].at, corners[i].at, corners[corners[i].next].at);
}

/* Drops the axis along which the polygon is thinnest, leaving it counter-clockwise. */
static void flatten(const vec3 *vertices, const uint32_t *indices, uint32_t count, corner *corners)
{
    vec3 origin = vertices[indices[0]], normal = {0, 0, 0};
    for (uint32_t i = 2; i < count; i++)
        normal = vec3_add(normal,
                          triangle_normal(origin, vertices[indices[i - 1]], vertices[indices[i]]));
    double longest = greater(fabs(normal.x), greater(fabs(normal.y), fabs(normal.z)));
    for (uint32_t i = 0; i < count; i++) {
        vec3 p = vec3_sub(vertices[indices[i]], origin);
        point at = fabs(normal.z) == longest   ? (point){p.x, normal.z < 0 ? -p.y : p.y}
                   : fabs(normal.y) == longest ? (point){p.z, normal.y < 0 ? -p.x : p.x}
                                               : (point){p.y, normal.x < 0 ? -p.z : p.z};
        corners[i] = (corner){.at = at,
                              .vertex = indices[i],
                              .previous = (i + count - 1) % count,
                              .next = (i + 1) % count,
                              .outline = true};
    }
}

static int cell_along(double at, double low, double high, int cells)
{
    return high > low ? (int)clamp((at - low) / (high - low) * cells, 0, cells - 1) : 0;
}

static int column_of(const polygon *shape, double x)
{
    return cell_along(x, shape->box.left, shape->box.right, shape->cells_across);
}

static int row_of(const polygon *shape, double y)
{
    return cell_along(y, shape->box.top, shape->box.bottom, shape->cells_across);
}

static bool index_reflex_corners(triangulator *work, polygon *shape, uint32_t count)
{
    corner *corners = shape->corners;
    size_t reflex = 0;
    shape->box = EMPTY_RECT;
    for (uint32_t i = 0; i < count; i++) {
        if (turn_at(corners, i) <= 0) {
            shape->box = rect_including(shape->box, corners[i].at);
            reflex++;
        }
    }
    shape->cells_across = 1 + (int)sqrt((double)reflex) / 2;
    if (!array_fill(&work->grid, (size_t)shape->cells_across * shape->cells_across, 0xff))
        return false;
    shape->cells = work->grid.items;
    for (uint32_t i = 0; i < count; i++) {
        if (turn_at(corners, i) <= 0) {
            uint32_t *cell = &shape->cells[row_of(shape, corners[i].at.y) * shape->cells_across +
                                           column_of(shape, corners[i].at.x)];
            corners[i].next_in_cell = *cell;
            *cell = i;
        }
    }
    return true;
}

static bool lies_in_ear(const point ear[3], point p)
{
    for (int k = 0; k < 3; k++)
        if (point_turn(ear[k], ear[(k + 1) % 3], p) < 0 || point_equal(ear[k], p))
            return false;
    return true;
}

static bool is_ear(const polygon *shape, uint32_t tip)
{
    const corner *corners = shape->corners;
    point ear[] = {corners[corners[tip].previous].at, corners[tip].at,
                   corners[corners[tip].next].at};
    if (point_equal(ear[1], ear[0]) || point_equal(ear[1], ear[2]))
        return true;
    if (turn_at(corners, tip) <= 0)
        return false;
    rect box = rect_around(ear, 3);
    int left = column_of(shape, box.left), right = column_of(shape, box.right);
    for (int row = row_of(shape, box.top); row <= row_of(shape, box.bottom); row++) {
        for (int column = left; column <= right; column++) {
            uint32_t *link = &shape->cells[row * shape->cells_across + column];
            while (*link != NONE) {
                corner *other = &shape->corners[*link];
                if (other->clipped)
                    *link = other->next_in_cell;
                else if (lies_in_ear(ear, other->at) && turn_at(corners, *link) <= 0)
                    return false;
                else
                    link = &other->next_in_cell;
            }
        }
    }
    return true;
}

static face clip(corner *corners, uint32_t tip, bool last)
{
    corner *b = &corners[tip], *a = &corners[b->previous], *c = &corners[b->next];
    face ear = {{a->vertex, b->vertex, c->vertex},
                DEFAULT_MATERIAL,
                a->outline | b->outline << 1 | (last && c->outline) << 2};
    a->next = b->next;
    a->outline = false;
    c->previous = b->previous;
    b->clipped = true;
    return ear;
}

static bool triangulate_by_ears(triangulator *work, const vec3 *vertices, const uint32_t *indices,
                                uint32_t count, face *triangles)
{
    if (!array_resize(&work->corners, count))
        return false;
    corner *corners = work->corners.items;
    polygon shape = {.corners = corners};
    flatten(vertices, indices, count, corners);
    if (!index_reflex_corners(work, &shape, count))
        return false;

    /* A polygon that crosses itself can run out of ears. What is left of it is clipped anyhow. */
    uint32_t tip = 1, misses = 0;
    for (uint32_t left = count; left > 3;) {
        if (misses <= left && !is_ear(&shape, tip)) {
            tip = corners[tip].next;
            misses++;
            continue;
        }
        *triangles++ = clip(corners, tip, false);
        misses = misses > left-- ? misses : 0;
        /* Skipping a corner avoids a fan of slivers. */
        tip = corners[corners[tip].next].next;
    }
    *triangles = clip(corners, tip, true);
    return true;
}

bool triangulate(triangulator *work, const vec3 *vertices, const uint32_t *corners, size_t count,
                 face *triangles)
{
    if (count == 3) {
        *triangles = (face){{corners[0], corners[1], corners[2]}, DEFAULT_MATERIAL, ALL_SIDES};
        return true;
    }
    if (count > 4)
        return triangulate_by_ears(work, vertices, corners, (uint32_t)count, triangles);

    vec3 a = vertices[corners[0]], b = vertices[corners[1]], c = vertices[corners[2]],
         d = vertices[corners[3]];
    bool folds = vec3_dot(triangle_normal(a, b, c), triangle_normal(a, c, d)) < 0;
    split_quad(folds ? (uint32_t[]){corners[1], corners[2], corners[3], corners[0]} : corners,
               triangles);
    return true;
}
