/* Text for the vector formats. No locale can put a comma in these numbers. */
#ifndef WRITE_PRINT_H
#define WRITE_PRINT_H

#include "base/array.h"
#include "base/error.h"

bool print(byte_array *out, const char *format, ...) PRINTF_LIKE(2);

typedef struct decimal {
    char text[24];
} decimal;

/* A number that is not negative, to four places at most. */
decimal decimal_of(double value);

enum { LONGEST_INTEGER = 11 };

/* Coordinates are most of a file, and printf() would take longer than finding them did. */
static inline uint8_t *put_integer(uint8_t *at, int32_t value)
{
    uint32_t rest = value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
    *at = '-';
    at += value < 0;
    at += 1 + (rest > 9) + (rest > 99) + (rest > 999) + (rest > 9999) + (rest > 99999) +
          (rest > 999999) + (rest > 9999999) + (rest > 99999999) + (rest > 999999999);
    uint8_t *digit = at;
    do
        *--digit = (uint8_t)('0' + rest % 10);
    while (rest /= 10);
    return at;
}

#endif
