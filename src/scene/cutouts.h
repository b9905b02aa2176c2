/* Where a texture's alpha is below its material's cutoff, a face is not there. Those parts are cut
 * away as geometry, so that they cast no shadow, hide no line and leave true polygons. */
#ifndef SCENE_CUTOUTS_H
#define SCENE_CUTOUTS_H

#include "scene/remake.h"

/* With `blending`, a material that blends is cut into bands of opacity instead. False means no
 * memory. */
bool cutouts_cut(remake *made, const painter_scene *source, bool blending);

#endif
