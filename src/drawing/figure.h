/* What the vector writers get: a drawing whose paths are divided into sections. */
#ifndef DRAWING_FIGURE_H
#define DRAWING_FIGURE_H

#include "drawing/path_list.h"
#include "scene/paper.h"

typedef enum text_anchor { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END } text_anchor;

#define CAPITAL_HEIGHT 0.729 /* As a share of a text's size, in DejaVu Sans. */

typedef struct text_style {
    double size; /* In pixels. */
    uint32_t color;
    bool bold;
    text_anchor anchor;
} text_style;

typedef struct figure_section {
    size_t first_path, end_path;
    bool clipped;
    rect clip;

    /* If the paths are the outlines of some text, a format may write that instead. */
    bool is_text;
    size_t text; /* An offset into the figure's. */
    point at;
    text_style style;
} figure_section;

/* Start it zeroed. */
typedef struct figure {
    painter_drawing drawing;
    path_list paths;
    ARRAY(figure_section) sections;
    ARRAY(char) text;
    index_array names; /* By path: where its object's name is in the text, or NO_INDEX. */
    bool for_pens;     /* It has only lines and lettering, which may be parted into named layers. */
} figure;

/* In pixels, which on paper are not whole. */
static inline point figure_size(const figure *p)
{
    const painter_drawing *d = &p->drawing;
    return d->paper_width > 0 ? (point){d->paper_width * POINTS_A_MM, d->paper_height * POINTS_A_MM}
                              : (point){d->width, d->height};
}

static inline uint32_t drawing_first_point(const painter_drawing *drawing, size_t path)
{
    return drawing->contours[drawing->paths[path].first_contour].first_point;
}

/* Where a piece ends that is about enough for one worker to print. */
static inline size_t drawing_end_of_piece(const painter_drawing *drawing, size_t first, size_t end)
{
    enum { PIECE_POINTS = 8192 };
    size_t next = first + 1;
    while (next < end &&
           drawing_first_point(drawing, next) - drawing_first_point(drawing, first) < PIECE_POINTS)
        next++;
    return next;
}

static inline void figure_clear(figure *p)
{
    path_list_clear(&p->paths);
    p->sections.count = p->text.count = p->names.count = 0;
}

static inline void figure_free(figure *p)
{
    path_list_free(&p->paths);
    array_free(&p->sections);
    array_free(&p->text);
    array_free(&p->names);
}

/* Makes a section of the paths added since the last one, and points the drawing at them all. */
bool figure_end_section(figure *p, figure_section section);

/* Names the paths added since the last section by their objects. */
bool figure_name_paths(figure *p, const painter_scene *scene);

/* The paths of one layer, or those between two. */
typedef struct figure_run {
    size_t first, end;
    const painter_layer *layer;
} figure_run;

/* Goes on from the run's end. False at the end of the section. */
bool figure_next_run(const figure *p, const figure_section *section, figure_run *run);

#endif
