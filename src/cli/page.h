/* The HTML file that "painter view" writes. */
#ifndef CLI_PAGE_H
#define CLI_PAGE_H

#include "cli/cli.h"

bool page_is_built_in(void);

/* The bytes, deflated and in base 64. NULL without memory. */
json_t *packed_json(painter_bytes bytes);

exit_status page_write(const char *path, json_t *scenes);

#endif
