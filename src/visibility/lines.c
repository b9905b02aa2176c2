#include "visibility/lines.h"

#include "view/bin_boxes.h"
#include "view/edges.h"
#include "visibility/back_faces.h"
#include "visibility/collinear.h"
#include "visibility/line_tile.h"

enum { SOURCES_A_ROUND = 1 << 17, MOST_BANDS = 8 };

/* Where the strokes of one run or tile were left. */
typedef struct job_output {
    const tracer *maker;
    size_t first, end, first_patch, end_patch;
} job_output;

static void free_tracers(stroke_finder *finder)
{
    for (size_t i = 0; i < finder->tracers.count; i++)
        tracer_free(&finder->tracers.items[i]);
    array_free(&finder->tracers);
    array_free(&finder->outputs);
}

void stroke_finder_free(stroke_finder *finder)
{
    free_tracers(finder);
    bins_free(&finder->faces);
    bins_free(&finder->segments);
    array_free(&finder->result.runs);
    patch_list_free(&finder->result.patches);
    array_free(&finder->back_faces);
    array_free(&finder->loads);
    array_free(&finder->round_starts);
    array_free(&finder->strokes);
    array_free(&finder->lines);
    sources_free(&finder->sources);
}

static bool faces_matter(const frame *f)
{
    return f->scene->faces.count > 0 &&
           (faces_hide_lines(&f->options) || crossings_wanted(&f->options));
}

static bool needs_tiles(const sources *all)
{
    return faces_matter(all->frame) || all->several_inks;
}

/* Bins what it can by the snapped ends. Leaves the others in `numbers` and `count`. */
static bool bin_short_sources(const sources *all, tile_bins *bins, int worker, uint64_t *numbers,
                              size_t *count)
{
    box_batch boxes;
    boxes.count = (int)*count;
    boxes.pending = EVERY_BIT;
    for (int i = 0; i < boxes.count; i++) {
        const screen_vertex *
            a = &all->frame->primitives.vertices.items[source_vertex(all, (uint32_t)numbers[i], 0)],
           *b = &all->frame->primitives.vertices.items[source_vertex(all, (uint32_t)numbers[i], 1)];
        box_batch_put(&boxes, i, (int32_t[]){a->x, b->x}, (int32_t[]){a->y, b->y}, 0);
        boxes.keys[i] = numbers[i];
    }
    bool ok = CHOOSE_KERNEL(all->frame->instructions, bin_boxes)(bins, &bins->writers.items[worker],
                                                                 0, &boxes);
    *count = 0;
    FOR_EACH_BIT (i, boxes.pending)
        numbers[(*count)++] = boxes.keys[i];
    return ok;
}

/* Drops the edges that have only back faces, and counts what is left. */
static size_t drop_back_edges(const sources *all, const uint8_t *back_faces, uint64_t *numbers,
                              size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        edge_sides sides = source_sides(all, (uint32_t)numbers[i]);
        bool hidden = sides.first != NULL;
        for (const uint32_t *side = sides.first; hidden && side < sides.end; side++)
            hidden = back_faces[side_face(*side)];
        numbers[kept] = numbers[i];
        kept += !hidden;
    }
    return kept;
}

static bool collect_sources(void *context, size_t run, int worker)
{
    stroke_finder *finder = context;
    const sources *all = &finder->sources;
    tile_bins *bins = &finder->segments;
    bool ok = true, binned = needs_tiles(all);
    uint32_t end = (uint32_t)run_end(run, all->count);
    for (uint32_t next = (uint32_t)(run * RUN_LENGTH); next < end;) {
        uint64_t drawn[SOURCE_BATCH];
        segment segments[SOURCE_BATCH];
        size_t count = sources_list_drawn(all, &next, end, drawn);
        if (finder->back_faces.count > 0)
            count = drop_back_edges(all, finder->back_faces.items, drawn, count);
        ok &= !binned || bin_short_sources(all, bins, worker, drawn, &count);
        count = sources_project(all, drawn, count, segments);
        for (const segment *s = segments; s < segments + count; s++)
            ok &= binned ? bins_add_shape(bins, &bins->writers.items[worker], s->source, s->ends, 2,
                                          bins->halo)
                         : trace_whole(&finder->tracers.items[worker], s);
    }
    return ok;
}

static bool trace_one_tile(void *context, size_t tile, int worker)
{
    stroke_finder *finder = context;
    tracer *t = &finder->tracers.items[worker];
    const painter_options *options = &t->walker.frame->options;
    /* Strokes of one rank may be painted in any order, but paths are written in theirs. */
    if (!(t->for_joining || finder->segments.halo > 0 ? bins_sorted_keys : bins_keys)(
            &finder->segments, tile, &t->tile_sources))
        return false;
    if (t->tile_sources.count == 0 && !crossings_wanted(options))
        return true;
    t->walker.keys.count = 0;
    return (!faces_matter(t->walker.frame) ||
            bins_sorted_keys(&finder->faces, tile, &t->walker.keys)) &&
           trace_tile(t, bins_tile_rect(&finder->faces, tile));
}

