/* The colors of a face's samples. */
#include "raster/stencil.h"
#include "view/surface_lanes.h"

/* Gives each of a pixel's samples its level. */
SPECIALIZED void spread_over_samples(wide_int levels, int part, int n,
                                     uint8_t samples[BLOCK_SAMPLES])
{
    typedef uint8_t lane_bytes __attribute__((vector_size(LANES)));
    samples += (ptrdiff_t)part * LANES * n * n;
    if (n == 1) {
        lane_bytes bytes = __builtin_convertvector(levels, lane_bytes);
        memcpy(samples, &bytes, sizeof bytes);
    } else if (n == 2) {
        typedef uint32_t words __attribute__((vector_size(WIDE_BYTES)));
        words bytes = (words)levels * 0x01010101;
        memcpy(samples, &bytes, sizeof bytes);
    } else {
        for (size_t pixel = 0; pixel < 4; pixel++)
            memset(samples + 16 * pixel, levels[pixel], 16);
    }
}

typedef struct brush {
    const shader *shader;
    tile *tile;
    stencil_paint with;
    int first_block;
    surface surface;
    bool has_surface, varies;
    uint64_t blocked; /* The lights that the paint's color is without. */

    /* Under a texture, these two are mostly the same for a whole tile. */
    lighting lit;
    float level;
    bool has_lighting, recedes;
} brush;

/* Whether the scale of its texture changes by more than a few percent across the tile. */
static inline bool recedes(const surface *it, const tile *t)
{
    ramp sum = surface_texture_ramp(it, 2);
    return (fabs(sum.per_x) + fabs(sum.per_y)) * TILE_SIDE / t->n >
           0.04 * ramp_at(sum, (point){t->left, t->top});
}

SPECIALIZED void shade_block(brush *b, int block, uint64_t mask, uint64_t blocked, int n)
{
    const shader *s = b->shader;
    const surface *it = &b->surface;
    const int side = BLOCK_SIDE / n, samples_a_part = lesser_int(LANES * n * n, BLOCK_SAMPLES);
    tile *t = b->tile;
    rect box = tile_block_rect(t, block, n);
    point corner = {box.left, box.top}, first = sample_offset(n, __builtin_ctzll(mask));
    if (it->image && (isnan(b->level) || b->recedes))
        b->level = surface_level(it, (point){corner.x + first.x, corner.y + first.y});
    int colors = t->channels < 3 ? 1 : 3;
    WIDE_ALIGNED uint8_t samples[4][BLOCK_SAMPLES];
    memset(samples[colors], 255, BLOCK_SAMPLES);
    for (int part = 0; part * samples_a_part < BLOCK_SAMPLES; part++) {
        wide_int pixels = wide_numbers(part);
        wide_vec weights = weights_at(&b->surface, corner, wide_to_float(pixels % side) + 0.5F,
                                      wide_to_float(pixels / side) + 0.5F);
        if (!b->has_lighting || blocked != b->blocked)
            b->lit = surface_lighting(s, it, weights, b->blocked = blocked);
        b->has_lighting = !(it->spread || it->curved || it->blended);
        wide_vec levels = textured_levels(s, it, weights, b->level, b->lit);
        spread_over_samples(round_level(s, levels.x), part, n, samples[0]);
        if (colors == 1)
            continue;
        spread_over_samples(round_level(s, levels.y), part, n, samples[1]);
        spread_over_samples(round_level(s, levels.z), part, n, samples[2]);
    }
    for (int c = 0; !b->with.blends && c < t->channels; c++)
        wide_put_bytes(t->samples[c][block], mask, samples[c], 0);
    for (int c = 0; b->with.blends && c < t->channels; c++) {
        float *under = b->with.blends[block - b->first_block][c];
        FOR_EACH_BIT (i, mask)
            under[i] += ((float)samples[c][i] - under[i]) * (float)b->with.opacity;
    }
}

SPECIALIZED void paint_samples(brush *b, int block, uint64_t mask, uint64_t blocked, int n)
{
    if (b->varies) {
        shade_block(b, block, mask, blocked, n);
        return;
    }
    if (blocked != b->blocked) {
        if (!b->has_surface)
            KERNEL(surface_make)(b->shader, b->with.face, false, &b->surface);
        b->has_surface = true;
        b->with.color = OPAQUE | KERNEL(surface_color)(b->shader, &b->surface, (point){0, 0},
                                                       b->blocked = blocked);
    }
    if (b->with.blends)
        blend_block(b->with.blends[block - b->first_block], b->tile->channels, mask, b->with.color,
                    b->with.opacity);
    else
        tile_paint(b->tile, block, mask, b->with.color, b->tile->channels);
}

/* Parts each block's samples into those that have the same lights. */
SPECIALIZED void paint_blocks(brush *b, const stencil *where, uint64_t shadowed, const stencil *lit,
                              int n)
{
    FOR_EACH_BIT (block, where->blocks) {
        for (uint64_t left = where->masks[block], alike; left; left ^= alike) {
            uint64_t blocked = 0;
            alike = left;
            FOR_EACH_BIT (light, shadowed) {
                bool is_lit = lit[light].masks[block] & left & -left;
                alike &= is_lit ? lit[light].masks[block] : ~lit[light].masks[block];
                blocked |= (uint64_t)!is_lit << light;
            }
            paint_samples(b, (int)block, alike, blocked, n);
        }
    }
}

void KERNEL(stencil_fill)(const shader *s, tile *t, const stencil *where, stencil_paint with)
{
    if (!where->blocks)
        return;
    bool marked = s->marks && shader_marks(s, with.face);
    brush b;
    b.shader = s, b.tile = t, b.with = with, b.first_block = __builtin_ctzll(where->blocks),
    b.blocked = 0;
    b.has_surface = !marked && (s->smooth || (s->textured && face_texture(s->scene, with.face)));
    if (b.has_surface)
        KERNEL(surface_make)(s, with.face, false, &b.surface);
    b.varies = b.has_surface && surface_varies(&b.surface);
    b.has_lighting = false, b.level = NAN,
    b.recedes = b.varies && b.surface.image && recedes(&b.surface, t);
    b.lit = (lighting){0};
    if (b.has_surface && !b.varies)
        b.with.color = OPAQUE | KERNEL(surface_color)(s, &b.surface, (point){0, 0}, 0);
    stencil lit[MOST_LIGHTS];
    uint64_t shadowed =
        s->shadows && !marked ? KERNEL(stencil_find_shadows)(s, t, where, with.face, lit) : 0;
    if (t->n == 1)
        paint_blocks(&b, where, shadowed, lit, 1);
    else if (t->n == 2)
        paint_blocks(&b, where, shadowed, lit, 2);
    else
        paint_blocks(&b, where, shadowed, lit, 4);
}
