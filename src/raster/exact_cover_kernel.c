/* Walks a tile's faces from near to far, and keeps what the nearer ones leave uncovered. That is
 * the picture of painting far to near, without painting anything twice.
 *
 * A face is simply trimmed where bounds prove it behind, as with the hierarchy of depths of Greene,
 * Kass and Miller (1993). Elsewhere it leaves a dispute for the repair. What a face is left with is
 * unpredictable, so fragments and disputes are always written, and counted only if they are any. */
#include "raster/a_buffer.h"
#include "raster/face_batch.h"
#include "view/depth_key.h"

/* The blocks in which something this near may show. */
static inline uint64_t blocks_open_to(const a_buffer *t, float nearest)
{
    uint64_t reached = 0;
    FOR_EACH_PART (part)
        reached |= wide_at_least(wide_of(nearest), wide_load(t->farthest, part), part);
    return reached | ~t->full;
}

/* ---- Large faces ---- */

typedef struct block_bounds {
    WIDE_ALIGNED float low[TILE_BLOCKS], high[TILE_BLOCKS];
} block_bounds;

/* The bounds in a block are a linear function of its place, plus or minus a spread. Returns the
 * blocks in which the face may be in front of a fragment. */
SPECIALIZED uint64_t bound_in_blocks(const a_buffer *t, const slab_batch *s, int i,
                                     block_bounds *bounds, int n)
{
    const float side = (float)(BLOCK_SIDE * n), half = (side - 1) / 2;
    float_ramp middle = {s->per_x[i] * side, s->per_y[i] * side,
                         s->base[i] + (s->per_x[i] + s->per_y[i]) * half};
    float spread = (fabsf(s->per_x[i]) + fabsf(s->per_y[i])) * half + s->slack[i];
    wide_float least = wide_of(s->low[i]), most = wide_of(s->high[i]);
    uint64_t reached = 0;
    FOR_EACH_PART (part) {
        wide_float here = float_ramp_at(middle, wide_numbers(part), 1);
        wide_float high = wide_greater(wide_lesser(here + spread, most), least);
        wide_store(bounds->low, part, wide_lesser(wide_greater(here - spread, least), most));
        wide_store(bounds->high, part, high);
        reached |= wide_at_least(high, wide_load(t->farthest, part), part);
    }
    return reached;
}

/* A large face is bounded block by block, from its slab. It is one of the triangles, or several. */
SPECIALIZED void add_large(a_buffer *t, const face_batch *b, int face,
                           const triangle_batch *triangles, int i, int n)
{
    block_bounds bounds;
    const uint32_t slot = b->first_slot + (uint32_t)face;
    uint64_t doubtful = bound_in_blocks(t, b->slabs, face, &bounds, n);
    uint64_t blocks = blocks_in_box(triangles, i) & (doubtful | ~t->full);
    if (!blocks)
        return;
    large_triangle large;
    large_set_up(triangles, i, &large, n);
    blocks &= large.touched;
    wide_sides sides = wide_sides_of(triangles, i, 0, 0, n);
    if (b->is_glass) {
        FOR_EACH_BIT (block, blocks) {
            fragment glass = {samples_of_large(&large, &sides, block, n), place_of(slot, block),
                              bounds.low[block]};
            KERNEL(a_buffer_add_layer)(t, glass, bounds.high[block]);
        }
        return;
    }

    uint64_t gained = 0, full = 0;
    fragment *next_dispute = t->disputes + t->dispute_count,
             *next = t->fragments + t->fragment_count;
    FOR_EACH_BIT (block, blocks) {
        uint64_t mask = samples_of_large(&large, &sides, block, n);
        uint64_t covered = t->covered[block], own = mask & ~covered;
        *next = (fragment){own, place_of(slot, block), bounds.low[block]};
        next += own != 0;
        gained |= (uint64_t)(own != 0) << block;
        *next_dispute = (fragment){mask & covered, place_of(slot, block), bounds.low[block]};
        next_dispute += (mask & covered & -(doubtful >> block & 1)) != 0;
        full |= (uint64_t)((t->covered[block] = mask | covered) == EVERY_BIT) << block;
    }
    t->fragment_count = (uint32_t)(next - t->fragments);
    t->full |= full;
    FOR_EACH_PART (part)
        wide_store(t->farthest, part,
                   wide_lesser_where(gained, part, wide_load(t->farthest, part),
                                     wide_load(bounds.low, part)));
    t->dispute_count = (uint32_t)(next_dispute - t->disputes);
}

/* ---- Small faces ---- */

