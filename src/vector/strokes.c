#include "vector/strokes.h"

#include "edges/select.h"
#include "order/key.h"
#include "order/quicksort.h"
#include "project/clip.h"
#include "vector/occlusion.h"

typedef struct stroke_job {
    stroke_finder *finder;
    const frame *frame;
    const shader *shader;
    const edge_table *edges;
    uint32_t edge_count, source_count;
    rect window;
    bool occluded;
} stroke_job;

typedef struct stroke_worker {
    const stroke_job *job;
    cell_walker walker;
    key_array sources;
    range_array parts;
    stroke_array found;
    WORKER_PADDING;
} stroke_worker;

void stroke_finder_free(stroke_finder *finder)
{
    for (size_t i = 0; i < finder->workers.count; i++) {
        stroke_worker *worker = &finder->workers.items[i];
        cell_walker_free(&worker->walker);
        array_free(&worker->sources);
        array_free(&worker->parts);
        array_free(&worker->found);
    }
    array_free(&finder->workers);
    array_free(&finder->strokes);
    array_free(&finder->line_keys);
    array_free(&finder->line_ranks);
    bins_free(&finder->faces);
    bins_free(&finder->segments);
}

static edge_sides sides_of_source(const stroke_job *job, uint32_t source)
{
    return source < job->edge_count ? edge_table_sides(job->edges, source) : (edge_sides){0};
}

/* Returns whether any of it is in the window. */
static bool project_source(const stroke_job *job, uint32_t source, segment *s)
{
    const painter_scene *scene = job->frame->scene;
    const view *v = &job->frame->view;
    vec3 ends[2];
    for (uint32_t k = 0; k < 2; k++) {
        uint32_t vertex = source < job->edge_count
                              ? side_vertex(scene, *edge_table_sides(job->edges, source).first, k)
                              : scene->lines.items[source - job->edge_count].ends[k];
        ends[k] = view_point(v, scene->vertices.items[vertex]);
    }
    if (!clip_segment(v, ends, job->window))
        return false;
    *s = (segment){{view_project(v, ends[0]), view_project(v, ends[1])},
                   {view_nearness(v, ends[0].z), view_nearness(v, ends[1].z)},
                   source};
    return fabs(s->ends[0].x - s->ends[1].x) + fabs(s->ends[0].y - s->ends[1].y) > SLIVER;
}

static bool add_stroke(stroke_worker *worker, const segment *s, range part)
{
    const stroke_job *job = worker->job;
    point from = point_between(s->ends[0], s->ends[1], part.low);
    point to = point_between(s->ends[1], s->ends[0], 1 - part.high);
    stroke added = {{(float)from.x, (float)to.x},
                    {(float)from.y, (float)to.y},
                    job->shader->edge_color,
                    UINT32_MAX};
    if (s->source >= job->edge_count) {
        added.color = shade_line(job->shader, s->source - job->edge_count);
        added.rank = job->finder->line_ranks.items[s->source - job->edge_count];
    }
    return array_push(&worker->found, added);
}

/* Bins the drawn edges and the lines or, where nothing can hide them, takes them whole. */
static bool collect_sources(void *context, size_t run, int worker)
{
    const stroke_job *job = context;
    tile_bins *bins = &job->finder->segments;
    bool ok = true;
    for (uint32_t i = (uint32_t)(run * RUN_LENGTH); i < run_end(run, job->source_count); i++) {
        segment s;
        if ((i < job->edge_count && !edge_is_drawn(job->frame, sides_of_source(job, i))) ||
            !project_source(job, i, &s))
            continue;
        ok &= job->occluded ? bins_add_shape(bins, &bins->writers.items[worker], i, s.ends, 2, 0)
                            : add_stroke(&job->finder->workers.items[worker], &s, (range){0, 1});
    }
    return ok;
}

