/* The repair: who shows where two faces cover the same samples.
 *
 * The difference of two depth planes is linear, so it parts a block's samples as a side does.
 * That settles a wrong order, a crossing and a cycle alike. */
#include "raster/a_buffer.h"
#include "visibility/rule_forms.h"

/* ---- Two faces ---- */

static const depth_plane *plane_in_slot(a_buffer *t, uint32_t slot, uint32_t kept_at)
{
    depth_plane *plane = &t->planes[kept_at];
    if (!(t->has_plane >> kept_at & 1) || plane->face != t->faces.items[slot])
        plane_of_face(t->tile.frame, t->faces.items[slot], plane);
    t->has_plane |= (uint64_t)1 << kept_at;
    return plane;
}

static __attribute__((noinline)) uint64_t samples_won_by_rule(a_buffer *t, uint32_t place,
                                                              uint32_t rival, uint64_t disputed)
{
    const tile *at = &t->tile;
    uint32_t own = place_slot(place) % KEPT_PLANES;
    int block = (int)place_block(place);
    const depth_plane *plane = plane_in_slot(t, place_slot(place), own);
    const depth_plane *other =
        plane_in_slot(t, rival, (rival + (rival % KEPT_PLANES == own)) % KEPT_PLANES);
    if (disputed == EVERY_BIT && planes_coincide(at->frame, plane, other))
        t->coplanar[rival % KEPT_PAIRS] = pair_key(place_slot(place), rival);
    return at->n == 1   ? plane_wins_samples(at->frame, plane, other, tile_block_rect(at, block, 1),
                                             disputed, 1)
           : at->n == 2 ? plane_wins_samples(at->frame, plane, other, tile_block_rect(at, block, 2),
                                             disputed, 2)
                        : plane_wins_samples(at->frame, plane, other, tile_block_rect(at, block, 4),
                                             disputed, 4);
}

/* Those of the `disputed` samples at which a face shows over that in the rival slot. The slabs
 * decide all but those at which they touch. */
SPECIALIZED uint64_t samples_won(a_buffer *t, uint32_t place, uint32_t rival, uint64_t disputed,
                                 int n)
{
    uint32_t slot = place_slot(place), block = place_block(place), i = slot % BATCH,
             j = rival % BATCH;
    if (t->coplanar[rival % KEPT_PAIRS] == pair_key(slot, rival)) /* The later shows. */
        return t->faces.items[slot] > t->faces.items[rival] ? disputed : 0;
    const slab_batch *a = &t->slabs.items[slot / BATCH], *b = &t->slabs.items[rival / BATCH];
    float_ramp lead = {a->per_x[i] - b->per_x[j], a->per_y[i] - b->per_y[j],
                       a->base[i] - b->base[j]};
    lead.base += lead.per_x * (float)(block % 8 << block_bits(n)) +
                 lead.per_y * (float)(block / 8 << block_bits(n));
    float slack = a->slack[i] + b->slack[j];
    wide_int least[PARTS], most[PARTS];
    FOR_EACH_PART (part) {
        wide_float here = float_ramp_at(lead, packed_numbers() + packed_first(part), n);
        least[part] = (wide_int)(here - slack);
        most[part] = (wide_int)(here + slack);
    }
    uint64_t won = disputed & ~packed_signs(least), unsure = disputed & ~won & ~packed_signs(most);
    return unsure ? won | samples_won_by_rule(t, place, rival, unsure) : won;
}

/* ---- A block's fragments ---- */

static inline void enter_owner(a_buffer *t, uint32_t index)
{
    fragment own = t->fragments[index];
    wide_put_bytes(t->owners[place_block(own.place)][0], own.mask, NULL, (uint8_t)index);
    wide_put_bytes(t->owners[place_block(own.place)][1], own.mask, NULL, (uint8_t)(index >> 8));
}

static inline void enter_new_owners(a_buffer *t)
{
    for (uint32_t i = t->entered_count, end = t->fragment_count; i < end; i++)
        enter_owner(t, i);
    t->entered_count = t->fragment_count;
}

/* The fragment that has the first of these samples, which are covered. */
static inline fragment *first_owner(a_buffer *t, uint32_t block, uint64_t samples)
{
    int bit = __builtin_ctzll(samples);
    return &t->fragments[t->owners[block][0][bit] | t->owners[block][1][bit] << 8];
}

static float farthest_owner(a_buffer *t, uint32_t block)
{
    float farthest = INFINITY;
    for (uint64_t left = t->covered[block]; left;) {
        const fragment *owner = first_owner(t, block, left);
        farthest = lesser_float(owner->farthest, farthest);
        left ^= owner->mask;
    }
    return farthest;
}

/* Lets a face that the sort put behind a block's fragments take the samples where it is in fact
 * in front. */
