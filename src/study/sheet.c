#include "study/sheet.h"

#include "drawing/outline.h"

static void require(sheet *s, bool ok)
{
    if (!ok && !s->failed)
        s->failed = !FAIL_MEMORY(s->error);
}

static rect whole_of(const sheet *s)
{
    return (rect){0, 0, s->canvas.width, s->canvas.height};
}

static uint32_t on_paper(const sheet *s, uint32_t color)
{
    if (!s->dark)
        return color;
    painter_color own = color_unpack(color);
    return color_is_gray(own) ? PAPER - color
                              : color_pack(color_mix(own, color_unpack(PAPER), 0.3));
}

painter_sheet sheet_shape(painter_sheet asked, const painter_options *options)
{
    medium on = medium_of(options, painter_format_scope(asked.format));
    return medium_is_paper(&on) ? (painter_sheet){asked.format, on.width, on.height} : asked;
}

static void begin(sheet *s, painter_renderer *renderer, painter_sheet shape,
                  const painter_options *options, bool for_pens, painter_error *error)
{
    painter_options finest = *options;
    finest.decimals = greater_int(options->decimals, 2);
    *s = (sheet){.renderer = renderer,
                 .format = shape.format,
                 .vector = painter_format_scope(shape.format) == PAINTER_FOR_VECTORS,
                 .medium = medium_of(options, painter_format_scope(shape.format)),
                 .figure.for_pens = for_pens,
                 .units = units_a_pixel(&finest),
                 .canvas = {.width = shape.width, .height = shape.height},
                 .error = error};
    renderer->frame.in_sheet = true;
    painter_color ground = options->background, ink = options->line_color;
    s->dark = isnan(ground.r) ? !isnan(ink.r) && !color_is_dark(ink) : color_is_dark(ground);
    s->canvas.clip = whole_of(s);
    uint32_t background = for_pens && !isnan(ground.r) ? color_pack(ground) : on_paper(s, PAPER);
    s->figure.drawing =
        (painter_drawing){shape.width,
                          shape.height,
                          (int)s->units,
                          !isnan(ground.r) && !(for_pens && s->vector && background == PAPER),
                          background,
                          .paper_width = s->medium.paper.x,
                          .paper_height = s->medium.paper.y};
    if (s->vector ? shape.format == PAINTER_FORMAT_DXF && !for_pens
                  : shape.format != PAINTER_FORMAT_PNG)
        s->failed = !FAIL_OPTION(error, "a sheet is a PNG, an SVG or a PDF%s",
                                 for_pens ? ", or a DXF" : "");
    else if (lesser_int(shape.width, shape.height) < 1 ||
             greater_int(shape.width, shape.height) > MOST_PIXELS_ACROSS)
        s->failed =
            !FAIL_OPTION(error, "a sheet has from 1 to %d pixels a side, and this would be %dx%d",
                         MOST_PIXELS_ACROSS, shape.width, shape.height);
    else
        require(s,
                font_open(&s->font) &&
                    (s->vector || array_fill(&s->canvas.pixels,
                                             4 * (size_t)shape.width * (size_t)shape.height, 0)));
    for (int y = 0;
         !s->failed && !s->vector && s->figure.drawing.has_background && y < shape.height; y++)
        canvas_blend(&s->canvas, 0, y, shape.width, s->figure.drawing.background, 255);
}

void sheet_begin(sheet *s, painter_renderer *renderer, painter_sheet shape,
                 const painter_options *options, painter_error *error)
{
    begin(s, renderer, shape, options, false, error);
}

void sheet_begin_for_pens(sheet *s, painter_renderer *renderer, painter_format format,
                          const painter_options *options, painter_error *error)
{
    begin(s, renderer, sheet_shape((painter_sheet){.format = format}, options), options, true,
          error);
}

static void end_section(sheet *s, figure_section section)
{
    section.clipped = s->clipped;
    section.clip = s->canvas.clip;
    require(s, s->failed || figure_end_section(&s->figure, section));
}

bool sheet_finish(sheet *s)
{
    painter_renderer *r = s->renderer;
    end_section(s, (figure_section){0});
    r->made = s->failed ? 0 : painter_format_scope(s->format);
    r->made_sheet = true;
    r->frame.in_sheet = false;
    r->frame.medium = s->medium;
    if (r->made == PAINTER_FOR_PIXELS)
        r->image = canvas_finish(&s->canvas);
    array_free(&r->raster.pixels);
    r->raster.pixels = s->canvas.pixels;
    figure_free(&r->figure);
    r->figure = s->figure;
    font_close(&s->font);
    return !s->failed;
}

