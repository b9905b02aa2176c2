/* painter: triangle meshes drawn with the painter's algorithm.
 *
 * Models are right-handed. Pictures start at the top left, and pixel (x, y) has its center at
 * (x + 0.5, y + 0.5). Angles are in degrees and color channels run from 0 to 1.
 *
 * The library never prints and never exits. A function that can fail returns false or NULL and
 * explains why in its `error`, which may itself be NULL. Threads may share a scene while none of
 * them changes it; each needs a renderer of its own. So that a bad file fails alone, loading may
 * fork a child, and catches SIGBUS for as long as it has a large file mapped.
 *
 * No function keeps or frees what it is given, but for those named _free, which also take NULL.
 * What comes back by value, such as options or a painter_text, needs no release. Other results say
 * who owns them, or else are constants.
 */
#ifndef PAINTER_PAINTER_H
#define PAINTER_PAINTER_H

#define PAINTER_VERSION "0.2.0"

#include <painter/arrays.h>  /* Adding your own polygons, lines and points. */
#include <painter/options.h> /* What a picture is to look like. */
#include <painter/output.h>  /* PNG, SVG, PDF and DXF; technical drawings; animations. */
#include <painter/paths.h>   /* Polygons for a back end of your own. */
#include <painter/render.h>  /* The renderer, and pixels. */
#include <painter/scene.h>   /* Loading files; materials and lights; what a scene holds. */
#include <painter/study.h>   /* Comparisons, and where an order goes wrong. */
#include <painter/types.h>   /* Errors, vectors, colors, images and bytes. */

#endif
