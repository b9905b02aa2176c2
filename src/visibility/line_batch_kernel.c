/* A lane is a segment. The facets pass by from near to far, and most shorten what is open of a
 * segment from one end. No lane's result depends on what the other lanes hold. */
#include "visibility/line_batch.h"

/* The segments' parts inside the cell, from the groups' origins. */
typedef struct probes {
    wide_float x, y, nearness, along_x, along_y, along_nearness;
    wide_float left, top, right, bottom, farthest; /* These are from the picture's. */
    wide_float nearness_error;
    wide_float coplanar; /* See coplanar_margin(). */
    wide_float sliver;
    wide_float hair; /* A facet that only shares an end with a segment still overlaps it by this. */
    wide_int own_faces[2];
} probes;

/* What may still show, in the lanes that have any. */
typedef struct open_parts {
    wide_float low, high;
    uint64_t lanes;
} open_parts;

/* What one facet could hide. */
typedef struct hidden_parts {
    wide_float low, high;
    uint64_t doubted;
} hidden_parts;

typedef struct segment_columns {
    WIDE_ALIGNED double x[2][LANES], y[2][LANES], nearness[2][LANES];
} segment_columns;

static inline void cut_to_cell(const segment_columns *restrict c, rect box,
                               line_batch *restrict batch)
{
    for (int i = 0; i < LANES; i++) {
        point a = {c->x[0][i], c->y[0][i]}, b = {c->x[1][i], c->y[1][i]};
        range inside = part_in_box(a, b, box);
        batch->inside_low[i] = inside.low;
        batch->inside_high[i] = inside.high;
        batch->sliver[i] = sliver_share(a, b);
    }
}

SPECIALIZED void aim(const segment_columns *restrict c, const line_batch *restrict batch,
                     const group_set *restrict groups, view v, bool perspective, probes *restrict p)
{
    v.perspective = perspective;
    for (int i = 0; i < LANES; i++) {
        double low = batch->inside_low[i], high = batch->inside_high[i];
        point a = {c->x[0][i], c->y[0][i]}, b = {c->x[1][i], c->y[1][i]};
        point from = point_between(a, b, low), to = point_between(a, b, high);
        double growth = c->nearness[1][i] - c->nearness[0][i];
        double start = c->nearness[0][i] + growth * low, end = c->nearness[0][i] + growth * high;
        double origin = groups->nearness_origin, farthest = lesser(start, end);

        p->x[i] = (float)(from.x - groups->origin.x);
        p->y[i] = (float)(from.y - groups->origin.y);
        p->nearness[i] = (float)(start - origin);
        p->along_x[i] = (float)(to.x - from.x);
        p->along_y[i] = (float)(to.y - from.y);
        p->along_nearness[i] = (float)(end - start);
        p->left[i] = (float)(lesser(from.x, to.x) - TOUCHING);
        p->top[i] = (float)(lesser(from.y, to.y) - TOUCHING);
        p->right[i] = (float)(greater(from.x, to.x) + TOUCHING);
        p->bottom[i] = (float)(greater(from.y, to.y) + TOUCHING);
        p->farthest[i] = (float)farthest;
        p->nearness_error[i] =
            (float)(GROUP_ROUNDING * greater(fabs(start - origin), fabs(end - origin)));
        p->coplanar[i] = (float)coplanar_margin(&v, (range){farthest, greater(start, end)});
        p->sliver[i] = (float)(batch->sliver[i] / greater(high - low, 1e-30));
    }
    p->hair = wide_lesser(p->sliver / 2, wide_of(0.25F));
}

/* The lanes that the facet may hide by its bounds. */
SPECIALIZED uint64_t within_reach(const probes *p, const facet_group *group, uint64_t i)
{
    return wide_at_least(p->right, wide_of(group->left[i]), 0) &
           wide_at_least(wide_of(group->right[i]), p->left, 0) &
           wide_at_least(p->bottom, wide_of(group->top[i]), 0) &
           wide_at_least(wide_of(group->bottom[i]), p->top, 0) &
           wide_at_least(wide_of(group->nearest[i]), p->farthest, 0);
}

/* A facet's linear function along the segments. */
typedef struct wide_line {
    wide_float at_start, growth;
} wide_line;

SPECIALIZED wide_line line_of(const probes *p, const ramp_columns *ramps, uint64_t i)
{
    return (wide_line){p->x * ramps->per_x[i] + p->y * ramps->per_y[i] + ramps->base[i],
                       p->along_x * ramps->per_x[i] + p->along_y * ramps->per_y[i]};
}

/* Narrows parts to where a function may be positive, and doubts those that its error blurs. */
SPECIALIZED void narrow(hidden_parts *part, wide_line f, wide_float error, wide_float hair)
{
    wide_float inverse = 1 / wide_greater(wide_abs(f.growth), wide_of(1e-25F));
    wide_float reach = (f.at_start + error) * inverse;
    part->low = wide_greater(part->low, wide_choose(f.growth < 0, part->low, -reach));
    part->high = wide_lesser(part->high, wide_choose(f.growth < 0, reach, part->high));
    part->doubted |= wide_at_least(2 * error * inverse, hair, 0) &
                     wide_at_least(error, wide_lesser(f.at_start, f.at_start + f.growth), 0);
}

