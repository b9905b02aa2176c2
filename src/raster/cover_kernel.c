/* Walks a tile's faces from the last painted to the first, and keeps what later ones leave
 * uncovered. That is the picture of painting far to near, without painting anything twice.
 *
 * In the exact order a face is simply trimmed only where bounds prove it behind, and otherwise
 * goes to the repair. The other orders give every face the same bounds, which always prove it. */
#include "order/key.h"
#include "project/clip.h"
#include "raster/coverage.h"
#include "raster/repair.h"

#include <float.h>

typedef struct float_range {
    float low, high;
} float_range;

static const float_range always_behind = {.low = 1, .high = 0};

/* Rounding keeps order, so bounds that part as floats also part as doubles. */
static inline float_range rounded(range bounds)
{
    return (float_range){(float)bounds.low, (float)bounds.high};
}

static inline float *sealed_at(tile *t, int block)
{
    return &t->sealed[block & 7][block >> 3];
}

/* Kept out of line, so that the common path has the registers to itself. */
static __attribute__((noinline)) uint64_t repair(tile *t, int block, uint32_t slot, uint64_t mask,
                                                 float nearest)
{
    return t->n == 1   ? repair_block(t, block, slot, mask, nearest, 1)
           : t->n == 2 ? repair_block(t, block, slot, mask, nearest, 2)
                       : repair_block(t, block, slot, mask, nearest, 4);
}

/* Returns whether any of the samples show. */
static inline bool add_fragment(tile *t, int block, uint32_t slot, uint64_t mask,
                                float_range bounds)
{
    uint64_t covered = t->covered[block];
    if (((mask & covered) != 0) & (bounds.high >= t->farthest[block]))
        mask = repair(t, block, slot, mask, bounds.high);
    else
        mask &= ~covered;
    if (!mask)
        return false;
    t->fragments[block][t->fragment_count[block]++] = (fragment){mask, slot, bounds.low};
    t->covered[block] = covered |= mask;
    float farthest = t->farthest[block] < bounds.low ? t->farthest[block] : bounds.low;
    t->farthest[block] = farthest;
    *sealed_at(t, block) = covered == EVERY_BIT ? farthest : -INFINITY;
    return true;
}

static inline uint64_t blocks_open_to(const tile *t, float nearest)
{
    u32x8 gathered = {0};
#pragma GCC unroll 8
    for (int row = 0; row < 8; row++) {
        f32x8 sealed;
        memcpy(&sealed, t->sealed[row], sizeof sealed);
        gathered = gather_signs(gathered, (u32x8)((nearest + 0.0F) - sealed));
    }
    return mask_of_gathered(gathered);
}

/* A triangle in subpixels from the tile's first sample line. */
typedef struct triangle {
    int32_t x[3], y[3];
} triangle;

/* 1 or -1 as the corners turn, or 0 for a triangle that is not drawn. */
static inline int32_t drawn_sign(const tile *t, const triangle *shape)
{
    const int32_t *x = shape->x, *y = shape->y;
    int64_t turn = (int64_t)(x[1] - x[0]) * (y[2] - y[0]) - (int64_t)(y[1] - y[0]) * (x[2] - x[0]);
    return ((turn > 0) & !t->frame->options.cull) - (turn < 0);
}

/* Blocks, counted from the tile's first, and perhaps outside it. */
typedef struct block_box {
    int left, top, right, bottom;
} block_box;

SPECIALIZED block_box box_of(const triangle *shape, int n)
{
    const int32_t *x = shape->x, *y = shape->y;
    int round_up = (1 << step_bits(n)) - 1, shift = step_bits(n) + 3 + n / 2;
    return (block_box){(lesser_int(x[0], lesser_int(x[1], x[2])) + round_up) >> shift,
                       (lesser_int(y[0], lesser_int(y[1], y[2])) + round_up) >> shift,
                       greater_int(x[0], greater_int(x[1], x[2])) >> shift,
                       greater_int(y[0], greater_int(y[1], y[2])) >> shift};
}

