/* Vertices are hashed by the cell of a grid. The cells are many times the tolerance, so that a
 * vertex seldom has to look in more than its own. */
#include "edges/weld.h"

#define CELL_TOLERANCES 61.3

typedef struct vertex_grid {
    const vec3 *vertices;
    vec3 origin;
    double tolerance;
    index_array slots;
} vertex_grid;

/* Above the rounding of a file's numbers, and far below a typical side even beside a huge floor. */
static double weld_tolerance(const painter_scene *scene)
{
    double diagonal = vec3_length(vec3_sub(scene->upper, scene->lower));
    int exponents = 0, sides = 0;
    for (size_t i = 0; i < scene->faces.count; i += 1 + scene->faces.count / 1000) {
        double side = vec3_length(
            vec3_sub(face_corner(scene, (uint32_t)i, 0), face_corner(scene, (uint32_t)i, 1)));
        exponents += side > 0 ? ilogb(side) : 0;
        sides += side > 0;
    }
    return sides ? clamp(ldexp(1e-3, exponents / sides), diagonal * 1e-15, diagonal * 2e-6)
                 : greater(diagonal * 1e-15, 1e-150);
}

static size_t slot_of(const vertex_grid *grid, const int64_t cell[3])
{
    return hash_slot_of_three((uint64_t)cell[0], (uint64_t)cell[1], (uint64_t)cell[2],
                              grid->slots.count);
}

/* The slot of a vertex close to `p`, or else the empty one that ends the search. */
static uint32_t *find_close(const vertex_grid *grid, const int64_t cell[3], vec3 p)
{
    for (size_t slot = slot_of(grid, cell);; slot = slot + 1 < grid->slots.count ? slot + 1 : 0) {
        uint32_t *found = &grid->slots.items[slot];
        if (*found == NO_INDEX)
            return found;
        vec3 gap = vec3_sub(grid->vertices[*found], p);
        if (greater(fabs(gap.x), greater(fabs(gap.y), fabs(gap.z))) <= grid->tolerance)
            return found;
    }
}

static uint32_t weld(const vertex_grid *grid, uint32_t index)
{
    vec3 p = grid->vertices[index];
    vec3 scaled = vec3_scale(vec3_sub(p, grid->origin), 1 / (grid->tolerance * CELL_TOLERANCES));
    double places[] = {scaled.x + 0.5, scaled.y + 0.5, scaled.z + 0.5};
    int64_t own[3], step[3];
    int near_borders = 0;
    for (int axis = 0; axis < 3; axis++) {
        own[axis] = (int64_t)places[axis];
        double within = (places[axis] - (double)own[axis]) * CELL_TOLERANCES;
        step[axis] = (within > CELL_TOLERANCES - 1) - (within < 1);
        near_borders |= (step[axis] != 0) << axis;
    }
    for (int axes = near_borders; axes > 0; axes = (axes - 1) & near_borders) {
        int64_t other[3];
        for (int axis = 0; axis < 3; axis++)
            other[axis] = own[axis] + (axes >> axis & 1) * step[axis];
        const uint32_t *found = find_close(grid, other, p);
        if (*found != NO_INDEX)
            return *found;
    }
    uint32_t *found = find_close(grid, own, p);
    return *found == NO_INDEX ? (*found = index) : *found;
}

bool weld_vertices(const painter_scene *scene, index_array *welded)
{
    vertex_grid grid = {.vertices = scene->vertices.items,
                        .origin = scene->lower,
                        .tolerance = weld_tolerance(scene)};
    bool ok = array_fill(&grid.slots, 2 * scene->vertices.count + 1, 0xff) &&
              array_resize(welded, scene->vertices.count);
    for (uint32_t i = 0; ok && i < scene->vertices.count; i++)
        welded->items[i] = scene->faces.count > 0 ? weld(&grid, i) : i;
    array_free(&grid.slots);
    return ok;
}
