#include "drawing/fills.h"

#include "drawing/outline.h"
#include "drawing/tile_fills.h"

/* What is this much narrower than the stroke that closes seams is a sliver. */
#define THIN_FOR_SEAM (1.0 / 24)

/* All the fills of one paint in one band of tiles. */
typedef struct fill_set {
    paint paint;
    uint32_t band;
    uint32_t namesake; /* The first object with its object's name. */
    uint32_t last;     /* Of its members. */
    size_t sides;
    const path_list *list; /* Where its paths were left. */
    size_t first_path;
} fill_set;

typedef struct set_member {
    const boundary_side *sides;
    uint32_t count, before;
} set_member;

/* The fills of one tile, among its worker's. */
typedef struct tile_result {
    uint32_t worker, first_fill, end_fill;
    uint32_t band;
} tile_result;

typedef struct path_maker {
    boundary sides, on_borders;
    outliner outliner;
    path_list paths;
    WORKER_PADDING;
} path_maker;

typedef struct fill_builder {
    const frame *frame;
    const shader *shader;
    tile_bins bins;
    allowance cuts;
    ARRAY(tile_filler) fillers;
    ARRAY(tile_result) tiles;
    ARRAY(fill_set) sets;
    ARRAY(set_member) members;
    ARRAY(path_maker) makers;
} fill_builder;

static bool fill_tile(void *context, size_t tile, int worker)
{
    fill_builder *b = context;
    tile_filler *t = &b->fillers.items[worker];
    size_t first = t->fills.count;
    bool ok = tile_fills_add(t, b->shader, &b->bins, tile, &b->cuts);
    b->tiles.items[tile] =
        (tile_result){(uint32_t)worker, (uint32_t)first, (uint32_t)t->fills.count, .band = 0};
    return ok;
}

static bool fill_tiles(fill_builder *b)
{
    pool *workers = b->frame->workers;
    allowance_reset(&b->cuts, MOST_CUTS);
    bool ok = array_fill(&b->fillers, (size_t)pool_size(workers), 0) &&
              bin_facets_that_may_show(b->frame, &b->bins) &&
              array_resize(&b->tiles, bins_tile_count(&b->bins)) &&
              parallel_for(workers, bins_tile_count(&b->bins), fill_tile, b);
    bins_free(&b->bins);
    for (size_t i = 0; i < b->fillers.count; i++)
        tile_filler_finish(&b->fillers.items[i]);
    return ok;
}

/* ---- Sets ---- */

static fill_set *set_for(fill_builder *b, hash_table *table, paint with, uint32_t band)
{
    hash_probe probe = hash_probe_start(table, hash_of_one(pair_key(paint_hash(with), band)));
    while (hash_probe_next(&probe)) {
        fill_set *known = &b->sets.items[probe.value];
        if (paints_equal(known->paint, with) && known->band == band)
            return known;
    }
    hash_probe_put(&probe, (uint32_t)b->sets.count);
    return array_push(&b->sets, (fill_set){with, band, .last = NO_INDEX}) ? array_last(&b->sets)
                                                                          : NULL;
}

/* Goes by tile, so that the paths do not depend on which worker had which. */
static bool gather_sets(fill_builder *b, size_t *most_sides)
{
    size_t count = 0;
    for (size_t i = 0; i < b->fillers.count; i++)
        count += b->fillers.items[i].fills.count;
    hash_table table = {0};
    b->sets.count = b->members.count = *most_sides = 0;
    bool ok = hash_table_reset(&table, count) && array_reserve(&b->members, count);
    for (const tile_result *tile = b->tiles.items; tile <= array_last(&b->tiles); tile++) {
        const tile_filler *t = &b->fillers.items[tile->worker];
        for (size_t i = tile->first_fill; ok && i < tile->end_fill; i++) {
            tile_fill own = t->fills.items[i];
            fill_set *set = set_for(b, &table, own.paint, tile->band);
            if (!(ok = set != NULL))
                break;
            b->members.items[b->members.count] =
                (set_member){t->sides.items + own.first_side, own.sides, set->last};
            set->last = (uint32_t)b->members.count++;
            set->sides += own.sides;
            *most_sides = set->sides > *most_sides ? set->sides : *most_sides;
        }
    }
    hash_table_free(&table);
    return ok;
}