void sheet_clip(sheet *s, const rect *box)
{
    end_section(s, (figure_section){0});
    s->clipped = box != NULL;
    s->canvas.clip = box ? rect_common(*box, whole_of(s)) : whole_of(s);
}

/* On a canvas, a path is painted at once and forgotten. */
static void end_path(sheet *s, bool ok)
{
    path_list *paths = &s->figure.paths;
    require(s, ok && (s->vector || canvas_paint(&s->canvas, s->font.library, paths, s->units)));
    if (!s->vector)
        path_list_clear(paths);
    else if (ok && array_last(&paths->paths)->contours == 0)
        paths->paths.count--;
}

static void add_path(sheet *s, painter_path style, const point *points, size_t count)
{
    if (s->failed)
        return;
    point_array contour = {0};
    bool ok = array_resize(&contour, count) && path_list_begin(&s->figure.paths, style);
    for (size_t i = 0; ok && i < count; i++)
        contour.items[i] = on_grid(points[i], s->units);
    end_path(s, ok && path_list_add_contour(&s->figure.paths, contour.items, count));
    array_free(&contour);
}

/* With the first again at the end. */
typedef struct rect_corners {
    point at[5];
} rect_corners;

static rect_corners corners_of(rect box)
{
    return (rect_corners){{{box.left, box.top},
                           {box.right, box.top},
                           {box.right, box.bottom},
                           {box.left, box.bottom},
                           {box.left, box.top}}};
}

void sheet_fill(sheet *s, const point *corners, size_t count, uint32_t color, double opacity)
{
    add_path(s, (painter_path){.color = on_paper(s, color), .filled = true, .opacity = opacity},
             corners, count);
}

void sheet_fill_rect(sheet *s, rect box, uint32_t color, double opacity)
{
    sheet_fill(s, corners_of(box).at, 4, color, opacity);
}

/* With the first point again at the end. */
typedef struct circle {
    point at[37];
} circle;

static circle circle_around(point center, double radius)
{
    circle c;
    for (size_t i = 0; i < COUNT_OF(c.at); i++) {
        point around = point_on_circle(10.0 * (double)i);
        c.at[i] = (point){center.x + radius * around.x, center.y + radius * around.y};
    }
    return c;
}

void sheet_disc(sheet *s, point center, double radius, uint32_t color)
{
    circle c = circle_around(center, radius);
    sheet_fill(s, c.at, COUNT_OF(c.at) - 1, color, 1);
}

void sheet_ring(sheet *s, point center, double radius, uint32_t color, double width)
{
    circle c = circle_around(center, radius);
    sheet_stroke(s, c.at, COUNT_OF(c.at), color, width);
}

void sheet_stroke(sheet *s, const point *points, size_t count, uint32_t color, double width)
{
    add_path(s, (painter_path){.color = on_paper(s, color), .opacity = 1, .stroke_width = width},
             points, count);
}

void sheet_line(sheet *s, point from, point to, uint32_t color, double width)
{
    sheet_stroke(s, (point[]){from, to}, 2, color, width);
}

void sheet_dashed_line(sheet *s, point from, point to, uint32_t color, double width)
{
    int pieces = 2 * (int)lesser(point_distance(from, to) / (8 * width), 200) + 1;
    for (int i = 0; i < pieces; i += 2)
        sheet_line(s, point_between(from, to, (double)i / pieces),
                   point_between(from, to, (i + 1.0) / pieces), color, width);
}

/* Takes whole characters from the middle, where long names differ least. */
static painter_text shortened(const sheet *s, const char *text, text_style style, double room)
{
    painter_text cut = text_of("%s", text);
    size_t length = strlen(cut.text), head = length / 2, tail = head;
    while (font_width(&s->font, cut.text, style) > room && head > 4 && tail + 4 < length) {
        while ((text[--head] & 0xc0) == 0x80)
            continue;
        while ((text[++tail] & 0xc0) == 0x80)
            continue;
        cut = text_of("%.*s\u2026%s", (int)head, text, text + tail);
    }
    return cut;
}

