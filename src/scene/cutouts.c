/* A face is laid on a grid whose points are the centers of its mask's texels, and halved along the
 * grid's lines until each part is all there, all gone, or within one cell. There, the rim is
 * straight, as in marching squares. */
#include "scene/cutouts.h"

/* The mask that covers most cells takes its next coarser level, until all together cover no more
 * than this. */
#define MOST_CELLS 2e6

enum { MOST_PART_CORNERS = 12, MOST_MADE_FACES = 4000000 };

typedef struct part {
    int count;
    point corners[MOST_PART_CORNERS];
} part;

typedef struct mask_detail {
    double cells[MOST_LEVELS]; /* That its faces would cover at each level. */
    int level;
    bool is_matched;
    float matched[257]; /* For each least alpha, the cutoff that keeps as much at that level. */
} mask_detail;

typedef struct cutter {
    remake *made;
    ARRAY(mask_detail) masks; /* By texture. */
    /* Of the face in hand. */
    const material *finish;
    const uint32_t *texels;
    int width, height;
    point corners[3];
    int64_t left, top, columns;
    ARRAY(float) margins; /* Alpha less the cutoff, at the grid's points around it. */
    byte_array is_corner; /* Of some part, for each of those points. */
    ARRAY(part) kept;
    vec3_array weights; /* Of the corners of the part in hand. */
    byte_array on_rim;
} cutter;

static bool is_masked(const painter_scene *scene, uint32_t index)
{
    return face_material(scene, index)->texture.mask && face_has_texture_points(scene, index);
}

static rect lay_on_grid(cutter *c, const painter_scene *scene, uint32_t index, int level)
{
    c->finish = face_material(scene, index);
    const texture *mask = &scene->textures.items[c->finish->texture.mask - 1];
    const texture_use *use = &c->finish->texture;
    c->texels = scene->texels.items + mask->first_texel[level];
    c->width = level_side(mask->width, level);
    c->height = level_side(mask->height, level);
    for (int k = 0; k < 3; k++) {
        texture_point at = scene->texture_points.items[index].at[k];
        point own = {at.u * (1.0 + use->mask_growth.u) + use->mask_shift.u,
                     at.v * (1.0 + use->mask_growth.v) + use->mask_shift.v};
        c->corners[k] = (point){own.x * c->width - 0.5, own.y * c->height - 0.5};
    }
    rect box = rect_around(c->corners, 3);
    return (rect){floor(box.left), floor(box.top), floor(box.right) + 1, floor(box.bottom) + 1};
}

static double cells_in(rect box)
{
    return (box.right - box.left) * (box.bottom - box.top);
}

static bool choose_levels(cutter *c, const painter_scene *scene)
{
    if (!array_fill(&c->masks, scene->textures.count, 0))
        return false;
    for (uint32_t i = 0; i < scene->faces.count; i++) {
        uint32_t mask = face_material(scene, i)->texture.mask - 1;
        double cells = is_masked(scene, i);
        for (int level = 0; cells > 0 && level + 1 < scene->textures.items[mask].levels; level++) {
            cells = greater(cells_in(lay_on_grid(c, scene, i, level)) - 9, 0);
            c->masks.items[mask].cells[level] += cells;
        }
    }
    for (;;) {
        mask_detail *most = c->masks.items;
        double total = 0;
        for (mask_detail *own = most; own <= array_last(&c->masks); own++) {
            total += own->cells[own->level];
            most = own->cells[own->level] > most->cells[most->level] ? own : most;
        }
        if (total <= MOST_CELLS)
            return true;
        most->level++;
    }
}

static void count_alphas(const painter_scene *scene, const texture *mask, int level,
                         double shares[256])
{
    size_t count = (size_t)level_side(mask->width, level) * (size_t)level_side(mask->height, level);
    for (size_t i = 0; i < count; i++)
        shares[scene->texels.items[mask->first_texel[level] + i] >> 24] += 1.0 / (double)count;
}

/* Averaging fades thin wires away. So a coarser level gets the cutoff, out of 255, that keeps no
 * less of it than there is of the mask itself. */
static void match_cutoffs(const painter_scene *scene, const texture *mask, mask_detail *detail)
{
    double fine[257] = {0}, coarse[256] = {0}, lacking = -1e-6;
    count_alphas(scene, mask, 0, fine);
    count_alphas(scene, mask, detail->level, coarse);
    for (int asked = 256, least = 256; asked >= 0; asked--) {
        for (lacking += fine[asked]; least > 0 && lacking > 0;)
            lacking -= coarse[--least];
        int below = least - 1;
        while (below > 0 && coarse[below] == 0)
            below--;
        detail->matched[asked] = (float)(least + below) / 2;
    }
    detail->is_matched = true;
}

