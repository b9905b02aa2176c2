/* How many facets are in front of a point changes only across a contour (see partition.h). So a
 * part of a facet asks the tree for one contour through it, and is cut there, until none is left.
 * Nodes that are wholly in front, and have no contour near, are never opened. */
#include "visibility/tree_partition.h"

typedef struct search {
    const frame *frame;
    const facet_tree *tree;
    const facet *own;
    uint32_t rank;
    double coplanar; /* See coplanar_margin(). */
    uint64_t cuts;   /* So far. */

    /* Which occluders matter: their bits, and the one's number or else NO_INDEX. */
    uint64_t occluders;
    uint32_t only;
} search;

static inline bool node_matters(const search *s, const facet_node *node, rect box)
{
    return (node->remaining > 0) & ((node->occluders & s->occluders) != 0) &
           rects_touch(node->hull.box, box) &
           (node->hull.plane.bounds.high >= s->own->plane.bounds.low);
}

static inline bool facet_matters(const search *s, uint32_t index, rect box)
{
    const facet *other = &s->tree->facets[index];
    return rects_touch(other->box, box) && facet_tree_holds(s->tree, index) &&
           occluder_bit(s->tree, index) & s->occluders && other->opacity > 0 &&
           (s->only == NO_INDEX || s->only == s->tree->occluders->links.items[index].occluder) &&
           other->plane.bounds.high >= s->own->plane.bounds.low &&
           other->plane.face != s->own->plane.face;
}

/* A node that leads or trails by more has no facet that is coplanar with this one. */
static inline double margin_for(const search *s, const facet_node *node)
{
    return s->coplanar * (node->hull.plane.slant + s->own->plane.slant);
}

/* Whether all its facets are, so that the later shows. */
static inline bool is_coplanar(const search *s, const facet_node *node)
{
    return node->warp < s->tree->flatness &&
           planes_depart(s->tree, &node->hull.plane, &s->own->plane) < s->tree->flatness;
}

/* It falls the same way in every run. */
static inline bool coin(const search *s, const facet_node *node)
{
    return key_hash(key_hash(s->cuts) + node->children) >> 63;
}

/* ---- What is in front of a point ---- */

enum { MOST_HITS = 128 };

/* From a facet toward the eye. It ends at an opaque facet, or once too little light gets through.
 * In a stack, the facets that it meets first hide most. But under a staircase each of those adds
 * only one step, so some rays take facets at random. */
typedef struct ray {
    point at;
    range nearness; /* Of its start, and of the opaque facet or else INFINITY. */
    bool at_random;
    veil before;
    uint32_t hits[MOST_HITS]; /* The first of the veil's layers. */
} ray;

static inline void add_hit(const search *s, ray *r, uint32_t index)
{
    const facet *other = &s->tree->facets[index];
    double nearness = ramp_at(other->plane.nearness, r->at);
    if (facet_is_opaque(other) ? nearness >= r->nearness.high : veil_hides(r->before))
        return;
    if (facet_is_opaque(other)) {
        r->nearness.high = nearness;
        r->before = NO_VEIL;
    }
    if (r->before.layers < MOST_HITS)
        r->hits[r->before.layers] = index;
    veil_add(&r->before, other);
}

static inline range nearness_of_node(const facet_node *node, point at)
{
    double level = ramp_at(node->hull.plane.nearness, at);
    return (range){level + node->relief.low, level + node->relief.high};
}

static void cast_ray(const search *s, const facet_node *node, ray *r)
{
    if (!node_matters(s, node, rect_at(r->at)) ||
        quad_above(quad_of(-TOUCHING), facet_insets(&node->hull, r->at)))
        return;
    range nearness = nearness_of_node(node, r->at);
    double margin = margin_for(s, node);
    if (nearness.low >= r->nearness.high - margin || nearness.high < r->nearness.low - margin ||
        (veil_hides(r->before) && (r->before.light > 0 || r->at_random)) ||
        (node->faces.high <= s->own->plane.face && is_coplanar(s, node)))
        return;
    if (node->children) {
        const facet_node *children = &s->tree->nodes.items[node->children];
        bool first = r->at_random ? coin(s, node)
                                  : nearness_of_node(&children[1], r->at).low <
                                        nearness_of_node(&children[0], r->at).low;
        cast_ray(s, &children[first], r);
        cast_ray(s, &children[!first], r);
        return;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        uint32_t index = s->tree->order.items[node->first + i];
        const facet *other = &s->tree->facets[index];
        if (!quad_above(quad_of(0), facet_insets(other, r->at)) &&
            facet_matters(s, index, rect_at(r->at)) &&
            ramp_at(plane_lead(s->frame, &other->plane, &s->own->plane, rect_at(r->at)), r->at) > 0)
            add_hit(s, r, index);
    }
}

