/* The outline of a section, and its hatching. All on the eye's side has been cut away, so only
 * another cap can hide these, and they go straight into the picture. */
#ifndef DRAWING_SECTION_INK_H
#define DRAWING_SECTION_INK_H

#include "view/shade.h"
#include "view/stroke.h"

/* The tiers of their ranks: under lines, and over edges. */
enum { CUT_TIER = MARK_TIER - 2, HATCH_TIER };

static inline bool ink_is_of_tier(stroke_ink ink, uint32_t tier)
{
    return ink.rank >> 24 == tier;
}

/* Each adds nothing unless the frame calls for it. False means no memory. */
bool strokes_add_cut(stroke_array *strokes, const shader *s);

/* Hatch lines are as thin as hidden ones, and marked as such, so they come after the dashing. */
bool strokes_add_hatching(stroke_array *strokes, const shader *s);

#endif
