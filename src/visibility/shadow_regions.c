#include "visibility/shadow_regions.h"

#include "visibility/light_picture.h"

/* A polygon that lies under more shadows is halved, which bounds the memory; but not once it is so
 * few pixels across, since they may be stacked. */
enum { MOST_SHADOWS = 2048, LEAST_HALVED = 16 };

void shadow_cutter_free(shadow_cutter *c)
{
    for (size_t i = 0; i < c->parts.count; i++)
        partitioner_free(&c->parts.items[i]);
    array_free(&c->parts);
    array_free(&c->shapes);
}

/* Adds a caster's shadow as a facet, unless it misses the polygon. Its plane stands for the lead.
 */
static bool add_shadow(shadow_cutter *c, const convex *shape, ramp lines[SHADOW_LINES],
                       bool *covers_all)
{
    convex common;
    convex_copy(&common, shape);
    *covers_all = true;
    for (int k = 0; k < SHADOW_LINES; k++) {
        lines[k] = ramp_as_distance(lines[k]);
        *covers_all &= convex_range(shape, lines[k]).low >= -TOUCHING;
        if (!convex_clip(&common, lines[k]))
            return true;
    }
    facet added = {.box = rect_grown(convex_box(&common), TOUCHING),
                   .plane.nearness = lines[3],
                   .side_count = 3,
                   .opacity = 1};
    for (int k = 0; k < 4; k++)
        added.per_x[k] = lines[k % 3].per_x, added.per_y[k] = lines[k % 3].per_y,
        added.base[k] = lines[k % 3].base;
    return array_push(&c->shapes, added);
}

/* Leaves the pieces of the shape in `parts`, in layer 0 if they are lit. There may be none if all
 * is, or if the shape is `crowded` with shadows. */
static bool part_by_light(shadow_cutter *c, const shadow_set *set, int light,
                          const depth_plane *plane, const convex *shape, partitioner *parts,
                          bool *crowded)
{
    shadow_search search;
    light_walk walk;
    rect box = convex_box(shape);
    parts->keeps_hidden = true;
    parts->pieces.count = parts->corners.count = c->shapes.count = 0;
    if (!shadow_walk_begin(&search, &walk, set, light, plane, box))
        return true;
    if (set->pictured_lights >> light & 1 && light_picture_serves(&search, shape))
        return light_picture_cut(set->pictures[light], &search, shape, parts);
    for (uint32_t caster; light_walk_next(&walk, &caster);) {
        ramp lines[SHADOW_LINES];
        bool covers_all = false;
        if (shadow_of_caster(&search, caster, box, lines) &&
            !add_shadow(c, shape, lines, &covers_all))
            return false;
        if (covers_all)
            return partitioner_keep(parts, shape, plane->face, (veil){1, 0});
        if ((*crowded = c->shapes.count > MOST_SHADOWS && rect_girth(box) > LEAST_HALVED))
            return true;
    }
    if (!array_resize(&parts->covers, c->shapes.count))
        return false;
    for (size_t i = 0; i < c->shapes.count; i++)
        parts->covers.items[i] = lone_cover(&c->shapes.items[i], c->shapes.items[i].plane.nearness);
    return c->shapes.count == 0 || CHOOSE_KERNEL(set->frame->instructions, partition)(
                                       parts, shape, plane->face, 10 * TOUCHING);
}

static void halve_box(const convex *shape, convex halves[2])
{
    rect box = convex_box(shape);
    point middle = rect_middle(box);
    convex_copy(&halves[0], shape);
    if (convex_is_crowded(shape))
        convex_halve(&halves[0], &halves[1]);
    else
        convex_split(&halves[0],
                     box.right - box.left > box.bottom - box.top ? (ramp){1, 0, -middle.x}
                                                                 : (ramp){0, 1, -middle.y},
                     &halves[1]);
}

typedef struct cutting {
    shadow_cutter *cutter;
    const shadow_set *set;
    const depth_plane *plane;
    lit_piece_user *use;
    void *context;
} cutting;

static bool cut(const cutting *job, uint64_t lights, const convex *shape, uint64_t blocked)
{
    if (!lights)
        return job->use(job->context, shape, blocked);
    shadow_cutter *c = job->cutter;
    uint64_t own = lights & -lights;
    partitioner *parts = &c->parts.items[__builtin_ctzll(own)];
    bool crowded = false;
    bool ok = part_by_light(c, job->set, __builtin_ctzll(own), job->plane, shape, parts, &crowded);
    if (crowded) {
        convex halves[2];
        halve_box(shape, halves);
        return (halves[0].count == 0 || cut(job, lights, &halves[0], blocked)) &&
               (halves[1].count == 0 || cut(job, lights, &halves[1], blocked));
    }
    size_t dark = 0;
    for (size_t i = 0; ok && i < parts->pieces.count; i++)
        dark += parts->pieces.items[i].layer > 0;
    if (ok && (dark == 0 || dark == parts->pieces.count))
        return cut(job, lights ^ own, shape, blocked | (dark ? own : 0));
    for (size_t i = 0; ok && i < parts->pieces.count; i++) {
        convex next;
        piece_shape(parts, i, &next);
        ok = cut(job, lights ^ own, &next, blocked | (parts->pieces.items[i].layer > 0 ? own : 0));
    }
    return ok;
}

bool shadows_cut(shadow_cutter *c, const shadow_set *set, uint64_t lights, const depth_plane *plane,
                 const convex *shape, lit_piece_user *use, void *context)
{
    return (c->parts.count > 0 || array_fill(&c->parts, MOST_LIGHTS, 0)) &&
           cut(&(cutting){c, set, plane, use, context}, lights, shape, 0);
}
