#include "view/bin_faces.h"

#include "view/solids.h"

void face_bins_free(face_bins *bins)
{
    bins_free(&bins->tiles);
    array_free(&bins->clusters);
    array_free(&bins->marks);
    bins->marked_revision = 0;
}

static bool bin_all(face_binning job)
{
    const frame *f = job.frame;
    /* Growing by steps would copy, and fault in small pages. */
    for (size_t i = 0; i < job.bins->writers.count; i++)
        if (!array_reserve(&job.bins->writers.items[i].pages,
                           2 * f->scene->faces.count / job.bins->writers.count))
            return false;
    return parallel_for(f->workers, run_count(f->scene->faces.count),
                        CHOOSE_KERNEL(f->instructions, bin_face_run), &job);
}

bool bin_faces(const frame *f, tile_bins *bins, const uint8_t *left_out)
{
    return bin_all((face_binning){f, bins, 0, f->options.order, NULL, left_out, NULL});
}

/* Only where the search pays for itself in one picture: for coarse solids, such as boxes, whose
 * faces are not tiny. If nothing needs clipping, the eye is outside them all. */
static bool find_solids(const frame *f, face_bins *bins)
{
    enum { MOST_FACES = 256, LEAST_SAMPLES_A_FACE = 32 };
    const painter_options *options = &f->options;
    bins->solids = NULL;
    if (f->least_key > 0 || f->primitives.any_needs_clipping ||
        (double)options->width * options->height * options->samples <
            (double)f->scene->faces.count * LEAST_SAMPLES_A_FACE)
        return true;
    if (bins->marked_revision != f->scene->revision ||
        bins->marked_tolerance != options->coplanar_tolerance) {
        bins->marked_revision = 0;
        if (!solids_find(f, MOST_FACES, &bins->marks))
            return false;
        bins->marked_revision = f->scene->revision;
        bins->marked_tolerance = options->coplanar_tolerance;
    }
    if (memchr(bins->marks.items, FIRST_OF_SOLID, bins->marks.count))
        bins->solids = bins->marks.items;
    return true;
}

bool bin_faces_for_samples(const frame *f, face_bins *bins, int pitch_bits)
{
    /* A step leaves faces out by their usual keys, and glass is set apart face by face. */
    bool in_steps = f->least_key > 0, clustered = !in_steps && !f->scene->has_translucency;
    return array_resize(&bins->clusters, f->scene->faces.count / CLUSTER_FACES) &&
           find_solids(f, bins) &&
           bin_all((face_binning){f, &bins->tiles, pitch_bits,
                                  in_steps ? f->options.order : PAINTER_ORDER_FARTHEST,
                                  clustered ? bins->clusters.items : NULL, NULL, bins->solids});
}