static float cutoff_of(cutter *c)
{
    const painter_scene *scene = c->made->source;
    const texture_use *use = &c->finish->texture;
    mask_detail *detail = &c->masks.items[use->mask - 1];
    int least = (int)clamp(ceilf(255 * use->cutoff), 0, 256);
    if (detail->level == 0)
        return (float)least - 0.5F;
    if (!detail->is_matched)
        match_cutoffs(scene, &scene->textures.items[use->mask - 1], detail);
    return detail->matched[least];
}

static size_t place_of(const cutter *c, double x, double y)
{
    return (size_t)(((int64_t)y - c->top) * c->columns + (int64_t)x - c->left);
}

static bool read_margins(cutter *c, rect box)
{
    const texture_use *use = &c->finish->texture;
    c->left = (int64_t)box.left, c->top = (int64_t)box.top,
    c->columns = (int64_t)(box.right - box.left) + 1;
    size_t count = place_of(c, box.right, box.bottom) + 1;
    if (!array_resize(&c->margins, count) || !array_fill(&c->is_corner, count, false))
        return false;
    float *margin = c->margins.items, cutoff = cutoff_of(c);
    for (int64_t y = c->top; y <= (int64_t)box.bottom; y++) {
        const uint32_t *row = c->texels + (size_t)wrap_texel(y, c->height, use->wrap[1]) * c->width;
        for (int64_t x = c->left; x < c->left + c->columns; x++)
            *margin++ = (float)(row[wrap_texel(x, c->width, use->wrap[0])] >> 24) - cutoff;
    }
    return true;
}

enum { SOME_THERE = 1, SOME_GONE = 2, MIXED = 3 };

static int survey(const cutter *c, rect box)
{
    int found = 0;
    for (int64_t y = (int64_t)box.top; y <= (int64_t)box.bottom && found != MIXED; y++)
        for (size_t i = place_of(c, box.left, (double)y), last = place_of(c, box.right, (double)y);
             i <= last; i++)
            found |= c->margins.items[i] > 0 ? SOME_THERE : SOME_GONE;
    return found;
}

