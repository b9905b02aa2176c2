/* Strokes with round ends. Their hidden parts are already gone, so they go on top of the faces. */
#include "order/key.h"
#include "raster/tile.h"

/* A sample exactly on a stroke's border would make its width depend on its position. */
#define NUDGE (1.0 / 1024)

/* The samples within `radius` of a segment that has the given coordinates about its middle. */
SPECIALIZED uint64_t samples_near(ramp along, ramp across, float half_length, float radius, int n)
{
    uint64_t outside = 0;
    FOR_EACH_PART (part) {
        wide_float aside = ramp_at_samples(across, part, n);
        wide_float beyond =
            wide_greater(wide_abs(ramp_at_samples(along, part, n)) - half_length, wide_of(0));
        outside |= wide_signs((wide_int)(radius * radius - beyond * beyond - aside * aside), part);
    }
    return ~outside;
}

SPECIALIZED void add_stroke(const tile *t, const stroke *drawn, double radius, uint64_t *inked,
                            int n)
{
    const double side = (double)BLOCK_SIDE / n;
    point origin = {t->left + NUDGE, t->top + NUDGE};
    point ends[] = {{drawn->x[0] - origin.x, drawn->y[0] - origin.y},
                    {drawn->x[1] - origin.x, drawn->y[1] - origin.y}};
    point middle = point_between(ends[0], ends[1], 0.5);
    double length = point_distance(ends[0], ends[1]);
    point unit = length > 0
                     ? (point){(ends[1].x - ends[0].x) / length, (ends[1].y - ends[0].y) / length}
                     : (point){1, 0};
    ramp along = {unit.x, unit.y, -unit.x * middle.x - unit.y * middle.y};
    ramp across = {-unit.y, unit.x, unit.y * middle.x - unit.x * middle.y};

    rect box = rect_grown(rect_around(ends, 2), radius);
    uint64_t blocks =
        mask_of_box((int)clamp(box.left / side, 0, 7), (int)clamp(box.top / side, 0, 7),
                    (int)clamp(box.right / side, 0, 7), (int)clamp(box.bottom / side, 0, 7));
    double reach = radius + side / 2 * (fabs(unit.x) + fabs(unit.y));
    FOR_EACH_BIT (block, blocks) {
        point corner = {((int)block & 7) * side, ((int)block >> 3) * side};
        if (inked[block] == EVERY_BIT ||
            fabs(ramp_at(across, (point){corner.x + side / 2, corner.y + side / 2})) > reach)
            continue;
        inked[block] |= samples_near((ramp){along.per_x, along.per_y, ramp_at(along, corner)},
                                     (ramp){across.per_x, across.per_y, ramp_at(across, corner)},
                                     (float)(length / 2), (float)radius, n);
    }
}

static void paint_inked(tile *t, uint64_t *inked, uint32_t color)
{
    int channels = shader_channels(t->shader);
    for (int block = 0; block < TILE_BLOCKS; block++) {
        if (!inked[block])
            continue;
        tile_paint(t, block, inked[block], OPAQUE | color, channels);
        inked[block] = 0;
    }
}

void KERNEL(tile_stroke)(tile *t, const stroke *strokes)
{
    /* A run of strokes in one color is gathered into masks, and painted once. */
    uint64_t inked[TILE_BLOCKS] = {0};
    for (size_t i = t->stroke_keys.count; i-- > 0;) {
        const stroke *drawn = &strokes[key_index(t->stroke_keys.items[i])];
        double radius = stroke_radius(t->frame, drawn->hidden, t->n);
        if (t->n == 1)
            add_stroke(t, drawn, radius, inked, 1);
        else if (t->n == 2)
            add_stroke(t, drawn, radius, inked, 2);
        else
            add_stroke(t, drawn, radius, inked, 4);
        if (i == 0 || strokes[key_index(t->stroke_keys.items[i - 1])].color != drawn->color)
            paint_inked(t, inked, drawn->color);
    }
}
