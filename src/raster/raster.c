#include "raster/raster.h"

#include "base/quicksort.h"
#include "raster/coverage.h"
#include "view/bin_boxes.h"

void raster_free(raster *r)
{
    for (size_t i = 0; i < r->tile_strokes.count; i++)
        array_free(&r->tile_strokes.items[i].keys);
    array_free(&r->tile_strokes);
    bins_free(&r->stroke_bins);
    array_free(&r->pixels);
    array_free(&r->face_numbers);
}

static bool bin_strokes(void *context, size_t run, int worker)
{
    raster *r = context;
    tile_bins *bins = &r->stroke_bins;
    bin_writer *writer = &bins->writers.items[worker];
    int n = samples_across(r->frame);
    double reach = stroke_radius(r->frame->widest_line, n) + 2.0 / SUBPIXELS;
    bool ok = true;
    stroke_run strokes = r->strokes->runs.items[run];
    for (size_t first = 0; first < strokes.count; first += BOXES_A_BATCH) {
        const stroke *drawn = strokes.first + first;
        box_batch boxes;
        boxes.count = lesser_int((int)(strokes.count - first), BOXES_A_BATCH);
        boxes.pending = EVERY_BIT;
        for (int i = 0; i < boxes.count; i++) {
            box_batch_put(&boxes, i, (int32_t[]){snap(drawn[i].x[0]), snap(drawn[i].x[1])},
                          (int32_t[]){snap(drawn[i].y[0]), snap(drawn[i].y[1])}, snap(reach));
            boxes.keys[i] = pair_key(drawn[i].ink.rank, ~(uint32_t)(run * RUN_LENGTH + first + i));
        }
        ok &= CHOOSE_KERNEL(r->frame->instructions, bin_boxes)(bins, writer, step_bits(n), &boxes);
        FOR_EACH_BIT (i, boxes.pending)
            ok &= bins_add_shape(bins, writer, boxes.keys[i],
                                 (point[]){stroke_end(&drawn[i], 0), stroke_end(&drawn[i], 1)}, 2,
                                 reach);
    }
    return ok;
}

static bool bin_patches(raster *r)
{
    const patch_list *all = &r->strokes->patches;
    bool ok = true;
    for (uint32_t i = 0; ok && i < all->patches.count; i++) {
        patch own = all->patches.items[i];
        ok = bins_add_shape(&r->stroke_bins, r->stroke_bins.writers.items,
                            pair_key(own.ink.rank, ~(FIRST_PATCH + i)),
                            all->corners.items + own.first_corner, (int)own.corners,
                            1.0 / SUBPIXELS);
    }
    return ok;
}

static bool has_linework(const raster *r)
{
    return r->strokes->runs.count > 0 || r->strokes->patches.patches.count > 0;
}

bool raster_reset_bins(const raster *r, tile_bins *bins)
{
    const frame *f = r->frame;
    return bins_reset(bins, f->options.width, f->options.height, 0,
                      __builtin_ctz((unsigned)r->tile_side), pool_size(f->workers));
}

bool raster_begin(raster *r, const frame *f, const shader *s, const linework *strokes)
{
    int width = f->options.width, height = f->options.height;
    size_t pixels = (size_t)width * (size_t)height;
    r->frame = f;
    r->shader = s;
    r->strokes = strokes;
    r->blends = strokes && f->scene->has_translucency;
    r->varies = strokes && shader_varies(s);
    r->tile_side = TILE_SIDE / samples_across(f);
    r->columns = (width - 1) / r->tile_side + 1;
    r->rows = (height - 1) / r->tile_side + 1;
    if (!strokes)
        return array_resize(&r->face_numbers, pixels * (size_t)f->options.samples);
    int channels = (s->palette != IN_COLOR && !s->marks ? 1 : 3) + s->transparent;
    /* If it starts on a cache line, then at the usual widths no two tiles share one. */
    enum { CACHE_LINE = 64 };
    if (!array_resize(&r->pixels, pixels * (size_t)channels + CACHE_LINE))
        return false;
    r->image = (painter_image){width, height, channels,
                               r->pixels.items + -(uintptr_t)r->pixels.items % CACHE_LINE};
    return !has_linework(r) ||
           ((r->tile_strokes.count > 0 ||
             array_fill(&r->tile_strokes, (size_t)pool_size(f->workers), 0)) &&
            raster_reset_bins(r, &r->stroke_bins) &&
            parallel_for(f->workers, strokes->runs.count, bin_strokes, r) && bin_patches(r));
}

