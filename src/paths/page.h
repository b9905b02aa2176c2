/* What the vector writers get: a drawing whose paths are divided into sections. */
#ifndef PATHS_PAGE_H
#define PATHS_PAGE_H

#include "paths/path_list.h"

typedef enum text_anchor { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END } text_anchor;

typedef struct text_style {
    double size; /* In pixels. */
    uint32_t color;
    bool bold;
    text_anchor anchor;
} text_style;

typedef struct page_section {
    size_t first_path, end_path;
    bool clipped;
    rect clip;

    /* If the paths are the outlines of some text, a format may write that instead. */
    bool is_text;
    size_t text; /* An offset into the page's. */
    point at;
    text_style style;
} page_section;

/* Start it zeroed. */
typedef struct page {
    painter_drawing drawing;
    path_list paths;
    ARRAY(page_section) sections;
    ARRAY(char) text;
} page;

static inline void page_clear(page *p)
{
    path_list_clear(&p->paths);
    p->sections.count = p->text.count = 0;
}

static inline void page_free(page *p)
{
    path_list_free(&p->paths);
    array_free(&p->sections);
    array_free(&p->text);
}

/* Makes a section of the paths added since the last one, and points the drawing at them all. */
static inline bool page_end_section(page *p, page_section section)
{
    p->drawing.paths = p->paths.paths.items;
    p->drawing.path_count = p->paths.paths.count;
    p->drawing.contours = p->paths.contours.items;
    p->drawing.points = p->paths.points.items;
    section.first_path = p->sections.count ? array_last(&p->sections)->end_path : 0;
    section.end_path = p->paths.paths.count;
    return section.first_path == section.end_path || array_push(&p->sections, section);
}

#endif
