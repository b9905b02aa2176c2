#include "facets/front.h"

enum { LONGEST_PROBE = 8, LONGEST_WALK = 12, LARGEST_FLOOD = 128 };

typedef struct open_side {
    uint32_t facet, side;
} open_side;

typedef struct grid_point {
    uint32_t facet;
    float nearness;
} grid_point;

void front_sheets_free(front_sheets *sheets)
{
    array_free(&sheets->grid);
    array_free(&sheets->open);
    array_free(&sheets->neighbors);
    array_free(&sheets->stamps);
}

static inline point side_end(const facet_list *list, const facet *shape, uint32_t i)
{
    return facet_sides(list, shape)[i + 1 < shape->side_count ? i + 1 : 0].from;
}

/* The slot of the side that runs from `to` to `from`, or else the empty one that ends the search.
 */
static inline open_side *find_partner(const front_sheets *sheets, const facet_list *list,
                                      point from, point to)
{
    double either_way = (from.x + to.x) + 0.7548776662466927 * (from.y + to.y);
    uint64_t bits;
    memcpy(&bits, &either_way, sizeof bits);
    open_side *slots = sheets->open.items;
    size_t first = hash_slot(bits, sheets->open.count - LONGEST_PROBE);
    for (open_side *slot = slots + first; slot < slots + first + LONGEST_PROBE; slot++) {
        if (slot->facet == NO_INDEX)
            return slot;
        const facet *other = &list->facets.items[slot->facet];
        if (point_equal(facet_sides(list, other)[slot->side].from, to) &&
            point_equal(side_end(list, other, slot->side), from))
            return slot;
    }
    /* That loses a link, but no more. */
    slots[first].facet = NO_INDEX;
    return &slots[first];
}

static void link_sides(front_sheets *sheets, const facet_list *list, uint32_t index)
{
    const facet *shape = &list->facets.items[index];
    for (uint32_t i = 0; i < shape->side_count; i++) {
        open_side *slot =
            find_partner(sheets, list, facet_sides(list, shape)[i].from, side_end(list, shape, i));
        sheets->neighbors.items[shape->first_side + i] = slot->facet;
        if (slot->facet == NO_INDEX) {
            *slot = (open_side){index, i};
            continue;
        }
        uint32_t *back =
            &sheets->neighbors.items[list->facets.items[slot->facet].first_side + slot->side];
        *back = *back == NO_INDEX ? index : *back;
    }
}

/* In the grid's steps, with its points at whole numbers. */
static inline point on_grid_of(const front_sheets *sheets, point p)
{
    rect box = sheets->box;
    return (point){(p.x - box.left) * (sheets->across / (box.right - box.left)) - 0.5,
                   (p.y - box.top) * (sheets->across / (box.bottom - box.top)) - 0.5};
}

static void mark_grid(front_sheets *sheets, const facet_list *list, uint32_t index)
{
    const facet *shape = &list->facets.items[index];
    rect box = sheets->box;
    int across = sheets->across;
    point low = on_grid_of(sheets, (point){shape->box.left, shape->box.top});
    point high = on_grid_of(sheets, (point){shape->box.right, shape->box.bottom});
    point step = {(box.right - box.left) / across, (box.bottom - box.top) / across};
    int right = (int)clamp(high.x + 1, 0, across), bottom = (int)clamp(high.y + 1, 0, across);
    for (int row = (int)clamp(low.y + 1, 0, across); row < bottom; row++) {
        for (int column = (int)clamp(low.x + 1, 0, across); column < right; column++) {
            grid_point *top = &sheets->grid.items[row * across + column];
            point p = {box.left + (column + 0.5) * step.x, box.top + (row + 0.5) * step.y};
            float nearness = (float)ramp_at(shape->plane.nearness, p);
            if ((top->facet == NO_INDEX || nearness > top->nearness) &&
                facet_inset(list, shape, p) >= 0)
                *top = (grid_point){index, nearness};
        }
    }
}

/* Walks the links from the nearest point of the grid to the facet that holds `p`. */
static uint32_t locate(const front_sheets *sheets, const facet_list *list, point p)
{
    point place = on_grid_of(sheets, p);
    int last = sheets->across - 1;
    uint32_t index = sheets->grid
                         .items[(int)clamp(place.y + 0.5, 0, last) * sheets->across +
                                (int)clamp(place.x + 0.5, 0, last)]
                         .facet;
    for (int steps = 0; steps < LONGEST_WALK && index != NO_INDEX; steps++) {
        const facet *here = &list->facets.items[index];
        double least = -TOUCHING;
        uint32_t next = index;
        for (uint32_t i = 0; i < here->side_count; i++) {
            double inset = ramp_at(facet_sides(list, here)[i].inside, p);
            next = inset < least ? sheets->neighbors.items[here->first_side + i] : next;
            least = lesser(least, inset);
        }
        if (next == index)
            return index;
        index = next;
    }
    return NO_INDEX;
}

