#include "strokes/strokes.h"

#include "edges/select.h"
#include "strokes/collinear.h"
#include "strokes/join.h"
#include "strokes/trace.h"

void stroke_finder_free(stroke_finder *finder)
{
    for (size_t i = 0; i < finder->tracers.count; i++)
        tracer_free(&finder->tracers.items[i]);
    array_free(&finder->tracers);
    array_free(&finder->strokes);
    sources_free(&finder->sources);
    bins_free(&finder->faces);
    bins_free(&finder->segments);
}

static bool faces_matter(const painter_options *options)
{
    return faces_hide_lines(options) || crossings_wanted(options);
}

static bool needs_tiles(const sources *all)
{
    return faces_matter(&all->frame->options) || all->several_inks;
}

static bool collect_sources(void *context, size_t run, int worker)
{
    stroke_finder *finder = context;
    const sources *all = &finder->sources;
    tile_bins *bins = &finder->segments;
    bool ok = true, binned = needs_tiles(all);
    for (uint32_t i = (uint32_t)(run * RUN_LENGTH); i < run_end(run, all->count); i++) {
        segment s;
        if ((i < all->edge_count && !edge_is_drawn(all->frame, source_sides(all, i))) ||
            !source_project(all, i, &s))
            continue;
        ok &= binned ? bins_add_shape(bins, &bins->writers.items[worker], i, s.ends, 2, 0)
                     : trace_whole(&finder->tracers.items[worker], &s);
    }
    return ok;
}

static bool trace_one_tile(void *context, size_t tile, int worker)
{
    stroke_finder *finder = context;
    tracer *t = &finder->tracers.items[worker];
    const painter_options *options = &t->walker.frame->options;
    if (!bins_sorted_keys(&finder->segments, tile, &t->tile_sources))
        return false;
    if (t->tile_sources.count == 0 && !crossings_wanted(options))
        return true;
    t->walker.keys.count = 0;
    return (!faces_matter(options) || bins_sorted_keys(&finder->faces, tile, &t->walker.keys)) &&
           trace_tile(t, bins_tile_rect(&finder->faces, tile));
}

static bool trace_all(stroke_finder *finder, const frame *f, bool for_joining)
{
    int workers = pool_size(f->workers);
    if (finder->tracers.count == 0 && !array_fill(&finder->tracers, (size_t)workers, 0))
        return false;
    for (size_t i = 0; i < finder->tracers.count; i++) {
        tracer *t = &finder->tracers.items[i];
        t->sources = &finder->sources;
        t->for_joining = for_joining;
        t->walker.frame = f;
        t->found.count = 0;
    }
    bool tiled = needs_tiles(&finder->sources);
    if (tiled && (!bin_facets(f, &finder->faces) ||
                  !bins_reset(&finder->segments, f->options.width, f->options.height,
                              facet_margin(f), finder->faces.tile_bits, workers)))
        return false;
    return parallel_for(f->workers, run_count(finder->sources.count), collect_sources, finder) &&
           (!tiled ||
            parallel_for(f->workers, bins_tile_count(&finder->faces), trace_one_tile, finder));
}

bool strokes_find(stroke_finder *finder, const frame *f, const shader *s, bool for_paths)
{
    bool dashed = f->options.hidden == PAINTER_HIDDEN_DASHED;
    finder->strokes.count = 0;
    if (!sources_gather(&finder->sources, f, s))
        return false;
    if (finder->sources.count == 0)
        return true;
    bool ok = trace_all(finder, f, for_paths || dashed);
    for (size_t i = 0; ok && i < finder->tracers.count; i++) {
        const stroke_array *found = &finder->tracers.items[i].found;
        ok = array_append(&finder->strokes, found->items, found->count);
    }
    return ok && (!(for_paths || dashed) || strokes_merge_collinear(&finder->strokes)) &&
           (!dashed || strokes_dash_hidden(&finder->strokes, f->options.line_width));
}
