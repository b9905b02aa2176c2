#include "visibility/slivers.h"

#include "view/depth_key.h"
#include "visibility/facet.h"

enum { LEAST_ASPECT = 48, FACES_A_SAMPLE = 32, MOST_SAMPLES = 128 };

/* About where a tree becomes quicker than cells. */
enum { CROSSINGS_A_FACE = 128 };

/* Within a box. The first two are 0 for a face that is no sliver there. */
typedef struct sliver {
    double length, aspect;
    bool has_corners;
} sliver;

static sliver measure(const frame *f, uint32_t index, rect box)
{
    point corners[MOST_CLIPPED_CORNERS];
    int count = facet_corners(f, index, corners);
    if (count == 0)
        return (sliver){0, 0, false};
    rect own = rect_around(corners, (size_t)count);
    double length = rect_girth(rect_common(own, box)),
           aspect = length * rect_girth(own) / polygon_turn(corners, count);
    return aspect > LEAST_ASPECT ? (sliver){length, aspect, true} : (sliver){0, 0, true};
}

static size_t sample_count(size_t faces)
{
    return faces < FACES_A_SAMPLE * MOST_SAMPLES ? faces / FACES_A_SAMPLE : MOST_SAMPLES;
}

/* Steps by the golden ratio, which no pattern of faces keeps time with. */
static size_t sample(size_t i, size_t faces)
{
    return (uint32_t)(i * 0x9e3779b9U) * (uint64_t)faces >> 32;
}

double sliver_length_a_face(const frame *f)
{
    size_t faces = f->scene->faces.count, samples = sample_count(faces);
    double length = 0, seen = 0;
    for (size_t i = 0; i < samples; i++) {
        sliver own = measure(f, (uint32_t)sample(i, faces), facet_window(f));
        length += own.length;
        seen += own.has_corners;
    }
    return length / greater(seen, 1);
}

bool slivers_abound(const frame *f, const key_array *keys, rect box)
{
    size_t samples = keys->count > CROSSINGS_A_FACE ? sample_count(keys->count) : 0;
    double aspects[MOST_SAMPLES], slivers = 0, crossings = 0;
    for (size_t i = 0; i < samples; i++) {
        aspects[i] = measure(f, key_index(keys->items[sample(i, keys->count)]), box).aspect;
        slivers += aspects[i] > 0 ? (double)keys->count / (double)samples : 0;
    }
    /* A sliver can lie across as many like it as it is longer than wide. */
    for (size_t i = 0; i < samples; i++)
        crossings += lesser(aspects[i], slivers);
    return crossings > CROSSINGS_A_FACE * (double)samples;
}
