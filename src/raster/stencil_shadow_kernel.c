/* Which samples of a face, or of the ground, are in shadow. */
#include "raster/stencil.h"
#include "visibility/light_picture.h"

static inline rect box_of_blocks(const tile *t, uint64_t blocks, int n)
{
    uint64_t columns = blocks | blocks >> 32;
    columns |= columns >> 16;
    columns = (columns | columns >> 8) & 0xff;
    int first = __builtin_ctzll(blocks) / 8 * 8 + __builtin_ctzll(columns);
    int last = (63 - __builtin_clzll(blocks)) / 8 * 8 + 63 - __builtin_clzll(columns);
    return rect_joined(tile_block_rect(t, first, n), tile_block_rect(t, last, n));
}

static inline ramp in_float_range(ramp f)
{
    return ramp_scale(f, 1 / (fabs(f.per_x) + fabs(f.per_y) + 1e-12 * fabs(f.base) + 1e-300));
}

/* The blocks in which a function is positive anywhere. */
SPECIALIZED uint64_t blocks_reached(const tile *t, ramp f, int n)
{
    ramp by_block = ramp_scale(f, (double)BLOCK_SIDE / n);
    by_block.base = ramp_at(f, (point){t->left, t->top}) +
                    (fabs(by_block.per_x) + fabs(by_block.per_y)) * 0.501;
    uint64_t reached = 0;
    FOR_EACH_PART (part)
        reached |= wide_at_least(ramp_at_samples(by_block, part, 1), wide_of(0), part);
    return reached;
}

SPECIALIZED uint64_t samples_in_shadow(const ramp lines[SHADOW_LINES], rect block, int n)
{
    uint64_t within = EVERY_BIT;
    for (int k = 0; k < SHADOW_LINES && within; k++) {
        ramp own = {lines[k].per_x, lines[k].per_y,
                    ramp_at(lines[k], (point){block.left, block.top})};
        if (own.base > (fabs(own.per_x) + fabs(own.per_y)) * BLOCK_SIDE / n)
            continue;
        uint64_t positive = 0;
        FOR_EACH_PART (part)
            positive |= wide_at_least(ramp_at_samples(own, part, n), wide_of(0), part);
        within &= positive;
    }
    return within;
}

/* Takes from `lit` the samples of a plane that are in one light's shadow. Returns whether any are.
 */
SPECIALIZED bool cast_shadows(const shadow_set *set, int light, const tile *t,
                              const depth_plane *plane, rect box, stencil *lit, int n)
{
    shadow_search search;
    light_walk walk;
    uint64_t any = 0;
    if (!shadow_walk_begin(&search, &walk, set, light, plane, box))
        return false;
    for (uint32_t caster; lit->blocks && light_walk_next(&walk, &caster);) {
        ramp lines[SHADOW_LINES];
        if (!shadow_of_caster(&search, caster, box, lines))
            continue;
        uint64_t blocks = lit->blocks;
        for (int k = 0; k < SHADOW_LINES; k++) {
            lines[k] = in_float_range(lines[k]);
            if (__builtin_popcountll(blocks) > 2)
                blocks &= blocks_reached(t, lines[k], n);
        }
        FOR_EACH_BIT (block, blocks) {
            uint64_t dark =
                lit->masks[block] & samples_in_shadow(lines, tile_block_rect(t, (int)block, n), n);
            any |= dark;
            lit->blocks ^= (uint64_t)((lit->masks[block] ^= dark) == 0) << block;
        }
    }
    return any != 0;
}

static inline void stencil_copy(stencil *to, const stencil *from)
{
    to->blocks = from->blocks;
    FOR_EACH_BIT (block, from->blocks)
        to->masks[block] = from->masks[block];
}

static bool cast_shadows_on(const shadow_set *set, int light, const tile *t,
                            const depth_plane *plane, rect box, stencil *lit)
{
    return t->n == 1   ? cast_shadows(set, light, t, plane, box, lit, 1)
           : t->n == 2 ? cast_shadows(set, light, t, plane, box, lit, 2)
                       : cast_shadows(set, light, t, plane, box, lit, 4);
}

