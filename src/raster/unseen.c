#include "raster/unseen.h"

#include "edges/select.h"
#include "raster/tile.h"

/* With fewer faces, tracing them all costs less than a first pass over the pixels. */
enum { MOST_PIXELS_A_FACE = 64 };

/* Any edge must do in place of any other. */
static bool edges_are_alike(const frame *f, const shader *s)
{
    return edges_wanted(&f->options) == PAINTER_EDGES_ALL && !s->edges_follow_faces && !s->marks &&
           f->scene->lines.count == 0;
}

static bool nearest_hides_all(const frame *f)
{
    return f->options.order == PAINTER_ORDER_EXACT && !f->casts_rays &&
           f->options.style != PAINTER_STYLE_WIREFRAME &&
           f->options.hidden == PAINTER_HIDDEN_NONE && !f->scene->has_translucency;
}

bool find_unseen_faces(raster *r, frame *f, const shader *s)
{
    size_t faces = f->scene->faces.count;
    if (!edges_are_alike(f, s) || !nearest_hides_all(f) ||
        (size_t)f->options.width * (size_t)f->options.height > MOST_PIXELS_A_FACE * faces)
        return true;
    int n = samples_across(f);
    point corner_sample = sample_offset(n, 0);
    double reach = stroke_radius(f, false, n) + point_distance(corner_sample, (point){0.5, 0.5});
    if (!raster_chart_nearness(r, f) ||
        !array_resize(&f->unseen, (faces + FACES_A_BATCH - 1) / FACES_A_BATCH))
        return false;
    face_sifter sifter = {f, r->nearness.items, snap(reach) + 2};
    return parallel_for(f->workers, run_count(faces), CHOOSE_KERNEL(f->instructions, sift_face_run),
                        &sifter);
}
