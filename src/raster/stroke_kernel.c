/* Strokes with round ends. Their hidden parts are already gone, so they go on top of the faces. */
#include "raster/tile.h"
#include "view/depth_key.h"

/* A sample exactly on a stroke's border would make its width depend on its position. */
#define NUDGE (1.0 / 1024)

/* The samples within `radius` of a segment that has the given coordinates about its middle. */
SPECIALIZED uint64_t samples_near(ramp along, ramp across, float half_length, float radius, int n)
{
    uint64_t outside = 0;
    FOR_EACH_PART (part) {
        wide_float aside = ramp_at_samples(across, part, n);
        wide_float beyond =
            wide_greater(wide_abs(ramp_at_samples(along, part, n)) - half_length, wide_of(0));
        outside |= wide_signs((wide_int)(radius * radius - beyond * beyond - aside * aside), part);
    }
    return ~outside;
}

/* A run of strokes in one color is gathered into masks, and painted once. */
typedef struct ink {
    uint64_t samples[TILE_BLOCKS];
    uint64_t touched, full; /* Blocks. */
    uint32_t color;
} ink;

enum { STROKE_BATCH = 32 };

/* In pixels from the tile's corner. */
typedef struct stroke_batch {
    WIDE_ALIGNED double x[2][STROKE_BATCH], y[2][STROKE_BATCH], radius[STROKE_BATCH];
    double unit_x[STROKE_BATCH], unit_y[STROKE_BATCH], half_length[STROKE_BATCH];
    double along[STROKE_BATCH], across[STROKE_BATCH]; /* The coordinates of the tile's corner. */
    int32_t left[STROKE_BATCH], top[STROKE_BATCH], right[STROKE_BATCH], bottom[STROKE_BATCH];
} stroke_batch;

/* In a loop that the compiler makes wide. */
SPECIALIZED void measure(stroke_batch *restrict b, int n)
{
    const double blocks_a_pixel = (double)n / BLOCK_SIDE;
    for (int i = 0; i < STROKE_BATCH; i++) {
        point from = {b->x[0][i], b->y[0][i]}, to = {b->x[1][i], b->y[1][i]};
        point middle = point_between(from, to, 0.5);
        double length = point_distance(from, to);
        point unit = {length > 0 ? (to.x - from.x) / length : 1,
                      length > 0 ? (to.y - from.y) / length : 0};
        b->unit_x[i] = unit.x, b->unit_y[i] = unit.y, b->half_length[i] = length / 2;
        b->along[i] = -unit.x * middle.x - unit.y * middle.y;
        b->across[i] = unit.y * middle.x - unit.x * middle.y;
        rect box = rect_grown(rect_including(rect_at(from), to), b->radius[i]);
        b->left[i] = (int)clamp(box.left * blocks_a_pixel, 0, 7);
        b->top[i] = (int)clamp(box.top * blocks_a_pixel, 0, 7);
        b->right[i] = (int)clamp(box.right * blocks_a_pixel, 0, 7);
        b->bottom[i] = (int)clamp(box.bottom * blocks_a_pixel, 0, 7);
    }
}

SPECIALIZED uint64_t blocks_of_stroke(const stroke_batch *b, size_t i, uint64_t open, int n)
{
    const double side = (double)BLOCK_SIDE / n;
    uint64_t blocks = mask_of_box(b->left[i], b->top[i], b->right[i], b->bottom[i]) & open;
    if (__builtin_popcountll(blocks) <= 4)
        return blocks;
    ramp across = {-b->unit_y[i] * side, b->unit_x[i] * side, b->across[i]};
    wide_float reach = wide_of(
        (float)(b->radius[i] + side / 2 * (fabs(b->unit_x[i]) + fabs(b->unit_y[i])) + NUDGE));
    uint64_t near = 0;
    FOR_EACH_PART (part)
        near |= wide_at_least(reach, wide_abs(ramp_at_samples(across, part, 1)), part);
    return blocks & near;
}

