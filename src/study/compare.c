/* Captioned panels that differ in one or two options. */
#include "scene/options.h"
#include "study/thinning.h"
#include "study/variation.h"
#include "study/words.h"
#include "view/camera.h"

enum { MOST_PANELS = MOST_SHARING, USUAL_WIDTH = 1920 };

typedef struct comparison {
    const painter_scene *scene;
    const painter_options *base;
    variation across, down;
    bool named; /* The captions name the options. */
    int columns, rows;
    const char *title;
    painter_options *panels; /* As they are drawn. */
} comparison;

static size_t panel_count(const comparison *c)
{
    return c->across.count * (c->down.name ? c->down.count : 1);
}

static bool is_varied(const comparison *c, const char *name)
{
    return variation_has(&c->across, name) || variation_has(&c->down, name);
}

static painter_options panel_options(const comparison *c, size_t index)
{
    painter_options options = *c->base;
    /* An eye forgets the angles, so it goes first. */
    bool down_first = variation_has(&c->down, "eye");
    for (int turn = 0; turn < 2; turn++) {
        if (turn == down_first)
            variation_apply(&c->across, index % c->across.count, &options, NULL);
        else if (c->down.name)
            variation_apply(&c->down, index / c->across.count, &options, NULL);
    }
    return options;
}

static painter_text panel_caption(const comparison *c, size_t index)
{
    painter_text across = variation_caption(&c->across, index % c->across.count);
    if (c->down.name)
        return text_of("%s \u00b7 %s", across.text,
                       variation_caption(&c->down, index / c->across.count).text);
    return c->named ? across : text_of("%s", c->across.values[index % c->across.count]);
}

typedef struct grid_layout {
    double gap, caption, heading;
    point panel; /* The size of the largest. */
    point origin;
} grid_layout;

/* The size that the largest panel asks for, which only varying the size makes binding. */
static point largest_size(const comparison *c)
{
    point largest = {1, 1};
    for (size_t i = 0; i < panel_count(c); i++) {
        painter_options options = panel_options(c, i);
        largest = (point){greater(largest.x, options.width), greater(largest.y, options.height)};
    }
    return largest;
}

static grid_layout lay_out(const comparison *c, painter_sheet *shape)
{
    point wanted = largest_size(c);
    bool automatic = shape->width == 0 && shape->height == 0, sized = is_varied(c, "size");
    double across = !automatic ? (double)shape->width / c->columns
                    : sized    ? greater(wanted.x * 1.05, 240)
                               : clamp((double)USUAL_WIDTH / c->columns, 320,
                                       900 * lesser(wanted.x / wanted.y, 1));
    double unit = automatic ? across : lesser(across, 1.6 * shape->height / c->rows);
    grid_layout grid = {.gap = ceil(0.034 * unit),
                        .caption = ceil(2.3 * (0.026 * unit + lesser(0.02 * unit, 7)))};
    grid.heading = *c->title ? ceil(1.2 * grid.caption) : 0;
    if (automatic)
        shape->width = (int)lesser(ceil(across * c->columns + (sized ? grid.gap : 0)), 1e6);
    grid.panel.x = floor((shape->width - grid.gap) / c->columns - grid.gap);
    if (automatic) {
        grid.panel =
            sized ? wanted
                  : (point){grid.panel.x, greater(round(grid.panel.x * wanted.y / wanted.x), 1)};
        shape->height =
            (int)lesser(c->rows * (grid.panel.y + grid.caption) + grid.gap + grid.heading, 1e6);
    } else {
        grid.panel.y = floor((shape->height - grid.gap - grid.heading) / c->rows - grid.caption);
        /* A scene's own camera was composed for its own shape. A fitted one suits any. */
        double scale = lesser(grid.panel.x / wanted.x, grid.panel.y / wanted.y);
        if (sized || !isnan(c->base->eye.x))
            grid.panel = (point){floor(wanted.x * scale + 1e-9), floor(wanted.y * scale + 1e-9)};
        else
            grid.panel.y = lesser(grid.panel.y, floor(1.3 * grid.panel.x));
    }
    grid.origin = (point){
        floor((shape->width - c->columns * (grid.panel.x + grid.gap) + grid.gap) / 2),
        floor((shape->height - c->rows * (grid.panel.y + grid.caption) + grid.gap + grid.heading) /
              2)};
    return grid;
}

static rect panel_box(const comparison *c, const grid_layout *grid, size_t index)
{
    painter_options options = panel_options(c, index);
    point size = grid->panel, wanted = largest_size(c);
    size =
        (point){ceil(size.x * options.width / wanted.x), ceil(size.y * options.height / wanted.y)};
    int column = (int)index % c->columns, row = (int)index / c->columns;
    double middle = grid->origin.x + column * (grid->panel.x + grid->gap) + grid->panel.x / 2;
    double bottom = grid->origin.y + row * (grid->panel.y + grid->caption) + grid->panel.y;
    double left = floor(middle - size.x / 2);
    return (rect){left, bottom - size.y, left + size.x, bottom};
}