/* Finds what a facet could hide, and marks where that is in doubt. Returns where it is anything. */
SPECIALIZED uint64_t cross_facet(const probes *p, const facet_group *group, uint64_t i,
                                 float side_error, uint64_t lanes, hidden_parts *found)
{
    wide_line sides[3];
    wide_float deepest = wide_of(0), first = p->hair, last = 1 - p->hair;
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        sides[k] = line_of(p, &group->sides[k], i);
        deepest = wide_lesser(deepest, sides[k].at_start + wide_greater(sides[k].growth * first,
                                                                        sides[k].growth * last));
    }
    int32_t index = (int32_t)group->faces[i];
    lanes &= wide_at_least(deepest, wide_of(-side_error), 0) &
             ~wide_signs((p->own_faces[0] == index) | (p->own_faces[1] == index), 0);
    if (!lanes)
        return 0;

    hidden_parts within = {first, last, group->many_sided >> i & 1 ? EVERY_BIT : 0};
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++)
        narrow(&within, sides[k], wide_of(side_error), p->hair);
    wide_line lead = line_of(p, &group->nearness, i);
    lead = (wide_line){lead.at_start - p->nearness, lead.growth - p->along_nearness};
    wide_float error = p->nearness_error + group->nearness_error[i];
    wide_int in_plane = wide_greater(wide_abs(lead.at_start + lead.growth * within.low),
                                     wide_abs(lead.at_start + lead.growth * within.high)) <=
                        error + p->coplanar * group->slant[i];
    *found = within;
    narrow(found, lead, error, p->hair);
    found->low = wide_choose(in_plane, within.low, found->low);
    found->high = wide_choose(in_plane, within.high, found->high);
    found->doubted |= wide_signs(in_plane, 0);
    return lanes & wide_at_least(found->high, found->low, 0);
}

/* Takes from the open parts what reaches an end. Returns the other lanes. */
SPECIALIZED uint64_t take_from_ends(open_parts *open, wide_float low, wide_float high,
                                    uint64_t lanes, wide_float sliver)
{
    uint64_t at_low = lanes & wide_at_least(open->low + sliver, low, 0);
    uint64_t at_high = lanes & wide_at_least(high, open->high - sliver, 0);
    open->low = wide_choose(wide_where(at_low, 0), wide_greater(open->low, high), open->low);
    open->high = wide_choose(wide_where(at_high, 0), wide_lesser(open->high, low), open->high);
    open->lanes &= ~((at_low | at_high) & wide_at_least(sliver, open->high - open->low, 0));
    return lanes & ~(at_low | at_high);
}

/* What it takes to settle doubts on the way. */
typedef struct doubt_settler {
    const sources *all;
    const cell_walker *walker;
    const cell *leaf;
    const segment *segments;
    const uint32_t *indices;
    uint64_t eager; /* The lanes whose doubts are no longer put off. */
    uint8_t doubts[LANES];
} doubt_settler;

enum { MOST_DOUBTS_PUT_OFF = 6 };

/* Asks the doubles what an obstacle hides in those lanes. Returns where that is anything. */
static uint64_t settle(const doubt_settler *d, const line_batch *batch, obstacle *o, uint64_t lanes)
{
    uint64_t hiding = 0;
    FOR_EACH_BIT (lane, lanes) {
        const segment *s = &d->segments[d->indices[lane]];
        cell_segment seen =
            cell_segment_of(batch, lane, d->walker, s, source_sides(d->all, s->source));
        range hidden = part_behind_facet(&seen, cell_facet(d->walker, d->leaf, o->facet));
        double length = seen.inside.high - seen.inside.low;
        o->low[lane] = (float)((hidden.low - seen.inside.low) / length);
        o->high[lane] = (float)((hidden.high - seen.inside.low) / length);
        hiding |= (uint64_t)(hidden.low < hidden.high) << lane;
    }
    o->doubted &= (uint16_t)~lanes;
    return hiding;
}

/* Counts the last obstacle's doubts, and settles all those of the lanes that have had many. */
static open_parts count_doubts(doubt_settler *d, line_batch *batch, open_parts open,
                               const probes *p)
{
    obstacle *last = array_last(&batch->obstacles), *first = last;
    FOR_EACH_BIT (lane, last->doubted & ~d->eager) {
        if (++d->doubts[lane] > MOST_DOUBTS_PUT_OFF) {
            d->eager |= (uint64_t)1 << lane;
            first = batch->obstacles.items;
        }
    }
    for (obstacle *o = first; o <= last; o++) {
        uint64_t hiding = settle(d, batch, o, o->doubted & d->eager & open.lanes);
        if (hiding)
            o->sure |= (uint16_t)take_from_ends(&open, wide_load(o->low, 0), wide_load(o->high, 0),
                                                hiding, p->sliver);
    }
    return open;
}

