#include "raster/raster.h"

#include "order/bin_boxes.h"
#include "order/bin_faces.h"
#include "order/quicksort.h"
#include "raster/coverage.h"
#include "raster/tile.h"

typedef struct raster_job {
    raster *raster;
    const frame *frame;
    const shader *shader;
    const stroke_runs *strokes;
    const painter_image *image;
} raster_job;

void raster_free(raster *r)
{
    for (size_t i = 0; i < r->tiles.count; i++) {
        array_free(&r->tiles.items[i].keys);
        array_free(&r->tiles.items[i].stroke_keys);
        array_free(&r->tiles.items[i].marks);
        array_free(&r->tiles.items[i].layers);
        array_free(&r->tiles.items[i].colors);
        array_free(&r->tiles.items[i].shown);
        array_free(&r->tiles.items[i].planes);
    }
    array_free(&r->tiles);
    bins_free(&r->faces);
    bins_free(&r->strokes);
    array_free(&r->pixels);
    array_free(&r->face_numbers);
    array_free(&r->nearness);
}

static bool bin_strokes(void *context, size_t run, int worker)
{
    const raster_job *job = context;
    tile_bins *bins = &job->raster->strokes;
    bin_writer *writer = &bins->writers.items[worker];
    int n = samples_across(job->frame);
    double reach = stroke_radius(job->frame, false, n) + 2.0 / SUBPIXELS;
    bool ok = true;
    stroke_run strokes = job->strokes->items[run];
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
        ok &=
            CHOOSE_KERNEL(job->frame->instructions, bin_boxes)(bins, writer, step_bits(n), &boxes);
        FOR_EACH_BIT (i, boxes.pending)
            ok &= bins_add_shape(bins, writer, boxes.keys[i],
                                 (point[]){stroke_end(&drawn[i], 0), stroke_end(&drawn[i], 1)}, 2,
                                 reach);
    }
    return ok;
}

static bool reset_bins(tile_bins *bins, const frame *f)
{
    return bins_reset(bins, f->options.width, f->options.height, 0,
                      __builtin_ctz((unsigned)(TILE_SIDE / samples_across(f))),
                      pool_size(f->workers));
}

static bool prepare_tiles(raster *r, const frame *f)
{
    return (r->tiles.count > 0 || array_new_aligned(&r->tiles, (size_t)pool_size(f->workers))) &&
           reset_bins(&r->faces, f);
}

bool raster_bin(raster *r, const frame *f, const stroke_runs *strokes)
{
    raster_job job = {.raster = r, .frame = f, .strokes = strokes};
    bool charted = f->unseen.count > 0,
         painted = style_paints_faces(f->options.style) && !r->sampler.take;
    if (!charted && (!prepare_tiles(r, f) ||
                     (painted && !bin_faces(f, &r->faces, step_bits(samples_across(f))))))
        return false;
    return !strokes || strokes->count == 0 ||
           (reset_bins(&r->strokes, f) &&
            parallel_for(f->workers, strokes->count, bin_strokes, &job));
}

/* Takes up a tile, and sorts its faces. */
static tile *open_tile(const raster_job *job, const tile_bins *bins, size_t index, int worker)
{
    tile *t = &job->raster->tiles.items[worker];
    rect area = bins_tile_rect(bins, index);
    t->frame = job->frame;
    t->shader = job->shader;
    t->n = samples_across(job->frame);
    t->left = (int)area.left;
    t->top = (int)area.top;
    bool ok = bins_sorted_keys(bins, index, &t->keys) && array_fill(&t->marks, t->keys.count, 0) &&
              array_reserve(&t->planes, t->keys.count) &&
              array_reserve(&t->colors, t->keys.count) &&
              array_reserve(&t->shown, 3 * t->keys.count + 1);
    t->opaque_count = t->keys.count;
    t->out_of_memory = false;
    return ok ? t : NULL;
}

/* A layer finds its place quickly only if the layers come nearly in order, and in a deep stack the
 * centroids are a poor guide. The depths in the middle of the tile are better. Cut short, they also
 * tie for coplanar faces. */
