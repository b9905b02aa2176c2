/* A picture for each input, when the output holds {name}. */
#ifndef CLI_BULK_H
#define CLI_BULK_H

#include "cli/cli.h"

#include <sys/types.h>

typedef struct bulk_item {
    char *input, *output;
    size_t relative; /* Where the part of `input` that names it starts. */
    dev_t device;
    ino_t inode;
    exit_status status;
} bulk_item;

typedef struct bulk_list {
    bulk_item *items;
    size_t count, capacity;
    bool incomplete; /* Some folder could not be read. */
} bulk_list;

/* Lists the inputs, and the models under those that are folders, as yet without outputs. */
exit_status bulk_list_find(const arguments *args, bulk_list *list);

/* Lists those once each, with an output of its own that is none of them.
 * Free the list even after a failure. */
exit_status bulk_list_make(const arguments *args, bulk_list *list);
void bulk_list_free(bulk_list *list);

#endif
