/* A face whose texture blends is cut along contours of alpha, into bands of one opacity each. */
#ifndef SCENE_ALPHA_BANDS_H
#define SCENE_ALPHA_BANDS_H

#include "scene/mask_grid.h"

/* Band n has the opacity n / OPAQUE_BAND. */
enum { OPAQUE_BAND = 32 };

/* That a scene's faces may be cut into, beyond two each. */
#define MOST_BANDED_PARTS ((size_t)500000)

static inline int band_of_alpha(double alpha)
{
    return (int)(clamp(alpha / 255, 0, 1) * OPAQUE_BAND + 0.5);
}

/* Keeps all but the clear parts of the face, whose grid has been read with a cutoff of 0. It stops
 * once they are far too many. False means no memory. */
bool alpha_bands_find(mask_grid *g);

#endif
