/* Stand-ins for what needs an operating system, or libraries that the page lacks. */
#include "base/system.h"
#include "load/folders.h"
#include "load/formats.h"
#include "load/gzip.h"
#include "load/image.h"
#include "write/formats.h"

/* The page's script unpacks a dropped file before the readers see it. */
bool is_gzipped(span file)
{
    (void)file;
    return false;
}

bool gzip_unpack(span file, size_t spare, char_array *unpacked, painter_error *error)
{
    (void)file, (void)spare, (void)unpacked;
    return FAIL_INPUT(error, "unpack it first");
}

/* The browser has decoded a dropped image: "RGBA", its width and height, and its pixels. */
bool image_decode(const painter_scene *scene, span bytes, painter_image *image,
                  painter_error *error)
{
    uint32_t header[3] = {0};
    *image = (painter_image){0};
    memcpy(header, bytes.start, bytes.length < sizeof header ? 0 : sizeof header);
    size_t size = bytes.length - sizeof header;
    if (memcmp(header, "RGBA", 4) != 0 || size != (uint64_t)4 * header[1] * header[2])
        return FAIL_INPUT(error, "the browser cannot read it");
    if (!texture_fits(scene, header[1], header[2], error))
        return false;
    *image = (painter_image){(int)header[1], (int)header[2], 4, malloc(size)};
    return image->pixels ? memcpy(image->pixels, bytes.start + sizeof header, size) != NULL
                         : FAIL_MEMORY(error);
}

bool read_with_assimp(loader *load)
{
    return FAIL_AT(&load->file, NULL, load->error,
                   "the page opens OBJ, STL, PLY, OFF, XYZ and scenes; for %s, make a page with "
                   "\"painter view FILE -o PAGE.html\"",
                   load->format->name);
}

bool read_gltf(loader *load)
{
    return read_with_assimp(load);
}

bool read_3mf(loader *load)
{
    return read_with_assimp(load);
}

bool read_amf(loader *load)
{
    return read_with_assimp(load);
}

/* The only files are those that the reader has dropped. */
bool lies_in_allowed_folder(const loader *load, const char *path)
{
    (void)load, (void)path;
    return true;
}

mapping *mapping_open(int descriptor, size_t size, size_t padding, char **bytes)
{
    (void)descriptor, (void)size, (void)padding;
    *bytes = NULL;
    return NULL;
}

bool mapping_is_lost(const mapping *file)
{
    return file != NULL;
}

void mapping_release(const mapping *file, size_t from, size_t to)
{
    (void)file, (void)from, (void)to;
}

bool mapping_close(mapping *file)
{
    return !mapping_is_lost(file);
}

void prefer_huge_pages(void *memory, size_t size)
{
    (void)memory, (void)size;
}

void sleep_briefly(void)
{
}

/* The browser encodes the page's PNG, and the page offers no PDF or DXF. */
bool encode_png(pool *workers, const painter_image *image, byte_array *out)
{
    (void)workers, (void)image, (void)out;
    return false;
}

bool encode_dxf(pool *workers, const figure *drawn, byte_array *out)
{
    return encode_pdf(workers, drawn, out);
}

bool encode_pdf(pool *workers, const figure *drawn, byte_array *out)
{
    (void)workers, (void)drawn, (void)out;
    return false;
}
