/* Each tile's faces are quicksorted by depth, and go into its A-buffer nearest first.
 *
 * The sort does not decide what shows: any order would give the right picture. It makes that
 * picture cheap. When the near faces come first, bounds alone dismiss nearly all of the far ones,
 * and the repair is left with the few that the sort has wrong. */
#include "raster/exact.h"

#include "base/quicksort.h"
#include "raster/a_buffer.h"
#include "raster/coverage.h"
#include "view/depth_key.h"

void exact_filler_free(exact_filler *filler)
{
    for (size_t i = 0; i < filler->buffers.count; i++) {
        a_buffer *t = &filler->buffers.items[i];
        array_free(&t->keys);
        array_free(&t->faces);
        array_free(&t->layers);
        array_free(&t->colors);
        array_free(&t->shown);
        array_free(&t->slabs);
    }
    array_free(&filler->buffers);
    face_bins_free(&filler->faces);
}

static bool take_sorted_keys(a_buffer *t)
{
    if (!bins_sorted_keys(&t->bins->tiles, t->tile.index, &t->keys))
        return false;
    t->opaque_count = t->keys.count;
    t->out_of_memory = false;
    size_t slots = t->keys.count + 3 * (size_t)BATCH; /* Some batches are not full. */
    for (size_t i = 0; i < t->keys.count; i++) {
        uint32_t index = key_index(t->keys.items[i]);
        if (index & IS_CLUSTER) {
            __builtin_prefetch(&t->bins->clusters.items[(index ^ IS_CLUSTER) / CLUSTER_FACES]);
            slots += CLUSTER_FACES;
        }
    }
    return slots <= MOST_SLOTS && array_reserve(&t->faces, slots) &&
           array_reserve(&t->colors, slots) && array_reserve(&t->slabs, slots / BATCH);
}

/* A layer finds its place quickly only if the layers come nearly in order, and in a deep stack the
 * corners are a poor guide. The depths in the middle of the tile are better. Cut short, they also
 * tie for coplanar faces. This halves the time for a hundred panes. */
static void sort_layers_by_planes(const a_buffer *t, uint64_t *keys, size_t count)
{
    enum { DROPPED_BITS = 8 };
    double half = TILE_SIDE / 2.0 / t->tile.n;
    for (size_t i = 0; i < count; i++) {
        depth_plane plane;
        plane_of_face(t->tile.frame, key_index(keys[i]), &plane);
        double depth =
            view_depth(&t->tile.frame->view,
                       plane_nearness_at(&plane, (point){t->tile.left + half, t->tile.top + half}));
        keys[i] = pair_key(depth_bits(depth) >> DROPPED_BITS, (uint32_t)keys[i]);
    }
    quicksort(keys, count);
}

/* Both kinds stay sorted. */
static bool put_opaque_first(a_buffer *t)
{
    key_array *keys = &t->keys;
    size_t count = keys->count, translucent = 0;
    if (!array_make_room(keys, count))
        return false;
    t->opaque_count = 0;
    for (size_t i = 0; i < count; i++) {
        bool opaque = face_opacity(t->tile.frame->scene, key_index(keys->items[i])) >= 1;
        keys->items[opaque ? t->opaque_count++ : count + translucent++] = keys->items[i];
    }
    memcpy(keys->items + t->opaque_count, keys->items + count, translucent * sizeof *keys->items);
    sort_layers_by_planes(t, keys->items + t->opaque_count, translucent);
    return true;
}

static bool paint_tile(void *context, size_t index, int worker)
{
    const exact_filler *filler = context;
    raster *r = filler->raster;
    a_buffer *t = &filler->buffers.items[worker];
    t->raster = r;
    t->bins = &filler->faces;
    raster_place_tile(r, index, &t->tile);
    if (!take_sorted_keys(t) || (r->blends && !put_opaque_first(t)))
        return false;
    if (t->keys.count > 0) {
        CHOOSE_KERNEL(r->frame->instructions, a_buffer_cover)(t);
        CHOOSE_KERNEL(r->frame->instructions, a_buffer_fill)(t);
    }
    return !t->out_of_memory && raster_finish_tile(r, &t->tile, worker);
}

bool exact_paint(exact_filler *filler, raster *r)
{
    const frame *f = r->frame;
    filler->raster = r;
    return (filler->buffers.count > 0 ||
            array_new_aligned(&filler->buffers, (size_t)pool_size(f->workers))) &&
           raster_reset_bins(r, &filler->faces.tiles) &&
           (!style_paints_faces(f->options.style) ||
            bin_faces_for_samples(f, &filler->faces, step_bits(samples_across(f)))) &&
           parallel_for(f->workers, bins_tile_count(&filler->faces.tiles), paint_tile, filler);
}
