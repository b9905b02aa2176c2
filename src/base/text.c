#include "base/text.h"

#include "base/vec.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

char *span_copy(span text, char *buffer, size_t size)
{
    size_t length = text.length < size ? text.length : size - 1;
    memcpy(buffer, text.start, length);
    buffer[length] = '\0';
    return buffer;
}

/* The length of the printable character at `at`, or 0. The ranges are those of RFC 3629. */
static int printable_length(const unsigned char *at, uint32_t *character)
{
    *character = *at;
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (*at < 0x80)
        return *at >= 0x20 && *at != 0x7f;
    if (*at < 0xc0 || *at > 0xf4)
        return 0;
    int length = 2 + (*at >= 0xe0) + (*at >= 0xf0);
    uint32_t code = *at & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3f);
    }
    *character = code;
    bool reserved = (code >= 0xd800 && code <= 0xdfff) || (code & 0xfffe) == 0xfffe;
    return code >= least[length] && code <= 0x10ffff && !reserved ? length : 0;
}

void painter_make_printable(char *text)
{
    while (*text) {
        int length = printable_length((const unsigned char *)text, &(uint32_t){0});
        if (length)
            text += length;
        else
            *text++ = '?';
    }
}

uint32_t text_next_character(const char **cursor)
{
    uint32_t character;
    int length = printable_length((const unsigned char *)*cursor, &character);
    *cursor += length ? length : 1;
    return length ? character : '?';
}

painter_text text_of(const char *format, ...)
{
    painter_text result;
    va_list values;
    va_start(values, format);
    vsnprintf(result.text, sizeof result.text, format, values);
    va_end(values);
    painter_make_printable(result.text);
    return result;
}

enum { LONGEST_WORD = 40 };

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Edits between two words, where swapping two neighbors counts as one. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i > 0 && j > 0)
                best = lesser_int(lesser_int(cost[i - 1][j], cost[i][j - 1]) + 1,
                                  cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = lesser_int(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

const char *painter_nearest_word(const char *typed, const char *const *words, size_t count)
{
    int typed_length = (int)strnlen(typed, LONGEST_WORD);
    int fewest = 2 + typed_length / 4;
    const char *nearest = NULL;
    for (size_t i = 0; i < count; i++) {
        int edits =
            edit_distance(typed, typed_length, words[i], (int)strnlen(words[i], LONGEST_WORD));
        if (typed_length >= 3 && strstr(words[i], typed))
            edits = lesser_int(edits, 1); /* An abbreviation, such as "ortho". */
        if (edits < fewest) {
            fewest = edits;
            nearest = words[i];
        }
    }
    return nearest;
}