/* A path has holes, and so cannot be parted once it is made. */
static void divide_into_bands(fill_builder *b)
{
    size_t sides = 0;
    for (tile_result *tile = b->tiles.items; tile <= array_last(&b->tiles); tile++) {
        for (size_t i = tile->first_fill; i < tile->end_fill; i++)
            sides += b->fillers.items[tile->worker].fills.items[i].sides;
        tile->band = (uint32_t)(sides / LONGEST_FILL);
    }
}

static int compare(double a, double b)
{
    return (a > b) - (a < b);
}

/* The ground first, then what is opaque, and then glass from the back. A layer's outline comes
 * after its paths. Objects of one name stay together, and make one group in a file. */
static int in_order_of_painting(const void *left, const void *right)
{
    const fill_set *a = left, *b = right;
    const int orders[] = {compare(a->paint.layer < GROUND_LAYER, b->paint.layer < GROUND_LAYER),
                          compare(a->paint.opacity < 1, b->paint.opacity < 1),
                          compare(b->paint.layer, a->paint.layer),
                          compare(a->paint.opacity, b->paint.opacity),
                          compare(a->band, b->band),
                          compare(a->namesake, b->namesake),
                          compare(a->paint.color, b->paint.color),
                          compare(a->paint.object, b->paint.object)};
    size_t i = 0;
    while (orders[i] == 0 && i + 1 < COUNT_OF(orders))
        i++;
    return orders[i];
}

static bool sort_into_sets(fill_builder *b)
{
    size_t most_sides;
    if (!gather_sets(b, &most_sides))
        return false;
    if (most_sides > LONGEST_FILL) {
        divide_into_bands(b);
        if (!gather_sets(b, &most_sides))
            return false;
    }
    index_array namesakes = {0};
    bool ok = scene_find_namesakes(b->frame->scene, &namesakes);
    for (size_t i = 0; ok && i < b->sets.count; i++) {
        uint32_t object = b->sets.items[i].paint.object;
        b->sets.items[i].namesake = object == WHOLE_LAYER ? object : namesakes.items[object];
    }
    array_free(&namesakes);
    if (ok && b->sets.count > 0)
        qsort(b->sets.items, b->sets.count, sizeof(fill_set), in_order_of_painting);
    return ok;
}

/* ---- Paths and layers ---- */

/* Each member is merged within its tile, so only sides that are level or upright, as the borders of
 * tiles are, can still cancel. */
static bool join_members(const fill_builder *b, const fill_set *set, path_maker *maker)
{
    if (!array_reserve(&maker->sides, set->sides) || !array_reserve(&maker->on_borders, set->sides))
        return false;
    boundary_side *slanted = maker->sides.items, *straight = maker->on_borders.items;
    for (uint32_t i = set->last; i != NO_INDEX; i = b->members.items[i].before) {
        set_member member = b->members.items[i];
        for (const boundary_side *side = member.sides; side < member.sides + member.count; side++) {
            bool slants = (side->from.x != side->to.x) & (side->from.y != side->to.y);
            *slanted = *straight = *side; /* One is kept, without a branch to mispredict. */
            slanted += slants;
            straight += !slants;
        }
    }
    maker->sides.count = (size_t)(slanted - maker->sides.items);
    maker->on_borders.count = (size_t)(straight - maker->on_borders.items);
    return boundary_merge(&maker->outliner.merger, &maker->on_borders, &maker->sides);
}

