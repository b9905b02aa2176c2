#include "vector/fills.h"

#include "order/key.h"
#include "order/quicksort.h"
#include "vector/tangle.h"
#include "vector/trim.h"

/* Where a run's paths were left. */
typedef struct run_output {
    const path_list *list;
    size_t first, end;
} run_output;

typedef struct fill_worker {
    fill_builder *builder;
    const frame *frame;
    const uint32_t *nodes; /* Of the run in hand. */
    key_array keys, covers;
    facet_list tangled;
    trimmer trimmer;
    outliner outliner;
    path_list paths;
    WORKER_PADDING;
} fill_worker;

void fill_builder_free(fill_builder *b)
{
    for (size_t i = 0; i < b->workers.count; i++) {
        fill_worker *worker = &b->workers.items[i];
        array_free(&worker->keys);
        array_free(&worker->covers);
        facets_free(&worker->tangled);
        trimmer_free(&worker->trimmer);
        outliner_free(&worker->outliner);
        path_list_free(&worker->paths);
    }
    array_free(&b->workers);
    array_free(&b->outputs);
    survey_free(&b->survey);
    graph_free(&b->graph);
    plan_free(&b->plan);
}

/* Viewers let the background through between polygons that abut, so an opaque one is also stroked.
 * On a translucent one, the stroke would itself be a seam. */
static bool finish_path(fill_worker *worker, uint32_t node)
{
    const graph_node *it = &worker->builder->graph.nodes.items[node];
    painter_path style = {.color = worker->builder->plan.colors.items[node],
                          .filled = true,
                          .opacity = face_opacity(worker->frame->scene, it->face),
                          .stroke_width = it->opaque ? worker->frame->options.seam : 0};
    return outline_flush(&worker->outliner, style, &worker->paths);
}

/* Adds a node's face, or a piece of it, less what the plan cuts from it. */
static bool add_shape(fill_worker *worker, uint32_t node, convex *shape)
{
    const key_array *cuts = &worker->builder->plan.cuts;
    worker->covers.count = 0;
    for (size_t i = keys_lower_bound(cuts->items, cuts->count, pair_key(node, 0));
         i < cuts->count && pair_high(cuts->items[i]) == node; i++)
        if (!array_push(&worker->covers, key_of_index((uint32_t)cuts->items[i])))
            return false;
    if (worker->covers.count == 0)
        return outline_add_polygon(&worker->outliner, shape->corners, shape->count);
    depth_plane plane;
    plane_of_face(worker->frame, worker->builder->graph.nodes.items[node].face, &plane);
    return trim(&worker->trimmer, worker->frame, shape, &plane, &worker->covers, &worker->outliner);
}

static bool paint_piece(void *context, size_t index, convex *piece)
{
    fill_worker *worker = context;
    return add_shape(worker, worker->nodes[index], piece) &&
           finish_path(worker, worker->nodes[index]);
}

/* Each face that shows has a facet, so the facets are in step with the nodes. */
static bool draw_tangle(fill_worker *worker, size_t count)
{
    if (!array_resize(&worker->keys, count))
        return false;
    for (size_t i = 0; i < count; i++)
        worker->keys.items[i] =
            key_of_index(worker->builder->graph.nodes.items[worker->nodes[i]].face);
    return facets_build(&worker->tangled, worker->frame, &worker->keys) &&
           untangle(worker->frame, &worker->tangled, &worker->builder->cuts, paint_piece, worker);
}

static bool draw_one_color(fill_worker *worker, size_t count)
{
    const frame *f = worker->frame;
    for (size_t i = 0; i < count; i++) {
        vec3 in_view[3];
        convex shape;
        view_corners(&f->view, f->scene, worker->builder->graph.nodes.items[worker->nodes[i]].face,
                     in_view);
        shape.count = facet_corners(f, in_view, shape.corners);
        if (!add_shape(worker, worker->nodes[i], &shape))
            return false;
    }
    return finish_path(worker, worker->nodes[0]);
}

static bool draw_run(void *context, size_t run, int worker_index)
{
    fill_builder *b = context;
    fill_worker *worker = &b->workers.items[worker_index];
    uint32_t first = run ? b->plan.run_ends.items[run - 1] : 0;
    size_t count = b->plan.run_ends.items[run] - first, first_path = worker->paths.paths.count;
    worker->nodes = b->graph.order.items + first;
    bool ok = b->graph.nodes.items[worker->nodes[0]].tangle ? draw_tangle(worker, count)
                                                            : draw_one_color(worker, count);
    b->outputs.items[run] = (run_output){&worker->paths, first_path, worker->paths.paths.count};
    return ok;
}

static bool draw_runs(fill_builder *b, const frame *f, path_list *out)
{
    if (b->workers.count == 0 && !array_fill(&b->workers, (size_t)pool_size(f->workers), 0))
        return false;
    for (size_t i = 0; i < b->workers.count; i++) {
        fill_worker *worker = &b->workers.items[i];
        worker->builder = b;
        worker->frame = f;
        worker->outliner.units = units_a_pixel(&f->options);
        worker->outliner.sides.count = 0;
        path_list_clear(&worker->paths);
    }
    bool ok = array_resize(&b->outputs, b->plan.run_ends.count) &&
              parallel_for(f->workers, b->outputs.count, draw_run, b);
    for (size_t i = 0; ok && i < b->outputs.count; i++)
        ok = path_list_append(out, b->outputs.items[i].list, b->outputs.items[i].first,
                              b->outputs.items[i].end);
    return ok;
}

bool fills_draw(fill_builder *b, const frame *f, const shader *s, path_list *out,
                painter_error *error)
{
    b->cuts.spent = 0;
    b->cuts.limit = MOST_CUTS;
    if (survey_find_visible(&b->survey, f) && survey_find_constraints(&b->survey, f) &&
        graph_build(&b->graph, f, &b->survey) && graph_sort(&b->graph, f) &&
        plan_runs(&b->plan, &b->graph, f, s) && plan_cuts(&b->plan, &b->graph, &b->cuts) &&
        draw_runs(b, f, out))
        return true;
    if (allowance_is_overdrawn(&b->survey.overlaps))
        return FAIL(
            error, PAINTER_TOO_COMPLEX,
            "faces overlap in over %d places, too many to draw as polygons; write a PNG instead",
            MOST_OVERLAPS);
    if (allowance_is_overdrawn(&b->cuts))
        return FAIL(error, PAINTER_TOO_COMPLEX,
                    "drawing this scene as polygons would take over %d cuts; write a PNG instead",
                    MOST_CUTS);
    return FAIL_MEMORY(error);
}
