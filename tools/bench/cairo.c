/* The usual way to write a painter: qsort() by centroid, and one aliased Cairo fill a face. It has
 * the faults of that order, and skips faces that would need clipping. */
#include "bench.h"

#include <cairo.h>

typedef struct sorted_face {
    float depth;
    uint32_t index;
} sorted_face;

typedef struct cairo_painter {
    const painter_scene *scene;
    view view;
    cairo_t *cairo;
    vec3 *projected;
    sorted_face *order;
} cairo_painter;

static int far_to_near(const void *left, const void *right)
{
    float a = ((const sorted_face *)left)->depth, b = ((const sorted_face *)right)->depth;
    return (a < b) - (a > b);
}

static void paint(void *context)
{
    const cairo_painter *p = context;
    size_t count = 0;
    for (size_t i = 0; i < p->scene->vertices.count; i++) {
        vec3 in_view = view_point(&p->view, p->scene->vertices.items[i]);
        point at = view_project(&p->view, in_view);
        p->projected[i] = (vec3){at.x, at.y, in_view.z > 1e-3 ? in_view.z : NAN};
    }
    for (uint32_t i = 0; i < p->scene->faces.count; i++) {
        const uint32_t *c = p->scene->faces.items[i].corners;
        p->order[count] = (sorted_face){
            (float)(p->projected[c[0]].z + p->projected[c[1]].z + p->projected[c[2]].z), i};
        count += !isnan(p->order[count].depth);
    }
    qsort(p->order, count, sizeof *p->order, far_to_near);
    cairo_set_source_rgb(p->cairo, 1, 1, 1);
    cairo_paint(p->cairo);
    for (size_t i = 0; i < count; i++) {
        double gray = p->order[i].index % 200 / 255.0;
        cairo_set_source_rgb(p->cairo, gray, gray, gray);
        for (int k = 0; k < 3; k++) {
            vec3 corner = p->projected[p->scene->faces.items[p->order[i].index].corners[k]];
            cairo_line_to(p->cairo, corner.x, corner.y);
        }
        cairo_fill(p->cairo);
    }
}

double time_cairo_frame(const subject *it)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_painter p = {it->scene, it->view, cairo_create(surface),
                       calloc(it->scene->vertices.count, sizeof(vec3)),
                       calloc(it->scene->faces.count + 1, sizeof(sorted_face))};
    require(p.projected && p.order, "memory");
    cairo_set_antialias(p.cairo, CAIRO_ANTIALIAS_NONE);
    double best[2];
    race(paint, paint, &p, best);
    require(cairo_status(p.cairo) == CAIRO_STATUS_SUCCESS, "a frame from Cairo");
    cairo_destroy(p.cairo);
    cairo_surface_destroy(surface);
    free(p.projected);
    free(p.order);
    return lesser(best[0], best[1]);
}