/* Nothing lies in front of where the near plane cuts a face. */
static bool trace_near_cuts(tracer *t)
{
    const frame *f = t->walker.frame;
    const clipped_list *clipped = f->primitives.clipped.items;
    bool ok = true;
    for (size_t i = 0; ok && t->sources->first_line > 0 && i < clipped->faces.count; i++) {
        uint32_t index = clipped->faces.items[i].face;
        segment cut = {.source = NO_INDEX, .faces = {index, index}};
        vec3 corners[3];
        view_corners(&f->view, f->scene, index, corners);
        ok = face_is_left_out(f, index) ||
             !clip_near_cut(&f->view, corners, rect_grown(frame_window(f), frame_margin(f)),
                            cut.ends) ||
             trace_whole(t, &cut);
    }
    return ok;
}

/* The jobs are the tiles or the runs of sources, and last the near plane's cuts. */
static bool trace_job(void *context, size_t place, int worker)
{
    stroke_finder *finder = context;
    tracer *maker = &finder->tracers.items[worker];
    job_output *done = &finder->outputs.items[place];
    size_t index = finder->first_job + place;
    *done = (job_output){maker, maker->found.count,
                         .first_patch = maker->trimmer.patches.patches.count};
    bool ok = index + 1 == finder->job_count  ? trace_near_cuts(maker)
              : needs_tiles(&finder->sources) ? trace_one_tile(finder, index, worker)
                                              : collect_sources(finder, index, worker);
    done->end = maker->found.count;
    done->end_patch = maker->trimmer.patches.patches.count;
    return ok;
}

static bool prepare_jobs(stroke_finder *finder, const frame *f, bool for_joining)
{
    int workers = pool_size(f->workers);
    if (finder->tracers.count == 0 && !array_fill(&finder->tracers, (size_t)workers, 0))
        return false;
    for (size_t i = 0; i < finder->tracers.count; i++) {
        tracer *t = &finder->tracers.items[i];
        t->sources = &finder->sources;
        t->for_joining = for_joining;
        t->walker.frame = f;
    }
    bool tiled = needs_tiles(&finder->sources);
    bool culls = faces_hide_lines(&f->options) && f->options.hidden == PAINTER_HIDDEN_NONE &&
                 finder->sources.first_line > 0;
    finder->back_faces.count = 0;
    if (culls && !find_back_faces(f, &finder->back_faces))
        return false;
    if (tiled && !bin_facets(f, &finder->faces, tile_halo(&finder->sources),
                             culls ? finder->back_faces.items : NULL))
        return false;
    finder->job_count =
        1 + (tiled ? bins_tile_count(&finder->faces) : run_count(finder->sources.count));
    return true;
}

/* For the rows of tiles that hold these jobs. */
static bool bin_sources(stroke_finder *finder, const frame *f, size_t first_job, size_t end_job)
{
    const tile_bins *faces = &finder->faces;
    tile_bins *bins = &finder->segments;
    if (!bins_reset(bins, f->options.width, f->options.height, frame_margin(f), faces->tile_bits,
                    pool_size(f->workers)))
        return false;
    bins->halo = f->scene->point_count > 0 && finder->sources.several_inks ? faces->halo : 0;
    rect rows = rect_grown(
        rect_joined(bins_tile_rect(faces, first_job), bins_tile_rect(faces, end_job - 1)),
        bins->halo + 1);
    bins->window.top = greater(bins->window.top, rows.top);
    bins->window.bottom = lesser(bins->window.bottom, rows.bottom);
    return parallel_for(f->workers, run_count(finder->sources.count), collect_sources, finder);
}

/* Takes a job's patches, and its strokes too if they need an order. */
static bool gather(stroke_finder *finder, job_output done, bool in_order)
{
    const patch_list *from = &done.maker->trimmer.patches;
    for (size_t k = done.first_patch; k < done.end_patch; k++) {
        patch own = from->patches.items[k];
        if (!patch_list_add(&finder->result.patches, own.ink,
                            from->corners.items + own.first_corner, own.corners))
            return false;
    }
    size_t count = in_order ? done.end - done.first : 0;
    return array_append(&finder->strokes, done.maker->found.items + done.first, count) &&
           (!done.maker->for_joining ||
            array_append(&finder->lines, done.maker->lines.items + done.first, count));
}

