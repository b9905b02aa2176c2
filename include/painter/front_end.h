/* What painter's own command and page need beyond painter.h: the table of options, help with
 * messages and paths, and the form in which a page holds a scene. A program that only draws needs
 * none of it. */
#ifndef PAINTER_FRONT_END_H
#define PAINTER_FRONT_END_H

#include <painter/painter.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- Messages ---- */

/* Turns control characters, and bytes that are not UTF-8, into question marks. */
void painter_make_printable(char *text);

/* Returns the one of `count` words that `typed` is most likely a slip for, or NULL. */
const char *painter_nearest_word(const char *typed, const char *const *words, size_t count);

/* ---- Options and formats ---- */

/* The word for the options' choice of the given option, such as "centroid" for "order". */
painter_text painter_options_choice(const painter_options *options, const char *name);

enum { PAINTER_TEXT_COLUMNS = 80, PAINTER_TEXT_ROWS = 40 };

/* Gives the options this size in characters, unless theirs is small enough to be meant for text. */
void painter_options_size_for_text(painter_options *options, int columns, int rows);

/* Changes what the format cannot hold, as rendering does: in DXF, faces give way to edges. */
void painter_options_suit_format(painter_options *options, painter_format format);

/* Whether the picture is at 1:1, or at the options' scale, though it was given no paper. */
bool painter_keeps_true_size(const painter_scene *scene, const painter_options *options,
                             painter_format format);

/* Whether the options' size is a physical one. */
bool painter_options_on_paper(const painter_options *options);

/* What an option bears on. */
enum {
    PAINTER_FOR_CAMERA = 1,
    PAINTER_FOR_PIXELS = 2,
    PAINTER_FOR_VECTORS = 4,
    PAINTER_FOR_TEXT = 8,
    PAINTER_FOR_FAULTS = 16,
    PAINTER_FOR_DRAFTS = 32 /* The sheets of painter_draft(). */
};

typedef struct painter_option_info {
    const char *name;
    const char *value; /* Its form, such as "WxH" or "gray|color"; NULL for a flag. */
    const char *initial;
    const char *help;
    unsigned scope; /* PAINTER_FOR_ bits. */
} painter_option_info;

/* Describes the options that painter_options_set() knows. Returns NULL past the last. */
const painter_option_info *painter_option_at(size_t index);

/* PAINTER_FOR_PIXELS, PAINTER_FOR_VECTORS or PAINTER_FOR_TEXT. */
unsigned painter_format_scope(painter_format format);

/* Whether any face has no color or texture of its own, and so takes that in the options. */
bool painter_scene_takes_color(const painter_scene *scene, const painter_options *options);

/* ---- The process and its files ---- */

/* Whether a file of this name is a model or a scene, gzipped or not. The file is not opened. */
bool painter_path_is_model(const char *path);

/* Makes the folders that a file's path leads through, where they are missing. */
bool painter_folders_make(const char *path, painter_error *error);

/* Suits the C library's allocator, for the whole process, to one that only runs painter. */
void painter_tune_allocator(void);

/* ---- For the interactive page ---- */

/* Drops the scene's lights and ambient, so that later statements can light it anew. */
void painter_scene_clear_lights(painter_scene *scene);

/* Copies the whole scene, with these options as its own, into the form that the page of the same
 * version of painter reads. It is no file format. Release `bytes->data` with free(). */
bool painter_scene_snapshot(const painter_scene *scene, const painter_options *options,
                            painter_bytes *bytes, painter_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
