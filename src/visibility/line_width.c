#include "visibility/line_width.h"

/* A round end then strays from its circle by under 1% of the radius. */
enum { SIDES_OF_END = 12 };

/* In widths. A line is judged a stretch at a time, by its nearest point there. */
#define STRETCH 4.0

/* A stretch of a line, with its width. */
typedef struct capsule {
    point ends[2], along;
    double radius;
    double nearness; /* What is nearer than this is well in front. */
    range around;    /* The stretch and a width more each way, as a part of the segment. */
} capsule;

static double width_in_view(const view *v, double width, double nearness)
{
    return width / v->focal.y * (v->perspective ? 1 / nearness : 1);
}

static capsule capsule_of(const frame *f, const segment *s, range part, double width)
{
    const view *v = &f->view;
    double length = point_distance(s->ends[0], s->ends[1]),
           more = width / greater(length, TOUCHING);
    capsule c = {.ends = {segment_point(s, part.low), segment_point(s, part.high)},
                 .along = {1, 0},
                 .radius = width / 2,
                 .nearness = greater(segment_nearness(s, part.low), segment_nearness(s, part.high)),
                 .around = {greater(part.low - more, 0), lesser(part.high + more, 1)}};
    if (length > TOUCHING)
        c.along =
            (point){(s->ends[1].x - s->ends[0].x) / length, (s->ends[1].y - s->ends[0].y) / length};
    if (f->options.order == PAINTER_ORDER_EXACT)
        c.nearness =
            view_nearness(v, view_depth(v, c.nearness) - width_in_view(v, width, c.nearness));
    return c;
}

/* A surface that the line lies on comes well in front of it too, if it is seen at a slant. */
static bool lies_on(const view *v, const segment *s, const capsule *c, const depth_plane *plane)
{
    bool on = true;
    for (int end = 0; end < 2; end++) {
        double share = end ? c->around.high : c->around.low, nearness = segment_nearness(s, share);
        on &= fabs(ramp_at(plane->nearness, segment_point(s, share)) - nearness) <=
              plane_slack(v, plane, nearness, width_in_view(v, 2 * c->radius, nearness));
    }
    return on;
}

static bool may_overlap(const capsule *c, const facet *shape)
{
    quad inset = quad_greater(facet_insets(shape, c->ends[0]), facet_insets(shape, c->ends[1]));
    quad aside = (shape->y - c->ends[0].y) * c->along.x - (shape->x - c->ends[0].x) * c->along.y;
    return quad_least(inset) > -c->radius && quad_least(aside) < c->radius &&
           quad_least(-aside) < c->radius;
}

static bool list_covers(line_trimmer *t, const cell_segment *seen, const cell *leaf,
                        const capsule *c)
{
    const cell_walker *walker = seen->walker;
    rect box = rect_grown(rect_around(c->ends, 2), c->radius);
    t->parts.covers.count = 0;
    for (size_t g = 0; g < walker->groups.count; g++) {
        const facet_group *group = &walker->groups.items[g];
        FOR_EACH_BIT (bit, group_near_box(group, box, c->nearness) & group->hiding) {
            const facet *shape = cell_facet(walker, leaf, 64 * g + bit);
            ramp lead = ramp_sub(shape->plane.nearness, (ramp){0, 0, c->nearness});
            if (ramp_range(lead, rect_common(box, shape->box)).high > 0 && may_overlap(c, shape) &&
                !lies_on(&walker->frame->view, seen->segment, c, &shape->plane) &&
                !array_push(&t->parts.covers, lone_cover(shape, ramp_as_distance(lead))))
                return false;
        }
    }
    return true;
}

/* An end that is not round is cut square. */
static void add_end(convex *shape, const capsule *c, int end, bool round)
{
    double sign = end ? c->radius : -c->radius;
    for (int k = 0; k <= SIDES_OF_END; k += round ? 1 : SIDES_OF_END) {
        point turn = point_on_circle(180.0 * k / SIDES_OF_END - 90);
        shape->corners[shape->count++] =
            (point){c->ends[end].x + sign * (c->along.x * turn.x - c->along.y * turn.y),
                    c->ends[end].y + sign * (c->along.y * turn.x + c->along.x * turn.y)};
    }
}

static bool add_patches(line_trimmer *t, const frame *f, const convex *shape, stroke_ink ink)
{
    partitioner *parts = &t->parts;
    parts->pieces.count = parts->corners.count = 0;
    bool ok = CHOOSE_KERNEL(f->instructions, partition)(parts, shape, NO_INDEX, SLIVER);
    for (size_t i = 0; ok && i < parts->pieces.count; i++)
        ok = patch_list_add(&t->patches, ink,
                            parts->corners.items + parts->pieces.items[i].first_corner,
                            parts->pieces.items[i].corners);
    return ok;
}

static bool keep_whole(range_array *whole, range part)
{
    if (whole->count == 0 || array_last(whole)->high != part.low)
        return array_push(whole, part);
    array_last(whole)->high = part.high;
    return true;
}

bool line_trim(line_trimmer *t, const cell_segment *seen, const cell *leaf, range part,
               stroke_ink ink)
{
    const frame *f = seen->walker->frame;
    const segment *s = seen->segment;
    double width = stroke_width(f, ink), size = part.high - part.low;
    int count =
        1 + (int)(size * point_distance(s->ends[0], s->ends[1]) / (STRETCH * greater(width, 1)));
    t->whole.count = 0;
    range stretch = {0, part.low};
    for (int i = 1; i <= count; i++) {
        stretch = (range){stretch.high, i < count ? part.low + size * i / count : part.high};
        capsule c = capsule_of(f, s, stretch, width);
        convex shape;
        shape.count = 0;
        if (!list_covers(t, seen, leaf, &c))
            return false;
        for (int end = 0; end < 2 && t->parts.covers.count > 0; end++)
            add_end(&shape, &c, end, i == (end ? count : 1));
        if (!(shape.count > 0 ? add_patches(t, f, &shape, ink) : keep_whole(&t->whole, stretch)))
            return false;
    }
    return true;
}
