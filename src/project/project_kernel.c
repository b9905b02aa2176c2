/* Projects a run of vertices, in a loop that the compiler makes wide. */
#include "project/frame.h"

SPECIALIZED void project(view v, bool perspective, const vec3 *restrict vertices, size_t count,
                         screen_vertex *restrict projected)
{
    enum { BATCH = 64 };
    v.perspective = perspective;
    for (size_t first = 0; first < count; first += BATCH) {
        size_t size = count - first < BATCH ? count - first : BATCH;
        int32_t x[BATCH], y[BATCH];
        double z[BATCH];
        for (size_t i = 0; i < size; i++) {
            vec3 p = view_point(&v, vertices[first + i]);
            point at = view_project(&v, p);
            bool usable = (p.z >= v.near) & (fabs(at.x - v.center.x) <= GUARD_BAND) &
                          (fabs(at.y - v.center.y) <= GUARD_BAND);
            x[i] = snap(usable ? at.x : (double)NEEDS_CLIPPING / SUBPIXELS);
            y[i] = snap(usable ? at.y : 0);
            z[i] = p.z;
        }
        for (size_t i = 0; i < size; i++)
            projected[first + i] = (screen_vertex){x[i], y[i], z[i]};
    }
}

bool KERNEL(project_run)(void *context, size_t run, int worker)
{
    (void)worker;
    const frame *f = context;
    size_t first = run * RUN_LENGTH, count = run_end(run, f->vertices.count) - first;
    if (f->view.perspective)
        project(f->view, true, f->scene->vertices.items + first, count, f->vertices.items + first);
    else
        project(f->view, false, f->scene->vertices.items + first, count, f->vertices.items + first);
    return true;
}
