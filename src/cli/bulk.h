/* A picture for each input, when the output holds {name}. */
#ifndef CLI_BULK_H
#define CLI_BULK_H

#include "cli/cli.h"

typedef struct bulk_item {
    char *input, *output;
    size_t relative; /* Where the part of `input` that names it starts. */
    bool found;      /* In a folder. */
    exit_status status;
} bulk_item;

typedef struct bulk_list {
    bulk_item *items;
    size_t count, capacity;
    bool incomplete; /* Some folder, or an entry of one, could not be read. */
} bulk_list;

/* Lists the inputs, and the models under those that are folders, as yet without outputs. */
exit_status bulk_list_find(const arguments *args, bulk_list *list);

/* Lists those once each, with an output of its own. Free the list even after a failure. */
exit_status bulk_list_make(const arguments *args, bulk_list *list);
void bulk_list_free(bulk_list *list);

/* Runs the command on one item, as the only input. */
exit_status run_item(const arguments *args, const bulk_item *item, int threads, job *work);

/* Names the items that failed, and gives the status of the whole run. */
exit_status list_failures(const bulk_list *list);

/* protect.c. One model's picture could replace another's texture. So before any old file is
 * replaced, the references of all the items are noted, in scenes that stay empty. An output may
 * hold {frame}, or be NULL. */
bool output_exists(const char *output);
bool note_references(const arguments *args, const bulk_item *item, painter_scene *notes);
exit_status check_against_notes(painter_scene *const *notes, size_t count, const char *output);

#endif