static inline void pass_facets(const probes *p, doubt_settler *settler, open_parts *open,
                               line_batch *batch)
{
    const group_set *groups = &settler->walker->groups;
    rect box = EMPTY_RECT;
    double farthest = INFINITY;
    FOR_EACH_BIT (lane, open->lanes) {
        box =
            rect_joined(box, (rect){p->left[lane], p->top[lane], p->right[lane], p->bottom[lane]});
        farthest = lesser(farthest, p->farthest[lane]);
    }
    for (size_t g = 0; g < groups->count && open->lanes; g++) {
        const facet_group *group = &groups->items[g];
        uint64_t reached = 0;
        FOR_EACH_BIT (i, group_near_box(group, box, farthest) & group->hiding)
            reached |= (uint64_t)((within_reach(p, group, i) & open->lanes) != 0) << i;
        FOR_EACH_BIT (i, reached) {
            hidden_parts found;
            uint64_t lanes = cross_facet(p, group, i, groups->error,
                                         within_reach(p, group, i) & open->lanes, &found);
            if (!lanes)
                continue;
            obstacle *put_off = &batch->obstacles.items[batch->obstacles.count];
            wide_store(put_off->low, 0, found.low);
            wide_store(put_off->high, 0, found.high);
            put_off->facet = (uint32_t)(64 * g + i);
            put_off->doubted = (uint16_t)(lanes & found.doubted);
            put_off->sure = (uint16_t)take_from_ends(open, found.low, found.high,
                                                     lanes & ~found.doubted, p->sliver);
            batch->obstacles.count += (put_off->sure | put_off->doubted) != 0;
            if (put_off->doubted)
                *open = count_doubts(settler, batch, *open, p);
            if (!open->lanes)
                return;
        }
    }
}

/* The ends may have come as far as what was put off. Keeps the obstacles that still matter. */
static inline void retry_obstacles(const probes *p, open_parts *open, line_batch *batch)
{
    obstacle *all = batch->obstacles.items;
    for (size_t i = batch->obstacles.count; i-- > 0;)
        take_from_ends(open, wide_load(all[i].low, 0), wide_load(all[i].high, 0),
                       all[i].sure & open->lanes, p->sliver);
    for (size_t i = 0; i < batch->obstacles.count; i++)
        take_from_ends(open, wide_load(all[i].low, 0), wide_load(all[i].high, 0),
                       all[i].sure & open->lanes, p->sliver);
    size_t kept = 0;
    for (size_t i = 0; i < batch->obstacles.count; i++) {
        uint64_t matter = open->lanes & ~wide_at_least(open->low, wide_load(all[i].high, 0), 0) &
                          ~wide_at_least(wide_load(all[i].low, 0), open->high, 0);
        obstacle next = all[i];
        next.sure &= matter;
        next.doubted &= matter;
        all[kept] = next;
        kept += (next.sure | next.doubted) != 0;
        batch->obstructed |= next.sure | next.doubted;
    }
    batch->obstacles.count = kept;
}

bool KERNEL(occlude_segments)(line_batch *batch, const sources *all, const cell_walker *walker,
                              const cell *leaf, const segment *segments, const uint32_t *indices,
                              size_t count, bool hide)
{
    if (!array_reserve(&batch->obstacles, leaf->facet_count + 1))
        return false;
    batch->count = count < LANES ? count : LANES;
    batch->obstacles.count = batch->obstructed = batch->in_cell = 0;
    segment_columns columns;
    probes p;
    for (size_t i = 0; i < LANES; i++) {
        const segment *s = &segments[indices[i < count ? i : 0]];
#pragma GCC unroll 2
        for (int end = 0; end < 2; end++) {
            columns.x[end][i] = s->ends[end].x;
            columns.y[end][i] = s->ends[end].y;
            columns.nearness[end][i] = s->nearness[end];
            p.own_faces[end][i] = (int32_t)s->faces[end];
        }
    }
    cut_to_cell(&columns, leaf->box, batch);
    for (size_t i = 0; i < batch->count; i++)
        batch->in_cell |= (uint32_t)(batch->inside_low[i] < batch->inside_high[i]) << i;

    open_parts open = {wide_of(0), wide_of(1), batch->in_cell};
    if (hide) {
        if (walker->frame->view.perspective)
            aim(&columns, batch, &walker->groups, walker->frame->view, true, &p);
        else
            aim(&columns, batch, &walker->groups, walker->frame->view, false, &p);
        pass_facets(&p, &(doubt_settler){all, walker, leaf, segments, .indices = indices}, &open,
                    batch);
        if (open.lanes)
            retry_obstacles(&p, &open, batch);
    }
    batch->open = (uint32_t)open.lanes;
    wide_store(batch->open_low, 0, open.low);
    wide_store(batch->open_high, 0, open.high);
    return true;
}
