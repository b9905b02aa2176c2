/* Which edges a style draws. */
#ifndef VIEW_EDGES_H
#define VIEW_EDGES_H

#include "scene/edge_table.h"
#include "view/frame.h"

/* The options' edges, with `auto` settled. */
static inline painter_edges edges_wanted(const painter_options *options)
{
    if (options->edges != PAINTER_EDGES_AUTO)
        return options->edges;
    if (options->style != PAINTER_STYLE_SHADED)
        return PAINTER_EDGES_ALL;
    return options->hidden != PAINTER_HIDDEN_NONE ? PAINTER_EDGES_FEATURE : PAINTER_EDGES_NONE;
}

/* Whether the lines where faces cross are drawn. The classic orders know nothing of them. */
static inline bool crossings_wanted(const painter_options *options)
{
    painter_edges edges = edges_wanted(options);
    return options->order == PAINTER_ORDER_EXACT &&
           (edges == PAINTER_EDGES_FEATURE ||
            (edges == PAINTER_EDGES_ALL && options->style == PAINTER_STYLE_HIDDEN_LINE));
}

static inline bool faces_hide_lines(const painter_options *options)
{
    return options->style != PAINTER_STYLE_WIREFRAME || options->hidden != PAINTER_HIDDEN_NONE;
}

/* A drawing that shows what is hidden shows the backs of one-sided faces too. */
static inline bool sides_hide_edges(const frame *f)
{
    return f->scene->has_one_sided && f->options.style != PAINTER_STYLE_WIREFRAME &&
           f->options.hidden == PAINTER_HIDDEN_NONE;
}

/* Whether a section is outlined as such, in place of the edges on its plane. */
static inline bool cut_is_inked(const frame *f)
{
    return f->staging.cut_faces_eye && edges_wanted(&f->options) != PAINTER_EDGES_NONE &&
           isnan(f->options.step);
}

/* Whether a face has no edges in this picture. */
bool face_is_left_out(const frame *f, uint32_t index);

bool edge_is_on_cut(const frame *f, edge_sides sides);
bool edge_is_picked(const frame *f, edge_sides sides);

/* Whether it lies within a flat surface that is seen edge-on, whose border draws the same line. */
bool edge_is_within_flat(const frame *f, edge_sides sides);

static inline bool edge_is_drawn(const frame *f, edge_sides sides)
{
    if (cut_is_inked(f) && edge_is_on_cut(f, sides))
        return false;
    bool every_outline = edges_wanted(&f->options) == PAINTER_EDGES_ALL && !f->options.cull &&
                         f->least_key == 0 && !sides_hide_edges(f);
    return (every_outline && side_is_outline(f->scene, *sides.first)) || edge_is_picked(f, sides);
}

#endif
