/* Which way a camera looks, and where it must stand for the scene to fill its picture. */
#ifndef VIEW_STANCE_H
#define VIEW_STANCE_H

#include "view/camera.h"

#define CLEARANCE 1e-4 /* Between a fitted eye and the model, in diagonals. */

typedef struct stance {
    vec3 target;
    double distance;
    double clear_distance; /* The least at which an orthographic eye cuts nothing away. */
} stance;

/* Which way the camera looks; and how far from what, if the options give an eye. */
typedef struct bearing {
    double azimuth, elevation;
    axes frame;
    stance at;
} bearing;

/* The camera's axes at azimuth and elevation 0. */
axes level_axes(const painter_options *options);

axes turned_axes(axes level, double azimuth, double elevation);

vec3 along_axes(const axes *frame, vec3 offset);

/* Of the sides of the frustum that a fitted model touches. */
point fitted_slopes(const painter_options *options, const medium *on);

/* Slides each side of the frustum in until it touches a vertex. */
extents stance_measure(const painter_scene *scene, pool *workers, const painter_options *options,
                       const medium *on, const axes *frame, vec3 center);

/* Finds where those sides meet. */
stance stance_fit(const painter_scene *scene, const painter_options *options, const medium *on,
                  const axes *frame, vec3 center, extents all);

/* Gives a stand-in for the scene, whose vertices are all that a camera has to fit. */
bool list_fitted(const painter_scene *scene, const painter_options *options, const axes *frame,
                 painter_scene *fitted, vec3_array *own, painter_error *error);

vec3 target_or_middle(const painter_scene *scene, const painter_options *options);

bearing find_bearing(const painter_scene *scene, const painter_options *options);

/* `size` is in the model's units. A picture that is aimed at some detail may leave out the rest. */
bool check_paper_holds(const painter_options *options, const medium *on, point size,
                       painter_error *error);

#endif
