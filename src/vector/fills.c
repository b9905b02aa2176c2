#include "vector/fills.h"

#include "order/key.h"
#include "order/quicksort.h"
#include "paths/outline.h"
#include "vector/trim.h"

/* Where a run's paths were left. */
typedef struct run_output {
    const path_list *list;
    size_t first, end;
} run_output;

/* A side in a tangle, kept until its layer's turn. */
typedef struct layered_side {
    uint32_t node;
    point from, to;
} layered_side;

typedef struct fill_worker {
    fill_builder *builder;
    const frame *frame;
    const uint32_t *nodes; /* Of the run in hand. */
    uint32_t node;
    key_array others, side_keys;
    ARRAY(layered_side) sides;
    ARRAY(rect) boxes;
    trimmer trimmer;
    outliner outliner;
    path_list paths;
    WORKER_PADDING;
} fill_worker;

void fill_builder_free(fill_builder *b)
{
    for (size_t i = 0; i < b->workers.count; i++) {
        fill_worker *worker = &b->workers.items[i];
        array_free(&worker->others);
        array_free(&worker->side_keys);
        array_free(&worker->sides);
        array_free(&worker->boxes);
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

static const graph_node *node_at(const fill_worker *worker, uint32_t node)
{
    return &worker->builder->graph.nodes.items[node];
}

static void shape_of(const fill_worker *worker, uint32_t node, convex *shape)
{
    const frame *f = worker->frame;
    vec3 in_view[3];
    view_corners(&f->view, f->scene, node_at(worker, node)->face, in_view);
    shape->count = facet_corners(f, in_view, shape->corners);
}

static bool take_side(void *context, uint32_t layer, point from, point to)
{
    fill_worker *worker = context;
    if (!node_at(worker, worker->node)->tangle)
        return outline_add_side(&worker->outliner, from, to);
    return array_push(&worker->side_keys, pair_key(layer, (uint32_t)worker->sides.count)) &&
           array_push(&worker->sides, (layered_side){worker->node, from, to});
}

/* Outlines a node's face, as the plan's cuts and the faces already in `others` leave it. */
static bool add_face(fill_worker *worker, uint32_t node)
{
    const key_array *cuts = &worker->builder->plan.cuts;
    for (size_t i = keys_lower_bound(cuts->items, cuts->count, pair_key(node, 0));
         i < cuts->count && pair_high(cuts->items[i]) == node; i++)
        if (!array_push(&worker->others, key_of_index((uint32_t)cuts->items[i])))
            return false;
    convex shape;
    shape_of(worker, node, &shape);
    if (worker->others.count == 0 && !node_at(worker, node)->tangle)
        return outline_add_polygon(&worker->outliner, shape.corners, shape.count);
    depth_plane plane;
    plane_of_face(worker->frame, node_at(worker, node)->face, &plane);
    worker->node = node;
    bool ok = trim(&worker->trimmer, &shape, &plane, &worker->others);
    worker->others.count = 0;
    return ok;
}

static bool draw_one_color(fill_worker *worker, size_t count)
{
    enum { AHEAD = 4 };
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            face_prefetch_corners(worker->frame->scene,
                                  node_at(worker, worker->nodes[i + AHEAD])->face);
        if (!add_face(worker, worker->nodes[i]))
            return false;
    }
    return finish_path(worker, worker->nodes[0]);
}

/* The faces of one layer never overlap, so those of one paint can share a path. */
static bool draw_layers(fill_worker *worker)
{
    const key_array *keys = &worker->side_keys;
    quicksort(keys->items, keys->count);
    bool ok = true;
    for (size_t i = 0; ok && i < keys->count; i++) {
        const layered_side *side = &worker->sides.items[(uint32_t)keys->items[i]];
        bool last = i + 1 == keys->count ||
                    pair_high(keys->items[i + 1]) != pair_high(keys->items[i]) ||
                    !plan_paints_alike(&worker->builder->plan, &worker->builder->graph,
                                       worker->frame->scene, side->node,
                                       worker->sides.items[(uint32_t)keys->items[i + 1]].node);
        ok = outline_add_side(&worker->outliner, side->from, side->to) &&
             (!last || finish_path(worker, side->node));
    }
    return ok;
}

static bool draw_tangle(fill_worker *worker, size_t count)
{
    enum { BOX_TESTS_A_CUT = 1024 };
    worker->sides.count = worker->side_keys.count = 0;
    bool ok = allowance_spend(&worker->builder->cuts, count * count / BOX_TESTS_A_CUT) &&
              array_resize(&worker->boxes, count);
    for (size_t i = 0; ok && i < count; i++) {
        convex shape;
        shape_of(worker, worker->nodes[i], &shape);
        worker->boxes.items[i] = convex_box(&shape);
    }
    for (size_t i = 0; ok && i < count; i++) {
        for (size_t k = 0; ok && k < count; k++)
            if (rects_touch(worker->boxes.items[i], worker->boxes.items[k]) && k != i)
                ok = array_push(&worker->others,
                                key_of_index(node_at(worker, worker->nodes[k])->face));
        ok = ok && add_face(worker, worker->nodes[i]);
    }
    return ok && draw_layers(worker);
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
        worker->outliner.sides.count = worker->others.count = 0;
        worker->trimmer.frame = f;
        worker->trimmer.cuts = &b->cuts;
        worker->trimmer.take = take_side;
        worker->trimmer.context = worker;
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
