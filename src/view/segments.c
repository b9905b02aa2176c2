#include "view/segments.h"

#include "base/quicksort.h"
#include "view/steps.h"

void sources_free(sources *all)
{
    array_free(&all->line_keys);
    array_free(&all->line_ranks);
}

static bool find_line_keys(void *context, size_t run, int worker)
{
    (void)worker;
    const sources *all = context;
    for (size_t i = run * RUN_LENGTH; i < run_end(run, all->line_keys.count); i++)
        all->line_keys.items[i] = line_key(all->frame, (uint32_t)i);
    return true;
}

/* Lines that follow each other in the sort share a rank if they share a color and a width. */
static bool rank_lines(sources *all)
{
    const painter_scene *scene = all->frame->scene;
    size_t count = scene->lines.count;
    all->several_inks = false;
    if (count == 0)
        return true;
    if (!array_resize(&all->line_keys, count) || !array_resize(&all->line_ranks, count))
        return false;
    parallel_for(all->frame->workers, run_count(count), find_line_keys, all);
    quicksort_on(all->frame->workers, all->line_keys.items, count);
    uint32_t rank = 0, color = 0, lines = 0;
    double width = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = key_index(all->line_keys.items[i]) - (uint32_t)scene->faces.count;
        if (scene->point_count == count || line_is_point(scene, index)) {
            all->line_ranks.items[index] = 2 * (i - lines) + 1;
            continue;
        }
        uint32_t own = all->pens ? all->pens[index] : shade_line(all->shader, index);
        rank += lines++ > 0 && (own != color || line_material(scene, index)->line_width != width);
        width = line_material(scene, index)->line_width;
        color = own;
        all->line_ranks.items[index] = rank_in_tier(LINE_TIER, all->pens ? 0xffffff - own : rank);
    }
    if (count > MOST_SOURCES_KEPT)
        array_free(&all->line_keys);
    all->several_inks =
        rank > 0 || (lines > 0 && all->first_line > 0 && color != shade_edge(all->shader, 0, 0)) ||
        (scene->point_count > 0 && lines + all->first_line > 0);
    return true;
}

bool sources_gather(sources *all, const frame *f, const shader *s)
{
    all->frame = f;
    all->shader = s;
    all->first_line = 0;
    if (edges_wanted(&f->options) != PAINTER_EDGES_NONE) {
        if (!(all->edges = scene_edge_table(f->scene, f->workers,
                                            edges_wanted(&f->options) == PAINTER_EDGES_FEATURE)))
            return false;
        all->first_line = all->edges->side_count;
    }
    all->count = all->first_line + (uint32_t)f->scene->lines.count;
    return rank_lines(all);
}

size_t sources_list_drawn(const sources *all, uint32_t *next, uint32_t end, uint64_t *numbers)
{
    const frame *f = all->frame;
    size_t count = 0;
    uint32_t source = *next;
    while (source < end && source < all->first_line && !(all->edges->sides[source] & STARTS_EDGE))
        source++;
    while (count < SOURCE_BATCH && source < end && source < all->first_line) {
        edge_sides sides = edge_table_sides(all->edges, source);
        numbers[count] = source;
        count += edge_is_drawn(f, sides);
        source += (uint32_t)(sides.end - sides.first);
    }
    for (; count < SOURCE_BATCH && source < end; source++) {
        numbers[count] = source;
        count += f->least_key == 0 || line_key(f, source - all->first_line) >= f->least_key;
    }
    *next = source;
    return count;
}

double source_level(const sources *all, uint32_t source, const key_array *keys)
{
    edge_sides sides = source_sides(all, source);
    uint64_t key =
        source < all->first_line ? UINT64_MAX : line_key(all->frame, source - all->first_line);
    for (const uint32_t *side = sides.first; side != sides.end; side++) {
        uint64_t of_face = face_key(all->frame, side_face(*side));
        key = of_face < key && of_face >= all->frame->least_key ? of_face : key;
    }
    return 0.5 - (double)keys_lower_bound(keys->items, keys->count, key);
}