/* ---- A contour through a part ---- */

typedef enum standing { APART, BEHIND, IN_FRONT, CROSSING } standing;

static inline bool overlap(const facet *other, const convex *part, convex *common)
{
    quad_range insets = facet_insets_of_convex(other, part);
    if (!insets_reach(insets, TOUCHING))
        return false;
    convex_copy(common, part);
    FOR_EACH_BIT (k, facet_sides_cutting(other, insets))
        if (!convex_clip(common, facet_side(other, (int)k)))
            return false;
    return true;
}

/* How a facet stands where it overlaps the part. If it crosses, that is where `lead` is zero. */
static standing stand(const search *s, const facet *other, const convex *part, ramp *lead)
{
    convex common;
    if (!overlap(other, part, &common))
        return APART;
    *lead =
        ramp_as_distance(plane_lead(s->frame, &other->plane, &s->own->plane, convex_box(&common)));
    range leads = convex_range(&common, *lead);
    return leads.high <= TOUCHING ? BEHIND : leads.low >= -TOUCHING ? IN_FRONT : CROSSING;
}

static inline bool passes_through(ramp line, const convex *part)
{
    range beside = convex_range(part, line);
    return beside.low < -TOUCHING && beside.high > TOUCHING;
}

/* Whether the side itself does, and not only its line. */
static inline bool side_passes_through(const facet *shape, int k, const convex *part)
{
    point from = facet_corner(shape, k), to = facet_corner(shape, k + 1);
    for (int i = 0, before = part->count - 1; i < part->count; before = i++) {
        point a = part->corners[before], b = part->corners[i];
        /* Rounding leaves a very short side without a direction. */
        if (greater(point_turn(a, b, from), point_turn(a, b, to)) < 0 &&
            fabs(b.x - a.x) + fabs(b.y - a.y) > SLIVER)
            return false;
    }
    return passes_through(facet_side(shape, k), part);
}

static bool find_contour_of_facet(const search *s, uint32_t index, const convex *part, ramp *line)
{
    const facet *other = &s->tree->facets[index];
    if (!insets_reach(facet_insets_of_facet(s->own, other), TOUCHING))
        return false;
    standing found = stand(s, other, part, line);
    if (found != IN_FRONT)
        return found == CROSSING;
    for (int k = 0; k < other->side_count; k++) {
        uint32_t mate = s->tree->occluders->links.items[index].neighbors[k];
        if (!side_passes_through(other, k, part) ||
            (mate != index && facet_tree_holds(s->tree, mate) &&
             stand(s, &s->tree->facets[mate], part, line) == IN_FRONT))
            continue;
        *line = facet_side(other, k);
        return true;
    }
    return false;
}

static inline bool either_touches(const rect ends[2], rect box)
{
    return rects_touch(ends[0], box) || rects_touch(ends[1], box);
}

/* Whether the node is wholly behind some of the facet, or in front with no contour there. */
static inline bool is_settled(const search *s, const facet_node *node, const convex *within,
                              rect box)
{
    const depth_plane *own = &s->own->plane, *plane = &node->hull.plane;
    bool behind, in_front;
    if (is_coplanar(s, node)) {
        behind = node->faces.high <= own->face;
        in_front = node->faces.low > own->face && !either_touches(node->creases, box);
    } else {
        range lead = convex_range(within, ramp_sub(plane->nearness, own->nearness));
        double margin = margin_for(s, node);
        behind = lead.high + node->relief.high < -margin;
        in_front = lead.low + node->relief.low > margin;
    }
    return behind || (in_front && !either_touches(node->contours, box));
}

static inline bool may_hold_contour(const search *s, const facet_node *node, const convex *part,
                                    rect box)
{
    convex common;
    if (s->rank - node->first < node->count)
        return true;
    return insets_reach(facet_insets_of_facet(s->own, &node->hull), TOUCHING) &&
           !is_settled(s, node, part, box) && overlap(&node->hull, part, &common) &&
           !is_settled(s, node, &common, convex_box(&common));
}

