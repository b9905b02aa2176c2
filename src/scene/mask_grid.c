#include "scene/mask_grid.h"

void mask_grid_free(mask_grid *g)
{
    array_free(&g->margins);
    array_free(&g->is_corner);
    array_free(&g->kept);
    array_free(&g->weights);
    array_free(&g->on_rim);
}

void mask_grid_lay(mask_grid *g, const painter_scene *scene, uint32_t index, int level)
{
    const texture_use *use = g->use = &face_material(scene, index)->texture;
    const texture *mask = &scene->textures.items[use->mask - 1];
    g->texels = scene->texels.items + mask->first_texel[level];
    g->width = level_side(mask->width, level);
    g->height = level_side(mask->height, level);
    g->squares = use->blends && use->filter != PAINTER_FILTER_LINEAR && level == 0;
    double center = g->squares ? 0 : 0.5;
    g->face.count = 3;
    for (int k = 0; k < 3; k++) {
        texture_point at = scene->texture_points.items[index].at[k];
        point own = {at.u * (1.0 + use->mask_growth.u) + use->mask_shift.u,
                     at.v * (1.0 + use->mask_growth.v) + use->mask_shift.v};
        g->face.corners[k] = (point){own.x * g->width - center, own.y * g->height - center};
    }
    rect box = rect_around(g->face.corners, 3);
    g->box = (rect){floor(box.left), floor(box.top), floor(box.right) + 1, floor(box.bottom) + 1};
}

bool mask_grid_read(mask_grid *g, float cutoff)
{
    rect box = g->box;
    g->columns = (size_t)(box.right - box.left) + 1;
    g->kept.count = 0;
    size_t count = mask_grid_place(g, box.right, box.bottom) + 1;
    if (!array_resize(&g->margins, count) || !array_fill(&g->is_corner, count, false))
        return false;
    const uint8_t *wrap = g->use->wrap;
    float *margin = g->margins.items;
    for (int64_t y = (int64_t)box.top; y <= (int64_t)box.bottom; y++) {
        const uint32_t *row = g->texels + (size_t)wrap_texel(y, g->height, wrap[1]) * g->width;
        for (int64_t x = (int64_t)box.left; x <= (int64_t)box.right; x++)
            *margin++ = (float)(row[wrap_texel(x, g->width, wrap[0])] >> 24) - cutoff;
    }
    return true;
}

ramp mask_grid_slope(const mask_grid *g, rect box, bool lower)
{
    float first = mask_grid_margin(g, box.left, box.top),
          between = lower ? mask_grid_margin(g, box.left, box.bottom)
                          : mask_grid_margin(g, box.right, box.top),
          last = mask_grid_margin(g, box.right, box.bottom);
    double per_x = (lower ? last - between : between - first) / (box.right - box.left),
           per_y = (lower ? between - first : last - between) / (box.bottom - box.top);
    return (ramp){per_x, per_y, first - (per_x * box.left + per_y * box.top)};
}

double mask_grid_margin_near(const mask_grid *g, point p)
{
    point cell = {floor(clamp(p.x, g->box.left, g->box.right - 1)),
                  floor(clamp(p.y, g->box.top, g->box.bottom - 1))};
    ramp margin = mask_grid_slope(g, (rect){cell.x, cell.y, cell.x + 1, cell.y + 1},
                                  p.y - cell.y > p.x - cell.x);
    return ramp_at(margin, g->squares ? cell : p);
}

bool part_has_area(const grid_part *part)
{
    double area = 0;
    for (int k = 2; k < part->count; k++)
        area += point_turn(part->corners[0], part->corners[k - 1], part->corners[k]);
    return fabs(area) >= 1e-9;
}

