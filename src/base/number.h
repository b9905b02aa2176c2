/* The one number reader. It ignores the locale, and is inline because it is most of the work of
 * loading a model. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "base/wide.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define EVERY_BYTE(byte) (EACH_BYTE * (uint64_t)(byte))

/* The next eight bytes, with the first one lowest. */
static inline uint64_t eight_bytes(const char *at)
{
    uint64_t bytes;
    memcpy(&bytes, at, sizeof bytes);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(bytes) : bytes;
}

static inline bool is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

/* Correctly rounds `digits`, which is not 0, over ten to the power of `places`, at most 27. */
double number_from_fraction(uint64_t digits, int places);

/* The slow, correctly rounded case: the digits in [start, end), times ten to the `exponent`. */
double number_from_digits(const char *start, const char *end, long exponent);

static inline const char *number_read_digits(const char *at, uint64_t *digits)
{
    for (; is_digit(*at); at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    return at;
}

/* The value of one to eight digits, where eight bytes may be read. Three multiplications join them
 * into pairs, fours and an eight (Lemire, "Number parsing at a gigabyte per second"). */
SPECIALIZED uint64_t number_of_digits(const char *at, unsigned count)
{
    uint64_t values = (eight_bytes(at) & EVERY_BYTE(15)) << (64 - 8 * count);
    values = values * (10 << 8 | 1) >> 8 & 0x00ff00ff00ff00ff;
    values = values * (100 << 16 | 1) >> 16 & 0x0000ffff0000ffff;
    return values * (10000ULL << 32 | 1) >> 32;
}

/* As number_read_digits(), where eight bytes may be read at `at`. */
SPECIALIZED const char *number_read_padded_digits(const char *at, uint64_t *digits)
{
    static const uint32_t scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    uint64_t values = eight_bytes(at) ^ EVERY_BYTE('0');
    uint64_t others = ((values + EVERY_BYTE(0x80 - 10)) | values) & EVERY_BYTE(0x80);
    if (others == 0 || others & 0x80)
        return number_read_digits(at, digits);
    unsigned count = (unsigned)__builtin_ctzll(others) / 8;
    *digits = *digits * scales[count] + number_of_digits(at, count);
    return at + count;
}

/* The powers that a double holds exactly. */
static const double number_tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                     1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                     1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
static const double number_signs[] = {1, -1};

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
 * infinite and too small a one zero. With `commas`, "1,5" is one and a half. With `padded`, eight
 * bytes past the number may be read. */
SPECIALIZED const char *number_scan(const char *at, bool commas, bool padded, double *value)
{
    bool negative = *at == '-';
    const char *start = at + (negative | (*at == '+'));
    uint64_t digits = 0;
    const char *end = number_read_digits(start, &digits);
    long count = end - start, exponent = 0;
    if (*end == '.' || (commas && *end == ',' && is_digit(end[1]))) {
        const char *fraction = end + 1;
        end = padded ? number_read_padded_digits(fraction, &digits)
                     : number_read_digits(fraction, &digits);
        exponent = fraction - end;
        count -= exponent;
    }
    if (count == 0)
        return NULL;
    at = number_read_exponent(end, &exponent);

    /* Clinger's fast path: both operands are exact, so the one operation rounds correctly. */
    if (count <= 19 && digits <= (uint64_t)1 << 53 && exponent >= -22 && exponent <= 22) {
        double whole = (double)(int64_t)digits;
        *value = exponent <= 0 ? whole / number_tens[-exponent] : whole * number_tens[exponent];
    } else if (count <= 19 && digits > 0 && exponent < 0 && exponent >= -27) {
        *value = number_from_fraction(digits, (int)-exponent);
    } else {
        *value = number_from_digits(start, end, exponent);
    }
    *value *= number_signs[negative];
    return at;
}

static inline const char *number_read(const char *at, bool commas, double *value)
{
    return number_scan(at, commas, false, value);
}

/* Reads finite numbers parted by `separator`, to the end of `text`. Returns how many, or 0 if
 * there is anything else or more than `most`. */
int number_read_list(const char *text, char separator, double *values, int most);

#endif
