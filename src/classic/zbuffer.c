/* The depth buffer, or z-buffer, of Catmull and of Strasser (both 1974).
 *
 * It gives up on ordering faces, and settles each sample by itself:
 *
 *     1. Keep a depth for every sample, at first endlessly far.
 *     2. Take the faces as they come.
 *     3. Paint a face only at the samples where it is no farther than that depth, and note its own.
 *
 * Crossings and cycles then need no thought, which is why graphics hardware works this way. It has
 * faults of its own, and they are left in. Two faces in one plane round their depths differently,
 * and so fight for the samples. Glass hides whatever lies behind it but comes later. And there are
 * only samples, so no polygons come out. */
#include "classic/cures.h"

#include "visibility/rule.h"

/* ---- 1. A depth for every sample ---- */

/* The picture is painted a band at a time, so only the band needs depths. */
static bool clear_depths(band *canvas)
{
    if (!array_resize(&canvas->depths, (size_t)canvas->raster->columns * TILE_SIDE * TILE_SIDE))
        return false;
    for (size_t i = 0; i < canvas->depths.count; i++)
        canvas->depths.items[i] = INFINITY;
    return true;
}

/* ---- 2. The faces as they come ---- */

bool zbuffer_order(piece_list *list)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < list->faces; i++)
        ok = array_push(&list->order, i);
    return ok;
}

/* ---- 3. The test ---- */

/* A face's depth across the picture, in floats, from one point of it. In perspective that is
 * -1 / z, since z itself is not linear there. */
typedef struct depth_test {
    band *canvas;
    point start;
    float at_start, per_x, per_y;
    float least, most; /* A face that is nearly edge-on could stray far beyond its corners'. */
} depth_test;

static uint64_t samples_in_front(const void *context, const tile *t, int block, uint64_t samples)
{
    const depth_test *test = context;
    size_t column = (size_t)(t - test->canvas->tiles.items);
    float *depths = test->canvas->depths.items + (column * TILE_BLOCKS + block) * BLOCK_SAMPLES;
    uint64_t passed = 0;
    FOR_EACH_BIT (bit, samples) {
        point at = tile_sample_place(t, block, (int)bit);
        float depth = test->at_start + test->per_x * (float)(at.x - test->start.x) +
                      test->per_y * (float)(at.y - test->start.y);
        depth = (float)clamp(depth, test->least, test->most);
        if (depth <= depths[bit]) {
            depths[bit] = depth;
            passed |= (uint64_t)1 << bit;
        }
    }
    return passed;
}

bool zbuffer_fill(band *canvas, const piece_list *list, uint32_t face, uint32_t color)
{
    if (canvas->depths.count == 0 && !clear_depths(canvas))
        return false;
    polygon shape;
    depth_plane plane;
    face_polygon(&list->frame->primitives, face, &shape);
    plane_of_face(list->frame, face, &plane);
    rect box = rect_common(piece_box(list, face), frame_window(list->frame));
    point start = rect_middle(box);
    ramp depth = ramp_scale(plane.nearness, -1);
    depth_test test = {canvas,
                       start,
                       (float)ramp_at(depth, start),
                       (float)depth.per_x,
                       (float)depth.per_y,
                       (float)-plane.bounds.high,
                       (float)-plane.bounds.low};
    band_fill_through(canvas, &shape, face, color, &(sieve){box, samples_in_front, &test});
    return true;
}
