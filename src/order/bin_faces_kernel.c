/* Most faces of a dense mesh lie in one tile or hold no sample, and which is unpredictable. A batch
 * is classified in a loop that the compiler makes wide, and then sorted out without branching. */
#include "order/bin_faces.h"
#include "order/key.h"
#include "project/clip.h"
#include "project/corners.h"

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

typedef enum face_extent { NO_SAMPLE, ONE_TILE, FEW_TILES, ANY_TILES } face_extent;

typedef struct face_batch {
    corner_batch corners;
    uint32_t depth_bits[FACES_A_BATCH], tile[FACES_A_BATCH], extent[FACES_A_BATCH];
    uint32_t more_across[FACES_A_BATCH], more_down[FACES_A_BATCH];
} face_batch;

static inline void classify(const tile_bins *bins, int pitch_bits, int count,
                            face_batch *restrict b)
{
    /* Samples lie halfway along each step. Without samples, allow for the snapping. */
    const int half = (1 << pitch_bits) / 2;
    const int low_bias = pitch_bits ? half - 1 : -1, high_bias = pitch_bits ? -half : 1;
    const int tile_shift = bins->tile_bits + SUBPIXEL_BITS - pitch_bits;
    const int32_t limits[4] = {snap(bins->window.left), snap(bins->window.top),
                               snap(bins->window.right), snap(bins->window.bottom)};
    const int columns = bins->columns, rows = bins->rows;
    for (int i = 0; i < count; i++) {
        int left =
            lesser_int(b->corners.x[0][i], lesser_int(b->corners.x[1][i], b->corners.x[2][i]));
        int right =
            greater_int(b->corners.x[0][i], greater_int(b->corners.x[1][i], b->corners.x[2][i]));
        int top =
            lesser_int(b->corners.y[0][i], lesser_int(b->corners.y[1][i], b->corners.y[2][i]));
        int bottom =
            greater_int(b->corners.y[0][i], greater_int(b->corners.y[1][i], b->corners.y[2][i]));
        int clipped = left == NEEDS_CLIPPING;
        int shown =
            (right >= limits[0]) & (bottom >= limits[1]) & (left <= limits[2]) & (top <= limits[3]);
        left = (left + low_bias) >> pitch_bits;
        right = (right + high_bias) >> pitch_bits;
        top = (top + low_bias) >> pitch_bits;
        bottom = (bottom + high_bias) >> pitch_bits;
        shown &= (left <= right) & (top <= bottom);
        left = lesser_int(greater_int(left >> tile_shift, 0), columns - 1);
        top = lesser_int(greater_int(top >> tile_shift, 0), rows - 1);
        int across = lesser_int(greater_int(right >> tile_shift, 0), columns - 1) - left;
        int down = lesser_int(greater_int(bottom >> tile_shift, 0), rows - 1) - top;
        b->tile[i] = (uint32_t)(top * columns + left);
        b->more_across[i] = (uint32_t)across;
        b->more_down[i] = (uint32_t)down;
        b->extent[i] =
            (uint32_t)(lesser_int(ONE_TILE + greater_int(across, down), ANY_TILES) * shown |
                       ANY_TILES * clipped);
    }
}

SPECIALIZED void find_depths(const frame *f, painter_order order, int count, face_batch *restrict b)
{
    const double least_depth = f->view.least_depth;
    for (int i = 0; i < count; i++)
        b->depth_bits[i] = depth_bits(
            order_depth(order, b->corners.z[0][i], b->corners.z[1][i], b->corners.z[2][i]) -
            least_depth);
}

static bool bin_batch(const frame *f, const tile_bins *bins, int pitch_bits, uint32_t first,
                      int count, bin_writer *writer)
{
    uint64_t wanted = f->unseen.count > 0 ? ~f->unseen.items[first / 64] : EVERY_BIT;
    if (!wanted)
        return true;
    face_batch b;
    fetch_corners(f, first, count, &b.corners);
    classify(bins, pitch_bits, count, &b);
    if (f->options.order == PAINTER_ORDER_EXACT)
        find_depths(f, PAINTER_ORDER_EXACT, count, &b);
    else
        find_depths(f, f->options.order, count, &b);

    uint64_t simple = 0, others = 0;
    for (int i = 0; i < count; i++) {
        simple |= (uint64_t)(b.extent[i] == ONE_TILE) << i;
        others |= (uint64_t)(b.extent[i] > ONE_TILE) << i;
    }
    const uint64_t least_key = f->least_key;
    bool ok = true;
    FOR_EACH_BIT (i, simple & wanted) {
        uint64_t key = pair_key(b.depth_bits[i], ~(first + (uint32_t)i));
        ok &= key < least_key || bin_add(writer, b.tile[i], key);
    }
    FOR_EACH_BIT (i, others & wanted) {
        uint64_t key = pair_key(b.depth_bits[i], ~(first + (uint32_t)i));
        if (key >= least_key)
            ok &= b.extent[i] == FEW_TILES
                      ? bins_add_box(bins, writer, key, b.tile[i], (int)b.more_across[i],
                                     (int)b.more_down[i])
                      : bin_any_face(f, bins, key, writer);
    }
    return ok;
}

bool KERNEL(bin_face_run)(const frame *f, const tile_bins *bins, int pitch_bits, size_t run,
                          bin_writer *writer)
{
    uint32_t last = (uint32_t)run_end(run, f->scene->faces.count);
    bool ok = true;
    for (uint32_t first = (uint32_t)(run * RUN_LENGTH); ok && first < last; first += FACES_A_BATCH)
        ok = bin_batch(f, bins, pitch_bits, first, lesser_int((int)(last - first), FACES_A_BATCH),
                       writer);
    return ok;
}
