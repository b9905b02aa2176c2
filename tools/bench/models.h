/* Ordinary geometry that is hard in some way, as OBJ files of any size. */
#ifndef BENCH_MODELS_H
#define BENCH_MODELS_H

#include "process.h"

#include <stdio.h>

/* Each writes about `count` triangles, lines or points. */
typedef void model_writer(FILE *obj, int count);

model_writer write_bars;       /* A bar chart, whose bars touch. */
model_writer write_voxels;     /* Three fifths of the cubes of a grid. */
model_writer write_fan;        /* A cylinder whose ends are fans, as CAD programs write them. */
model_writer write_gear;       /* A prism whose ends are one toothed polygon each. */
model_writer write_coincident; /* One triangle, many times. */
model_writer write_truss;      /* Thin beams along the lines of a grid. */
model_writer write_sheets;     /* A stack of squares. */
model_writer write_parts;      /* Scattered cubes, each an object with its own name. */
model_writer write_terrain;    /* Rough hills, with texture coordinates. */
model_writer write_walk;       /* One line that wanders through a cube. */
model_writer write_cloud;      /* Points, half of them in a tight cluster. */

/* Writes NAME.obj and NAME.mtl in the work folder. Each material gets the line `finish`. */
void model_save(const char *name, model_writer *write, int count, const char *finish);

#define GLASS "d 0.5"

#endif