/* They are bounded by their corners' depths. */
SPECIALIZED void add_small(a_buffer *t, const face_batch *b, uint64_t faces, int n)
{
    /* One loop over all their blocks has one end to mispredict, and not one a face. */
    uint32_t visits[BATCH * SMALL_BLOCKS * SMALL_BLOCKS + MOST_LANES];
    size_t count = 0;
    FOR_EACH_BIT (i, faces)
        count = list_bits(visits, count, place_of((uint32_t)i, 0),
                          blocks_in_box(&b->triangles, (int)i));

    /* Leaves a bound alone if the face gains nothing, without a branch. */
    static const float if_empty[] = {0, INFINITY};
    fragment *next = t->fragments + t->fragment_count;
    fragment *next_dispute = t->disputes + t->dispute_count;
    const slab_batch *slabs = b->slabs;
    const uint32_t first_place = place_of(b->first_slot, 0);
    uint64_t full = t->full;
    for (size_t v = 0; v < count; v++) {
        uint32_t i = place_slot(visits[v]), block = place_block(visits[v]),
                 place = first_place + visits[v];
        uint64_t mask = samples_of_small(&b->triangles, (int)i, (int)block, n);
        uint64_t covered = t->covered[block], own = mask & ~covered;
        float low = slabs->low[i], high = slabs->high[i], farthest = t->farthest[block];
        *next = (fragment){own, place, low};
        next += own != 0;
        *next_dispute = (fragment){mask & covered, place, low};
        next_dispute += (mask & covered & -(uint64_t)(high >= farthest)) != 0;
        t->farthest[block] = lesser_float(low + if_empty[own == 0], farthest);
        full |= (uint64_t)((t->covered[block] = mask | covered) == EVERY_BIT) << block;
    }
    t->full = full;
    t->fragment_count = (uint32_t)(next - t->fragments);
    t->dispute_count = (uint32_t)(next_dispute - t->disputes);
}

/* ---- A batch ---- */

/* Takes back the room of the fragments that have lost all their samples. */
static void sweep_fragments(a_buffer *t)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < t->fragment_count; i++) {
        t->fragments[count] = t->fragments[i];
        count += t->fragments[i].mask != 0;
    }
    t->fragment_count = count;
    t->entered_count = 0;
}

/* Leaves room for another batch, each of whose faces may add two fragments to a block. */
static inline void finish_batch(a_buffer *t)
{
    if (t->dispute_count > 0)
        KERNEL(a_buffer_repair)(t);
    if (t->fragment_count + 2 * MOST_DISPUTES >= MOST_FRAGMENTS)
        sweep_fragments(t);
}

SPECIALIZED void add_clipped_with(a_buffer *t, const face_batch *b, int face, int n)
{
    const frame *f = t->tile.frame;
    uint32_t index = b->faces[face];
    const polygon *left = clipped_polygon(&f->primitives, index);
    int pieces = left->count - 2;
    depth_plane plane;
    plane_of_face(f, index, &plane);
    slab_from_plane(&t->tile, &plane, b->slabs, face);
    triangle_batch fan;
    for (int i = 0; i < pieces; i++)
        triangle_put(&fan, i,
                     (point[]){left->corners[0], left->corners[i + 1], left->corners[i + 2]},
                     &t->tile);
    triangles_set_up(&fan, pieces, f->options.cull, n);
    triangles_widen(&fan, pieces, n);
    finish_batch(t);
    for (int i = 0; i < pieces; i++)
        add_large(t, b, face, &fan, i, n);
    finish_batch(t);
}

static __attribute__((noinline)) void add_clipped(a_buffer *t, const face_batch *b, int face)
{
    if (t->tile.n == 1)
        add_clipped_with(t, b, face, 1);
    else if (t->tile.n == 2)
        add_clipped_with(t, b, face, 2);
    else
        add_clipped_with(t, b, face, 4);
}

/* Of `count` faces. */
SPECIALIZED void add_batch_with(a_buffer *t, face_batch *restrict b, int count, int n)
{
    const frame *f = t->tile.frame;
    batch_set_up(b, &t->tile, n);
    uint64_t all = ((uint64_t)1 << count) - 1, clipped = b->clipped & all;
    uint64_t drawn = batch_within(b, blocks_open_to(t, batch_nearest(b))) & all & ~clipped;
    if (f->scene->has_one_sided || t->bins->solids)
        drawn = batch_without_backs(b, f, t->bins->solids, drawn);
    if (!(drawn | clipped))
        return;
    batch_finish_slabs(b, &f->view, n);
    uint64_t small = b->is_glass ? 0 : drawn & batch_bits(b->triangles.is_small);
    add_small(t, b, small, n);
    if (drawn & ~small)
        triangles_widen(&b->triangles, BATCH, n);
    FOR_EACH_BIT (i, drawn & ~small)
        add_large(t, b, (int)i, &b->triangles, (int)i, n);
    FOR_EACH_BIT (i, clipped)
        if (blocks_open_to(t, b->slabs->high[i]))
            add_clipped(t, b, (int)i);
    finish_batch(t);
}

