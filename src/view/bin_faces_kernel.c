/* Finds the boxes and keys of a batch of faces, in loops that the compiler makes wide. */
#include "view/bin_boxes.h"
#include "view/bin_faces.h"
#include "view/corners.h"
#include "view/depth_key.h"

static bool bin_any_face(const frame *f, const tile_bins *bins, uint64_t key, bin_writer *writer)
{
    polygon shape;
    face_polygon(&f->primitives, key_index(key), &shape);
    return bins_add_shape(bins, writer, key, shape.corners, shape.count,
                          bins->halo + 1.0 / SUBPIXELS);
}

SPECIALIZED void measure(const frame *f, painter_order order, uint32_t first,
                         const corner_batch *restrict c, box_batch *restrict boxes)
{
    const view v = f->view;
    const int count = boxes->count;
    for (int i = 0; i < count; i++) {
        boxes->left[i] = least_of_three(c->x[0][i], c->x[1][i], c->x[2][i]);
        boxes->top[i] = least_of_three(c->y[0][i], c->y[1][i], c->y[2][i]);
        boxes->right[i] = most_of_three(c->x[0][i], c->x[1][i], c->x[2][i]);
        boxes->bottom[i] = most_of_three(c->y[0][i], c->y[1][i], c->y[2][i]);
        boxes->keys[i] = depth_key(&v, order_depth(order, c->z[0][i], c->z[1][i], c->z[2][i]),
                                   first + (uint32_t)i);
    }
}

static uint64_t hidden_backs(const face_binning *job, uint32_t first, const corner_batch *c,
                             const box_batch *boxes)
{
    WIDE_ALIGNED int32_t turns[FACES_A_BATCH];
    memset(turns, -1, sizeof turns);
    for (int i = 0; i < boxes->count; i++)
        turns[i] =
            sure_turn(c->x[0][i], c->y[0][i], c->x[1][i], c->y[1][i], c->x[2][i], c->y[2][i]) *
            (boxes->left[i] != NEEDS_CLIPPING);
    uint64_t front = 0, found = 0;
    FOR_EACH_PART (part)
        front |= wide_signs(wide_load_ints(turns, part), part);
    FOR_EACH_BIT (i, ~front)
        found |= (uint64_t)is_hidden_back(job->frame, job->solids, first + (uint32_t)i, turns[i])
                 << i;
    return found;
}

static bool bin_batch(const face_binning *job, uint32_t first, int count, bin_writer *writer)
{
    const frame *f = job->frame;
    corner_batch corners;
    box_batch boxes;
    boxes.count = count;
    boxes.pending = EVERY_BIT;
    fetch_corners(f, first, count, &corners);
    if (job->order == PAINTER_ORDER_FARTHEST)
        measure(f, PAINTER_ORDER_FARTHEST, first, &corners, &boxes);
    else
        measure(f, job->order, first, &corners, &boxes);
    if (f->scene->has_one_sided || job->solids)
        boxes.pending &= ~hidden_backs(job, first, &corners, &boxes);
    for (int i = 0; f->least_key > 0 && i < count; i++)
        boxes.pending &= ~((uint64_t)(boxes.keys[i] < f->least_key) << i);
    for (int i = 0; job->left_out && i < count; i++)
        boxes.pending &= ~((uint64_t)job->left_out[first + (uint32_t)i] << i);
    bool ok = KERNEL(bin_boxes)(job->bins, writer, job->pitch_bits, &boxes);
    FOR_EACH_BIT (i, boxes.pending)
        ok &= bin_any_face(f, job->bins, boxes.keys[i], writer);
    return ok;
}

static bool bin_singly(const face_binning *job, uint32_t first, uint32_t end, bin_writer *writer)
{
    bool ok = true;
    for (; ok && first < end; first += FACES_A_BATCH)
        ok = bin_batch(job, first, lesser_int((int)(end - first), FACES_A_BATCH), writer);
    return ok;
}

/* Of as many faces as could make a batch of clusters. */
static bool bin_clusters(const face_binning *job, uint32_t first, uint32_t end, bin_writer *writer)
{
    const frame *f = job->frame;
    enum { AHEAD = 4 * CLUSTER_FACES };
    const int32_t most_size = 2 * SUBPIXELS
                              << job->bins->tile_bits; /* A tile's width and height. */
    box_batch boxes;
    boxes.count = 0;
    boxes.pending = EVERY_BIT;
    uint32_t single = first; /* The faces from here on are in no cluster yet. */
    bool ok = true;
    for (; first + CLUSTER_FACES <= end; first += CLUSTER_FACES) {
        cluster c;
        if (!cluster_find(&f->primitives, first, most_size, &c))
            continue;
        if (first + AHEAD + CLUSTER_FACES < f->scene->faces.count)
            ask_for_cluster(f->scene->faces.items + first + AHEAD);
        ok &= bin_singly(job, single, first, writer);
        single = first + CLUSTER_FACES;
        job->clusters[first / CLUSTER_FACES] = c;
        box_batch_put(&boxes, boxes.count, (int32_t[]){c.left, c.right},
                      (int32_t[]){c.top, c.bottom}, 0);
        boxes.keys[boxes.count++] = depth_key(&f->view, c.most_z, first | IS_CLUSTER);
    }
    ok &= KERNEL(bin_boxes)(job->bins, writer, job->pitch_bits, &boxes);
    FOR_EACH_BIT (i, boxes.pending) {
        rect box = {boxes.left[i] / (double)SUBPIXELS, boxes.top[i] / (double)SUBPIXELS,
                    boxes.right[i] / (double)SUBPIXELS, boxes.bottom[i] / (double)SUBPIXELS};
        point corners[] = {{box.left, box.top},
                           {box.right, box.top},
                           {box.right, box.bottom},
                           {box.left, box.bottom}};
        ok &= bins_add_shape(job->bins, writer, boxes.keys[i], corners, 4, 0);
    }
    return ok && bin_singly(job, single, end, writer);
}

bool KERNEL(bin_face_run)(void *context, size_t run, int worker)
{
    enum { FACES = BOXES_A_BATCH * CLUSTER_FACES };
    const face_binning *job = context;
    uint32_t last = (uint32_t)run_end(run, job->frame->scene->faces.count);
    bin_writer *writer = &job->bins->writers.items[worker];
    bool ok = true;
    for (uint32_t first = (uint32_t)(run * RUN_LENGTH); ok && first < last; first += FACES) {
        uint32_t end = first + FACES < last ? first + FACES : last;
        ok = job->clusters ? bin_clusters(job, first, end, writer)
                           : bin_singly(job, first, end, writer);
    }
    return ok;
}