static inline uint64_t blocks_of(block_box box)
{
    if (((box.right | box.bottom) < 0) | (box.left > 7) | (box.top > 7))
        return 0;
    return mask_of_box(greater_int(box.left, 0), greater_int(box.top, 0), lesser_int(box.right, 7),
                       lesser_int(box.bottom, 7));
}

/* A face of a few blocks is bounded by its corners' depths, and seldom needs a plane. */
SPECIALIZED bool add_small(tile *t, uint32_t slot, const triangle *shape, block_box box,
                           float_range bounds, int n)
{
    uint64_t blocks = blocks_of(box);
    float sealed = INFINITY;
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        float here = t->sealed[(corner & 1 ? box.top : box.bottom) & 7]
                              [(corner & 2 ? box.left : box.right) & 7];
        sealed = here < sealed ? here : sealed;
    }
    if (bounds.high < sealed)
        return false;
    int32_t sign = drawn_sign(t, shape);
    if (!sign)
        return false;
    sides s = sides_of(shape->x, shape->y, sign, n);
    bool shows = false;
    FOR_EACH_BIT (block, blocks)
        shows |=
            add_fragment(t, (int)block, slot, samples_covered(&s, (int)block, n, true), bounds);
    return shows;
}

/* A larger face is bounded block by block, from its plane. */
SPECIALIZED bool add_large(tile *t, uint32_t slot, const triangle *shape, float nearest, int n)
{
    uint64_t blocks = blocks_of(box_of(shape, n)) & blocks_open_to(t, nearest);
    int32_t sign = drawn_sign(t, shape);
    if (!blocks || !sign)
        return false;
    sides s = sides_of(shape->x, shape->y, sign, n);
    blocks &= blocks_covered(&s, false, n);
    if (!blocks)
        return false;
    uint64_t whole = blocks_covered(&s, true, n);

    /* The bounds in a block are a linear function of its place, plus or minus the spread. */
    ramp middle = {0, 0, 0.5};
    double spread = -0.5;
    range within = {-INFINITY, INFINITY};
    if (t->frame->options.order == PAINTER_ORDER_EXACT) {
        const view *v = &t->frame->view;
        const depth_plane *plane = tile_plane(t, slot);
        double side = (double)BLOCK_SIDE / n;
        rect area = {t->left, t->top, t->left + 8 * side, t->top + 8 * side};
        within = plane_bounds_in(v, plane, area);
        middle = ramp_scale(plane->nearness, side);
        middle.base = ramp_at(plane->nearness, (point){t->left + side / 2, t->top + side / 2});
        spread = (fabs(middle.per_x) + fabs(middle.per_y)) / 2 +
                 2 * plane_slack(v, plane, within.high, plane->tolerance);
        blocks &= blocks_open_to(t, (float)within.high);
    }

    bool shows = false;
    FOR_EACH_BIT (block, blocks) {
        double here = ramp_at(middle, (point){(int)block >> 3, (int)block & 7});
        float_range bounds = rounded((range){clamp(here - spread, within.low, within.high),
                                             clamp(here + spread, within.low, within.high)});
        if (bounds.high < *sealed_at(t, (int)block))
            continue;
        uint64_t mask = whole >> block & 1 ? EVERY_BIT : samples_covered(&s, (int)block, n, false);
        shows |= add_fragment(t, (int)block, slot, mask, bounds);
    }
    return shows;
}

static __attribute__((noinline)) bool add_any(tile *t, uint32_t slot, const triangle *shape,
                                              float nearest)
{
    return t->n == 1   ? add_large(t, slot, shape, nearest, 1)
           : t->n == 2 ? add_large(t, slot, shape, nearest, 2)
                       : add_large(t, slot, shape, nearest, 4);
}

