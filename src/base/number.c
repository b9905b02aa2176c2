#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Doubles printed in full come here. The power of five fits in 64 bits and the quotient has at
 * least 63, so its last bit can stand for the remainder without changing how it rounds. */
double number_from_fraction(uint64_t digits, int places)
{
    uint64_t fives = 1;
    for (int i = 0; i < places; i++)
        fives *= 5;
    int shift = __builtin_clzll(digits) + 63 - __builtin_clzll(fives);
    unsigned __int128 scaled = (unsigned __int128)digits << shift;
    uint64_t quotient = (uint64_t)(scaled / fives);
    bool inexact = (unsigned __int128)quotient * fives != scaled;
    return ldexp((double)(quotient | inexact), -shift - places);
}

double number_from_digits(const char *start, const char *end, long exponent)
{
    /* Written without a decimal mark, the number means the same to strtod() in every locale. */
    enum { KEPT_DIGITS = 40 };
    char plain[KEPT_DIGITS + 24] = "0";
    size_t length = 1;
    for (const char *at = start; at < end; at++) {
        if (!is_digit(*at) || (length == 1 && *at == '0'))
            continue;
        if (length < KEPT_DIGITS)
            plain[length++] = *at;
        else
            exponent++;
    }
    snprintf(plain + length, sizeof plain - length, "e%ld", exponent);
    return strtod(plain, NULL);
}

int number_read_list(const char *text, char separator, double *values, int most)
{
    for (int count = 0; count < most; count++) {
        while (*text == ' ')
            text++;
        text = number_read(text, false, &values[count]);
        if (!text || !isfinite(values[count]))
            return 0;
        if (*text == '\0')
            return count + 1;
        if (*text++ != separator)
            return 0;
    }
    return 0;
}