SPECIALIZED void settle(a_buffer *t, fragment claim, int n)
{
    uint32_t block = place_block(claim.place);
    uint64_t won = 0;
    bool farthest_is_gone = false;
    do {
        fragment *rival = first_owner(t, block, claim.mask);
        uint64_t disputed = rival->mask & claim.mask;
        uint64_t taken = samples_won(t, claim.place, place_slot(rival->place), disputed, n);
        claim.mask ^= disputed;
        if (!taken)
            continue;
        won |= taken;
        rival->mask ^= taken;
        farthest_is_gone |= !rival->mask & (rival->farthest <= t->farthest[block]);
    } while (claim.mask);
    if (!won)
        return;
    t->fragments[t->fragment_count] = (fragment){won, claim.place, claim.farthest};
    enter_owner(t, t->fragment_count++);
    t->farthest[block] = farthest_is_gone ? farthest_owner(t, block)
                                          : lesser_float(claim.farthest, t->farthest[block]);
}

SPECIALIZED void settle_all(a_buffer *t, int n)
{
    for (uint32_t i = 0; i < t->dispute_count; i++)
        settle(t, t->disputes[i], n);
}

void KERNEL(a_buffer_repair)(a_buffer *t)
{
    enter_new_owners(t);
    if (t->tile.n == 1)
        settle_all(t, 1);
    else if (t->tile.n == 2)
        settle_all(t, 2);
    else
        settle_all(t, 4);
    t->entered_count = t->fragment_count;
    t->dispute_count = 0;
}

/* ---- Glass ---- */

/* Once so little light gets through a block's layers that no level could change, they hide what is
 * behind them all. */
static inline void dim(a_buffer *t, uint32_t block, uint64_t mask, float opacity)
{
    const float least_light = 1.0F / 4096;
    uint64_t lit = 0;
    FOR_EACH_PART (part) {
        wide_float light = t->layered[block] ? wide_load(t->light[block], part) : wide_of(1);
        light = wide_lesser_where(mask, part, light,
                                  wide_greater(light * (1 - opacity), wide_of(least_light / 2)));
        wide_store(t->light[block], part, light);
        lit |= wide_at_least(light, wide_of(least_light), part);
    }
    t->layered[block] |= mask;
    if (lit)
        return;
    t->farthest[block] = t->full >> block & 1
                             ? greater_float(t->farthest[block], t->farthest_layer[block])
                             : t->farthest_layer[block];
    t->full |= (uint64_t)1 << block;
}

/* Unless it has no samples. Returns the link to what follows. */
static inline uint32_t *insert_layer(a_buffer *t, uint32_t *link, uint32_t place, uint64_t mask)
{
    if (!mask)
        return link;
    layer *added = &t->layers.items[t->layers.count];
    *added = (layer){mask, place_slot(place), *link};
    *link = (uint32_t)t->layers.count++;
    return &added->next;
}

/* It is split wherever its place among the layers changes. */
SPECIALIZED void add_layer(a_buffer *t, fragment glass, float nearest, int n)
{
    uint32_t place = glass.place, block = place_block(place);
    uint64_t mask = glass.mask & ~t->covered[block];
    for (uint64_t unmet = glass.mask ^ mask; unmet && nearest >= t->farthest[block];) {
        const fragment *rival = first_owner(t, block, unmet);
        mask |= samples_won(t, place, place_slot(rival->place), rival->mask & unmet, n);
        unmet &= ~rival->mask;
    }
    if (!mask)
        return;
    if (!array_make_room(&t->layers, BLOCK_SAMPLES)) {
        t->out_of_memory = true;
        return;
    }
    uint64_t behind_all = nearest < t->farthest_layer[block] ? mask : mask & ~t->layered[block];
    t->farthest_layer[block] = lesser_float(t->farthest_layer[block], glass.farthest);
    dim(t, block, mask,
        (float)face_opacity(t->tile.frame->scene, t->faces.items[place_slot(place)]));

    /* At each sample, it goes in before the first layer that it is behind. */
    uint32_t *link = insert_layer(t, &t->first_layer[block], place, behind_all);
    for (mask ^= behind_all; mask && *link != NO_INDEX;) {
        layer *other = &t->layers.items[*link];
        uint64_t shared = other->mask & mask;
        uint64_t behind = shared ? shared & ~samples_won(t, place, other->slot, shared, n) : 0;
        insert_layer(t, link, place, behind);
        mask ^= behind;
        link = &other->next;
    }
    insert_layer(t, link, place, mask);
}

void KERNEL(a_buffer_add_layer)(a_buffer *t, fragment glass, float nearest)
{
    enter_new_owners(t);
    if (t->tile.n == 1)
        add_layer(t, glass, nearest, 1);
    else if (t->tile.n == 2)
        add_layer(t, glass, nearest, 2);
    else
        add_layer(t, glass, nearest, 4);
}