SPECIALIZED void add_strokes(const stroke_batch *b, size_t first, size_t end, ink *inked, int n)
{
    const double side = (double)BLOCK_SIDE / n;
    uint32_t visits[STROKE_BATCH * TILE_BLOCKS + MOST_LANES];
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        uint64_t blocks = blocks_of_stroke(b, i, ~inked->full, n);
        inked->touched |= blocks;
        count = list_bits(visits, count, (uint32_t)i * TILE_BLOCKS, blocks);
    }
    for (size_t s = 0; s < count; s++) {
        uint32_t i = visits[s] / TILE_BLOCKS, block = visits[s] % TILE_BLOCKS;
        point corner = {(block & 7) * side, (block >> 3) * side};
        ramp along = {b->unit_x[i], b->unit_y[i], b->along[i]},
             across = {-b->unit_y[i], b->unit_x[i], b->across[i]};
        inked->samples[block] |=
            samples_near((ramp){along.per_x, along.per_y, ramp_at(along, corner)},
                         (ramp){across.per_x, across.per_y, ramp_at(across, corner)},
                         (float)b->half_length[i], (float)b->radius[i], n);
        inked->full |= (uint64_t)(inked->samples[block] == EVERY_BIT) << block;
    }
}

static void paint_inked(tile *t, ink *inked)
{
    int channels = t->channels;
    FOR_EACH_BIT (block, inked->touched) {
        tile_paint(t, (int)block, inked->samples[block], OPAQUE | inked->color, channels);
        inked->samples[block] = 0;
    }
    inked->touched = inked->full = 0;
}

SPECIALIZED void stroke_all(tile *t, const stroke_runs *strokes, const uint64_t *keys, size_t left,
                            int n)
{
    const point origin = {t->left + NUDGE, t->top + NUDGE};
    ink inked = {0};
    stroke_batch b = {0};
    uint32_t colors[STROKE_BATCH];
    for (size_t count; left > 0; left -= count) {
        count = left < STROKE_BATCH ? left : STROKE_BATCH;
        for (size_t i = 0; i < count; i++) {
            const stroke *drawn = stroke_numbered(strokes, key_index(keys[left - 1 - i]));
            if (i + STROKE_BATCH < left) /* Saves 12% of a dense wireframe. */
                __builtin_prefetch(
                    stroke_numbered(strokes, key_index(keys[left - 1 - i - STROKE_BATCH])));
            for (int end = 0; end < 2; end++) {
                b.x[end][i] = drawn->x[end] - origin.x;
                b.y[end][i] = drawn->y[end] - origin.y;
            }
            b.radius[i] = stroke_radius(stroke_width(t->frame, drawn->ink), n);
            colors[i] = drawn->ink.color;
        }
        measure(&b, n);
        for (size_t first = 0, end; first < count; first = end) {
            if (colors[first] != inked.color)
                paint_inked(t, &inked);
            inked.color = colors[first];
            for (end = first + 1; end < count && colors[end] == inked.color;)
                end++;
            add_strokes(&b, first, end, &inked, n);
        }
    }
    paint_inked(t, &inked);
}

static void paint_patch(tile *t, const patch_list *all, patch own)
{
    const point *corners = all->corners.items + own.first_corner;
    rect box = rect_around(corners, own.corners);
    for (int block = 0; block < TILE_BLOCKS; block++) {
        rect place = tile_block_rect(t, block, t->n);
        uint64_t mask = rects_touch(box, place) ? EVERY_BIT : 0;
        for (uint32_t k = 0, before = own.corners - 1; mask && k < own.corners; before = k++) {
            point a = corners[before], b = corners[k];
            ramp side = {a.y - b.y, b.x - a.x,
                         point_turn(a, b, (point){place.left + NUDGE, place.top + NUDGE})};
            FOR_EACH_PART (part) /* Neighbors overlap by a hair, lest rounding leave a gap. */
                mask &= ~wide_at_least(wide_of((float)(-1e-5 * point_distance(a, b) - 1e-9)),
                                       ramp_at_samples(side, part, t->n), part);
        }
        if (mask)
            tile_paint(t, block, mask, OPAQUE | own.ink.color, t->channels);
    }
}

void KERNEL(tile_stroke)(tile *t, const linework *strokes, const key_array *keys)
{
    const patch_list *patches = &strokes->patches;
    for (size_t end = keys->count, first; end > 0; end = first) {
        first = patches->patches.count > 0 ? end : 0;
        while (first > 0 && key_index(keys->items[first - 1]) < FIRST_PATCH)
            first--;
        if (first == end)
            paint_patch(t, patches,
                        patches->patches.items[key_index(keys->items[--first]) - FIRST_PATCH]);
        else if (t->n == 1)
            stroke_all(t, &strokes->runs, keys->items + first, end - first, 1);
        else if (t->n == 2)
            stroke_all(t, &strokes->runs, keys->items + first, end - first, 2);
        else
            stroke_all(t, &strokes->runs, keys->items + first, end - first, 4);
    }
}
