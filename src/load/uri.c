#include "load/uri.h"

#include <ctype.h>

span uri_unescape(const char *uri, char name[PATH_MAX])
{
    size_t length = 0;
    for (; *uri && length + 1 < PATH_MAX; length++) {
        bool escaped =
            uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        name[length] = *uri;
        if (escaped)
            name[length] = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
        uri += escaped ? 3 : 1;
    }
    name[length] = '\0';
    return span_of(name);
}

span uri_to_path(const char *uri, char path[PATH_MAX])
{
    static const char scheme[] = "file://";
    return uri_unescape(uri + (strncmp(uri, scheme, strlen(scheme)) == 0 ? strlen(scheme) : 0),
                        path);
}

/* None of the libraries that painter uses has base 64 in its C interface. */
bool uri_decode_data(const char *uri, char_array *bytes, painter_error *error)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *at = strstr(uri, ";base64,");
    if (!at)
        return FAIL_INPUT(error, "the data is not in base 64");
    at += strlen(";base64,");
    if (!array_reserve(bytes, strlen(at) / 4 * 3 + 3))
        return FAIL_MEMORY(error);
    uint8_t ranks[256] = {0}; /* One more than each digit's value. */
    for (int i = 0; i < 64; i++)
        ranks[(uint8_t)digits[i]] = (uint8_t)(i + 1);
    for (uint32_t bits = 0, held = 0; *at && *at != '='; at++) {
        if (!ranks[(uint8_t)*at]) {
            if (isspace((unsigned char)*at))
                continue;
            return FAIL_INPUT(error, "the base 64 data is damaged");
        }
        bits = bits << 6 | (ranks[(uint8_t)*at] - 1U);
        if ((held += 6) >= 8)
            bytes->items[bytes->count++] = (char)(bits >> (held -= 8));
    }
    return true;
}
