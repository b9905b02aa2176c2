/* giflib writes whole files, so each part is cut from a file of its own. */
#include "write/gif.h"

#include <gif_lib.h>

static int append_bytes(GifFileType *gif, const GifByteType *bytes, int count)
{
    byte_array *out = gif->UserData;
    return !out || array_append(out, bytes, (size_t)count) ? count : 0;
}

/* Writes the screen's description to `out`, or nowhere if that is NULL. */
static GifFileType *start(const palette *p, int width, int height, byte_array *out, bool *ok)
{
    GifColorType colors[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++)
        colors[i] = (GifColorType){p->colors[i][0], p->colors[i][1], p->colors[i][2]};
    ColorMapObject map = {.ColorCount = PALETTE_SIZE, .BitsPerPixel = 8, .Colors = colors};
    GifFileType *gif = EGifOpen(out, append_bytes, NULL);
    if (gif)
        EGifSetGifVersion(gif, true);
    /* Browsers clear a frame to nothing, but by the standard it is cleared to this color. */
    int background = p->has_transparency ? p->count : 0;
    *ok = gif && EGifPutScreenDesc(gif, width, height, 8, background, &map) == GIF_OK;
    return gif;
}

static bool finish(GifFileType *gif, bool ok)
{
    if (gif) {
        gif->UserData = NULL;
        EGifCloseFile(gif, NULL);
    }
    return ok;
}

/* giflib does not report every write that fails, so short ones get their room first. */
enum { ROOM_FOR_HEADERS = 1024 };

bool encode_gif_start(const palette *p, int width, int height, byte_array *out)
{
    static const uint8_t forever[] = {1, 0, 0};
    bool ok;
    if (!array_make_room(out, ROOM_FOR_HEADERS))
        return false;
    GifFileType *gif = start(p, width, height, out, &ok);
    return finish(gif, ok && EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
                           EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
                           EGifPutExtensionBlock(gif, sizeof forever, forever) &&
                           EGifPutExtensionTrailer(gif));
}

bool encode_gif_frame(const palette *p, const painter_image *image, int delay, byte_array *out)
{
    GraphicsControlBlock control = {
        .DisposalMode = p->has_transparency ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
        .DelayTime = delay,
        .TransparentColor = p->has_transparency ? p->count : NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    byte_array row = {0};
    bool ok;
    GifFileType *gif = start(p, image->width, image->height, NULL, &ok);
    if (gif)
        gif->UserData = out;
    ok = ok && array_resize(&row, (size_t)image->width) && array_make_room(out, ROOM_FOR_HEADERS) &&
         EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, extension),
                          extension) &&
         EGifPutImageDesc(gif, 0, 0, image->width, image->height, false, NULL);
    for (int y = 0; ok && y < image->height; y++) {
        palette_map_row(p, image, y, row.items);
        ok = EGifPutLine(gif, row.items, image->width);
    }
    array_free(&row);
    return finish(gif, ok);
}

bool encode_gif_end(byte_array *out)
{
    return array_push(out, ';');
}
