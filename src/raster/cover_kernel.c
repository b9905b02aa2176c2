/* Walks a tile's faces from the last painted to the first, and keeps what later ones leave
 * uncovered. That is the picture of painting far to near, without painting anything twice.
 *
 * In the exact order a face is simply trimmed only where bounds prove it behind, and otherwise
 * goes to the repair. The other orders give every face the same bounds, which always prove it. */
#include "project/clip.h"
#include "raster/coverage.h"
#include "raster/repair.h"

#include <float.h>

/* Outside the exact order. Translucent faces come out of turn, so their keys must decide. */
static inline float_range classic_bounds(const tile *t, uint32_t slot)
{
    return (float_range){.low = 1, .high = slot < t->opaque_count ? 0 : 2};
}

typedef struct face_batch {
    triangle_batch triangles;
    double z[3][BATCH];
    float low[BATCH], high[BATCH];
    int32_t needs_clipping[BATCH];
} face_batch;

static inline int32_t tile_origin(int pixel, int n)
{
    return pixel * SUBPIXELS + (1 << (step_bits(n) - 1));
}

/* Kept out of line, so that the common path has the registers to itself. */
static __attribute__((noinline)) uint64_t repair(tile *t, int block, uint32_t slot, uint64_t mask,
                                                 float_range bounds)
{
    return t->n == 1   ? repair_block(t, block, slot, mask, bounds, 1)
           : t->n == 2 ? repair_block(t, block, slot, mask, bounds, 2)
                       : repair_block(t, block, slot, mask, bounds, 4);
}

static __attribute__((noinline)) void add_layer(tile *t, int block, uint32_t slot, uint64_t mask,
                                                float_range bounds)
{
    add_layer_to_block(t, block, slot, mask, (range){bounds.low, bounds.high}, t->n);
}

/* For a large face and a batch of small ones. */
static inline void make_room_for_fragments(tile *t)
{
    enum { NEEDED = TILE_BLOCKS + BATCH * SMALL_BLOCKS * SMALL_BLOCKS };
    if (__builtin_expect(t->fragment_count + NEEDED >= MOST_FRAGMENTS, false))
        sweep_fragments(t);
}

/* Whether any sample is left is unpredictable, so an empty fragment is written but not counted. */
static inline void add_fragment(tile *t, int block, uint32_t slot, uint64_t mask,
                                float_range bounds)
{
    static const float if_empty[] = {0, INFINITY};
    if (slot >= t->opaque_count) {
        add_layer(t, block, slot, mask, bounds);
        return;
    }
    uint64_t covered = t->covered[block];
    if (((mask & covered) != 0) & (bounds.high >= t->farthest[block]))
        mask = repair(t, block, slot, mask, bounds);
    else
        mask &= ~covered;
    uint32_t index = t->fragment_count, before = t->last_fragment[block];
    float farthest = t->farthest[block], own = bounds.low + if_empty[mask == 0];
    t->fragments[index] =
        (fragment){mask, slot, (uint16_t)block, (uint16_t)before, bounds.low, farthest};
    t->fragment_count = index + (mask != 0);
    t->last_fragment[block] = (uint16_t)(before ^ ((before ^ index) & -(uint32_t)(mask != 0)));
    t->farthest[block] = own < farthest ? own : farthest;
    t->covered[block] = covered |= mask;
    t->full |= (uint64_t)(covered == EVERY_BIT) << block;
}

static inline uint64_t blocks_open_to(const tile *t, float nearest)
{
    uint64_t reached = 0;
    FOR_EACH_PART (part)
        reached |= wide_at_least(wide_of(nearest), wide_load(t->farthest, part), part);
    return reached | ~t->full;
}

typedef struct block_bounds {
    WIDE_ALIGNED float low[TILE_BLOCKS], high[TILE_BLOCKS];
} block_bounds;

/* The bounds in a block are a linear function of its place, plus or minus a spread. Returns the
 * blocks in which they leave the face a chance. */
