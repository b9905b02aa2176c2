/* Fills any plane outline by the nonzero rule, whether it has holes or crosses itself. Its
 * trapezoids meet at T-junctions, which a flat fill can bear. A section's cap must share its
 * corners with the solid, and so is bridged instead (scene/cut_bridges.c). */
#ifndef PYTHON_TRAPEZOIDS_H
#define PYTHON_TRAPEZOIDS_H

#include "scene/scene.h"

/* `ends` has two for each side. Adds four corners for each trapezoid. False means no memory. */
bool trapezoids_cut(const vec3_array *ends, vec3_array *corners);

#endif
