/* Which edges a style draws. */
#ifndef EDGES_SELECT_H
#define EDGES_SELECT_H

#include "edges/table.h"
#include "project/frame.h"

/* The options' edges, with `auto` settled. */
static inline painter_edges edges_wanted(const painter_options *options)
{
    if (options->edges != PAINTER_EDGES_AUTO)
        return options->edges;
    return options->style == PAINTER_STYLE_SHADED ? PAINTER_EDGES_NONE : PAINTER_EDGES_ALL;
}

bool edge_is_drawn(const frame *f, edge_sides sides);

#endif