/* The nearness that puts a segment at its turn among a tile's facets, outside the exact order. */
static double level_among(const stroke_job *job, uint32_t source, const key_array *keys)
{
    edge_sides sides = sides_of_source(job, source);
    uint64_t key = sides.first ? UINT64_MAX : line_key(job->frame, source - job->edge_count);
    for (const uint32_t *side = sides.first; side != sides.end; side++) {
        uint64_t of_face = face_key(job->frame, side_face(*side));
        key = of_face < key ? of_face : key;
    }
    size_t low = 0, high = keys->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (keys->items[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return 0.5 - (double)low;
}

static bool trace_cell(void *context, const cell *leaf)
{
    stroke_worker *worker = context;
    for (size_t i = 0; i < leaf->segment_count; i++) {
        const segment *s = &worker->walker.segments.items[leaf->segments[i]];
        if (!find_visible_parts(&worker->walker, leaf, s, sides_of_source(worker->job, s->source),
                                &worker->parts))
            return false;
        for (size_t k = 0; k < worker->parts.count; k++)
            if (!add_stroke(worker, s, worker->parts.items[k]))
                return false;
    }
    return true;
}

static bool trace_tile(void *context, size_t tile, int worker_index)
{
    const stroke_job *job = context;
    stroke_finder *finder = job->finder;
    stroke_worker *worker = &finder->workers.items[worker_index];
    cell_walker *walker = &worker->walker;
    if (!bins_sorted_keys(&finder->segments, tile, &worker->sources))
        return false;
    if (worker->sources.count == 0)
        return true;
    if (!bins_sorted_keys(&finder->faces, tile, &walker->keys) ||
        !facets_build(&walker->list, job->frame, rect_grown(job->window, 1), &walker->keys) ||
        !array_resize(&walker->segments, worker->sources.count))
        return false;
    for (size_t i = 0; i < worker->sources.count; i++) {
        segment *s = &walker->segments.items[i];
        project_source(job, (uint32_t)worker->sources.items[i], s);
        if (job->frame->options.order != PAINTER_ORDER_EXACT)
            s->nearness[0] = s->nearness[1] = level_among(job, s->source, &walker->keys);
    }
    return walk_cells(walker, bins_tile_rect(&finder->faces, tile), WALK_SEGMENTS_ONLY, trace_cell,
                      worker);
}

static bool rank_lines(stroke_finder *finder, const frame *f)
{
    size_t count = f->scene->lines.count;
    if (!array_resize(&finder->line_keys, count) || !array_resize(&finder->line_ranks, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        finder->line_keys.items[i] = line_key(f, i);
    quicksort(finder->line_keys.items, count);
    for (uint32_t i = 0; i < count; i++)
        finder->line_ranks.items[key_index(finder->line_keys.items[i]) - f->scene->faces.count] = i;
    return true;
}

static bool prepare_workers(stroke_finder *finder, const stroke_job *job)
{
    if (finder->workers.count == 0 &&
        !array_fill(&finder->workers, (size_t)pool_size(job->frame->workers), 0))
        return false;
    for (size_t i = 0; i < finder->workers.count; i++) {
        stroke_worker *worker = &finder->workers.items[i];
        worker->job = job;
        worker->walker.frame = job->frame;
        worker->found.count = 0;
    }
    return true;
}

bool strokes_find(stroke_finder *finder, const frame *f, const shader *s)
{
    const painter_options *options = &f->options;
    double margin = options->line_width / 2 + 1;
    stroke_job job = {.finder = finder,
                      .frame = f,
                      .shader = s,
                      .window = rect_grown(frame_window(f), margin),
                      .occluded = options->style != PAINTER_STYLE_WIREFRAME};
    finder->strokes.count = 0;
    if (edges_wanted(options) != PAINTER_EDGES_NONE) {
        if (!(job.edges = scene_edge_table(f->scene, f->workers)))
            return false;
        job.edge_count = (uint32_t)job.edges->count;
    }
    job.source_count = job.edge_count + (uint32_t)f->scene->lines.count;
    if (job.source_count == 0)
        return true;

    if (!prepare_workers(finder, &job) || !rank_lines(finder, f))
        return false;
    if (job.occluded && (!bin_facets(f, margin, &finder->faces) ||
                         !bins_reset(&finder->segments, options->width, options->height, margin,
                                     finder->faces.tile_bits, pool_size(f->workers))))
        return false;
    if (!parallel_for(f->workers, run_count(job.source_count), collect_sources, &job) ||
        (job.occluded &&
         !parallel_for(f->workers, bins_tile_count(&finder->faces), trace_tile, &job)))
        return false;
    for (size_t i = 0; i < finder->workers.count; i++) {
        const stroke_array *found = &finder->workers.items[i].found;
        if (found->count > 0 && !array_append(&finder->strokes, found->items, found->count))
            return false;
    }
    return true;
}
