/* An SVG, from its root down to the layers and sections. */
#include "base/text.h"
#include "drawing/pens.h"
#include "write/formats.h"
#include "write/print.h"
#include "write/svg_paths.h"

/* Pictures that are inlined in one web page share its names, so these come from the content. */
static unsigned long long name_of_layer(const painter_drawing *drawing, const painter_layer *layer)
{
    const painter_path *paths = drawing->paths + layer->first_path;
    painter_contour last = drawing->contours[layer->first_contour + layer->contours - 1];
    uint64_t hash = layer->first_path;
    for (size_t i = 0; i < layer->path_count; i++)
        hash = key_hash(hash + pair_key(paths[i].color, paths[i].contours));
    for (size_t i = drawing_first_point(drawing, layer->first_path);
         i < last.first_point + last.points; i++)
        hash += key_hash(key_hash(grid_key(drawing->points[i])) + i);
    return hash >> 24;
}

/* An opacity below 1 has the group painted on its own, and then clipped once. Otherwise Chromium
 * smooths the clip's edge anew for each path, and thin parts grow bold. */
static bool print_layer(pool *workers, byte_array *out, const figure *p, figure_run run)
{
    const painter_layer *layer = run.layer;
    const painter_drawing *drawing = &p->drawing;
    unsigned long long name = name_of_layer(drawing, layer);
    return print(out, "<clipPath id=\"c%llx\"><path", name) &&
           svg_print_contours(out, drawing, layer->first_contour, layer->contours, true) &&
           print(out,
                 "</clipPath>\n<g clip-path=\"url(#c%llx)\" opacity=\"%s\" stroke-width=\"0\">\n"
                 "<use xlink:href=\"#f%llx\" stroke-width=\"%s\"/>\n<g id=\"f%llx\">\n",
                 name, decimal_of(lesser(layer->opacity, 0.9999)).text, name,
                 decimal_of(layer->seam * drawing->units_a_pixel).text, name) &&
           svg_print_paths(workers, out, p, run) && print_plain(out, "</g>\n</g>\n");
}

static bool print_scaling(byte_array *out, const figure *p)
{
    return print(out, "<g transform=\"scale(%s)\" stroke-linejoin=\"round\">\n",
                 decimal_of(1.0 / p->drawing.units_a_pixel).text);
}

static bool print_drawn(pool *workers, byte_array *out, const figure *p,
                        const figure_section *section)
{
    bool ok = print_scaling(out, p);
    for (figure_run run = {.end = section->first_path}; ok && figure_next_run(p, section, &run);)
        ok = run.layer ? print_layer(workers, out, p, run) : svg_print_paths(workers, out, p, run);
    return ok && print(out, "</g>\n");
}

static bool print_text(byte_array *out, const figure_section *section, const char *text)
{
    static const char *const anchors[] = {"start", "middle", "end"};
    text_style style = section->style;
    bool ok = print(
        out,
        "<text x=\"%s\" y=\"%s\" font-family=\"DejaVu Sans,Verdana,sans-serif\" font-size=\"%s\"%s "
        "text-anchor=\"%s\" fill=\"#%06x\">",
        decimal_of(section->at.x).text, decimal_of(section->at.y).text, decimal_of(style.size).text,
        style.bold ? " font-weight=\"bold\"" : "", anchors[style.anchor], style.color);
    return ok && svg_print_escaped(out, text) && print(out, "</text>\n");
}

static bool print_section(pool *workers, byte_array *out, const figure *p, size_t index)
{
    const figure_section *section = &p->sections.items[index];
    rect clip = section->clip;
    if (section->is_text)
        return print_text(out, section, p->text.items + section->text);
    /* Pictures that are inlined in one web page share its names. */
    int x = (int)clip.left, y = (int)clip.top, width = (int)(clip.right - clip.left),
        height = (int)(clip.bottom - clip.top);
    painter_text name = text_of("clip%zu-%d-%d-%dx%d", index, x, y, width, height);
    return (!section->clipped || print(out,
                                       "<clipPath id=\"%s\"><rect x=\"%d\" y=\"%d\" width=\"%d\" "
                                       "height=\"%d\"/></clipPath>\n"
                                       "<g clip-path=\"url(#%s)\">\n",
                                       name.text, x, y, width, height, name.text)) &&
           print_drawn(workers, out, p, section) && (!section->clipped || print(out, "</g>\n"));
}

/* Those of a section's paths that are on the layer. */
static bool print_for_pen(pool *workers, byte_array *out, const figure *p,
                          const figure_section *section, const pen_set *pens, pen_layer layer)
{
    bool ok = true, any = false;
    for (size_t first = section->first_path, end; ok && first < section->end_path;
         first = end + 1) {
        for (end = first;
             end < section->end_path && path_is_on_layer(pens, &p->drawing.paths[end], layer);)
            end++;
        if (end == first)
            continue;
        if (section->is_text)
            return print_text(out, section, p->text.items + section->text);
        ok = (any || print_scaling(out, p)) &&
             svg_print_paths(workers, out, p, (figure_run){first, end, NULL});
        any = true;
    }
    return ok && (!any || print_plain(out, "</g>\n"));
}

/* Plotter programs take the number that a layer's name starts with for that of its pen. */
static bool print_pen_layers(pool *workers, byte_array *out, const figure *p)
{
    pen_set pens;
    pens_find(&pens, &p->drawing);
    bool ok = true;
    for (pen_layer layer = {.pen = -1}; ok && pens_next_layer(&pens, &layer);) {
        const char *kind = line_kind_name(layer.kind);
        painter_text label =
            pens.count > 1 ? text_of("%d %s #%06x", layer.pen + 1, kind, pens.colors[layer.pen])
                           : text_of("%s", kind);
        ok = print(out, "<g inkscape:groupmode=\"layer\" inkscape:label=\"%s\">\n", label.text);
        for (size_t i = 0; ok && i < p->sections.count; i++)
            ok = print_for_pen(workers, out, p, &p->sections.items[i], &pens, layer);
        ok = ok && print_plain(out, "</g>\n");
    }
    return ok;
}

bool encode_svg(pool *workers, const figure *p, byte_array *out)
{
    const painter_drawing *drawing = &p->drawing;
    decimal width = decimal_of(figure_size(p).x), height = decimal_of(figure_size(p).y);
    bool ok =
        print_plain(out, "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                         "xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                         "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" ") &&
        (drawing->paper_width > 0
             ? print(out, "width=\"%smm\" height=\"%smm\"", decimal_of(drawing->paper_width).text,
                     decimal_of(drawing->paper_height).text)
             : print(out, "width=\"%s\" height=\"%s\"", width.text, height.text)) &&
        print(out, " viewBox=\"0 0 %s %s\">\n", width.text, height.text) &&
        (!drawing->has_background ||
         print(out, "<rect width=\"%s\" height=\"%s\" fill=\"#%06x\"/>\n", width.text, height.text,
               drawing->background)) &&
        (!p->for_pens || print_pen_layers(workers, out, p));
    for (size_t i = 0; ok && !p->for_pens && i < p->sections.count; i++)
        ok = print_section(workers, out, p, i);
    return ok && print(out, "</svg>\n");
}
