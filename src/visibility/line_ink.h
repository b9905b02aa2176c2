/* From the parts of a segment that show to strokes: tinted by glass, trimmed beside faces, and
 * painted again where they pass over others.
 *
 * `latest` is the place of the segment's last stroke, which the next may lengthen, or NO_INDEX. */
#ifndef VISIBILITY_LINE_INK_H
#define VISIBILITY_LINE_INK_H

#include "visibility/line_tile.h"

static inline bool has_panes(const frame *f)
{
    return f->scene->has_translucency && style_paints_faces(f->options.style);
}

/* Whether it must give way to the faces beside it. */
bool ink_is_trimmed(const tracer *t, stroke_ink ink);

/* Adds one stroke, as it is. */
bool ink_part(tracer *t, const segment *s, range part, stroke_ink ink, uint32_t *latest);

/* For the visible parts that the tracer holds, and the hidden ones between if those are wanted. */
bool ink_parts(tracer *t, const cell_segment *seen, const cell *leaf, stroke_ink ink,
               uint32_t *latest);

/* After ink_parts(), for the same segment: where it passes over the cell's others. */
bool ink_overpasses(tracer *t, const cell *leaf, const segment *s, stroke_ink ink);

#endif