void sheet_text(sheet *s, point at, text_style style, double room, const char *text)
{
    if (s->failed)
        return;
    painter_text fitted = shortened(s, text, style, room / 0.7);
    text = fitted.text;
    double width = font_width(&s->font, text, style);
    if (width > room) {
        style.size *= greater(room, 1) / width;
        width = room;
    }
    style.color = on_paper(s, style.color);
    figure_section section = {
        .is_text = true, .text = s->figure.text.count, .at = at, .style = style};
    size_t size = strlen(text) + 1;
    at.x -= width * style.anchor / 2;
    end_section(s, (figure_section){0});
    end_path(s, array_append(&s->figure.text, text, size) &&
                    path_list_begin(
                        &s->figure.paths,
                        (painter_path){.color = style.color, .filled = true, .opacity = 1}) &&
                    font_add_outlines(&s->font, text, style, at, s->units, &s->figure.paths));
    end_section(s, section);
}

double sheet_paragraph(sheet *s, point at, text_style style, double room, const char *text)
{
    for (painter_text line; !s->failed && *text; at.y += 1.38 * style.size) {
        size_t length = strcspn(text, " ");
        while (text[length]) {
            size_t longer = length + 1 + strcspn(text + length + 1, " ");
            if (font_width(&s->font, span_copy((span){text, longer}, line.text, sizeof line.text),
                           style) > room)
                break;
            length = longer;
        }
        sheet_text(s, at, style, room,
                   span_copy((span){text, length}, line.text, sizeof line.text));
        text += length + (text[length] == ' ');
    }
    return at.y;
}

static void place_drawing(sheet *s, const painter_scene *scene, rect box)
{
    const figure *from = &s->renderer->figure;
    bool named = from->text.count > 0;
    path_list *paths = &s->figure.paths;
    if (from->drawing.has_background)
        add_path(s, (painter_path){.color = from->drawing.background, .filled = true, .opacity = 1},
                 corners_of(box).at, 4);
    end_section(s, (figure_section){0});
    size_t first = paths->points.count;
    require(s, path_list_append_all(paths, &from->paths) &&
                   (!named || figure_name_paths(&s->figure, scene)));
    for (size_t i = first; i < paths->points.count; i++) {
        painter_point *p = &paths->points.items[i];
        *p = on_grid((point){box.left + (double)p->x / from->drawing.units_a_pixel,
                             box.top + (double)p->y / from->drawing.units_a_pixel},
                     s->units);
    }
}

void sheet_bare_picture(sheet *s, rect box, const painter_scene *scene,
                        const painter_options *options)
{
    painter_options sized = *options;
    point size = {box.right - box.left, box.bottom - box.top};
    if (!s->failed && (size.x < 1 || size.y < 1))
        s->failed = !FAIL_OPTION(s->error, "the sheet is too small for its pictures");
    if (s->failed)
        return;
    options_fit_box(&sized, &s->medium, size);
    s->failed = !painter_render_for(s->renderer, scene, &sized, s->format, s->error);
    if (s->failed)
        return;
    if (s->vector)
        place_drawing(s, scene, box);
    else
        canvas_place(&s->canvas, &s->renderer->image, (int)box.left, (int)box.top);
    renderer_shed(s->renderer);
}

void sheet_picture(sheet *s, rect box, const painter_scene *scene, const painter_options *options)
{
    double width = s->medium.pixels_a_point;
    sheet_clip(s, &box);
    sheet_bare_picture(s, box, scene, options);
    sheet_clip(s, NULL);
    sheet_stroke(s, corners_of(rect_grown(box, width / 2)).at, 5, RULE, width);
}

void sheet_marks(sheet *s, rect box, const uint8_t *marks, uint8_t value, uint32_t color)
{
    int width = (int)(box.right - box.left), height = (int)(box.bottom - box.top);
    outliner marked = {.units = s->units};
    boundary sides = {0};
    path_list outlined = {0};
    color = on_paper(s, color);
    bool ok = true;
    for (int y = 0; !s->failed && y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (marks[(size_t)y * (size_t)width + (size_t)x] != value)
                continue;
            double left = box.left + x, top = box.top + y;
            rect_corners pixel = corners_of((rect){left, top, left + 1, top + 1});
            if (s->vector)
                ok &= boundary_add_polygon(&sides, pixel.at, 4);
            else
                canvas_blend(&s->canvas, (int)left, (int)top, 1, color, 255);
        }
    }
    painter_path style = {.color = color, .filled = true, .opacity = 1};
    require(s, !s->vector || (ok && outline(&marked, &sides, style, 0, &outlined) &&
                              path_list_append(&s->figure.paths, &outlined, 0, 2)));
    outliner_free(&marked);
    array_free(&sides);
    path_list_free(&outlined);
}
