/* DXF of release 12, which every CAD and laser program reads, and which needs no handles. It is in
 * millimeters from the paper's lower left corner; without paper, a pixel is a point, as in PDF. */
#include "drawing/pens.h"
#include "load/formats.h"
#include "write/formats.h"
#include "write/output.h"
#include "write/print.h"

enum { BYTES_A_WRITE = 1 << 20 };

typedef struct dxf {
    byte_array *out;
    const figure *figure;
    pen_set pens;
    point paper;
    output *file; /* If there is one, `out` is emptied into it now and then. */
    painter_error *error;
    bool write_failed;
} dxf;

static bool drain(dxf *d, size_t least)
{
    if (!d->file || d->out->count < least)
        return true;
    d->write_failed =
        !output_write(d->file, (painter_bytes){d->out->items, d->out->count}, d->error);
    d->out->count = 0;
    return !d->write_failed;
}

static painter_text layer_name(const dxf *d, pen_layer layer)
{
    return d->pens.count > 1
               ? text_of("%s-%06x", line_kind_name(layer.kind), d->pens.colors[layer.pen])
               : text_of("%s", line_kind_name(layer.kind));
}

/* The nearest of the seven colors that all programs agree on. 7 is black or white, as suits. */
static int color_index(uint32_t color)
{
    static const int by_channels[] = {7, 5, 3, 4, 1, 6, 2, 7};
    int r = (int)(color >> 16), g = (int)(color >> 8 & 255), b = (int)(color & 255);
    int middle = (most_of_three(r, g, b) + least_of_three(r, g, b)) / 2;
    return by_channels[(r > middle) << 2 | (g > middle) << 1 | (b > middle)];
}

static bool print_coordinate(dxf *d, int code, double value)
{
    return print(d->out, "%d\n%s%s\n", code, value <= -0.00005 ? "-" : "",
                 decimal_of(fabs(value)).text);
}

static bool print_place(dxf *d, int code, point in_pixels)
{
    return print_coordinate(d, code, in_pixels.x / POINTS_A_MM) &&
           print_coordinate(d, code + 10, d->paper.y - in_pixels.y / POINTS_A_MM);
}

/* Programs that know $INSUNITS, which came later, take it from any release. */
static bool print_header(dxf *d)
{
    return print(d->out,
                 "999\n" DXF_SIGNATURE "\n0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n"
                 "9\n$INSUNITS\n70\n4\n9\n$MEASUREMENT\n70\n1\n"
                 "9\n$LIMMIN\n10\n0\n20\n0\n9\n$LIMMAX\n10\n%s\n20\n%s\n0\nENDSEC\n",
                 decimal_of(d->paper.x).text, decimal_of(d->paper.y).text);
}

static bool print_tables(dxf *d)
{
    bool ok =
        print(d->out,
              "0\nSECTION\n2\nTABLES\n0\nTABLE\n2\nLTYPE\n70\n1\n"
              "0\nLTYPE\n2\nCONTINUOUS\n70\n0\n3\nSolid line\n72\n65\n73\n0\n40\n0\n0\nENDTAB\n"
              "0\nTABLE\n2\nLAYER\n70\n%d\n",
              LINE_KINDS * d->pens.count);
    for (pen_layer layer = {.pen = -1}; ok && pens_next_layer(&d->pens, &layer);)
        ok = print(d->out, "0\nLAYER\n2\n%s\n70\n0\n62\n%d\n6\nCONTINUOUS\n",
                   layer_name(d, layer).text, color_index(d->pens.colors[layer.pen]));
    return ok && print_plain(d->out, "0\nENDTAB\n0\nENDSEC\n");
}