SPECIALIZED uint64_t bound_in_blocks(tile *t, uint32_t slot, block_bounds *bounds, int n)
{
    float_range classic = classic_bounds(t, slot);
    ramp middle = {0, 0, (classic.low + classic.high) / 2};
    double spread = (classic.high - classic.low) / 2;
    range within = {-INFINITY, INFINITY};
    if (t->frame->options.order == PAINTER_ORDER_EXACT) {
        const view *v = &t->frame->view;
        const depth_plane *plane = tile_plane(t, slot);
        double side = (double)BLOCK_SIDE / n;
        within = plane->bounds;
        middle = ramp_scale(plane->nearness, side);
        middle.base = ramp_at(plane->nearness, (point){t->left, t->top});
        double slopes = fabs(middle.per_x) + fabs(middle.per_y),
               most = fabs(middle.base) + 8 * slopes;
        spread = slopes / 2 +
                 2 * plane_slack(v, plane, lesser(most, fabs(within.high)), plane->tolerance) +
                 4 * FLT_EPSILON * most;
    }
    wide_float least = wide_of((float)within.low), most = wide_of((float)within.high);
    uint64_t reached = 0;
    FOR_EACH_PART (part) {
        wide_float here = ramp_at_samples(middle, part, 1);
        wide_float high = wide_greater(wide_lesser(here + (float)spread, most), least);
        wide_store(bounds->low, part, wide_lesser(wide_greater(here - (float)spread, least), most));
        wide_store(bounds->high, part, high);
        reached |= wide_at_least(high, wide_load(t->farthest, part), part);
    }
    return reached | ~t->full;
}

/* A large face is bounded block by block, from its plane. */
SPECIALIZED void add_large_with(tile *t, uint32_t slot, const triangle_batch *b, int i,
                                float nearest, int n)
{
    uint64_t blocks = blocks_in_box(b, i) & blocks_open_to(t, nearest);
    if (!blocks)
        return;
    long_bases bases = bases_of_large(b, i, n);
    blocks &= blocks_of_large(b, i, &bases, false, n);
    if (!blocks)
        return;
    uint64_t whole = blocks_of_large(b, i, &bases, true, n);
    make_room_for_fragments(t);
    block_bounds bounds;
    blocks &= bound_in_blocks(t, slot, &bounds, n);
    wide_sides sides = wide_sides_of(b, i, 0, 0, n);
#pragma GCC unroll 2
    for (int partly = 0; partly < 2; partly++) {
        FOR_EACH_BIT (block, blocks & (partly ? ~whole : whole)) {
            uint64_t mask =
                partly ? samples_of_large(b, i, &sides, &bases, (int)block, n) : EVERY_BIT;
            add_fragment(t, (int)block, slot, mask,
                         (float_range){bounds.low[block], bounds.high[block]});
        }
    }
}

static void add_large(tile *t, uint32_t slot, const triangle_batch *b, int i, float nearest)
{
    if (t->n == 1)
        add_large_with(t, slot, b, i, nearest, 1);
    else if (t->n == 2)
        add_large_with(t, slot, b, i, nearest, 2);
    else
        add_large_with(t, slot, b, i, nearest, 4);
}

static void add_clipped(tile *t, uint32_t slot, float nearest)
{
    const frame *f = t->frame;
    vec3 in_view[3];
    point corners[MOST_CLIPPED_CORNERS];
    view_corners(&f->view, f->scene, tile_face(t, slot), in_view);
    int pieces = clip_triangle(&f->view, in_view, frame_guard_band(f), corners) - 2;
    triangle_batch fan;
    for (int i = 0; i < pieces; i++) {
        for (int k = 0; k < 3; k++) {
            point p = corners[k ? i + k : 0];
            fan.x[k][i] = snap(p.x) - tile_origin(t->left, t->n);
            fan.y[k][i] = snap(p.y) - tile_origin(t->top, t->n);
        }
    }
    triangles_set_up(&fan, pieces, f->options.cull, t->n);
    for (int i = 0; i < pieces; i++)
        add_large(t, slot, &fan, i, nearest);
}

/* Sorted faces are scattered in memory, so later batches' are asked for well ahead. */
static inline void fetch(const tile *t, uint32_t first, int count, face_batch *restrict b)
{
    const face *faces = t->frame->scene->faces.items;
    const screen_vertex *vertices = t->frame->vertices.items;
    for (int i = 0; i < count; i++) {
        uint32_t slot = first + (uint32_t)i;
        if (slot + 2 * BATCH < t->keys.count)
            __builtin_prefetch(&faces[tile_face(t, slot + 2 * BATCH)]);
        const face *ahead =
            &faces[tile_face(t, slot + BATCH < t->keys.count ? slot + BATCH : slot)];
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            __builtin_prefetch(&vertices[ahead->corners[k]]);
            const screen_vertex *v = &vertices[faces[tile_face(t, slot)].corners[k]];
            b->triangles.x[k][i] = v->x;
            b->triangles.y[k][i] = v->y;
            b->z[k][i] = v->z;
        }
    }
}

