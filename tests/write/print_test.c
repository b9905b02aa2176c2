#include "support/helpers.h"
#include "write/print.h"

Test(print, writes_integers_as_printf_does)
{
    for (int64_t power = 1; power <= INT32_MAX; power *= 10) {
        int64_t values[] = {
            1234567890 % power, power - 1,        power, -power, 1 - power, power * 2 + 1,
            INT32_MIN / power,  INT32_MAX / power};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            uint8_t text[LONGEST_INTEGER + 1];
            *put_integer(text, (int32_t)values[i]) = '\0';
            cr_expect_str_eq((char *)text, text_of("%d", (int)values[i]).text);
        }
    }
}