static bool print_contour(dxf *d, const char *layer, painter_contour contour, bool filled)
{
    const painter_drawing *drawing = &d->figure->drawing;
    const painter_point *points = drawing->points + contour.first_point;
    bool loop = trail_is_loop(points, contour.points),
         dot = contour.points == 2 && grid_key(points[0]) == grid_key(points[1]);
    bool ok = dot || print(d->out, "0\nPOLYLINE\n8\n%s\n66\n1\n10\n0\n20\n0\n30\n0\n70\n%d\n",
                           layer, loop || filled);
    for (size_t i = 0; ok && i < contour.points - (loop || dot); i++)
        ok = print(d->out, "0\n%s\n8\n%s\n", dot ? "POINT" : "VERTEX", layer) &&
             print_place(d, 10,
                         (point){(double)points[i].x / drawing->units_a_pixel,
                                 (double)points[i].y / drawing->units_a_pixel});
    return ok && (dot || print(d->out, "0\nSEQEND\n8\n%s\n", layer));
}

/* Besides what is not ASCII, this spells out what would start one of DXF's own codes. A character
 * beyond 16 bits has no spelling. */
static bool print_escaped(byte_array *out, const char *text)
{
    bool ok = true, has_code = strstr(text, "%%");
    while (ok && *text) {
        uint32_t character = text_next_character(&text);
        ok = character == '^'                       ? print_plain(out, "^ ")
             : character == '%' && has_code         ? print_plain(out, "%%%")
             : character > 0xffff                   ? print_plain(out, "?")
             : character > '~' || character == '\\' ? print(out, "\\U+%04X", character)
                                                    : array_push(out, (uint8_t)character);
    }
    return ok;
}

/* DXF sizes text by its capitals. */
static bool print_text(dxf *d, const char *layer, const figure_section *section)
{
    return print(d->out, "0\nTEXT\n8\n%s\n", layer) && print_place(d, 10, section->at) &&
           print_coordinate(d, 40, section->style.size * CAPITAL_HEIGHT / POINTS_A_MM) &&
           print_plain(d->out, "1\n") &&
           print_escaped(d->out, d->figure->text.items + section->text) &&
           print(d->out, "\n72\n%d\n", section->style.anchor) && print_place(d, 11, section->at);
}

static bool print_section(dxf *d, const figure_section *section)
{
    const painter_drawing *drawing = &d->figure->drawing;
    bool ok = true;
    for (size_t i = section->first_path; ok && i < section->end_path; i++) {
        const painter_path *path = &drawing->paths[i];
        painter_text layer = layer_name(d, pens_layer_of(&d->pens, path));
        if (section->is_text)
            return print_text(d, layer.text, section);
        for (uint32_t k = 0; ok && k < path->contours; k++)
            ok = print_contour(d, layer.text, drawing->contours[path->first_contour + k],
                               path->filled) &&
                 drain(d, BYTES_A_WRITE);
    }
    return ok;
}

static bool print_figure(dxf *d)
{
    const figure *drawn = d->figure;
    point size = figure_size(drawn);
    d->paper = (point){size.x / POINTS_A_MM, size.y / POINTS_A_MM};
    pens_find(&d->pens, &drawn->drawing);
    bool ok =
        print_header(d) && print_tables(d) && print_plain(d->out, "0\nSECTION\n2\nENTITIES\n");
    for (size_t i = 0; ok && i < drawn->sections.count; i++)
        ok = print_section(d, &drawn->sections.items[i]);
    return ok && print_plain(d->out, "0\nENDSEC\n0\nEOF\n") && drain(d, 0);
}

bool encode_dxf(pool *workers, const figure *drawn, byte_array *out)
{
    (void)workers;
    return print_figure(&(dxf){.out = out, .figure = drawn});
}

bool write_dxf(const figure *drawn, const char *path, painter_error *error)
{
    output file;
    if (!output_open(&file, path, error))
        return false;
    byte_array part = {0};
    dxf d = {&part, drawn, .file = &file, .error = error};
    bool ok = print_figure(&d) || (!d.write_failed && FAIL_MEMORY(error));
    array_free(&part);
    return output_close(&file, ok, error);
}
