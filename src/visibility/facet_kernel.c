/* Makes facets a batch at a time: their many roots and quotients are found in loops that the
 * compiler makes wide, and then dealt out. */
#include "base/columns.h"
#include "view/depth_key.h"
#include "visibility/facet.h"

enum { MOST_PIECES = MOST_CLIPPED_CORNERS / 2 - 1 };

_Static_assert((int)FACET_BATCH == (int)COLUMN_LENGTH, "a batch fills its columns");

typedef struct facet_batch {
    WIDE_ALIGNED column in_view[3][3];
    column whole; /* 1 if a face needs no clipping. Only then do its corners and sides hold. */
    column x[3], y[3], per_x[3], per_y[3], base[3];
    column nearness[3], low, high, tolerance, slant, normal[3], offset, area;
} facet_batch;

static inline ramp get_ramp(column columns[3], size_t i)
{
    return (ramp){columns[0][i], columns[1][i], columns[2][i]};
}

static inline void set_ramp(column columns[3], size_t i, ramp f)
{
    vec3_put(columns, i, (vec3){f.per_x, f.per_y, f.base});
}

/* Spare lanes repeat the last face. */
static inline void fetch(const painter_scene *scene, const key_array *keys, size_t first,
                         size_t lanes, facet_batch *restrict b)
{
    for (size_t i = 0; i < lanes; i++) {
        size_t rank = first + i < keys->count ? first + i : keys->count - 1;
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++)
            vec3_put(b->in_view[k], i, face_corner(scene, key_index(keys->items[rank]), k));
    }
}

SPECIALIZED void measure(view v, bool perspective, rect window, size_t lanes,
                         facet_batch *restrict b)
{
    v.perspective = perspective;
    for (size_t i = 0; i < lanes; i++) {
        bool whole = true;
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            vec3 corner = view_point(&v, vec3_at(b->in_view[k], i));
            point at;
            whole &= project_within(&v, corner, window, &at);
            vec3_put(b->in_view[k], i, corner);
            b->x[k][i] = at.x, b->y[k][i] = at.y;
        }
        b->whole[i] = whole ? 1 : 0;
    }
    for (int k = 0; k < 3; k++)
        for (size_t i = 0, next = (k + 1) % 3; i < lanes; i++) {
            ramp side =
                ramp_beside((point){b->x[k][i], b->y[k][i]}, (point){b->x[next][i], b->y[next][i]});
            b->per_x[k][i] = side.per_x, b->per_y[k][i] = side.per_y, b->base[k][i] = side.base;
        }
    for (size_t i = 0; i < lanes; i++) {
        depth_plane plane = plane_through(&v, vec3_at(b->in_view[0], i), vec3_at(b->in_view[1], i),
                                          vec3_at(b->in_view[2], i), 0);
        set_ramp(b->nearness, i, plane.nearness);
        vec3_put(b->normal, i, plane.normal);
        b->low[i] = plane.bounds.low, b->high[i] = plane.bounds.high;
        b->tolerance[i] = plane.tolerance, b->slant[i] = plane.slant;
        b->offset[i] = plane.offset, b->area[i] = plane.area;
    }
}

/* Takes a triangle's three values in the given order. */
static inline quad deal(column columns[3], size_t i, size_t first, size_t second, size_t third)
{
    double repeated = columns[first][i];
    return (quad){repeated, columns[second][i], columns[third][i], repeated};
}

static inline size_t deal_triangle(const frame *f, facet_batch *b, size_t i, facet *added)
{
    point corners[] = {
        {b->x[0][i], b->y[0][i]}, {b->x[1][i], b->y[1][i]}, {b->x[2][i], b->y[2][i]}};
    rect box = added->box = rect_around(corners, 3);
    double turn = polygon_turn(corners, 3), sign = copysign(1, turn);
    size_t reversed = turn < 0;
    added->x = deal(b->x, i, 2 * reversed, 1, 2 - 2 * reversed);
    added->y = deal(b->y, i, 2 * reversed, 1, 2 - 2 * reversed);
    added->per_x = deal(b->per_x, i, reversed, !reversed, 2) * sign;
    added->per_y = deal(b->per_y, i, reversed, !reversed, 2) * sign;
    added->base = deal(b->base, i, reversed, !reversed, 2) * sign;
    added->side_count = 3;
    return facet_is_drawn(f, turn, box);
}

/* Parts what clipping leaves into a fan. The first facet already has its plane. */
static size_t deal_clipped(const frame *f, uint32_t index, facet *added)
{
    point all[MOST_CLIPPED_CORNERS];
    int count = facet_corners(f, index, all);
    size_t pieces = 0;
    for (int first = 1; first + 1 < count; first += 2) {
        facet *piece = &added[pieces];
        *piece = added[0];
        piece->side_count = first + 2 < count ? 4 : 3;
        point corners[] = {all[0], all[first], all[first + 1],
                           all[first + 2 < count ? first + 2 : 0]};
        piece->box = rect_around(corners, 4);
        for (int k = 0; k < 4; k++)
            facet_set_lane(piece, k, corners[k],
                           ramp_beside(corners[k], corners[(k + 1) % piece->side_count]));
        pieces += polygon_has_area(polygon_turn(corners, 4), piece->box);
    }
    return pieces;
}

bool KERNEL(facets_add_batch)(facet_array *facets, const frame *f, const key_array *keys,
                              size_t first)
{
    size_t count = keys->count - first < FACET_BATCH ? keys->count - first : FACET_BATCH;
    if (!array_make_room(facets, count + MOST_PIECES))
        return false;
    facet_batch b;
    size_t lanes = whole_double_lanes(count);
    fetch(f->scene, keys, first, lanes, &b);
    if (f->view.perspective)
        measure(f->view, true, facet_window(f), lanes, &b);
    else
        measure(f->view, false, facet_window(f), lanes, &b);

    /* As on a draftsman's sheet, a line drawing treats glass like anything else. */
    bool glass_hides = !style_paints_faces(f->options.style);
    for (size_t i = 0; i < count && i < lanes; i++) {
        if (!b.whole[i] && !array_make_room(facets, count + MOST_PIECES))
            return false;
        facet *added = &facets->items[facets->count];
        uint32_t index = key_index(keys->items[first + i]);
        double level = -(double)(first + i);
        added->opacity = glass_hides ? 1 : (float)face_opacity(f->scene, index);
        if (f->options.order == PAINTER_ORDER_EXACT)
            added->plane = (depth_plane){.nearness = get_ramp(b.nearness, i),
                                         .bounds = {b.low[i], b.high[i]},
                                         .tolerance = b.tolerance[i],
                                         .slant = b.slant[i],
                                         .normal = vec3_at(b.normal, i),
                                         .offset = b.offset[i],
                                         .area = b.area[i],
                                         .face = index};
        else
            added->plane =
                (depth_plane){.nearness = {0, 0, level}, .bounds = {level, level}, .face = index};
        facets->count +=
            b.whole[i] ? deal_triangle(f, &b, i, added) : deal_clipped(f, index, added);
    }
    return true;
}
