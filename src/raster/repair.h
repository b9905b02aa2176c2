/* The repair: who shows where two faces cover the same samples.
 *
 * The difference of two depth planes is linear, so it parts a block's samples as a side does.
 * That settles a wrong order, a crossing and a cycle alike. */
#ifndef RASTER_REPAIR_H
#define RASTER_REPAIR_H

#include "raster/tile.h"

static inline const depth_plane *tile_plane(tile *t, uint32_t slot)
{
    tile_face *owner = &t->faces.items[slot];
    if (!owner->has_plane)
        plane_of_face(t->frame, owner->index, &t->planes.items[slot]);
    owner->has_plane = true;
    return &t->planes.items[slot];
}

/* Those of the `disputed` samples at which the face in one slot shows over that in another. */
SPECIALIZED uint64_t samples_won(tile *t, int block, uint32_t slot, uint32_t other_slot,
                                 uint64_t disputed, int n)
{
    const depth_plane *plane = tile_plane(t, slot), *other = tile_plane(t, other_slot);
    rect box = tile_block_rect(t, block, n);
    ramp lead = plane_lead(t->frame, plane, other, box);
    if (ramp_is_constant(lead))
        return lead.base > 0 ? disputed : 0;

    if (plane->steep || other->steep) {
        uint64_t won = 0;
        FOR_EACH_BIT (bit, disputed) {
            point p = sample_offset(n, (int)bit);
            p = (point){box.left + p.x, box.top + p.y};
            won |= (uint64_t)(plane_nearness_at(plane, p) > plane_nearness_at(other, p)) << bit;
        }
        return won;
    }
    lead.base = ramp_at(lead, (point){box.left, box.top});
    f32x8 first_row = ramp_on_first_row(lead, n);
    u32x8 gathered = {0};
#pragma GCC unroll 8
    for (int row = 0; row < 8; row++)
        gathered = gather_signs(gathered, (u32x8)ramp_on_row(lead, first_row, n, row));
    return mask_of_gathered(gathered) & disputed;
}

/* Lets a face that the sort put behind a block's fragments take the samples where it is in fact
 * in front. Returns what it has of `mask` afterwards. */
SPECIALIZED uint64_t repair_block(tile *t, int block, uint32_t slot, uint64_t mask, float nearest,
                                  int n)
{
    fragment *fragments = t->fragments[block];
    int count = t->fragment_count[block];
    uint64_t disputed = mask & t->covered[block];
    bool changed = false;
    for (int i = count - 1; disputed; i--) {
        uint64_t shared = fragments[i].mask & disputed;
        if (!shared)
            continue;
        uint64_t won = nearest < fragments[i].farthest
                           ? 0
                           : samples_won(t, block, slot, fragments[i].slot, shared, n);
        disputed &= ~shared;
        mask &= ~shared | won;
        fragments[i].mask &= ~won;
        if (!fragments[i].mask) {
            fragments[i] = fragments[--count];
            changed = true;
        }
    }
    if (changed) {
        float farthest = INFINITY;
        for (int i = 0; i < count; i++)
            farthest = fragments[i].farthest < farthest ? fragments[i].farthest : farthest;
        t->farthest[block] = farthest;
        t->fragment_count[block] = count;
    }
    return mask;
}

#endif
