/* The one tokenizer, under every text format. A cursor is a pointer into a source; each function
 * stops at the end of the line, which may be LF, CR LF or CR. A backslash there continues it. */
#ifndef LOAD_TOKENS_H
#define LOAD_TOKENS_H

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "base/vec.h"

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static inline bool is_blank(char c)
{
    return (unsigned char)c <= ' ' && !is_line_end(c) && c != '\0';
}

/* If `at` continues the line, returns the start of the next one. */
static inline const char *continuation(const char *at)
{
    if (*at++ != '\\')
        return NULL;
    while (is_blank(*at))
        at++;
    if (!is_line_end(*at))
        return NULL;
    at += at[0] == '\r' && at[1] == '\n';
    return at[1] == '\0' ? at : at + 1;
}

static inline const char *skip_blanks(const char *at)
{
    for (;;) {
        while (is_blank(*at))
            at++;
        const char *next_line = continuation(at);
        if (!next_line)
            return at;
        at = next_line;
    }
}

/* Goes on over line ends, but not past `end`. */
static inline const char *skip_space(const char *at, const char *end)
{
    while (at = skip_blanks(at), at < end && is_line_end(*at))
        at++;
    return at;
}

static inline bool ends_statement(char c)
{
    return is_line_end(c) || c == '#';
}

static inline bool ends_word(const char *at)
{
    return is_blank(*at) || ends_statement(*at) || continuation(at);
}

static inline const char *find_line_end(const char *at)
{
    while (!is_line_end(*at))
        at += *at ? strcspn(at, "\r\n") : 1;
    return at;
}

/* The start of the next line. A backslash in what is skipped, such as a comment, is plain text. */
static inline const char *next_line(const char *at)
{
    at = find_line_end(at);
    return at + 1 + (at[0] == '\r' && at[1] == '\n');
}

/* Returns an empty word at the end of the statement. */
static inline span take_word(const char **cursor)
{
    const char *start = skip_blanks(*cursor), *end = start;
    while (!ends_word(end))
        end++;
    *cursor = end;
    return (span){start, (size_t)(end - start)};
}

/* Takes the next word if it is `keyword`, which is of small letters, in either case. */
static inline bool take_keyword(const char **cursor, const char *keyword)
{
    const char *at = *cursor = skip_blanks(*cursor);
    for (; *keyword; keyword++, at++)
        if ((*at | 0x20) != *keyword)
            return false;
    if (!ends_word(at))
        return false;
    *cursor = at;
    return true;
}

/* The rest of the line, trimmed: a name, which may hold blanks and #. */
static inline span take_rest(const char **cursor)
{
    const char *start = skip_blanks(*cursor), *end = *cursor = find_line_end(start);
    while (end > start && is_blank(end[-1]))
        end--;
    if (end - start >= 2 && *start == '"' &&
        memchr(start + 1, '"', (size_t)(end - start) - 1) == end - 1)
        start++, end--;
    return (span){start, (size_t)(end - start)};
}

/* Takes a number as models write them, with a decimal point or comma, and perhaps a comma after
 * it. On failure the cursor is at the word that is not one. */
static inline bool take_number(const char **cursor, double *value)
{
    *cursor = skip_blanks(*cursor);
    const char *end = number_read(*cursor, true, value);
    if (!end)
        return false;
    if (*end == ',' && (!is_digit(end[1]) || memchr(*cursor, '.', (size_t)(end - *cursor))))
        end++;
    else if (!ends_word(end))
        return false;
    *cursor = end;
    return true;
}

/* Takes one of the ways in which C libraries print what is not finite: nan, -inf, 1.#IND. */
static inline bool take_non_finite(const char **cursor)
{
    const char *at = *cursor + (**cursor == '-' || **cursor == '+');
    if (strncasecmp(at, "nan", 3) != 0 && strncasecmp(at, "inf", 3) != 0 &&
        strncmp(at, "1.#", 3) != 0)
        return false;
    *cursor = at + 3;
    while (!ends_word(*cursor))
        ++*cursor;
    return true;
}

/* As take_number(), and gives NAN for what is not finite. */
static inline bool take_coordinate(const char **cursor, double *value)
{
    const char *start = *cursor;
    bool is_number = take_number(cursor, value);
    if (is_number && **cursor != '#')
        return true;
    start = skip_blanks(start);
    if (!take_non_finite(&start))
        return is_number;
    *cursor = start;
    *value = NAN;
    return true;
}

/* Each says why the word at `at` will not do, and returns false. */
bool refuse_number(const char *at, painter_error *error);
bool refuse_coordinate(const char *at, int axis, painter_error *error);

/* The error names the cause, and the cursor is then at its place. */
static inline bool take_position(const char **cursor, vec3 *position, painter_error *error)
{
    double xyz[3] = {0, 0, 0};
    bool ok = true;
    for (int axis = 0; ok && axis < 3; axis++)
        ok = take_coordinate(cursor, &xyz[axis]) || refuse_coordinate(*cursor, axis, error);
    *position = (vec3){xyz[0], xyz[1], xyz[2]};
    return ok;
}

#endif
