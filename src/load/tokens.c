#include "load/tokens.h"

const char *skip_rare_blanks(const char *at)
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
