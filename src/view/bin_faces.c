#include "view/bin_faces.h"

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
    return bin_all((face_binning){f, bins, 0, f->options.order, NULL, left_out});
}

bool bin_faces_for_samples(const frame *f, face_bins *bins, int pitch_bits)
{
    /* A step leaves faces out by their usual keys, and glass is set apart face by face. */
    bool in_steps = f->least_key > 0, clustered = !in_steps && !f->scene->has_translucency;
    return array_resize(&bins->clusters, f->scene->faces.count / CLUSTER_FACES) &&
           bin_all((face_binning){f, &bins->tiles, pitch_bits,
                                  in_steps ? f->options.order : PAINTER_ORDER_FARTHEST,
                                  clustered ? bins->clusters.items : NULL, NULL});
}