/* Takes one at random. Cutting along a rim in order would leave long pieces that each graze much of
 * it. */
static bool find_contour(const search *s, const facet_node *node, const convex *part, rect box,
                         ramp *line)
{
    if (!node_matters(s, node, box) || !may_hold_contour(s, node, part, box))
        return false;
    if (node->children) {
        const facet_node *children = &s->tree->nodes.items[node->children];
        bool first = coin(s, node);
        return find_contour(s, &children[first], part, box, line) ||
               find_contour(s, &children[!first], part, box, line);
    }
    for (uint32_t i = 0; i < node->count; i++) {
        uint32_t index = s->tree->order.items[node->first + i];
        if (facet_matters(s, index, box) && find_contour_of_facet(s, index, part, line))
            return true;
    }
    return false;
}

/* ---- Parts ---- */

/* Finds a line beyond which a facet that is in front of one point of the part, and its occluder,
 * may no longer be. */
static bool find_limit(search *s, uint32_t index, const convex *part, rect box, ramp *line)
{
    enum { FEW = 4 };
    const facet *other = &s->tree->facets[index];
    quad_range insets = facet_insets_of_convex(other, part);
    if (-quad_least(insets.low) > FEW * facet_width(other)) {
        s->occluders = occluder_bit(s->tree, index);
        s->only = s->tree->occluders->links.items[index].occluder;
        return find_contour(s, s->tree->nodes.items, part, box, line);
    }
    /* A few facets like it would hide all, so its own sides are quicker than any search. */
    unsigned through =
        facet_sides_cutting(other, insets) & quad_above(insets.high, quad_of(TOUCHING));
    if (through) {
        *line = facet_side(other, deepest_side(insets, through));
        return true;
    }
    *line = ramp_as_distance(plane_lead(s->frame, &other->plane, &s->own->plane, box));
    return passes_through(*line, part);
}

/* Where the ray is stopped, only the end of something that it hit can bring anything to light. */
static bool find_cut(search *s, const ray *r, const convex *part, rect box, ramp *line)
{
    if (!veil_hides(r->before) || r->before.layers > MOST_HITS)
        return find_contour(s, s->tree->nodes.items, part, box, line);
    for (uint32_t i = r->before.layers; i-- > 0;)
        if (find_limit(s, r->hits[i], part, box, line))
            return true;
    return false;
}

/* Glass cuts only glass: all that is opaque is painted before it. */
static bool settle_last_part(search *s, partitioner *p)
{
    enum { USUAL_CUTS = 4 };
    pending_part *part = array_last(&p->pending);
    convex_measure measure = convex_measure_of(&part->shape);
    if (!convex_is_wider(&measure, p->keeps_hidden ? 0 : LEAST_WIDTH)) {
        p->pending.count--;
        return true;
    }
    s->occluders = facet_is_opaque(s->own) ? OPAQUE_OCCLUDERS : EVERY_BIT;
    s->only = NO_INDEX;
    ray r;
    r.at = point_within(&part->shape, measure.middle);
    r.nearness = (range){ramp_at(s->own->plane.nearness, r.at), INFINITY};
    r.at_random = s->cuts > USUAL_CUTS && s->cuts % 4 > 0;
    r.before = NO_VEIL;
    cast_ray(s, s->tree->nodes.items, &r);
    ramp line;
    if (!find_cut(s, &r, &part->shape, measure.box, &line))
        return partitioner_finish_part(p, s->own->plane.face, r.before);
    if (convex_is_crowded(&part->shape))
        convex_halve(&part->shape, &part[1].shape);
    else
        convex_split(&part->shape, line, &part[1].shape);
    p->pending.count++;
    s->cuts++;
    return true;
}

bool KERNEL(tree_partition)(partitioner *p, const frame *f, const facet_tree *tree,
                            const facet *own, uint32_t rank, const convex *shape)
{
    search s = {f, tree, own, rank, .coplanar = coplanar_margin(&f->view, own->plane.bounds)};
    if (!array_resize(&p->pending, 1))
        return false;
    convex_copy(&p->pending.items[0].shape, shape);
    while (p->pending.count > 0)
        if (!array_make_room(&p->pending, 1) || !settle_last_part(&s, p))
            return false;
    return true;
}
