/* Which parts of a cell's segments show, found for several at once.
 *
 * A facet hides where four linear functions are positive: the distances from its sides, and its
 * lead in nearness. In floats and with their errors, they give a part that holds all it could hide.
 * If the errors move that part's ends by less than counts, it is taken as it is. Otherwise the
 * facet is in doubt, and the doubles are asked, if what it could hide is still open by then.
 * A segment that keeps meeting doubt, as one behind a row of faces that end along it does, has the
 * doubles asked at once, so that it need not pass the whole row. */
#ifndef VISIBILITY_LINE_BATCH_H
#define VISIBILITY_LINE_BATCH_H

#include "visibility/line_occlusion.h"

/* What one facet hides of each segment, if that is not simply at an end of its open part. */
typedef struct obstacle {
    float low[MOST_LANES], high[MOST_LANES];
    uint32_t facet;         /* Its place in the cell. */
    uint16_t sure, doubted; /* A bit for each segment. */
} obstacle;

/* Start it zeroed. Floats are shares of the way along a segment's part inside the cell. */
typedef struct line_batch {
    size_t count;
    uint32_t in_cell, open; /* A bit for each segment: whether any of it is inside, and may show. */
    double inside_low[MOST_LANES], inside_high[MOST_LANES], sliver[MOST_LANES];
    float open_low[MOST_LANES], open_high[MOST_LANES];
    ARRAY(obstacle) obstacles;
    uint32_t obstructed; /* A bit for each segment that any of them concerns. */
} line_batch;

/* Takes as many of the segments as suits it. Without `hide`, they are only cut to the cell. */
typedef bool segment_occluder(line_batch *batch, const sources *all, const cell_walker *walker,
                              const cell *leaf, const segment *segments, const uint32_t *indices,
                              size_t count, bool hide);
DECLARE_KERNEL(segment_occluder, occlude_segments);

static inline cell_segment cell_segment_of(const line_batch *batch, size_t lane,
                                           const cell_walker *walker, const segment *s,
                                           edge_sides sides)
{
    return (cell_segment){
        walker, s, sides, {batch->inside_low[lane], batch->inside_high[lane]}, batch->sliver[lane]};
}

static inline range part_of_segment(range inside, float low, float high)
{
    return (range){inside.low + (inside.high - inside.low) * low,
                   high == 1 ? inside.high : inside.low + (inside.high - inside.low) * high};
}

/* What is left of one of them, but for the obstacles. */
static inline range open_part(const line_batch *batch, size_t lane)
{
    return part_of_segment((range){batch->inside_low[lane], batch->inside_high[lane]},
                           batch->open_low[lane], batch->open_high[lane]);
}

/* Gives, in order, the parts of one of them with no opaque facet in front. */
bool find_visible_parts(const line_batch *batch, size_t lane, const cell_segment *seen,
                        const cell *leaf, range_array *parts);

#endif
