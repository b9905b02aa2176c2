/* Text for the vector formats. No locale can put a comma in these numbers. */
#ifndef WRITE_PRINT_H
#define WRITE_PRINT_H

#include "base/array.h"
#include "base/error.h"

bool print(byte_array *out, const char *format, ...) PRINTF_LIKE(2);

static inline bool print_plain(byte_array *out, const char *text)
{
    return array_append(out, text, strlen(text));
}

typedef struct decimal {
    char text[24];
} decimal;

/* A number that is not negative, to four places at most. */
decimal decimal_of(double value);

enum { LONGEST_INTEGER = 11 };

/* The eight digits of a number below 10^8, a byte each, with the first in the lowest. Each step
 * halves all the groups of digits at once, and divides by multiplying. */
static inline uint64_t eight_digits(uint32_t value)
{
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = fours * 5243 >> 19 & 0x7f0000007f;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = twos * 103 >> 10 & 0xf000f000f000f;
    return tens | (twos - 10 * tens) << 8;
}

/* Coordinates are most of a file, and printf() would take longer than finding them did. How many
 * digits they have is unpredictable, so eight bytes are written, whatever the length. */
static inline uint8_t *put_integer(uint8_t *at, int32_t value)
{
    enum { NINE_DIGITS = 100000000 };
    uint32_t size = value < 0 ? 0U - (uint32_t)value : (uint32_t)value, high = size / NINE_DIGITS;
    *at = '-';
    at += value < 0;
    uint64_t digits = eight_digits(size % NINE_DIGITS);
    int zeros = __builtin_ctzll(digits | (uint64_t)1 << 56) / 8;
    if (high > 0) {
        *at = (uint8_t)('0' + high / 10);
        at += high > 9;
        *at++ = (uint8_t)('0' + high % 10);
        zeros = 0;
    }
    digits = (digits | 0x3030303030303030) >> 8 * zeros;
    for (int i = 0; i < 8; i++)
        at[i] = (uint8_t)(digits >> 8 * i);
    return at + 8 - zeros;
}

#endif
