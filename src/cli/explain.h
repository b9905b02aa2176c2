#ifndef CLI_EXPLAIN_H
#define CLI_EXPLAIN_H

#include "cli/cli.h"

/* What `painter explain` found. The sweep has no views unless one was asked for. */
typedef struct findings {
    painter_text input; /* The first. */
    const painter_scene *scene;
    painter_sheet sheet; /* If they are to be drawn. */
    painter_report *report;
    painter_sweep sweep;
} findings;

void print_findings(const findings *found, FILE *out);
json_t *findings_json(const findings *found);

#endif
