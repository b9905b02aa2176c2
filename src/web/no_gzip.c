/* The page has no zlib. Its script unpacks a dropped file before the readers see it. */
#include "load/gzip.h"

bool is_gzipped(const source *file)
{
    (void)file;
    return false;
}

bool gzip_unpack(const source *file, char_array *unpacked, painter_error *error)
{
    (void)file, (void)unpacked;
    return FAIL_INPUT(error, "unpack it first");
}