void raster_colors(const raster *r, const uint32_t *faces, size_t count, uint32_t *colors)
{
    if (r->strokes)
        shade_faces(r->shader, faces, count, colors);
    for (size_t i = 0; i < count; i++)
        colors[i] = r->strokes ? OPAQUE | colors[i] : faces[i];
}

void raster_place_tile(const raster *r, size_t index, tile *t)
{
    t->blank = true;
    t->frame = r->frame;
    t->index = index;
    t->n = samples_across(r->frame);
    t->left = (int)(index % (size_t)r->columns) * r->tile_side;
    t->top = (int)(index / (size_t)r->columns) * r->tile_side;
    t->channels = r->strokes ? r->image.channels : 4;
    t->background = r->strokes ? r->shader->background : PAINTER_NO_FACE;
}

/* Paints a tile that nothing touches. */
static void paint_background(const tile *t, const painter_image *image)
{
    size_t channels = (size_t)image->channels, stride = (size_t)image->width * channels;
    size_t width = (size_t)lesser_int(TILE_SIDE / t->n, image->width - t->left);
    int height = lesser_int(TILE_SIDE / t->n, image->height - t->top);
    uint8_t *first = image->pixels + (size_t)t->top * stride + (size_t)t->left * channels;
    uint32_t color = t->background;
    bool uniform = color == (color & 0xff) * 0x010101;
    for (size_t x = 0; !uniform && x < width; x++)
        memcpy(first + 3 * x, (uint8_t[]){color >> 16, color >> 8, color}, 3);
    for (int y = !uniform; y < height; y++) {
        if (uniform)
            memset(first + y * stride, (uint8_t)color, width * channels);
        else
            memcpy(first + y * stride, first, width * channels);
    }
}

/* Strokes of one rank need no order. */
static bool take_strokes(const tile_bins *bins, size_t index, key_array *keys)
{
    if (!bins_keys(bins, index, keys))
        return false;
    uint64_t differences = 0;
    for (size_t i = 1; i < keys->count; i++)
        differences |= keys->items[i] ^ keys->items[0];
    if (pair_high(differences))
        quicksort(keys->items, keys->count);
    return true;
}

static void copy_numbers(raster *r, const tile *t)
{
    uint32_t faces[TILE_SIDE * TILE_SIDE], places[BLOCK_SAMPLES];
    for (int bit = 0; bit < BLOCK_SAMPLES; bit++)
        places[bit] = (uint32_t)(SAMPLE_ROW(bit, t->n) * TILE_SIDE + SAMPLE_COLUMN(bit, t->n));
    if (t->blank)
        memset(faces, 0xff, sizeof faces); /* PAINTER_NO_FACE */
    for (int block = 0; !t->blank && block < TILE_BLOCKS; block++) {
        uint32_t numbers[BLOCK_SAMPLES];
        for (int bit = 0; bit < BLOCK_SAMPLES; bit++)
            numbers[bit] = (uint32_t)t->samples[3][block][bit] << 24 |
                           t->samples[0][block][bit] << 16 | t->samples[1][block][bit] << 8 |
                           t->samples[2][block][bit];
        for (int bit = 0; bit < BLOCK_SAMPLES; bit++)
            faces[(block / 8 * TILE_SIDE + block % 8) * BLOCK_SIDE + places[bit]] = numbers[bit];
    }
    int width = r->frame->options.width * t->n, height = r->frame->options.height * t->n;
    int left = t->left * t->n, top = t->top * t->n;
    for (size_t row = 0; row < (size_t)lesser_int(TILE_SIDE, height - top); row++)
        memcpy(r->face_numbers.items + (top + row) * width + left, faces + row * TILE_SIDE,
               lesser_int(TILE_SIDE, width - left) * sizeof *faces);
}

bool raster_finish_tile(raster *r, tile *t, int worker)
{
    instruction_set set = r->frame->instructions;
    if (!r->strokes) {
        copy_numbers(r, t);
        return true;
    }
    if (t->blank && r->varies)
        CHOOSE_KERNEL(set, ground_fill)(r->shader, t, NULL);
    key_array *keys = has_linework(r) ? &r->tile_strokes.items[worker].keys : NULL;
    if (keys && !take_strokes(&r->stroke_bins, t->index, keys))
        return false;
    if (keys && keys->count > 0) {
        if (t->blank)
            tile_clear(t);
        CHOOSE_KERNEL(set, tile_stroke)(t, r->strokes, keys);
    }
    if (t->blank)
        paint_background(t, &r->image);
    else
        CHOOSE_KERNEL(set, tile_resolve)(t, &r->image);
    return true;
}