static void sort_layers_by_planes(const tile *t, uint64_t *keys, size_t count)
{
    enum { DROPPED_BITS = 8 };
    double half = TILE_SIDE / 2.0 / t->n;
    for (size_t i = 0; i < count; i++) {
        depth_plane plane;
        plane_of_face(t->frame, key_index(keys[i]), &plane);
        double depth = view_depth(
            &t->frame->view, plane_nearness_at(&plane, (point){t->left + half, t->top + half}));
        keys[i] = pair_key(depth_bits(depth) >> DROPPED_BITS, (uint32_t)keys[i]);
    }
    quicksort(keys, count);
}

/* Both kinds stay sorted. */
static bool put_opaque_first(tile *t)
{
    key_array *keys = &t->keys;
    size_t count = keys->count, translucent = 0;
    if (!array_make_room(keys, count))
        return false;
    t->opaque_count = 0;
    for (size_t i = 0; i < count; i++) {
        bool opaque = face_opacity(t->frame->scene, key_index(keys->items[i])) >= 1;
        keys->items[opaque ? t->opaque_count++ : count + translucent++] = keys->items[i];
    }
    memcpy(keys->items + t->opaque_count, keys->items + count, translucent * sizeof *keys->items);
    if (t->frame->options.order == PAINTER_ORDER_EXACT)
        sort_layers_by_planes(t, keys->items + t->opaque_count, translucent);
    return true;
}

