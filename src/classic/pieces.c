#include "classic/pieces.h"

#include "visibility/facet.h"

void piece_list_begin(piece_list *list, const frame *f)
{
    list->frame = f;
    list->faces = (uint32_t)f->scene->faces.count;
    list->cuts.count = list->order.count = list->tests = 0;
}

void piece_list_free(piece_list *list)
{
    array_free(&list->cuts);
    array_free(&list->order);
}

/* ---- Cutting ---- */

static bool is_on_negative_side(const piece_list *list, uint32_t piece)
{
    return (piece - list->faces) % 2;
}

/* The line of its last cut, as it is positive within the piece. */
static ramp inward_line(const piece_list *list, uint32_t piece)
{
    return ramp_scale(piece_last_cut(list, piece)->line, is_on_negative_side(list, piece) ? -1 : 1);
}

/* The cuts go in the order in which they were made, in which no shape had too many corners. */
bool piece_trim(const piece_list *list, uint32_t piece, double slack, convex *shape)
{
    const face_cut *last = piece_last_cut(list, piece);
    if (!last)
        return shape->count > 0;
    return piece_trim(list, last->divided, slack, shape) &&
           convex_clip(shape, ramp_sub(inward_line(list, piece), (ramp){0, 0, -slack}));
}

bool piece_cut(piece_list *list, uint32_t piece, const convex *shape, ramp line)
{
    if (piece_is_crowded(shape))
        line = ramp_beside(shape->corners[shape->count / 2], shape->corners[0]);
    face_cut added = {line, piece_face(list, piece), piece};
    return array_push(&list->cuts, added) && list->cuts.count <= MOST_ORDER_CUTS;
}

/* A corner's weight grows with the distance from the plane through the eye and the opposite side.
 */
void face_weights(const frame *f, uint32_t index, ramp weights[3])
{
    const view *v = &f->view;
    vec3 at[3];
    view_corners(v, f->scene, index, at);
    for (int k = 0; k < 3 && !v->perspective; k++)
        at[k].z = 1;
    double sign = copysign(1, vec3_dot(at[0], triangle_normal(at[0], at[1], at[2])));
    for (int k = 0; k < 3; k++) {
        vec3 from = at[(k + 1) % 3];
        vec3 normal = vec3_scale(vec3_cross(from, vec3_sub(at[(k + 2) % 3], from)), sign);
        double per_x = normal.x / v->focal.x, per_y = normal.y / v->focal.y;
        weights[k] = (ramp){per_x, per_y, normal.z - per_x * v->center.x - per_y * v->center.y};
    }
}

/* ---- Painting ---- */

bool piece_outline(const piece_list *list, uint32_t piece, convex *shape)
{
    uint32_t index = piece_face(list, piece);
    shape->count = face_shows_no_side(list->frame, index)
                       ? 0
                       : facet_corners(list->frame, index, shape->corners);
    return piece_trim(list, piece, 0, shape);
}

rect piece_box(const piece_list *list, uint32_t piece)
{
    polygon whole;
    convex shape;
    face_polygon(&list->frame->primitives, piece_face(list, piece), &whole);
    shape.count = whole.count;
    memcpy(shape.corners, whole.corners, (size_t)whole.count * sizeof(point));
    return piece_trim(list, piece, 1.0 / SUBPIXELS, &shape)
               ? rect_grown(convex_box(&shape), 1.0 / SUBPIXELS)
               : EMPTY_RECT;
}

typedef struct listed_piece {
    const piece_list *list;
    uint32_t piece;
} listed_piece;

/* A sample that lies right on a cut goes to its positive side. */
static uint64_t samples_within_cuts(const void *context, const tile *t, int block, uint64_t samples)
{
    const listed_piece *own = context;
    const piece_list *list = own->list;
    rect box = tile_block_rect(t, block, t->n);
    for (uint32_t piece = own->piece; piece >= list->faces && samples;
         piece = piece_last_cut(list, piece)->divided) {
        ramp inward = inward_line(list, piece);
        range over = ramp_range(inward, box);
        if (over.high < 0)
            return 0;
        if (over.low > 0)
            continue;
        FOR_EACH_BIT (bit, samples) {
            double inset = ramp_at(inward, tile_sample_place(t, block, (int)bit));
            samples ^= (uint64_t)(is_on_negative_side(list, piece) ? inset <= 0 : inset < 0) << bit;
        }
    }
    return samples;
}

bool piece_fill(band *canvas, const piece_list *list, uint32_t piece, uint32_t color)
{
    polygon shape;
    uint32_t index = piece_face(list, piece);
    face_polygon(&list->frame->primitives, index, &shape);
    band_fill_through(
        canvas, &shape, index, color,
        &(sieve){piece_box(list, piece), samples_within_cuts, &(listed_piece){list, piece}});
    return true;
}
