/* Most faces of a dense mesh lie in one tile or hold no sample, and which is unpredictable. A
 * first loop sorts them out without branching, and leaves the rest to the general path. */
#include "order/bin_faces.h"
#include "order/key.h"
#include "project/clip.h"

enum { BATCH = 256 };

static bool bin_any_face(const frame *f, const tile_bins *bins, uint64_t key, bin_writer *writer)
{
    const uint32_t *indices = f->scene->faces.items[key_index(key)].corners;
    point corners[MOST_CLIPPED_CORNERS];
    int count = 3, behind = 0;
    bool clipped = false;
    for (int k = 0; k < 3; k++) {
        screen_vertex v = f->vertices.items[indices[k]];
        corners[k] = (point){v.x * (1.0 / SUBPIXELS), v.y * (1.0 / SUBPIXELS)};
        clipped |= v.x == NEEDS_CLIPPING;
        behind += v.z < f->view.near;
    }
    if (behind == 3)
        return true;
    if (clipped) {
        vec3 in_view[3];
        view_corners(&f->view, f->scene, key_index(key), in_view);
        count = clip_triangle(&f->view, in_view, rect_grown(bins->window, 1), corners);
    }
    return bins_add_shape(bins, writer, key, corners, count, 1.0 / SUBPIXELS);
}

SPECIALIZED bool bin_batch(const frame *f, const tile_bins *bins, int pitch_bits, uint32_t first,
                           uint32_t end, painter_order order, bin_writer *writer)
{
    const face *faces = f->scene->faces.items;
    const screen_vertex *vertices = f->vertices.items;
    const double least_depth = f->view.least_depth;
    /* Samples lie halfway along each step. Without samples, allow for the snapping. */
    const int half = (1 << pitch_bits) / 2, columns = bins->columns;
    const int low_bias = pitch_bits ? half - 1 : -1, high_bias = pitch_bits ? -half : 1;
    const int tile_shift = bins->tile_bits + SUBPIXEL_BITS - pitch_bits;
    const int32_t limits[4] = {snap(bins->window.left), snap(bins->window.top),
                               snap(bins->window.right), snap(bins->window.bottom)};
    const uint32_t last_column = (uint32_t)columns - 1, last_row = (uint32_t)bins->rows - 1;

    uint64_t simple_keys[BATCH + 1], other_keys[BATCH + 1];
    uint32_t tiles[BATCH + 1];
    size_t simple = 0, others = 0;
    for (uint32_t i = first; i < end; i++) {
        const screen_vertex *a = &vertices[faces[i].corners[0]],
                            *b = &vertices[faces[i].corners[1]],
                            *c = &vertices[faces[i].corners[2]];
        int left = lesser_int(a->x, lesser_int(b->x, c->x));
        int right = greater_int(a->x, greater_int(b->x, c->x));
        int top = lesser_int(a->y, lesser_int(b->y, c->y));
        int bottom = greater_int(a->y, greater_int(b->y, c->y));
        bool clipped = left == NEEDS_CLIPPING;
        bool shown =
            (right >= limits[0]) & (bottom >= limits[1]) & (left <= limits[2]) & (top <= limits[3]);
        left = (int)((uint32_t)left + (uint32_t)low_bias) >> pitch_bits;
        right = (int)((uint32_t)right + (uint32_t)high_bias) >> pitch_bits;
        top = (top + low_bias) >> pitch_bits;
        bottom = (bottom + high_bias) >> pitch_bits;
        shown &= (left <= right) & (top <= bottom);
        uint32_t column = (uint32_t)(left >> tile_shift), row = (uint32_t)(top >> tile_shift);
        bool in_one_tile = (((left ^ right) | (top ^ bottom)) >> tile_shift == 0) &
                           (column <= last_column) & (row <= last_row);

        simple_keys[simple] = other_keys[others] =
            order_key(order, least_depth, a->z, b->z, c->z, i);
        tiles[simple] = row * (uint32_t)columns + column;
        simple += shown & in_one_tile;
        others += clipped | (shown & !in_one_tile);
    }

    const uint64_t least_key = f->least_key;
    bool ok = true;
    for (size_t i = 0; i < simple; i++)
        ok &= simple_keys[i] < least_key || bin_add(writer, tiles[i], simple_keys[i]);
    for (size_t i = 0; i < others; i++)
        ok &= other_keys[i] < least_key || bin_any_face(f, bins, other_keys[i], writer);
    return ok;
}

bool KERNEL(bin_face_run)(const frame *f, const tile_bins *bins, int pitch_bits, size_t run,
                          bin_writer *writer)
{
    painter_order order = f->options.order;
    uint32_t last = (uint32_t)run_end(run, f->scene->faces.count);
    bool ok = true;
    for (uint32_t first = (uint32_t)(run * RUN_LENGTH); ok && first < last; first += BATCH) {
        uint32_t end = first + BATCH < last ? first + BATCH : last;
        ok = order == PAINTER_ORDER_EXACT
                 ? bin_batch(f, bins, pitch_bits, first, end, PAINTER_ORDER_EXACT, writer)
                 : bin_batch(f, bins, pitch_bits, first, end, order, writer);
    }
    return ok;
}