/* Keeps where a function is positive. A crossing of one of the grid's lines is exactly on it. */
static part clip(const part *whole, ramp f)
{
    part kept = {0};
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

static bool keep(cutter *c, part piece)
{
    double area = 0;
    for (int k = 2; k < piece.count; k++)
        area += point_turn(piece.corners[0], piece.corners[k - 1], piece.corners[k]);
    if (fabs(area) < 1e-9)
        return true;
    for (const point *p = piece.corners; p < piece.corners + piece.count; p++)
        if (p->x == floor(p->x) && p->y == floor(p->y))
            c->is_corner.items[place_of(c, p->x, p->y)] = true;
    return array_push(&c->kept, piece);
}

/* On each side of a cell's diagonal, the margin is linear. */
static ramp margin_in(const cutter *c, point corner, bool lower)
{
    const float *top = &c->margins.items[place_of(c, corner.x, corner.y)],
                *bottom = top + c->columns;
    ramp margin = lower ? (ramp){bottom[1] - bottom[0], bottom[0] - top[0], top[0]}
                        : (ramp){top[1] - top[0], bottom[1] - top[1], top[0]};
    margin.base -= margin.per_x * corner.x + margin.per_y * corner.y;
    return margin;
}

static bool cut_cell(cutter *c, const part *piece, point corner)
{
    ramp diagonal = {1, -1, corner.y - corner.x};
    for (int lower = 0; lower < 2; lower++) {
        part half = clip(piece, ramp_scale(diagonal, lower ? -1 : 1));
        if (!keep(c, clip(&half, margin_in(c, corner, lower))))
            return false;
    }
    return true;
}

static bool divide(cutter *c, const part *piece, rect box)
{
    int found = piece->count < 3 ? SOME_GONE : survey(c, box);
    if (found != MIXED)
        return found == SOME_GONE || keep(c, *piece);
    if (cells_in(box) == 1)
        return cut_cell(c, piece, (point){box.left, box.top});
    bool wide = box.right - box.left > box.bottom - box.top;
    rect first = box, second = box;
    double middle = floor(wide ? rect_middle(box).x : rect_middle(box).y);
    *(wide ? &first.right : &first.bottom) = *(wide ? &second.left : &second.top) = middle;
    ramp beyond = {wide, !wide, -middle};
    part before = clip(piece, ramp_scale(beyond, -1)), after = clip(piece, beyond);
    return divide(c, &before, first) && divide(c, &after, second);
}

static bool add_corner(cutter *c, point p)
{
    const point *at = c->corners;
    vec3 weights = {point_turn(p, at[1], at[2]), point_turn(p, at[2], at[0]),
                    point_turn(p, at[0], at[1])};
    rect box = rect_around(at, 3);
    point cell = {floor(clamp(p.x, box.left, box.right)), floor(clamp(p.y, box.top, box.bottom))};
    double margin = ramp_at(margin_in(c, cell, p.y - cell.y > p.x - cell.x), p);
    return array_push(&c->on_rim, fabs(margin) < 1e-3) &&
           array_push(&c->weights, vec3_scale(weights, 1 / point_turn(at[0], at[1], at[2])));
}

/* A side along the grid also gets the corners of its smaller neighbors, or pixels would show
 * cracks. */
static bool add_side(cutter *c, point from, point to)
{
    bool level = from.y == to.y && from.y == floor(from.y),
         upright = from.x == to.x && from.x == floor(from.x);
    double start = level ? from.x : from.y, end = level ? to.x : to.y;
    int step = end > start ? 1 : -1;
    bool ok = add_corner(c, from);
    for (int64_t i = (int64_t)(step > 0 ? floor(start) : ceil(start)) + step;
         ok && (level || upright) && (end - (double)i) * step > 0; i += step) {
        point p = level ? (point){(double)i, from.y} : (point){from.x, (double)i};
        ok = !c->is_corner.items[place_of(c, p.x, p.y)] || add_corner(c, p);
    }
    return ok;
}

/* The rim of a cut-out is an edge, as a polygon's sides are. */
static bool add_part(cutter *c, uint32_t index, const part *piece)
{
    painter_scene *made = &c->made->scene;
    size_t first_face = made->faces.count, first_vertex = made->vertices.count;
    bool ok = true;
    c->weights.count = c->on_rim.count = 0;
    for (int k = 0; ok && k < piece->count; k++)
        ok = add_side(c, piece->corners[k], piece->corners[(k + 1) % piece->count]);
    ok = ok && remake_add_part(c->made, index, c->weights.items, c->weights.count);
    for (face *own = made->faces.items + first_face; ok && own <= array_last(&made->faces); own++) {
        for (int k = 0; k < 3; k++) {
            size_t from = own->corners[k] - first_vertex,
                   to = own->corners[(k + 1) % 3] - first_vertex;
            if (from < c->on_rim.count && to == (from + 1) % c->on_rim.count &&
                c->on_rim.items[from] && c->on_rim.items[to])
                own->outline |= 1U << k;
        }
    }
    return ok;
}

static bool cut_face(cutter *c, uint32_t index)
{
    uint32_t mask = face_material(c->made->source, index)->texture.mask;
    rect box = lay_on_grid(c, c->made->source, index, c->masks.items[mask - 1].level);
    if (cells_in(box) > 2 * MOST_CELLS ||
        c->made->scene.faces.count > c->made->source->faces.count + MOST_MADE_FACES)
        return remake_copy_face(c->made, index);
    if (!read_margins(c, box))
        return false;
    int found = survey(c, box);
    if (found != MIXED || fabs(point_turn(c->corners[0], c->corners[1], c->corners[2])) < 1e-9)
        return c->margins.items[place_of(c, round(c->corners[0].x), round(c->corners[0].y))] <= 0 ||
               remake_copy_face(c->made, index);
    c->kept.count = 0;
    bool ok = divide(c, &(part){3, {c->corners[0], c->corners[1], c->corners[2]}}, box);
    for (size_t i = 0; ok && i < c->kept.count; i++)
        ok = add_part(c, index, &c->kept.items[i]);
    return ok;
}

bool cutouts_cut(remake *made, const painter_scene *source)
{
    cutter c = {.made = made};
    remake_begin(made, source);
    bool ok = choose_levels(&c, source);
    for (size_t o = 0; ok && o < source->objects.count; o++) {
        object start = source->objects.items[o], end = object_end(source, o);
        ok = remake_start_object(made, o);
        for (uint32_t i = start.first_face; ok && i < end.first_face; i++) {
            remake_start_face(made, i);
            ok = is_masked(source, i) ? cut_face(&c, i) : remake_copy_face(made, i);
        }
        for (uint32_t i = start.first_line; ok && i < end.first_line; i++)
            ok = remake_copy_line(made, i);
    }
    if (ok)
        scene_commit(&made->scene, NULL);
    array_free(&c.margins);
    array_free(&c.is_corner);
    array_free(&c.kept);
    array_free(&c.weights);
    array_free(&c.on_rim);
    array_free(&c.masks);
    return ok;
}
