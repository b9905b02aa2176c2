#include "write/svg_paths.h"

#include "write/print.h"

/* A sign parts two numbers as well as a space does. */
static inline uint8_t *put_next_number(uint8_t *at, int32_t value)
{
    *at = ' ';
    return put_integer(at + (value >= 0), value);
}

/* Grows with the number of digits in the step between two points. */
static inline float bulk_of_step(painter_point from, painter_point to)
{
    return (fabsf((float)(to.x - from.x)) + 3) * (fabsf((float)(to.y - from.y)) + 3);
}

/* The side that closes a loop is not written, so the best corner to start at is a short move from
 * the pen, and ends a long side. */
static size_t best_start(const painter_point *points, size_t count, painter_point pen)
{
    size_t best = 0;
    float least = INFINITY;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        float bulk = bulk_of_step(pen, points[i]) / bulk_of_step(points[before], points[i]);
        best = bulk < least ? i : best;
        least = bulk < least ? bulk : least;
    }
    return best;
}

/* A stroke starts where it does for the sake of a plotter, whose programs also expect plain lines.
 */
static bool print_contour(byte_array *out, const painter_point *points, size_t count, bool filled,
                          painter_point *pen)
{
    if (!array_make_room(out, count * 2 * (LONGEST_INTEGER + 1) + 2))
        return false;
    bool loop = !filled && trail_is_loop(points, count), in_lines = true;
    size_t start = filled ? best_start(points, count, *pen) : 0;
    uint8_t *at = out->items + out->count;
    painter_point last = points[start];
    *at++ = 'm'; /* The pairs after its first are lines. */
    at = put_next_number(put_integer(at, last.x - pen->x), last.y - pen->y);
    for (size_t i = start + 1; i < start + count - loop; i++) {
        painter_point next = points[i < count ? i : i - count];
        int32_t x = next.x - last.x, y = next.y - last.y;
        bool slants = !filled || (x != 0 && y != 0);
        if (!slants || !in_lines)
            *at++ = slants ? 'l' : y == 0 ? 'h' : 'v';
        at = slants ? put_next_number(in_lines ? put_next_number(at, x) : put_integer(at, x), y)
                    : put_integer(at, x + y);
        in_lines = slants;
        last = next;
    }
    *at = 'z';
    *pen = filled || loop ? points[start] : last;
    out->count = (size_t)(at - out->items) + (filled || loop);
    return true;
}

bool svg_print_contours(byte_array *out, const painter_drawing *drawing, size_t first, size_t count,
                        bool filled)
{
    bool ok = print_plain(out, " d=\"");
    painter_point pen = {0, 0};
    for (size_t i = first; ok && i < first + count; i++) {
        painter_contour contour = drawing->contours[i];
        ok =
            print_contour(out, drawing->points + contour.first_point, contour.points, filled, &pen);
    }
    return ok && print_plain(out, "\"/>\n");
}

bool svg_print_escaped(byte_array *out, const char *text)
{
    bool ok = true;
    for (; ok && *text; text++)
        ok = *text == '<'   ? print_plain(out, "&lt;")
             : *text == '>' ? print_plain(out, "&gt;")
             : *text == '&' ? print_plain(out, "&amp;")
             : *text == '"' ? print_plain(out, "&quot;")
                            : array_push(out, (uint8_t)*text);
    return ok;
}

/* What paths have in common goes on a group around them. */
static bool print_group(byte_array *out, const figure *p, size_t index, bool in_layer)
{
    const painter_path *path = &p->drawing.paths[index];
    uint32_t name = p->names.items[index];
    return print_plain(out, "<g") &&
           (name == NO_INDEX ||
            (print_plain(out, " inkscape:label=\"") &&
             svg_print_escaped(out, p->text.items + name) && print(out, "\""))) &&
           (path->filled ||
            print(out, " fill=\"none\" stroke-linecap=\"round\" stroke-width=\"%s\"",
                  decimal_of(path->stroke_width * p->drawing.units_a_pixel).text)) &&
           (path->opacity >= 1 || in_layer ||
            print(out, " fill-opacity=\"%s\"", decimal_of(path->opacity).text)) &&
           print_plain(out, ">\n");
}

static bool joins_group_before(const figure *p, size_t index)
{
    const painter_path *own = &p->drawing.paths[index], *before = own - 1;
    return own->filled == before->filled && own->opacity == before->opacity &&
           own->stroke_width == before->stroke_width &&
           p->names.items[index] == p->names.items[index - 1];
}

/* Most paths are so short that printf() would take longer than their points. This saves 38% of the
 * writing. */
static inline bool print_paint(byte_array *out, const char *attribute, uint32_t color)
{
    char value[] = "=\"#rrggbb\"";
    for (int i = 0; i < 6; i++)
        value[3 + i] = "0123456789abcdef"[color >> (20 - 4 * i) & 15];
    return print_plain(out, attribute) && array_append(out, value, sizeof value - 1);
}

/* Paths that are printed in pieces, which workers can take. */
typedef struct path_printer {
    const figure *figure;
    size_t first, end;
    bool in_layer;
    ARRAY(struct printed_piece) pieces;
} path_printer;

typedef struct printed_piece {
    size_t first, end;
    byte_array text;
} printed_piece;

/* Where the paths end that can be written as one with this: those of its color in its group. */
static size_t end_of_alike(const figure *p, size_t first, size_t end)
{
    size_t next = first + 1;
    while (next < end && joins_group_before(p, next) &&
           p->drawing.paths[next].color == p->drawing.paths[first].color)
        next++;
    return next;
}

static bool print_piece(void *context, size_t index, int worker)
{
    (void)worker;
    const path_printer *all = context;
    const figure *p = all->figure;
    printed_piece piece = all->pieces.items[index];
    byte_array *out = &piece.text;
    bool ok = true;
    for (size_t i = piece.first, next; ok && i < piece.end; i = next) {
        next = all->in_layer ? end_of_alike(p, i, piece.end) : i + 1;
        const painter_path *path = &p->drawing.paths[i], *last = &p->drawing.paths[next - 1];
        ok = ((i > all->first && joins_group_before(p, i)) ||
              print_group(out, p, i, all->in_layer)) &&
             print_plain(out, "<path") &&
             (!path->filled || print_paint(out, " fill", path->color)) &&
             ((path->filled && !all->in_layer) || print_paint(out, " stroke", path->color)) &&
             svg_print_contours(out, &p->drawing, path->first_contour,
                                last->first_contour + last->contours - path->first_contour,
                                path->filled) &&
             ((next < all->end && joins_group_before(p, next)) || print_plain(out, "</g>\n"));
    }
    all->pieces.items[index] = piece;
    return ok;
}

bool svg_print_paths(pool *workers, byte_array *out, const figure *p, figure_run run)
{
    path_printer all = {p, run.first, run.end, .in_layer = run.layer != NULL};
    bool ok = true;
    for (size_t first = run.first, end; ok && first < run.end; first = end) {
        end = drawing_end_of_piece(&p->drawing, first, run.end);
        ok = array_push(&all.pieces, (printed_piece){first, .end = end});
    }
    ok = ok && parallel_for(workers, all.pieces.count, print_piece, &all);
    for (size_t i = 0; i < all.pieces.count; i++) {
        byte_array *text = &all.pieces.items[i].text;
        ok = ok && array_append(out, text->items, text->count);
        array_free(text);
    }
    array_free(&all.pieces);
    return ok;
}