void KERNEL(ground_fill)(const shader *s, tile *t, const uint64_t covered[TILE_BLOCKS])
{
    const shadow_set *set = s->shadows;
    if (!set || !set->ground_lights)
        return;
    /* Beyond the horizon, the plane lies behind the eye. */
    ramp seen =
        in_float_range(ramp_sub(set->ground.nearness, (ramp){0, 0, set->ground.bounds.low}));
    const ramp horizon[SHADOW_LINES] = {seen, seen, seen, seen};
    stencil open = {0}, lit;
    for (int block = 0; block < TILE_BLOCKS; block++)
        stencil_add(&open, block,
                    (covered ? ~covered[block] : EVERY_BIT) &
                        samples_in_shadow(horizon, tile_block_rect(t, block, t->n), t->n));
    FOR_EACH_BIT (light, open.blocks ? set->ground_lights : 0) {
        stencil_copy(&lit, &open);
        if (!cast_shadows_on(set, (int)light, t, &set->ground, box_of_blocks(t, open.blocks, t->n),
                             &lit))
            continue;
        if (t->blank)
            tile_clear(t);
        FOR_EACH_BIT (block, open.blocks) {
            WIDE_ALIGNED block_floats samples;
            if (open.masks[block] == lit.masks[block])
                continue;
            block_to_floats(t, (int)block, samples);
            blend_block(samples, t->channels, open.masks[block] ^ lit.masks[block], OPAQUE,
                        set->darkness[light]);
            block_from_floats(t, (int)block, samples);
        }
    }
}

/* Takes from `lit` the samples in a piece, which is grown over the cracks between pieces. */
static bool darken_piece(const tile *t, const convex *piece, stencil *lit)
{
    rect box = rect_grown(convex_box(piece), SLIVER / 10);
    uint64_t blocks = lit->blocks & tile_blocks_touching(t, box, t->n), any = 0;
    ramp sides[COUNT_OF(piece->corners)];
    for (int k = 0; blocks && k < piece->count; k++) {
        point from = piece->corners[k], to = piece->corners[(k + 1) % piece->count];
        sides[k] = point_distance(from, to) > TOUCHING ? ramp_beside(from, to) : (ramp){0, 0, 0};
        sides[k].base += SLIVER / 10;
    }
    FOR_EACH_BIT (block, blocks) {
        FOR_EACH_BIT (bit, lit->masks[block]) {
            point at = tile_sample_place(t, (int)block, (int)bit);
            bool within = rects_touch(box, rect_at(at));
            for (int k = 0; within && k < piece->count; k++)
                within = ramp_at(sides[k], at) >= 0;
            lit->masks[block] ^= (uint64_t)within << bit;
            any |= within;
        }
        lit->blocks ^= (uint64_t)(lit->masks[block] == 0) << block;
    }
    return any;
}

/* The light's picture cuts the face as it would for a vector drawing. Returns false
 * if it cannot, and else tells whether `any` sample is dark. */
static bool cut_shadows(const shadow_set *set, int light, const tile *t, const depth_plane *plane,
                        const polygon *outline, rect box, stencil *lit, bool *any)
{
    convex shape = {.count = outline->count};
    shadow_search search;
    bool reversed = polygon_turn(outline->corners, outline->count) < 0;
    for (int k = 0; k < shape.count; k++)
        shape.corners[k] = outline->corners[reversed ? shape.count - 1 - k : k];
    if (!convex_clip_to_rect(&shape, box) ||
        !shadow_search_begin(
            &search, set, light, plane,
            view_depth(&set->frame->view, plane_bounds_in(&set->frame->view, plane, box).high)) ||
        !light_picture_serves(&search, &shape))
        return false;
    partitioner parts = {.keeps_hidden = true};
    bool ok = light_picture_cut(set->pictures[light], &search, &shape, &parts);
    for (size_t i = 0; ok && i < parts.pieces.count; i++) {
        piece_shape(&parts, i, &shape);
        *any |= parts.pieces.items[i].layer > 0 && darken_piece(t, &shape, lit);
    }
    partitioner_free(&parts);
    return ok;
}

uint64_t KERNEL(stencil_find_shadows)(const shader *s, const tile *t, const stencil *where,
                                      uint32_t index, stencil lit[MOST_LIGHTS])
{
    const frame *f = s->frame;
    depth_plane plane;
    plane_of_face(f, index, &plane);
    polygon shape;
    face_polygon(&f->primitives, index, &shape);
    rect box =
        rect_common(box_of_blocks(t, where->blocks, t->n),
                    rect_grown(rect_around(shape.corners, (size_t)shape.count), 1.0 / SUBPIXELS));
    uint64_t shadowed = 0;
    FOR_EACH_BIT (light, s->shadows->lights) {
        stencil_copy(&lit[light], where);
        bool any = false;
        if (!(s->shadows->pictured_lights >> light & 1) ||
            !cut_shadows(s->shadows, (int)light, t, &plane, &shape, box, &lit[light], &any))
            any = cast_shadows_on(s->shadows, (int)light, t, &plane, box, &lit[light]);
        shadowed |= (uint64_t)any << light;
    }
    return shadowed;
}