grid_part part_clip(const grid_part *whole, ramp f)
{
    grid_part kept = {0};
    for (int i = 0; i < whole->count && kept.count + 2 <= MOST_PART_CORNERS; i++) {
        point a = whole->corners[i], b = whole->corners[(i + 1) % whole->count];
        double at_a = ramp_at(f, a), at_b = ramp_at(f, b);
        if (at_a >= 0)
            kept.corners[kept.count++] = a;
        if (at_a * at_b >= 0)
            continue;
        point crossing = point_between(a, b, at_a / (at_a - at_b));
        kept.corners[kept.count++] = (point){f.per_y == 0 ? -f.base / f.per_x : crossing.x,
                                             f.per_x == 0 ? -f.base / f.per_y : crossing.y};
    }
    return kept;
}

grid_part part_beside_diagonal(const grid_part *whole, rect box, bool lower)
{
    double width = box.right - box.left, height = box.bottom - box.top;
    ramp above = {height, -width, width * box.top - height * box.left};
    return part_clip(whole, ramp_scale(above, lower ? -1 : 1));
}

void part_halve(const grid_part *whole, rect box, grid_part halves[2], rect boxes[2])
{
    bool wide = box.right - box.left > box.bottom - box.top;
    double middle = floor(wide ? rect_middle(box).x : rect_middle(box).y);
    boxes[0] = boxes[1] = box;
    *(wide ? &boxes[0].right : &boxes[0].bottom) = middle;
    *(wide ? &boxes[1].left : &boxes[1].top) = middle;
    ramp beyond = {wide, !wide, -middle};
    halves[0] = part_clip(whole, ramp_scale(beyond, -1));
    halves[1] = part_clip(whole, beyond);
}

bool mask_grid_keep(mask_grid *g, grid_part part)
{
    if (!part_has_area(&part))
        return true;
    for (const point *p = part.corners; p < part.corners + part.count; p++)
        if (p->x == floor(p->x) && p->y == floor(p->y))
            g->is_corner.items[mask_grid_place(g, p->x, p->y)] = true;
    return array_push(&g->kept, part);
}

static bool add_corner(mask_grid *g, point p)
{
    const point *at = g->face.corners;
    vec3 weights = {point_turn(p, at[1], at[2]), point_turn(p, at[2], at[0]),
                    point_turn(p, at[0], at[1])};
    return array_push(&g->on_rim, fabs(mask_grid_margin_near(g, p)) < 1e-3) &&
           array_push(&g->weights, vec3_scale(weights, 1 / point_turn(at[0], at[1], at[2])));
}

/* A side along the grid also gets the corners of its smaller neighbors, or pixels would show
 * cracks. */
static bool add_side(mask_grid *g, point from, point to)
{
    bool level = from.y == to.y && from.y == floor(from.y),
         upright = from.x == to.x && from.x == floor(from.x);
    double start = level ? from.x : from.y, end = level ? to.x : to.y;
    int step = end > start ? 1 : -1;
    bool ok = add_corner(g, from);
    for (int64_t i = (int64_t)(step > 0 ? floor(start) : ceil(start)) + step;
         ok && (level || upright) && (end - (double)i) * step > 0; i += step) {
        point p = level ? (point){(double)i, from.y} : (point){from.x, (double)i};
        ok = !g->is_corner.items[mask_grid_place(g, p.x, p.y)] || add_corner(g, p);
    }
    return ok;
}

bool mask_grid_add_part(mask_grid *g, remake *made, uint32_t index, const grid_part *part,
                        bool with_rim)
{
    face_array *faces = &made->scene.faces;
    size_t first_face = faces->count, first_vertex = made->scene.vertices.count;
    bool ok = true;
    g->weights.count = g->on_rim.count = 0;
    for (int k = 0; ok && k < part->count; k++)
        ok = add_side(g, part->corners[k], part->corners[(k + 1) % part->count]);
    ok = ok && remake_add_part(made, index, g->weights.items, g->weights.count);
    for (face *own = faces->items + first_face; ok && with_rim && own <= array_last(faces); own++) {
        for (int k = 0; k < 3; k++) {
            size_t from = own->corners[k] - first_vertex,
                   to = own->corners[(k + 1) % 3] - first_vertex;
            if (from < g->on_rim.count && to == (from + 1) % g->on_rim.count &&
                g->on_rim.items[from] && g->on_rim.items[to])
                own->outline |= 1U << k;
        }
    }
    return ok;
}