SPECIALIZED void bound_depths(view v, bool perspective, int count, face_batch *restrict b)
{
    v.perspective = perspective;
    for (int i = 0; i < count; i++) {
        range bounds = corner_bounds(&v, b->z[0][i], b->z[1][i], b->z[2][i]);
        b->low[i] = (float)bounds.low;
        b->high[i] = (float)bounds.high;
    }
}

/* Works on whole vectors, whose spare lanes are blanked. */
SPECIALIZED void prepare(const tile *t, uint32_t first, int count, face_batch *restrict b, int n)
{
    const frame *f = t->frame;
    const int32_t left = tile_origin(t->left, n), top = tile_origin(t->top, n);
    for (; count % 8 != 0; count++)
        for (int k = 0; k < 3; k++)
            b->triangles.x[k][count] = b->triangles.y[k][count] = 0, b->z[k][count] = 1;
    for (int i = 0; i < count; i++) {
        int32_t(*x)[BATCH] = b->triangles.x, (*y)[BATCH] = b->triangles.y;
        b->needs_clipping[i] = least_of_three(x[0][i], x[1][i], x[2][i]) == NEEDS_CLIPPING;
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            x[k][i] -= left;
            y[k][i] -= top;
        }
    }
    triangles_set_up(&b->triangles, count, f->options.cull, n);
    if (f->options.order == PAINTER_ORDER_EXACT && f->view.perspective)
        bound_depths(f->view, true, count, b);
    else if (f->options.order == PAINTER_ORDER_EXACT)
        bound_depths(f->view, false, count, b);
    else
        for (int i = 0; i < count; i++) {
            b->low[i] = classic_bounds(t, first + (uint32_t)i).low;
            b->high[i] = classic_bounds(t, first + (uint32_t)i).high;
        }
}

/* In place of a step's block, for a large face. */
enum { ALL_BLOCKS = TILE_BLOCKS };

/* A small face is bounded by its corners' depths, and seldom needs a plane. */
SPECIALIZED size_t list_steps(tile *t, uint32_t first, int count, const face_batch *b,
                              uint32_t *steps, int n)
{
    float nearest = b->high[0];
    for (int i = 1; i < count; i++)
        nearest = b->high[i] > nearest ? b->high[i] : nearest;
    uint64_t open = blocks_open_to(t, nearest), blocks[BATCH], drawn = 0;
    for (int i = 0; i < count; i++) {
        blocks[i] = blocks_in_box(&b->triangles, i) & open;
        drawn |= (uint64_t)((blocks[i] != 0) | b->needs_clipping[i]) << i;
    }
    size_t listed = 0;
    FOR_EACH_BIT (i, drawn) {
        if (b->triangles.is_small[i] && !b->needs_clipping[i]) {
            listed = list_blocks(steps, listed, (uint32_t)i, blocks[i], n == 1 ? 2 : 4);
            continue;
        }
        face_prefetch_corners(t->frame->scene, tile_face(t, first + (uint32_t)i));
        steps[listed++] = (uint32_t)i << STEP_SHAPE_SHIFT | ALL_BLOCKS;
    }
    return listed;
}

SPECIALIZED void cover(tile *t, int n)
{
    face_batch b;
    uint32_t steps[BATCH * SMALL_BLOCKS * SMALL_BLOCKS + 1];
    for (uint32_t first = 0; first < t->keys.count; first += BATCH) {
        int count = lesser_int((int)(t->keys.count - first), BATCH);
        fetch(t, first, count, &b);
        prepare(t, first, count, &b, n);
        make_room_for_fragments(t);
        size_t step_count = list_steps(t, first, count, &b, steps, n);
        for (size_t s = 0; s < step_count; s++) {
            int i = (int)(steps[s] >> STEP_SHAPE_SHIFT), block = (uint8_t)steps[s];
            uint32_t slot = first + (uint32_t)i;
            if (block != ALL_BLOCKS)
                add_fragment(t, block, slot, samples_of_small(&b.triangles, i, block, n),
                             (float_range){b.low[i], b.high[i]});
            else if (b.needs_clipping[i])
                add_clipped(t, slot, b.high[i]);
            else
                add_large(t, slot, &b.triangles, i, b.high[i]);
        }
    }
}

void KERNEL(tile_cover)(tile *t)
{
    t->layers.count = t->fragment_count = t->full = 0;
    for (int block = 0; block < TILE_BLOCKS; block++) {
        t->first_layer[block] = NO_INDEX;
        t->farthest_layer[block] = INFINITY;
        t->covered[block] = 0;
        unlink_fragments(t, block);
    }
    if (t->n == 1)
        cover(t, 1);
    else if (t->n == 2)
        cover(t, 2);
    else
        cover(t, 4);
}
