#include "load/tokens.h"

const char *skip_wide_blank(const char *at)
{
    if (memcmp(at, "\xc2\xa0", 2) == 0)
        return at + 2;
    if (memcmp(at, "\xef\xbb\xbf", 3) == 0)
        return at + 3;
    if (*at++ != '\\')
        return NULL;
    while (is_blank(*at))
        at++;
    if (!is_line_end(*at))
        return NULL;
    at += at[0] == '\r' && at[1] == '\n';
    return at[1] == '\0' ? at : at + 1;
}

const char *skip_rare_blanks(const char *at)
{
    for (;;) {
        while (is_blank(*at))
            at++;
        const char *next = skip_wide_blank(at);
        if (!next)
            return at;
        at = next;
    }
}

const char *skip_non_finite(const char *at)
{
    at = skip_blanks(at);
    at += *at == '-' || *at == '+';
    if (strncasecmp(at, "nan", 3) != 0 && strncasecmp(at, "inf", 3) != 0 &&
        strncmp(at, "1.#", 3) != 0)
        return NULL;
    return find_word_end(at + 3);
}

bool refuse_number(const char *at, painter_error *error)
{
    span word = take_word(&at);
    return FAIL_INPUT(error, "\"%.*s\" is not a number", SPAN_ARGUMENTS(word));
}

bool refuse_coordinate(const char *at, int axis, painter_error *error)
{
    if (!ends_statement(*at))
        return refuse_number(at, error);
    return FAIL_INPUT(error, "the vertex has %d of 3 coordinates%s", axis,
                      at[1] ? "" : "; the file is cut short");
}
