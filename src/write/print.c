#include "write/print.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

bool print(byte_array *out, const char *format, ...)
{
    for (size_t room = 256; array_make_room(out, room);) {
        va_list values;
        va_start(values, format);
        size_t length = (size_t)vsnprintf((char *)out->items + out->count, room, format, values);
        va_end(values);
        if (length < room) {
            out->count += length;
            return true;
        }
        room = length + 1;
    }
    return false;
}

decimal decimal_of(double value)
{
    decimal result;
    long long parts = llround(fmax(value, 0) * 10000); /* A long has 32 bits in WebAssembly. */
    int length =
        snprintf(result.text, sizeof result.text, "%lld.%04lld", parts / 10000, parts % 10000);
    while (result.text[length - 1] == '0')
        length--;
    result.text[length - (result.text[length - 1] == '.')] = '\0';
    return result;
}
