/* The one number reader. It ignores the locale, and is inline because it is most of the work of
 * loading a model. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

static inline bool is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

/* The slow, correctly rounded case: the digits in [start, end), times ten to the `exponent`. */
double number_from_digits(const char *start, const char *end, long exponent);

static inline const char *number_read_digits(const char *at, uint64_t *digits)
{
    for (; is_digit(*at); at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    return at;
}

static inline const char *number_read_exponent(const char *at, long *exponent)
{
    if ((*at | 0x20) != 'e')
        return at;
    const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!is_digit(*digit))
        return at;
    long magnitude = 0;
    for (; is_digit(*digit); digit++)
        magnitude = magnitude < 100000000 ? magnitude * 10 + (*digit - '0') : magnitude;
    *exponent += at[1] == '-' ? -magnitude : magnitude;
    return digit;
}

/* Reads a decimal number and returns its end, or NULL if there is none. Too large a value becomes
 * infinite and too small a one zero. With `commas`, "1,5" is one and a half. */
static inline const char *number_read(const char *at, bool commas, double *value)
{
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    static const double signs[] = {1, -1};
    bool negative = *at == '-';
    const char *start = at + (negative | (*at == '+'));
    uint64_t digits = 0;
    const char *end = number_read_digits(start, &digits);
    long count = end - start, exponent = 0;
    if (*end == '.' || (commas && *end == ',' && is_digit(end[1]))) {
        const char *fraction = end + 1;
        end = number_read_digits(fraction, &digits);
        exponent = fraction - end;
        count -= exponent;
    }
    if (count == 0)
        return 0;
    at = number_read_exponent(end, &exponent);

    /* Clinger's fast path: both operands are exact, so the one operation rounds correctly. */
    if (count <= 19 && digits <= (uint64_t)1 << 53 && exponent >= -22 && exponent <= 22) {
        double whole = (double)(int64_t)digits;
        *value = exponent <= 0 ? whole / tens[-exponent] : whole * tens[exponent];
    } else {
        *value = number_from_digits(start, end, exponent);
    }
    *value *= signs[negative];
    return at;
}

/* Reads finite numbers parted by `separator`, to the end of `text`. Returns how many, or 0 if
 * there is anything else or more than `most`. */
int number_read_list(const char *text, char separator, double *values, int most);

#endif