static bool frame_panels(sheet *s, const comparison *c, const grid_layout *grid)
{
    frame *f = &s->renderer->frame;
    for (size_t i = 0; i < panel_count(c); i++) {
        rect box = panel_box(c, grid, i);
        c->panels[i] = panel_options(c, i);
        options_fit_box(
            &c->panels[i], &s->medium,
            (point){greater(box.right - box.left, 1), greater(box.bottom - box.top, 1)});
    }
    return cameras_share_scale(&f->staging, c->scene, f->workers, c->panels, panel_count(c),
                               s->error);
}

/* On paper, the lines are judged as they would be with a pixel to a point. */
static bool thin_panel(sheet *s, const comparison *c, painter_options *options)
{
    options->dpi = 72;
    return is_varied(c, "line-width") || thin_edges(s, c->scene, !is_varied(c, "samples"), options);
}

static bool add_piece_count(sheet *s, const comparison *c, const painter_options *options,
                            painter_text *caption)
{
    painter_pieces count;
    if (!is_varied(c, "order") || options->order == PAINTER_ORDER_RAYCAST)
        return true;
    if (!painter_count_pieces(s->renderer, c->scene, options, &count, s->error))
        return false;
    *caption = text_of("%s \u00b7 %s piece%s", caption->text, count_text(count.pieces).text,
                       count.pieces == 1 ? "" : "s");
    return true;
}

static void draw_panel(sheet *s, const comparison *c, const grid_layout *grid, size_t index)
{
    painter_options *options = &c->panels[index];
    painter_text caption = panel_caption(c, index);
    rect box = panel_box(c, grid, index);
    s->failed =
        s->failed || !thin_panel(s, c, options) || !add_piece_count(s, c, options, &caption);
    sheet_picture(s, box, c->scene, options);
    sheet_text(s, (point){rect_middle(box).x, box.bottom + 0.6 * grid->caption},
               (text_style){grid->caption / 2.3, INK, .anchor = ANCHOR_MIDDLE}, grid->panel.x,
               caption.text);
}

static bool draw_sheet(painter_renderer *renderer, const comparison *c, painter_sheet shape,
                       painter_error *error)
{
    grid_layout grid = lay_out(c, &shape);
    painter_options finest = *c->base;
    for (size_t i = 0; i < panel_count(c); i++)
        finest.decimals = greater_int(finest.decimals, panel_options(c, i).decimals);
    sheet s;
    sheet_begin(&s, renderer, shape, &finest, error);
    s.failed = s.failed || !frame_panels(&s, c, &grid);
    if (*c->title)
        sheet_text(&s, (point){shape.width / 2.0, grid.origin.y - 0.45 * grid.heading},
                   (text_style){grid.heading / 2.2, INK, true, ANCHOR_MIDDLE},
                   shape.width - 2 * grid.gap, c->title);
    for (size_t i = 0; i < panel_count(c); i++)
        draw_panel(&s, c, &grid, i);
    return sheet_finish(&s);
}

bool painter_compare(painter_renderer *renderer, const painter_scene *scene,
                     const painter_options *options, const char *const *variations, size_t count,
                     painter_sheet shape, painter_error *error)
{
    comparison c = {.scene = scene,
                    .base = options ? options : &scene->options,
                    .named = count > 0,
                    .title = scene_text(scene, scene->title)};
    if (count > 2)
        return FAIL_OPTION(error, "at most two options can be varied, one across and one down");
    if (!options_check(c.base, error) ||
        !parse_variation(count ? variations[0] : "style=wireframe,solid,shaded", c.base,
                         shape.format, &c.across, error) ||
        (count == 2 && !parse_variation(variations[1], c.base, shape.format, &c.down, error)))
        return false;
    if (count == 2 && variation_has(&c.across, c.down.name))
        return FAIL_OPTION(error, "%s is varied twice", c.down.name);
    if (is_varied(&c, "dpi"))
        return FAIL_OPTION(error, "all of a sheet has one dpi; vary the size instead");
    if (panel_count(&c) > MOST_PANELS)
        return FAIL_OPTION(error, "a sheet has at most %d panels", MOST_PANELS);
    c.columns = (int)c.across.count;
    if (count < 2 && c.columns > 4)
        c.columns = (int)ceil(sqrt(1.4 * c.columns));
    c.rows = ((int)panel_count(&c) + c.columns - 1) / c.columns;

    c.panels = calloc(MOST_PANELS, sizeof *c.panels);
    bool ok = (c.panels || FAIL_MEMORY(error)) &&
              draw_sheet(renderer, &c, sheet_shape(shape, c.base), error);
    free(c.panels);
    return ok;
}
