/* From a plot's paths and markers to a scene. */
#include "python/plot.h"

#include "python/trapezoids.h"
#include "scene/attributes.h"

enum { STEPS_OF_CURVE = 16, MOST_UNSWEPT = 128 };

/* In pixels. What lies farther out, as data can that is far past the limits, leaves a gap. */
#define FARTHEST_POINT 1e7

/* A connected run of a path. */
typedef struct ring {
    uint32_t first, count;
    bool closed;
} ring;

/* One path, with its curves made straight. */
typedef struct flat_path {
    vec3_array points;
    ARRAY(ring) rings;

    vec3_array ends;    /* Of its sides. */
    vec3_array pressed; /* Onto the picture. */
    triangulator splitter;
} flat_path;

EXPORT plot *python_plot_new(int left, int bottom, int width, int height, painter_error *error)
{
    plot *p = calloc(1, sizeof *p);
    if (!p || !(p->scene = painter_scene_new(error)) || !scene_start_object(p->scene, 0, 0)) {
        painter_scene_free(p ? p->scene : NULL);
        free(p);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    p->window = (rect){left, bottom, left + width, bottom + height};
    return p;
}

EXPORT void python_plot_free(plot *p)
{
    painter_scene_free(p->scene);
    array_free(&p->marks);
    array_free(&p->points);
    array_free(&p->codes);
    array_free(&p->pens);
    array_free(&p->places);
    free(p);
}

painter_options plot_options(plot *p)
{
    scene_commit(p->scene, NULL);
    painter_options options = painter_options_default();
    point middle = rect_middle(p->window);
    options.width = (int)(p->window.right - p->window.left);
    options.height = (int)(p->window.bottom - p->window.top);
    double front = p->scene->vertices.count > 0 ? p->scene->upper.z : 0;
    options.eye = (vec3){middle.x, middle.y, front + options.height};
    options.target = (vec3){middle.x, middle.y, front};
    options.up = (vec3){0, 1, 0};
    options.fov = 2 * atan(0.5) * 180 / M_PI;
    options.projection = PAINTER_ORTHOGRAPHIC;
    options.lighting = PAINTER_LIGHTING_NONE;
    options.palette = PAINTER_PALETTE_COLOR;
    options.background = gray(NAN);
    options.samples = 16;
    return options;
}

static bool find_material(painter_scene *scene, uint32_t *known, double opacity, double width)
{
    if (*known)
        return true;
    material added = default_material;
    added.opacity = opacity;
    added.line_width = width;
    *known = (uint32_t)scene->materials.count;
    return scene_add_material(scene, span_of(""), added);
}

bool plot_set_width(plot *p, size_t index, double width)
{
    int whole = (int)ceil(clamp(width, 1, WIDEST_LINE));
    bool ok = find_material(p->scene, &p->material_of_width[whole], 1, whole);
    p->scene->lines.items[index].material = p->material_of_width[whole];
    return ok;
}

/* ---- Rings ---- */

static bool is_usable(vec3 p)
{
    return fabs(p.x) + fabs(p.y) + fabs(p.z) < FARTHEST_POINT;
}

static bool add_curve(flat_path *flat, const vec3 *controls, int degree)
{
    vec3 start = *array_last(&flat->points);
    for (int step = 1; step < STEPS_OF_CURVE; step++) {
        vec3 at[4] = {start};
        memcpy(at + 1, controls, (size_t)degree * sizeof(vec3));
        for (int left = degree; left > 0; left--)
            for (int k = 0; k < left; k++)
                at[k] = vec3_step(at[k], vec3_sub(at[k + 1], at[k]), (double)step / STEPS_OF_CURVE);
        if (is_usable(at[0]) && !array_push(&flat->points, at[0]))
            return false;
    }
    return true;
}

static bool flatten(flat_path *flat, const vec3 *points, const uint8_t *codes, size_t count,
                    bool closed)
{
    flat->points.count = flat->rings.count = 0;
    bool open = false;
    for (size_t i = 0; i < count; i++) {
        int code = codes[i];
        if (code == CLOSE && open)
            array_last(&flat->rings)->closed = true;
        if ((code == QUADRATIC || code == CUBIC) && open && i + (size_t)code - 2 < count) {
            if (!add_curve(flat, points + i, code - 1))
                return false;
            i += (size_t)code - 2;
        }
        bool usable = code != CLOSE && is_usable(points[i]), starts = !open || code == MOVE_TO;
        if (!(open = usable))
            continue;
        if ((starts && !array_push(&flat->rings, (ring){(uint32_t)flat->points.count, 0, false})) ||
            !array_push(&flat->points, points[i]))
            return false;
        ring *last = array_last(&flat->rings);
        last->count = (uint32_t)flat->points.count - last->first;
    }
    if (closed && flat->rings.count == 1)
        flat->rings.items->closed = true;
    return true;
}

/* ---- Faces ---- */

static bool crosses_itself(const vec3 *at, size_t count)
{
    for (size_t i = 2; i < count; i++) {
        point a = {at[i].x, at[i].y}, b = {at[(i + 1) % count].x, at[(i + 1) % count].y};
        for (size_t k = i + 1 == count; k + 1 < i; k++) {
            point c = {at[k].x, at[k].y}, d = {at[k + 1].x, at[k + 1].y};
            if (point_turn(a, b, c) * point_turn(a, b, d) < 0 &&
                point_turn(c, d, a) * point_turn(c, d, b) < 0)
                return true;
        }
    }
    return false;
}

/* A polygon may be bent, and is split as it looks in the picture, so as not to hide its own edges.
 */
static bool add_polygon(painter_scene *scene, flat_path *flat, size_t first, size_t count)
{
    if (!array_resize(&flat->pressed, count) || !array_make_room(&scene->faces, count - 2))
        return false;
    for (size_t i = 0; i < count; i++)
        flat->pressed.items[i] =
            (vec3){scene->vertices.items[first + i].x, scene->vertices.items[first + i].y, 0};
    if (!triangulate_run(&flat->splitter, flat->pressed.items, count, (uint32_t)first,
                         scene->faces.items + scene->faces.count))
        return false;
    scene->faces.count += count - 2;
    return true;
}

static bool add_faces(painter_scene *scene, flat_path *flat)
{
    const vec3 *at = flat->points.items;
    size_t first = scene->vertices.count, count = flat->points.count;
    count -= count > 3 && vec3_equal(at[0], at[count - 1]);
    if (flat->rings.count == 1 && count <= MOST_UNSWEPT && !crosses_itself(at, count))
        return array_append(&scene->vertices, at, count) && add_polygon(scene, flat, first, count);
    bool ok = true;
    flat->ends.count = 0;
    for (const ring *r = flat->rings.items; r <= array_last(&flat->rings); r++)
        for (uint32_t i = 0; ok && i < r->count; i++)
            ok = array_push(&flat->ends, at[r->first + i]) &&
                 array_push(&flat->ends, at[r->first + (i + 1) % r->count]);
    ok = ok && trapezoids_cut(&flat->ends, &scene->vertices);
    for (; ok && first < scene->vertices.count; first += 4)
        ok = add_polygon(scene, flat, first, 4);
    return ok;
}

static bool add_fill(plot *p, flat_path *flat, const double rgba[4])
{
    painter_scene *scene = p->scene;
    int alpha = rgba[3] > 0 ? (int)(lesser(rgba[3], 1) * 255 + 0.5) : 0;
    size_t first = scene->faces.count;
    if (alpha == 0 || flat->points.count < 3)
        return true;
    if (!find_material(scene, &p->material_of_alpha[alpha], alpha / 255.0, 0) ||
        !add_faces(scene, flat))
        return false;
    for (size_t i = first; i < scene->faces.count; i++)
        scene->faces.items[i].material = p->material_of_alpha[alpha];
    return color_last_faces(scene, first,
                            OWN_COLOR | color_pack((painter_color){rgba[0], rgba[1], rgba[2]}));
}

/* ---- Lines and markers ---- */

static bool add_line(plot *p, uint32_t ends_apart, uint32_t pen, line_place place)
{
    uint32_t end = (uint32_t)p->scene->vertices.count - 1;
    return array_push(&p->scene->lines, (line){{end - ends_apart, end}, DEFAULT_MATERIAL}) &&
           array_push(&p->pens, pen) && array_push(&p->places, place);
}

static bool add_polyline(plot *p, const vec3 *at, ring r, uint32_t pen, double lift)
{
    vec3_array *vertices = &p->scene->vertices;
    double start = 0;
    bool ok = array_push(vertices, (vec3){at->x, at->y, at->z + lift});
    for (uint32_t i = 1; ok && i < r.count + r.closed; i++) {
        vec3 to = at[i % r.count], from = *array_last(vertices);
        double length = point_distance((point){from.x, from.y}, (point){to.x, to.y});
        ok = length < 1e-3 || (array_push(vertices, (vec3){to.x, to.y, to.z + lift}) &&
                               add_line(p, 1, pen, (line_place){start, .dot = NO_INDEX}));
        start += length < 1e-3 ? 0 : length;
    }
    if (ok && start > 0) {
        array_last(&p->places)->last = true;
        array_last(&p->places)->loops = r.closed;
    }
    return ok;
}

/* Each path has a size, a fill, a pen or -1, a lift toward the eye for its line, and whether it is
 * closed. */
EXPORT bool python_plot_add_paths(plot *p, const vec3 *points, const uint8_t *codes,
                                  const int64_t *sizes, size_t count, const double (*fills)[4],
                                  const int32_t *pens, const double *lifts, const bool *closed,
                                  painter_error *error)
{
    flat_path flat = {0};
    bool ok = true;
    for (size_t i = 0, first = 0; ok && i < count; first += (size_t)sizes[i++]) {
        ok = flatten(&flat, points + first, codes + first, (size_t)sizes[i], closed[i]) &&
             add_fill(p, &flat, fills[i]);
        for (size_t k = 0; ok && pens[i] >= 0 && k < flat.rings.count; k++)
            ok = add_polyline(p, flat.points.items + flat.rings.items[k].first, flat.rings.items[k],
                              (uint32_t)pens[i], lifts[i]);
    }
    array_free(&flat.points);
    array_free(&flat.rings);
    array_free(&flat.ends);
    array_free(&flat.pressed);
    triangulator_free(&flat.splitter);
    return ok || FAIL_MEMORY(error);
}

/* A marker is the round dot that holds it. It has the pen of its line, which never passes over it;
 * or -1. */
EXPORT bool python_plot_add_dots(plot *p, const vec3 *centers, const double *widths,
                                 const int32_t *pens, size_t count, painter_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!is_usable(centers[i]) || !(widths[i] > 0))
            continue;
        if (!array_push(&p->scene->vertices, centers[i]) ||
            !add_line(p, 0, (uint32_t)pens[i] & 0xffffff, (line_place){.dot = i}) ||
            !plot_set_width(p, p->pens.count - 1, widths[i]))
            return FAIL_MEMORY(error);
    }
    return true;
}