static void add_batch(a_buffer *t, uint32_t first_slot, int count, bool is_glass)
{
    face_batch b;
    b.first_slot = first_slot;
    b.faces = t->faces.items + first_slot;
    b.slabs = &t->slabs.items[first_slot / BATCH];
    b.is_glass = is_glass;
    if (t->tile.n == 1)
        add_batch_with(t, &b, count, 1);
    else if (t->tile.n == 2)
        add_batch_with(t, &b, count, 2);
    else
        add_batch_with(t, &b, count, 4);
}

/* ---- The tile ---- */

static inline bool cluster_may_show(const a_buffer *t, const cluster *c)
{
    const view *v = &t->tile.frame->view;
    const int shift = step_bits(t->tile.n) + block_bits(t->tile.n);
    const int32_t left = t->tile.left * SUBPIXELS, top = t->tile.top * SUBPIXELS;
    float nearest = float_nearness(
        v, v->perspective,
        c->least_z - float_tolerance(v, v->perspective, c->most_z,
                                     (float)(c->right - c->left + c->bottom - c->top)));
    return blocks_open_to(t, nearest) & mask_of_box(greater_int((c->left - left) >> shift, 0),
                                                    greater_int((c->top - top) >> shift, 0),
                                                    lesser_int((c->right - left) >> shift, 7),
                                                    lesser_int((c->bottom - top) >> shift, 7));
}

/* Gives slots from `count` on to the faces of a key, unless they are hidden. Returns the new count.
 */
static inline size_t take_faces(a_buffer *t, uint64_t key, size_t count)
{
    const face *faces = t->tile.frame->scene->faces.items;
    uint32_t index = key_index(key) & ~IS_CLUSTER;
    if (!(key_index(key) & IS_CLUSTER)) {
        __builtin_prefetch(&faces[index]);
        t->faces.items[count] = index;
        return count + 1;
    }
    if (!cluster_may_show(t, &t->bins->clusters.items[index / CLUSTER_FACES]))
        return count;
    ask_for_cluster(&faces[index]);
    for (uint32_t i = 0; i < CLUSTER_FACES; i++)
        t->faces.items[count + i] = index + i;
    return count + CLUSTER_FACES;
}

/* Sorted faces are scattered in memory, so they are asked for two batches ahead, and their vertices
 * one. */
static void add_keys(a_buffer *t, size_t next, size_t end, bool is_glass)
{
    const frame *f = t->tile.frame;
    uint32_t *slots = t->faces.items;
    for (size_t count = t->faces.count, first = count;; first += BATCH) {
        t->faces.count = first;
        while (next < end && count < first + 3 * BATCH)
            count = take_faces(t, t->keys.items[next++], count);
        if (count <= first)
            return;
        for (size_t i = count; i < first + BATCH; i++) /* Spare lanes repeat the last face. */
            slots[i] = slots[count - 1];
        for (size_t i = first + BATCH; i < count && i < first + 2 * BATCH; i++)
            for (int k = 0; k < 2; k++)
                __builtin_prefetch(
                    &f->primitives.vertices.items[f->scene->faces.items[slots[i]].corners[k]]);
        add_batch(t, (uint32_t)first, lesser_int((int)(count - first), BATCH), is_glass);
    }
}

void KERNEL(a_buffer_cover)(a_buffer *t)
{
    t->faces.count = t->layers.count = 0;
    t->fragment_count = t->entered_count = t->dispute_count = 0;
    t->full = t->has_plane = 0;
    memset(t->coplanar, 0, sizeof t->coplanar);
    for (int block = 0; block < TILE_BLOCKS; block++) {
        t->first_layer[block] = NO_INDEX;
        t->farthest[block] = t->farthest_layer[block] = INFINITY;
        t->covered[block] = t->layered[block] = 0;
    }
    add_keys(t, 0, t->opaque_count, false);
    uint64_t opaque = t->full;
    add_keys(t, t->opaque_count, t->keys.count, true);
    t->full = opaque;
}