/* Makes two paths, of which the first has the slivers. */
static bool outline_set(void *context, size_t index, int worker)
{
    fill_builder *b = context;
    /* The last is a layer's outline, which takes longest, and so is begun first. */
    fill_set *set = &b->sets.items[b->sets.count - 1 - index];
    path_maker *maker = &b->makers.items[worker];
    const painter_options *options = &b->frame->options;
    painter_path style = {.color = set->paint.color,
                          .filled = true,
                          .opacity = set->paint.opacity,
                          .stroke_width = set->paint.opacity < 1 ? 0 : options->seam,
                          .source = set->paint.layer < GROUND_LAYER ? PAINTER_SOURCE_FACES
                                                                    : PAINTER_SOURCE_GROUND,
                          .object = set->paint.object};
    set->list = &maker->paths;
    set->first_path = maker->paths.paths.count;
    maker->outliner.units = units_a_pixel(options);
    double thin = set->paint.object == WHOLE_LAYER || set->paint.layer >= GROUND_LAYER
                      ? 0
                      : options->seam * THIN_FOR_SEAM;
    return join_members(b, set, maker) &&
           outline_merged(&maker->outliner, &maker->sides, style, thin, &maker->paths);
}

/* The slivers go first. The strokes of their neighbors then cover theirs, and a face that barely
 * shows cannot leak through a seam as a hairline. */
static bool add_layer(const fill_set *sets, size_t count, double seam, path_list *out)
{
    size_t first = out->paths.count, painted = count - (seam > 0);
    bool ok = true;
    for (size_t i = 0; ok && i < 2 * painted; i++) {
        const fill_set *set = &sets[i % painted];
        size_t path = set->first_path + i / painted;
        ok = path_list_append(out, set->list, path, path + 1);
    }
    if (!ok || seam == 0)
        return ok;
    const fill_set *whole = &sets[painted];
    const painter_path *around = &whole->list->paths.items[whole->first_path + 1];
    return out->paths.count - first < 2 || around->contours == 0 ||
           path_list_add_layer(out, first, seam, whole->list, whole->first_path + 1);
}

static bool add_layers(const fill_builder *b, path_list *out, index_array *panes)
{
    const fill_set *sets = b->sets.items;
    for (size_t first = 0, end = 0; first < b->sets.count; first = end) {
        while (end < b->sets.count && paints_share_layer(sets[first].paint, sets[end].paint) &&
               sets[first].band == sets[end].band)
            end++;
        if (!add_layer(sets + first, end - first, b->frame->options.seam, out))
            return false;
        while (panes && panes->count < out->paths.count)
            if (!array_push(panes, sets[first].paint.layer))
                return false;
    }
    return true;
}

bool fills_draw_with_panes(const frame *f, const shader *s, path_list *out, index_array *panes,
                           painter_error *error)
{
    fill_builder b = {.frame = f, .shader = s};
    bool ok = fill_tiles(&b) && sort_into_sets(&b) && array_fill(&b.makers, b.fillers.count, 0) &&
              parallel_for(f->workers, b.sets.count, outline_set, &b);
    for (size_t i = 0; i < b.fillers.count; i++) {
        array_free(&b.fillers.items[i].fills);
        array_free(&b.fillers.items[i].sides);
    }
    ok = ok && add_layers(&b, out, panes);
    for (size_t i = 0; i < b.makers.count; i++) {
        array_free(&b.makers.items[i].sides);
        array_free(&b.makers.items[i].on_borders);
        outliner_free(&b.makers.items[i].outliner);
        path_list_free(&b.makers.items[i].paths);
    }
    array_free(&b.fillers);
    array_free(&b.tiles);
    array_free(&b.sets);
    array_free(&b.members);
    array_free(&b.makers);
    if (ok || !allowance_is_overdrawn(&b.cuts))
        return ok || FAIL_MEMORY(error);
    return FAIL(error, PAINTER_TOO_COMPLEX,
                "drawing this scene as polygons would take over %d cuts; write a PNG instead",
                MOST_CUTS);
}
