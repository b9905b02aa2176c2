#include "cli/page.h"

#include "base/system.h" /* Only for its macros. */

#include <string.h>
#include <zlib.h>

#define DATA_MARK "@DATA@"

/* The Makefile gives PAGE_FOLDER where it has the tools for WebAssembly. */
#ifdef PAGE_FOLDER
#define CONTENT_OF(file) INCLUDE_FILE(PAGE_FOLDER "/" file)
#else
#define CONTENT_OF(file) ""
#endif

BUILD_IN(page_html, CONTENT_OF("page.html"));
BUILD_IN(engine_wasm, CONTENT_OF("engine.wasm"));

bool page_is_built_in(void)
{
    return page_html[0] != '\0';
}

/* No library that painter links offers base 64. atob() needs no padding. */
static json_t *base64_json(const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = malloc(size / 3 * 4 + 4);
    if (!text)
        return NULL;
    size_t length = 0;
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        size_t at = bit / 8;
        unsigned pair = (unsigned)bytes[at] << 8 | (at + 1 < size ? bytes[at + 1] : 0);
        text[length++] = digits[pair >> (10 - bit % 8) & 63];
    }
    json_t *result = json_stringn_nocheck(text, length);
    free(text);
    return result;
}

json_t *packed_json(painter_bytes bytes)
{
    uLongf size = compressBound(bytes.size);
    uint8_t *deflated = malloc(size);
    json_t *result = deflated && compress(deflated, &size, bytes.data, bytes.size) == Z_OK
                         ? base64_json(deflated, size)
                         : NULL;
    free(deflated);
    return result;
}

/* With no "<" in it, no name can end the element that holds the JSON. */
static int print_escaped(const char *json, size_t size, void *file)
{
    for (const char *end = json + size; json < end;) {
        const char *bracket = memchr(json, '<', (size_t)(end - json));
        fwrite(json, 1, (size_t)((bracket ? bracket : end) - json), file);
        fputs(bracket ? "\\u003c" : "", file);
        json = bracket ? bracket + 1 : end;
    }
    return ferror(file) ? -1 : 0;
}

static bool print_page(FILE *file, json_t *scenes)
{
    json_t *data =
        json_pack("{so sO}", "engine", packed_json(BYTES_OF(engine_wasm)), "scenes", scenes);
    const char *mark = strstr(page_html, DATA_MARK);
    bool ok = data && fprintf(file, "%.*s", (int)(mark - page_html), page_html) >= 0 &&
              json_dump_callback(data, print_escaped, file, JSON_COMPACT) == 0 &&
              fputs(mark + strlen(DATA_MARK), file) >= 0;
    json_decref(data);
    return ok;
}

exit_status page_write(const char *path, json_t *scenes)
{
    char *html = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&html, &size);
    bool printed = file && print_page(file, scenes);
    exit_status status = file && fclose(file) == 0 && printed
                             ? write_file(path, (painter_bytes){html, size})
                             : report_no_memory();
    free(html);
    return status;
}
