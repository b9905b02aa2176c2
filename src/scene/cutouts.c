/* A face is halved along the lines of its mask's grid until each part is all there, all gone, or
 * within one cell, where the rim is straight. */
#include "scene/cutouts.h"

#include "scene/alpha_bands.h"

/* The mask that costs most takes its next coarser level, until all together cover no more cells
 * than this, and those that blend are within MOST_BANDED_PARTS. */
#define MOST_CELLS 2e6

enum { MOST_MADE_FACES = 4000000 };

typedef struct mask_detail {
    double cells[MOST_LEVELS]; /* That its faces would cover at each level. */
    int level;
    double cost;
    bool is_matched;
    float matched[257]; /* For each least alpha, the cutoff that keeps as much at that level. */
} mask_detail;

typedef struct cutter {
    remake *made;
    bool blending;
    ARRAY(mask_detail) masks; /* By texture. */
    index_array first_bands;  /* By material: the first of its bands' materials, or 0. */
    mask_grid grid;
} cutter;

static bool is_masked(const painter_scene *scene, uint32_t index)
{
    return face_material(scene, index)->texture.mask && face_has_texture_points(scene, index);
}

static bool is_blended(const cutter *c, uint32_t index)
{
    return c->blending && is_masked(c->made->source, index) &&
           face_material(c->made->source, index)->texture.blends;
}

static mask_detail *mask_of(const cutter *c, uint32_t index)
{
    return &c->masks.items[face_material(c->made->source, index)->texture.mask - 1];
}

/* Gives the mask that costs most, or NULL if all together are within the budget. */
static mask_detail *over_budget(const cutter *c, double budget)
{
    mask_detail *most = c->masks.items;
    for (mask_detail *own = most; own <= array_last(&c->masks); own++) {
        budget -= own->cost;
        most = own->cost > most->cost ? own : most;
    }
    return budget < 0 ? most : NULL;
}

static void limit_cells(cutter *c, const painter_scene *scene)
{
    for (uint32_t i = 0; i < scene->faces.count; i++) {
        uint32_t mask = face_material(scene, i)->texture.mask - 1;
        double cells = is_masked(scene, i);
        for (int level = 0; cells > 0 && level + 1 < scene->textures.items[mask].levels; level++) {
            mask_grid_lay(&c->grid, scene, i, level);
            cells = greater(cells_in(c->grid.box) - 9, 0);
            c->masks.items[mask].cells[level] += cells;
        }
    }
    for (size_t i = 0; i < c->masks.count; i++)
        c->masks.items[i].cost = c->masks.items[i].cells[0];
    for (mask_detail *most; (most = over_budget(c, MOST_CELLS));)
        most->cost = most->cells[++most->level];
}

/* Keeps the parts of a face that blends, or else gives the one band that all of it has. */
static bool find_bands(cutter *c, uint32_t index, int *whole)
{
    const painter_scene *scene = c->made->source;
    mask_grid *g = &c->grid;
    mask_grid_lay(g, scene, index, mask_of(c, index)->level);
    g->kept.count = 0;
    *whole = band_of_alpha(texture_mean(scene, &scene->textures.items[g->use->mask - 1]) >> 24);
    if (g->width * g->height == 1)
        return true;
    if (!mask_grid_read(g, 0))
        return false;
    *whole =
        part_has_area(&g->face) ? 0 : band_of_alpha(mask_grid_margin_near(g, g->face.corners[0]));
    return alpha_bands_find(g);
}

/* Each mask that is coarsened is counted again: how its contours simplify cannot be foreseen. */
static bool limit_parts(cutter *c, const painter_scene *scene)
{
    for (size_t i = 0; i < c->masks.count; i++)
        c->masks.items[i].cost = 0;
    for (mask_detail *only = NULL;; only->level++, only->cost = 0) {
        for (uint32_t i = 0; i < scene->faces.count; i++) {
            int whole;
            if (!is_blended(c, i) || (only && mask_of(c, i) != only) ||
                mask_of(c, i)->cost > MOST_BANDED_PARTS)
                continue;
            if (!find_bands(c, i, &whole))
                return false;
            mask_of(c, i)->cost += greater((double)c->grid.kept.count - 2, 0);
        }
        if (!(only = over_budget(c, MOST_BANDED_PARTS)))
            return true;
    }
}

/* Gives the faces from `first` on the material of a band. */
static bool dim_faces(cutter *c, size_t first, uint32_t index, int band)
{
    painter_scene *made = &c->made->scene;
    uint32_t *bands = &c->first_bands.items[c->made->source->faces.items[index].material];
    if (band == OPAQUE_BAND)
        return true;
    if (*bands == 0) {
        *bands = (uint32_t)made->materials.count;
        for (int each = 1; each < OPAQUE_BAND; each++) {
            material dimmed = *face_material(c->made->source, index);
            dimmed.opacity *= (double)each / OPAQUE_BAND;
            if (!remake_add_material(c->made, dimmed))
                return false;
        }
    }
    for (size_t i = first; i < made->faces.count; i++)
        made->faces.items[i].material = *bands + (uint32_t)band - 1;
    return true;
}

