#include "load/tokens.h"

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
