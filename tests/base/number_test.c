#include "base/number.h"
#include "support/helpers.h"

#include <stdio.h>

Test(number, agrees_with_strtod)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        char text[400];
        double value = random_between(&seed, -1, 1) *
                       pow(10, round(random_between(&seed, i % 2 ? -320 : -9, i % 2 ? 308 : 9)));
        snprintf(text, sizeof text, i % 3 ? "%.*g" : "%.*f", i % 25, value);
        const char *end = number_read(text, false, &value);
        cr_assert(end && *end == '\0' && value == strtod(text, NULL), "%s", text);
    }
}

Test(number, stops_where_the_number_does)
{
    double value;
    cr_expect_str_eq(number_read("1,5", false, &value), ",5");
    cr_expect_str_eq(number_read("1,5, 2", true, &value), ", 2");
    cr_expect_eq(value, 1.5);
    cr_expect_str_eq(number_read("2e+x", false, &value), "e+x");
    cr_expect_null(number_read("-.", false, &value));
    cr_expect(number_read("1e99999999999999999999", false, &value) && isinf(value));
}

Test(text, keeps_utf8_and_replaces_what_a_terminal_would_obey)
{
    char text[] = "caf\xc3\xa9 \xf0\x9f\x8c\xb4 \x1b[2J \xc2\x9b \xe9 \xed\xa0\x80";
    painter_make_printable(text);
    cr_expect_str_eq(text, "caf\xc3\xa9 \xf0\x9f\x8c\xb4 ?[2J ?? ? ???");
}