/* Paints a tile that nothing touches. */
static void paint_background(const tile *t, const painter_image *image)
{
    size_t channels = (size_t)image->channels, stride = (size_t)image->width * channels;
    size_t width = (size_t)lesser_int(TILE_SIDE / t->n, image->width - t->left);
    int height = lesser_int(TILE_SIDE / t->n, image->height - t->top);
    uint8_t *first = image->pixels + (size_t)t->top * stride + (size_t)t->left * channels;
    uint32_t color = t->shader->background;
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

/* Fills the tile's samples, or else the face numbers, from the sampler. */
static void sample_tile(const raster_job *job, tile *t)
{
    const sampler *source = &job->raster->sampler;
    int width = job->frame->options.width * t->n, height = job->frame->options.height * t->n;
    for (int block = 0; block < TILE_BLOCKS; block++) {
        rect box = tile_block_rect(t, block, t->n);
        for (int bit = 0; bit < BLOCK_SAMPLES; bit++) {
            int column = (int)box.left * t->n + SAMPLE_COLUMN(bit, t->n),
                row = (int)box.top * t->n + SAMPLE_ROW(bit, t->n);
            if (column >= width || row >= height)
                continue;
            point offset = sample_offset(t->n, bit);
            sample found =
                source->take(source->context, (point){box.left + offset.x, box.top + offset.y});
            if (!job->image)
                job->raster->face_numbers.items[(size_t)row * width + column] = found.face;
            for (int c = 0; job->image && c < job->image->channels; c++)
                t->samples[c][block][bit] = color_channel(found.color, c, job->image->channels);
        }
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

static bool paint_tile(void *context, size_t index, int worker)
{
    const raster_job *job = context;
    instruction_set set = job->frame->instructions;
    tile *t = open_tile(job, &job->raster->faces, index, worker);
    if (!t || (job->frame->scene->has_translucency && !put_opaque_first(t)))
        return false;
    t->stroke_keys.count = 0;
    if (job->strokes->count > 0 && !take_strokes(&job->raster->strokes, index, &t->stroke_keys))
        return false;
    if (job->raster->sampler.take) {
        sample_tile(job, t);
    } else if (t->keys.count == 0 && t->stroke_keys.count == 0) {
        paint_background(t, job->image);
        return true;
    } else {
        CHOOSE_KERNEL(set, tile_cover)(t);
        CHOOSE_KERNEL(set, tile_fill)(t);
    }
    if (t->stroke_keys.count > 0)
        CHOOSE_KERNEL(set, tile_stroke)(t, job->strokes);
    CHOOSE_KERNEL(set, tile_resolve)(t, job->image);
    return !t->out_of_memory;
}

bool raster_paint(raster *r, const frame *f, const shader *s, const stroke_runs *strokes,
                  painter_image *image)
{
    int width = f->options.width, height = f->options.height, channels = shader_channels(s);
    if (!array_resize(&r->pixels, (size_t)width * (size_t)height * (size_t)channels))
        return false;
    *image = (painter_image){width, height, channels, r->pixels.items};
    raster_job job = {r, f, s, strokes, image};
    return parallel_for(f->workers, bins_tile_count(&r->faces), paint_tile, &job);
}

static bool number_tile(void *context, size_t index, int worker)
{
    const raster_job *job = context;
    tile *t = open_tile(job, &job->raster->faces, index, worker);
    if (!t)
        return false;
    if (job->raster->sampler.take) {
        sample_tile(job, t);
        return true;
    }
    CHOOSE_KERNEL(job->frame->instructions, tile_cover)(t);
    uint32_t faces[TILE_SIDE * TILE_SIDE], places[BLOCK_SAMPLES];
    for (int bit = 0; bit < BLOCK_SAMPLES; bit++)
        places[bit] = (uint32_t)(SAMPLE_ROW(bit, t->n) * TILE_SIDE + SAMPLE_COLUMN(bit, t->n));
    memset(faces, 0xff, sizeof faces); /* PAINTER_NO_FACE */
    for (uint32_t i = 0; i < t->fragment_count; i++) {
        const fragment *shown = &t->fragments[i];
        int corner = (shown->block / 8 * TILE_SIDE + shown->block % 8) * BLOCK_SIDE;
        FOR_EACH_BIT (bit, shown->mask)
            faces[corner + places[bit]] = tile_face(t, shown->slot);
    }
    int width = job->frame->options.width * t->n, height = job->frame->options.height * t->n;
    int left = t->left * t->n, top = t->top * t->n;
    for (size_t row = 0; row < (size_t)lesser_int(TILE_SIDE, height - top); row++)
        memcpy(job->raster->face_numbers.items + (top + row) * width + left,
               faces + row * TILE_SIDE, lesser_int(TILE_SIDE, width - left) * sizeof *faces);
    return true;
}

bool raster_number_faces(raster *r, const frame *f)
{
    raster_job job = {.raster = r, .frame = f};
    size_t pixels = (size_t)f->options.width * (size_t)f->options.height;
    return array_resize(&r->face_numbers, pixels * (size_t)f->options.samples) &&
           parallel_for(f->workers, bins_tile_count(&r->faces), number_tile, &job);
}

static bool chart_tile(void *context, size_t index, int worker)
{
    const raster_job *job = context;
    tile *t = open_tile(job, &job->raster->strokes, index, worker);
    if (!t)
        return false;
    CHOOSE_KERNEL(job->frame->instructions, tile_cover)(t);
    CHOOSE_KERNEL(job->frame->instructions, tile_chart)(t, job->raster->nearness.items);
    size_t count = style_paints_faces(job->frame->options.style) ? tile_list_shown(t) : 0;
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        ok &= bin_add(&job->raster->faces.writers.items[worker], index,
                      t->keys.items[t->shown.items[i]]);
    return ok;
}

/* There are no strokes yet, so their bins hold all the faces meanwhile. */
bool raster_chart_nearness(raster *r, const frame *f)
{
    raster_job job = {.raster = r, .frame = f};
    size_t pixels = (size_t)f->options.width * (size_t)f->options.height;
    return (r->nearness.count == pixels + MOST_LANES ||
            array_fill(&r->nearness, pixels + MOST_LANES, 0)) &&
           prepare_tiles(r, f) && reset_bins(&r->strokes, f) &&
           bin_faces(f, &r->strokes, step_bits(samples_across(f))) &&
           parallel_for(f->workers, bins_tile_count(&r->faces), chart_tile, &job);
}
