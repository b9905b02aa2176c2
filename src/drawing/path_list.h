/* A drawing under construction: paths, made of contours, made of points on the output's grid. */
#ifndef DRAWING_PATH_LIST_H
#define DRAWING_PATH_LIST_H

#include "base/hash_table.h"
#include "base/vec.h"

/* In points. XML readers refuse an attribute of over 10 MB. */
enum { LONGEST_STROKE = 8192, LONGEST_FILL = 500000 };

typedef ARRAY(painter_point) point_array;

/* Start it zeroed. */
typedef struct path_list {
    ARRAY(painter_path) paths;
    ARRAY(painter_contour) contours;
    point_array points;
    ARRAY(painter_layer) layers;
} path_list;

void path_list_clear(path_list *list);
void path_list_free(path_list *list);

/* Starts a path that looks like `style`. */
bool path_list_begin(path_list *list, painter_path style);

/* Adds a contour to the last path. */
bool path_list_add_contour(path_list *list, const painter_point *points, size_t count);

/* Adds copies of another list's paths, without the empty ones. */
bool path_list_append(path_list *list, const path_list *from, size_t first, size_t end);

/* Makes a layer of the paths from `first` on. Its outline is a copy of a path of another list. */
bool path_list_add_layer(path_list *list, size_t first, double seam, const path_list *from,
                         size_t outline);

/* Adds a copy of all of another list. */
bool path_list_append_all(path_list *list, const path_list *from);

static inline int units_a_pixel(const painter_options *options)
{
    static const int powers[] = {1, 10, 100, 1000, 10000};
    return powers[options->decimals];
}

/* A cast is quicker than floor(), and rounds down too once the number has been made positive. */
static inline painter_point on_grid(point p, double units)
{
    const int64_t shift = (int64_t)1 << 31;
    return (painter_point){(int32_t)((int64_t)(p.x * units + ((double)shift + 0.5)) - shift),
                           (int32_t)((int64_t)(p.y * units + ((double)shift + 0.5)) - shift)};
}

/* Equal for equal points, and sorted by row. */
static inline uint64_t grid_key(painter_point p)
{
    return pair_key((uint32_t)p.y ^ 0x80000000U, (uint32_t)p.x ^ 0x80000000U);
}

static inline painter_point grid_point(uint64_t key)
{
    return (painter_point){(int32_t)((uint32_t)key ^ 0x80000000U),
                           (int32_t)(pair_high(key) ^ 0x80000000U)};
}

static inline uint32_t grid_hash(painter_point p)
{
    return hash_of_one(grid_key(p));
}

/* A stroked contour that comes back to its start. */
static inline bool trail_is_loop(const painter_point *points, size_t count)
{
    return count > 3 && grid_key(points[0]) == grid_key(points[count - 1]);
}

/* Adds a point to a line of them, in place of the last if that would add nothing. */
static inline bool polyline_extend(point_array *points, painter_point p)
{
    if (points->count >= 2) {
        painter_point a = points->items[points->count - 2], b = *array_last(points);
        int64_t x1 = b.x - a.x, y1 = b.y - a.y, x2 = p.x - b.x, y2 = p.y - b.y;
        points->count -= x1 * y2 == x2 * y1 && x1 * x2 + y1 * y2 > 0;
    }
    return array_push(points, p);
}

#endif
