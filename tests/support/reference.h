/* A plain depth buffer in doubles, written from the definitions: a ray a sample, against every
 * face. It takes the scene's arrays and the camera's place from the library, and nothing else. */
#ifndef SUPPORT_REFERENCE_H
#define SUPPORT_REFERENCE_H

#include "scene/scene.h"

typedef struct reference {
    const painter_scene *scene;
    vec3 eye, right, up, ahead;
    double pixel; /* A pixel's size at the target. */
    double distance;
    bool perspective;
} reference;

/* For the scene's own options. */
reference reference_of(const painter_scene *scene);

double reference_depth(const reference *ref, vec3 p);
point reference_project(const reference *ref, vec3 p);

/* The depth at which the ray through a place in the picture meets a face, or INFINITY. */
double reference_hit(const reference *ref, uint32_t index, point at);

/* Whether one face shows over another where they have these depths. */
bool reference_shows_over(const reference *ref, uint32_t a, double depth_a, uint32_t b,
                          double depth_b);

/* A grid of n * n samples a pixel, numbered as painter_render_faces() numbers them. */
typedef struct sample_grid {
    int n, columns, rows;
    bool turned; /* As painter's are, or else in plain rows and columns. */
} sample_grid;

sample_grid grid_of(const painter_options *options);
point grid_sample(sample_grid grid, int column, int row);

/* The samples that may lie in a box, as a rect of columns and rows, inclusive. */
rect grid_within(sample_grid grid, rect box);

/* The face that shows at each sample. The caller frees the result. */
uint32_t *reference_faces(const reference *ref, sample_grid grid);

/* Whether a place is within `margin` pixels of an edge of either face, or of where they cross. */
bool reference_is_borderline(const reference *ref, uint32_t a, uint32_t b, point at, double margin);

/* Whether that is so for any two faces. */
bool reference_is_near_any_edge(const reference *ref, point at, double margin);

/* Unlit, with translucent faces blended far to near over the background. */
painter_color reference_color(const reference *ref, point at);

/* Counts the samples that differ from the reference's and are not borderline. A cut can follow the
 * edge of a third face, so `with_cuts` lets any edge excuse a sample. */
size_t count_wrong_samples(const reference *ref, sample_grid grid, const uint32_t *faces,
                           double margin, bool with_cuts);

#endif