static bool add_clipped(tile *t, uint32_t slot, int32_t origin_x, int32_t origin_y)
{
    const frame *f = t->frame;
    vec3 in_view[3];
    point corners[MOST_CLIPPED_CORNERS];
    view_corners(&f->view, f->scene, t->faces.items[slot].index, in_view);
    int count = clip_triangle(&f->view, in_view, frame_guard_band(f), corners);
    float nearest = f->options.order == PAINTER_ORDER_EXACT ? FLT_MAX : always_behind.high;
    bool shows = false;
    for (int i = 2; i < count; i++) {
        triangle piece;
        for (int k = 0; k < 3; k++) {
            point p = corners[k ? i - 2 + k : 0];
            piece.x[k] = snap(p.x) - origin_x;
            piece.y[k] = snap(p.y) - origin_y;
        }
        shows |= add_any(t, slot, &piece, nearest);
    }
    return shows;
}

/* What is needed of each face is fetched for a batch first, so that the cache misses overlap. */
enum { BATCH = 32 };

typedef struct fetched_face {
    triangle shape;
    float_range bounds;
    bool clipped;
} fetched_face;

static inline void fetch(const frame *f, uint32_t index, int32_t origin_x, int32_t origin_y,
                         fetched_face *fetched)
{
    const uint32_t *corners = f->scene->faces.items[index].corners;
    range z = {INFINITY, -INFINITY};
    bool clipped = false;
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        screen_vertex v = f->vertices.items[corners[k]];
        clipped |= v.x == NEEDS_CLIPPING;
        fetched->shape.x[k] = (int32_t)((uint32_t)v.x - (uint32_t)origin_x);
        fetched->shape.y[k] = v.y - origin_y;
        z = k ? (range){lesser(z.low, v.z), greater(z.high, v.z)} : (range){v.z, v.z};
    }
    fetched->clipped = clipped;
    fetched->bounds = f->options.order == PAINTER_ORDER_EXACT
                          ? rounded(nearness_bounds(&f->view, z.low, z.high,
                                                    tolerance_at_depth(&f->view, z.high)))
                          : always_behind;
}

SPECIALIZED void add_faces(tile *t, const uint64_t *keys, size_t count, int n)
{
    int32_t half_step = 1 << (step_bits(n) - 1);
    int32_t origin_x = t->left * SUBPIXELS + half_step, origin_y = t->top * SUBPIXELS + half_step;
    fetched_face batch[BATCH];
    for (size_t i = 0; i < count; i++)
        fetch(t->frame, key_index(keys[i]), origin_x, origin_y, &batch[i]);

    uint32_t slot = (uint32_t)t->faces.count;
    for (size_t i = 0; i < count; i++) {
        const fetched_face *next = &batch[i];
        t->faces.items[slot] = (tile_face){.index = key_index(keys[i])};
        if (next->clipped) {
            slot += add_clipped(t, slot, origin_x, origin_y);
            continue;
        }
        block_box box = box_of(&next->shape, n);
        slot += (box.right - box.left < 2) & (box.bottom - box.top < 2)
                    ? add_small(t, slot, &next->shape, box, next->bounds, n)
                    : add_any(t, slot, &next->shape, next->bounds.high);
    }
    t->faces.count = slot;
}

void KERNEL(tile_cover)(tile *t)
{
    t->faces.count = 0;
    for (int block = 0; block < TILE_BLOCKS; block++) {
        t->covered[block] = 0;
        t->fragment_count[block] = 0;
        t->farthest[block] = INFINITY;
        t->sealed[block / 8][block % 8] = -INFINITY;
    }
    for (size_t first = 0; first < t->keys.count; first += BATCH) {
        const uint64_t *keys = t->keys.items + first;
        size_t count = t->keys.count - first < BATCH ? t->keys.count - first : BATCH;
        if (t->n == 1)
            add_faces(t, keys, count, 1);
        else if (t->n == 2)
            add_faces(t, keys, count, 2);
        else
            add_faces(t, keys, count, 4);
    }
}
