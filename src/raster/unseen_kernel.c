/* Faces are set up a batch at a time, in a loop that the compiler makes wide. Each then meets the
 * pixels around it a row at a time. */
#include "order/plane.h"
#include "project/corners.h"
#include "raster/unseen.h"

/* In pixels. A larger face is kept unasked. */
enum { WIDEST = 64 };

typedef struct face_batch {
    corner_batch corners;
    int32_t left[FACES_A_BATCH], top[FACES_A_BATCH], columns[FACES_A_BATCH], rows[FACES_A_BATCH];
    int32_t is_large[FACES_A_BATCH];
    float nearest[FACES_A_BATCH];
    /* For each side, a function of the pixels from there that is negative out of reach. */
    int32_t per_x[3][FACES_A_BATCH], per_y[3][FACES_A_BATCH], base[3][FACES_A_BATCH];
} face_batch;

static inline void set_up(int32_t reach, int width, int height, int count, face_batch *restrict b)
{
    for (int i = 0; i < count; i++) {
        int32_t x[3], y[3];
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            x[k] = b->corners.x[k][i] - SUBPIXELS / 2;
            y[k] = b->corners.y[k][i] - SUBPIXELS / 2;
        }
        int left = (least_of_three(x[0], x[1], x[2]) - reach + SUBPIXELS - 1) >> SUBPIXEL_BITS;
        int top = (least_of_three(y[0], y[1], y[2]) - reach + SUBPIXELS - 1) >> SUBPIXEL_BITS;
        int right = (most_of_three(x[0], x[1], x[2]) + reach) >> SUBPIXEL_BITS;
        int bottom = (most_of_three(y[0], y[1], y[2]) + reach) >> SUBPIXEL_BITS;
        int large = b->is_large[i] = (right - left >= WIDEST) | (bottom - top >= WIDEST) |
                                     (least_of_three(x[0], x[1], x[2]) < NEEDS_CLIPPING);
        b->left[i] = left = greater_int(left, 0);
        b->top[i] = top = greater_int(top, 0);
        b->columns[i] = lesser_int(right + 1, width) - left;
        b->rows[i] = lesser_int(bottom + 1, height) - top;
        /* What follows would overflow, and is not needed. */
        int32_t usable = -(!large & (b->columns[i] > 0) & (b->rows[i] > 0));
        b->rows[i] &= usable;
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            x[k] = (x[k] - left * SUBPIXELS) & usable;
            y[k] = (y[k] - top * SUBPIXELS) & usable;
        }
        int32_t sign = (x[1] - x[0]) * (y[2] - y[0]) < (y[1] - y[0]) * (x[2] - x[0]) ? -1 : 1;
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            int32_t per_x = (y[k] - y[(k + 1) % 3]) * sign, per_y = (x[(k + 1) % 3] - x[k]) * sign;
            int32_t length = (int32_t)sqrtf((float)(per_x * per_x + per_y * per_y)) + 1;
            b->per_x[k][i] = per_x;
            b->per_y[k][i] = per_y;
            b->base[k][i] = (length * reach - per_x * x[k] - per_y * y[k]) >> SUBPIXEL_BITS;
        }
    }
}

SPECIALIZED void find_nearest(view v, bool perspective, int count, face_batch *restrict b)
{
    v.perspective = perspective;
    for (int i = 0; i < count; i++)
        b->nearest[i] =
            (float)corner_bounds(&v, b->corners.z[0][i], b->corners.z[1][i], b->corners.z[2][i])
                .high;
}

static inline bool may_show(const face_batch *b, int i, const float *nearness, size_t width)
{
    wide_float nearest = wide_of(b->nearest[i]);
    for (int first = 0; first < b->columns[i]; first += LANES) {
        const float *row = nearness + (size_t)b->top[i] * width + b->left[i] + first;
        wide_int columns = wide_numbers(0) + first, sides[3];
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++)
            sides[k] = columns * b->per_x[k][i] + b->base[k][i];
        uint64_t in_box = wide_signs(columns - b->columns[i], 0), open = 0;
        for (int y = 0; y < b->rows[i]; y++, row += width) {
            open |= wide_at_least(nearest, wide_load(row, 0), 0) &
                    ~wide_signs(sides[0] | sides[1] | sides[2], 0);
#pragma GCC unroll 3
            for (int k = 0; k < 3; k++)
                sides[k] += b->per_y[k][i];
        }
        if (open & in_box)
            return true;
    }
    return false;
}

bool KERNEL(sift_face_run)(void *context, size_t run, int worker)
{
    (void)worker;
    const face_sifter *sifter = context;
    const frame *f = sifter->frame;
    size_t end = run_end(run, f->scene->faces.count);
    for (size_t first = run * RUN_LENGTH; first < end; first += FACES_A_BATCH) {
        int count = lesser_int((int)(end - first), FACES_A_BATCH);
        face_batch b;
        fetch_corners(f, (uint32_t)first, count, &b.corners);
        set_up(sifter->reach, f->options.width, f->options.height, count, &b);
        if (f->view.perspective)
            find_nearest(f->view, true, count, &b);
        else
            find_nearest(f->view, false, count, &b);
        uint64_t seen = 0;
        for (int i = 0; i < count; i++)
            seen |= (uint64_t)(b.is_large[i] ||
                               may_show(&b, i, sifter->nearness, (size_t)f->options.width))
                    << i;
        f->unseen.items[first / FACES_A_BATCH] = ~seen;
    }
    return true;
}