static bool is_whole_face(const mask_grid *g, const grid_part *part)
{
    bool same = part->count == 3;
    for (int k = 0; k < 3; k++)
        same &= point_equal(part->corners[k], g->face.corners[k]);
    return same;
}

static bool blend_face(cutter *c, uint32_t index)
{
    const face_array *faces = &c->made->scene.faces;
    mask_grid *g = &c->grid;
    int whole;
    bool ok = find_bands(c, index, &whole);
    for (size_t i = 0; ok && i < g->kept.count; i++) {
        size_t first = faces->count;
        const grid_part *part = &g->kept.items[i];
        ok = (is_whole_face(g, part) ? remake_copy_face(c->made, index)
                                     : mask_grid_add_part(g, c->made, index, part, false)) &&
             dim_faces(c, first, index, part->band);
    }
    return ok && (whole == 0 || (remake_copy_face(c->made, index) &&
                                 dim_faces(c, faces->count - 1, index, whole)));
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
    const texture_use *use = c->grid.use;
    mask_detail *detail = &c->masks.items[use->mask - 1];
    int least = (int)clamp(ceilf(255 * use->cutoff), 0, 256);
    if (detail->level == 0)
        return (float)least - 0.5F;
    if (!detail->is_matched)
        match_cutoffs(scene, &scene->textures.items[use->mask - 1], detail);
    return detail->matched[least];
}

enum { SOME_THERE = 1, SOME_GONE = 2, MIXED = 3 };

static int survey(const mask_grid *g, rect box)
{
    int found = 0;
    for (int64_t y = (int64_t)box.top; y <= (int64_t)box.bottom && found != MIXED; y++)
        for (size_t i = mask_grid_place(g, box.left, (double)y),
                    last = mask_grid_place(g, box.right, (double)y);
             i <= last; i++)
            found |= g->margins.items[i] > 0 ? SOME_THERE : SOME_GONE;
    return found;
}

static bool cut_cell(mask_grid *g, const grid_part *part, rect cell, bool lower)
{
    grid_part half = part_beside_diagonal(part, cell, lower);
    return mask_grid_keep(g, part_clip(&half, mask_grid_slope(g, cell, lower)));
}

static bool divide(mask_grid *g, const grid_part *part, rect box)
{
    int found = part->count < 3 ? SOME_GONE : survey(g, box);
    if (found != MIXED)
        return found == SOME_GONE || mask_grid_keep(g, *part);
    if (cells_in(box) == 1)
        return cut_cell(g, part, box, false) && cut_cell(g, part, box, true);
    grid_part halves[2];
    rect boxes[2];
    part_halve(part, box, halves, boxes);
    return divide(g, &halves[0], boxes[0]) && divide(g, &halves[1], boxes[1]);
}

static bool cut_face(cutter *c, uint32_t index)
{
    mask_grid *g = &c->grid;
    mask_grid_lay(g, c->made->source, index, mask_of(c, index)->level);
    if (cells_in(g->box) > 2 * MOST_CELLS ||
        c->made->scene.faces.count > c->made->source->faces.count + MOST_MADE_FACES)
        return remake_copy_face(c->made, index);
    if (!mask_grid_read(g, cutoff_of(c)))
        return false;
    if (survey(g, g->box) != MIXED || !part_has_area(&g->face))
        return mask_grid_margin_near(g, g->face.corners[0]) <= 0 ||
               remake_copy_face(c->made, index);
    bool ok = divide(g, &g->face, g->box);
    for (size_t i = 0; ok && i < g->kept.count; i++)
        ok = mask_grid_add_part(g, c->made, index, &g->kept.items[i], true);
    return ok;
}

bool cutouts_cut(remake *made, const painter_scene *source, bool blending)
{
    cutter c = {made, .blending = blending};
    remake_begin(made, source);
    bool ok = array_fill(&c.masks, source->textures.count, 0) &&
              array_fill(&c.first_bands, source->materials.count, 0);
    if (ok)
        limit_cells(&c, source);
    ok = ok && limit_parts(&c, source);
    for (size_t o = 0; ok && o < source->objects.count; o++) {
        object start = source->objects.items[o], end = object_end(source, o);
        ok = remake_start_object(made, o);
        for (uint32_t i = start.first_face; ok && i < end.first_face; i++) {
            remake_start_face(made, i);
            ok = is_blended(&c, i)      ? blend_face(&c, i)
                 : is_masked(source, i) ? cut_face(&c, i)
                                        : remake_copy_face(made, i);
        }
        for (uint32_t i = start.first_line; ok && i < end.first_line; i++)
            ok = remake_copy_line(made, i);
    }
    if (ok)
        scene_commit(&made->scene, NULL);
    mask_grid_free(&c.grid);
    array_free(&c.first_bands);
    array_free(&c.masks);
    return ok;
}
