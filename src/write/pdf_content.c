#include "write/pdf_content.h"

#include "write/deflate.h"
#include "write/print.h"

/* Part of a stream, which is compressed on its own. */
typedef struct stream_piece {
    const figure_section *section; /* NULL for the page's opening, and within a layer. */
    figure_run run;
} stream_piece;

typedef struct content {
    const painter_drawing *drawing;
    ARRAY(stream_piece) pieces;
    point size;
    int unit;
} content;

static bool print_color(byte_array *out, uint32_t color, bool fill, bool stroke)
{
    bool gray = color == (color & 255) * 0x010101, ok = true;
    for (int pass = !fill; ok && pass <= stroke; pass++) {
        for (int shift = gray ? 0 : 16; ok && shift >= 0; shift -= 8)
            ok = print_plain(out, decimal_of((color >> shift & 255) / 255.0).text) &&
                 print_plain(out, " ");
        ok = ok && print_plain(out, gray ? (pass ? "G " : "g ") : (pass ? "RG " : "rg "));
    }
    return ok;
}

static bool print_contour(byte_array *out, const painter_point *points, size_t count, bool closed)
{
    if (!array_make_room(out, count * (2 * LONGEST_INTEGER + 4) + 2))
        return false;
    uint8_t *at = out->items + out->count;
    for (size_t i = 0; i < count; i++) {
        at = put_integer(at, points[i].x);
        *at++ = ' ';
        at = put_integer(at, points[i].y);
        *at++ = ' ';
        *at++ = i == 0 ? 'm' : 'l';
        *at++ = '\n';
    }
    out->count = (size_t)(at - out->items);
    return !closed || print_plain(out, "h\n");
}

static bool print_contours(byte_array *out, const painter_drawing *drawing, size_t first,
                           size_t count, bool filled)
{
    bool ok = true;
    for (size_t i = first; ok && i < first + count; i++) {
        painter_contour contour = drawing->contours[i];
        const painter_point *points = drawing->points + contour.first_point;
        bool loop = !filled && trail_is_loop(points, contour.points);
        ok = print_contour(out, points, contour.points - loop, filled || loop);
    }
    return ok;
}

static bool print_paths(byte_array *out, const painter_drawing *drawing, figure_run run)
{
    bool ok = true;
    double opacity = 1, width = 0;
    for (const painter_path *path = drawing->paths + run.first;
         ok && path < drawing->paths + run.end; path++) {
        if (opacity_step(path->opacity) != opacity_step(opacity))
            ok = print(out, "/A%d gs ", opacity_step(opacity = path->opacity));
        if (ok && !path->filled && path->stroke_width != width)
            ok = print(out, "%s w ",
                       decimal_of((width = path->stroke_width) * drawing->units_a_pixel).text);
        ok = ok && print_color(out, path->color, path->filled, !path->filled) &&
             print_contours(out, drawing, path->first_contour, path->contours, path->filled) &&
             print_plain(out, path->filled ? "f\n" : "S\n");
    }
    return ok;
}

static bool print_layer(byte_array *out, const painter_drawing *drawing, const painter_layer *layer)
{
    return print(out, "/M%td gs /L%td Do\n", layer - drawing->layers, layer - drawing->layers);
}

/* Turns y downward, paints the background, and goes over to the drawing's units. */
static bool print_opening(byte_array *out, const content *c)
{
    const painter_drawing *drawing = c->drawing;
    decimal shrink = decimal_of(1.0 / c->unit), scale = decimal_of(1.0 / drawing->units_a_pixel);
    return print(out, "%s 0 0 -%s 0 %s cm\n", shrink.text, shrink.text,
                 decimal_of(c->size.y / c->unit).text) &&
           (!drawing->has_background || (print_color(out, drawing->background, true, false) &&
                                         print(out, "0 0 %s %s re f\n", decimal_of(c->size.x).text,
                                               decimal_of(c->size.y).text))) &&
           print(out, "%s 0 0 %s 0 0 cm 1 j 1 J\n", scale.text, scale.text);
}

static bool print_clip(byte_array *out, rect clip, int units)
{
    return print(out, "%d %d %d %d re W n\n", (int)clip.left * units, (int)clip.top * units,
                 (int)(clip.right - clip.left) * units, (int)(clip.bottom - clip.top) * units);
}

static bool print_page_piece(const void *context, size_t index, byte_array *out)
{
    const content *c = context;
    stream_piece own = c->pieces.items[index];
    if (!own.section)
        return print_opening(out, c);
    return print_plain(out, "q\n") &&
           (!own.section->clipped ||
            print_clip(out, own.section->clip, c->drawing->units_a_pixel)) &&
           (own.run.layer ? print_layer(out, c->drawing, own.run.layer)
                          : print_paths(out, c->drawing, own.run)) &&
           print_plain(out, "Q\n");
}

static bool print_layer_piece(const void *context, size_t index, byte_array *out)
{
    const content *c = context;
    figure_run run = c->pieces.items[index].run;
    bool ok = true;
    for (size_t i = run.first; ok && i < run.end; i++) {
        const painter_path *path = &c->drawing->paths[i];
        ok = print_color(out, path->color, true, true) &&
             print_contours(out, c->drawing, path->first_contour, path->contours, true) &&
             print_plain(out, "B\n");
    }
    return ok;
}

static bool add_pieces(content *c, const figure_section *section, size_t first, size_t last)
{
    for (size_t end; first < last; first = end) {
        end = drawing_end_of_piece(c->drawing, first, last);
        if (!array_push(&c->pieces, (stream_piece){section, {first, end, NULL}}))
            return false;
    }
    return true;
}

bool pdf_page_content(pool *workers, const figure *p, int unit, byte_array *out)
{
    content c = {.drawing = &p->drawing, .size = figure_size(p), .unit = unit};
    bool ok = array_push(&c.pieces, (stream_piece){0});
    for (size_t i = 0; i < p->sections.count; i++) {
        const figure_section *section = &p->sections.items[i];
        for (figure_run run = {.end = section->first_path};
             ok && figure_next_run(p, section, &run);)
            ok = run.layer ? array_push(&c.pieces, (stream_piece){section, run})
                           : add_pieces(&c, section, run.first, run.end);
    }
    ok = ok && deflate_pieces(workers, c.pieces.count, print_page_piece, &c, DEFLATE_TEXT, out);
    array_free(&c.pieces);
    return ok;
}

bool pdf_layer_content(pool *workers, const figure *p, const painter_layer *layer, byte_array *out)
{
    content c = {.drawing = &p->drawing};
    bool ok = add_pieces(&c, NULL, layer->first_path, layer->first_path + layer->path_count) &&
              deflate_pieces(workers, c.pieces.count, print_layer_piece, &c, DEFLATE_TEXT, out);
    array_free(&c.pieces);
    return ok;
}

typedef struct layer_outline {
    const painter_drawing *drawing;
    const painter_layer *layer;
} layer_outline;

static bool print_outline(const void *context, size_t index, byte_array *out)
{
    (void)index;
    const layer_outline *it = context;
    return print_plain(out, "1 g ") &&
           print_contours(out, it->drawing, it->layer->first_contour, it->layer->contours, true) &&
           print_plain(out, "f\n");
}

bool pdf_outline_content(pool *workers, const figure *p, const painter_layer *layer,
                         byte_array *out)
{
    return deflate_pieces(workers, 1, print_outline, &(layer_outline){&p->drawing, layer},
                          DEFLATE_TEXT, out);
}