/* May say yes of a side that only comes near. */
static inline bool side_crosses(const facet_list *list, const facet *owner, uint32_t i,
                                const facet *shape, rect box)
{
    point ends[] = {facet_sides(list, owner)[i].from, side_end(list, owner, i)};
    ramp inside = facet_sides(list, owner)[i].inside;
    const facet_side *sides = facet_sides(list, shape);
    double outermost = 0, parted = INFINITY;
    for (uint32_t k = 0; k < shape->side_count; k++) {
        outermost = lesser(outermost, ramp_at(inside, sides[k].from));
        parted = lesser(
            parted, greater(ramp_at(sides[k].inside, ends[0]), ramp_at(sides[k].inside, ends[1])));
    }
    return (outermost < -TOUCHING) & (parted > TOUCHING) & rects_touch(rect_around(ends, 2), box);
}

static bool is_in_front(const frame *f, const facet *cover, const facet *shape, rect box)
{
    box = rect_common(box, cover->box);
    return ramp_range(plane_lead(f, &cover->plane, &shape->plane, box), box).low > 0;
}

static bool is_covered(front_sheets *sheets, const facet_list *list, const frame *f,
                       const facet *shape, uint32_t stamp)
{
    convex inside;
    facet_shape(list, shape, &inside);
    point start = convex_middle(&inside);
    if (!rects_touch(rect_at(start), sheets->box)) {
        if (!convex_clip_to_rect(&inside, sheets->box))
            return true;
        start = convex_middle(&inside);
    }
    uint32_t flood[LARGEST_FLOOD];
    size_t count = 1;
    if ((flood[0] = locate(sheets, list, start)) == NO_INDEX)
        return false;
    sheets->stamps.items[flood[0]] = stamp;
    rect box = rect_common(shape->box, sheets->box);

    for (size_t done = 0; done < count; done++) {
        const facet *cover = &list->facets.items[flood[done]];
        bool apart = cover->plane.bounds.low > shape->plane.bounds.high;
        if (!apart && !is_in_front(f, cover, shape, box))
            return false;

        for (uint32_t i = 0; i < cover->side_count; i++) {
            uint32_t next = sheets->neighbors.items[cover->first_side + i];
            if ((next != NO_INDEX && sheets->stamps.items[next] == stamp) ||
                !side_crosses(list, cover, i, shape, box))
                continue;
            if (next == NO_INDEX || count == LARGEST_FLOOD)
                return false;
            sheets->stamps.items[next] = stamp;
            flood[count++] = next;
        }
    }
    return true;
}

bool facets_build_front(facet_list *list, const frame *f, const key_array *keys, rect box,
                        front_sheets *sheets)
{
    sheets->box = box;
    sheets->across = (int)clamp(sqrt((double)keys->count), 1, 64);
    list->facets.count = list->sides.count = 0;
    if (!array_fill(&sheets->grid, (size_t)sheets->across * sheets->across, 0xff) ||
        !array_fill(&sheets->open, 6 * keys->count + LONGEST_PROBE, 0xff) ||
        !array_fill(&sheets->stamps, keys->count, 0xff))
        return false;
    for (uint32_t stamp = 0, first = 0; first < keys->count; first += FACET_BATCH) {
        size_t kept = list->facets.count, kept_sides = list->sides.count;
        if (!CHOOSE_KERNEL(f->instructions, facets_add_batch)(list, f, keys, first) ||
            !array_reserve(&sheets->neighbors, list->sides.count))
            return false;
        for (size_t i = kept; i < list->facets.count; i++) {
            facet *added = &list->facets.items[i];
            if (is_covered(sheets, list, f, added, stamp++))
                continue;
            if (kept < i) {
                for (uint32_t k = 0; k < added->side_count; k++)
                    list->sides.items[kept_sides + k] = facet_sides(list, added)[k];
                added->first_side = (uint32_t)kept_sides;
                list->facets.items[kept] = *added;
            }
            if (added->opaque) {
                link_sides(sheets, list, (uint32_t)kept);
                mark_grid(sheets, list, (uint32_t)kept);
            }
            kept++;
            kept_sides += added->side_count;
        }
        list->facets.count = kept;
        list->sides.count = kept_sides;
    }
    return true;
}