static bool run_round(stroke_finder *finder, const frame *f, size_t first_job, size_t end_job,
                      bool in_order)
{
    for (size_t i = 0; i < finder->tracers.count; i++) {
        tracer *t = &finder->tracers.items[i];
        t->found.count = t->lines.count = 0;
        patch_list_clear(&t->trimmer.patches);
    }
    finder->first_job = first_job;
    bool ok = array_resize(&finder->outputs, end_job - first_job) &&
              parallel_for(f->workers, finder->outputs.count, trace_job, finder);
    for (size_t i = 0; ok && i < finder->outputs.count; i++)
        ok = gather(finder, finder->outputs.items[i], in_order);
    return ok;
}

/* Those that have been gathered since the last time. */
static bool merge_gathered(stroke_finder *finder, const frame *f)
{
    size_t first = finder->strokes.count - finder->lines.count;
    finder->lines.count = 0;
    return first == finder->strokes.count ||
           strokes_merge_collinear(f, &finder->strokes, first, finder->lines.items);
}

/* A model seldom fills its picture, so tiles
 * are dealt by their faces. Lines are taken to be spread evenly. */
static bool plan_rounds(stroke_finder *finder, const frame *f, size_t rounds)
{
    size_t jobs = finder->job_count, total = 0;
    bool weighs = rounds > 1 && needs_tiles(&finder->sources);
    key_array *keys = &finder->tracers.items->walker.keys, *loads = &finder->loads;
    index_array *starts = &finder->round_starts;
    starts->count = 0;
    bool ok = array_resize(loads, jobs);
    for (size_t i = 0; ok && i < jobs; i++) {
        keys->count = 0;
        ok = !weighs || i + 1 == jobs || bins_keys(&finder->faces, i, keys);
        loads->items[i] = total;
        total += 1 + keys->count + f->scene->lines.count / jobs;
    }
    /* The last job is no tile, and never has a round to itself. */
    for (uint32_t i = 0; ok && (i == 0 || i + 1 < jobs); i++)
        ok = loads->items[i] * rounds < total * starts->count || array_push(starts, i);
    return ok && array_push(starts, (uint32_t)jobs);
}

/* Strokes that need an order are copied into it. To bound the memory, many are found and copied in
 * rounds, and their sources binned for a band of rounds at a time. Strokes that overlap share a
 * tile, so with tiles each round is merged by itself. */
static bool run_jobs(stroke_finder *finder, const frame *f, bool in_order)
{
    const index_array *starts = &finder->round_starts;
    bool tiled = needs_tiles(&finder->sources);
    bool ok = plan_rounds(finder, f, in_order ? 1 + finder->sources.count / SOURCES_A_ROUND : 1);
    size_t rounds = ok ? starts->count - 1 : 0;
    size_t rounds_a_band =
        rounds < 2 * MOST_BANDS ? rounds : (rounds + MOST_BANDS - 1) / MOST_BANDS;
    for (size_t i = 0; ok && i < rounds; i++) {
        size_t end_of_band =
            i + rounds_a_band < rounds ? starts->items[i + rounds_a_band] : finder->job_count - 1;
        ok = (!tiled || i % rounds_a_band != 0 ||
              bin_sources(finder, f, starts->items[i], end_of_band)) &&
             run_round(finder, f, starts->items[i], starts->items[i + 1], in_order) &&
             (!tiled || merge_gathered(finder, f));
    }
    return ok;
}

bool strokes_find(stroke_finder *finder, const frame *f, const shader *s, bool for_paths)
{
    finder->strokes.count = finder->lines.count = finder->result.runs.count = 0;
    patch_list_clear(&finder->result.patches);
    if (!sources_gather(&finder->sources, f, s))
        return false;
    if (finder->sources.count == 0)
        return true;
    bool joined = for_paths || f->options.hidden != PAINTER_HIDDEN_NONE;
    /* What passes over a dot may differ in color at one rank, and so needs an order. */
    bool in_order = joined || finder->sources.pens ||
                    (f->scene->point_count > 0 && finder->sources.several_inks);
    /* An earlier picture may have left all of its strokes with them. */
    if (in_order && finder->sources.count > MOST_SOURCES_KEPT)
        free_tracers(finder);
    bool ok = prepare_jobs(finder, f, joined) && run_jobs(finder, f, in_order);
    for (size_t i = 0; ok && !in_order && i < finder->tracers.count; i++)
        ok = stroke_runs_add(&finder->result.runs, &finder->tracers.items[i].found);
    if (finder->sources.count > MOST_SOURCES_KEPT) {
        bins_free(&finder->faces);
        bins_free(&finder->segments);
        if (in_order)
            free_tracers(finder);
    }
    ok = ok && merge_gathered(finder, f);
    if (finder->lines.capacity > MOST_SOURCES_KEPT)
        array_free(&finder->lines);
    return ok;
}
