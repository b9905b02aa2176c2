/* The numbers of binary formats, at any alignment and in either byte order. */
#ifndef LOAD_BINARY_H
#define LOAD_BINARY_H

#include "base/number.h"

/* `size` is 1, 2, 4 or 8 bytes. */
SPECIALIZED uint64_t bits_at(const char *at, size_t size, bool big_endian)
{
    uint64_t bits = 0;
    memcpy(&bits, at, size);
    if (big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__))
        bits = __builtin_bswap64(bits);
    return big_endian ? bits >> (64 - 8 * size) : bits;
}

SPECIALIZED float float_at(const char *at, bool big_endian)
{
    uint32_t bits = (uint32_t)bits_at(at, sizeof bits, big_endian);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

SPECIALIZED double double_at(const char *at, bool big_endian)
{
    uint64_t bits = bits_at(at, sizeof bits, big_endian);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
