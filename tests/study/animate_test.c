#include "support/helpers.h"

#include <gif_lib.h>

static GifFileType *read_gif(const char *path)
{
    GifFileType *gif = DGifOpenFileName(path, NULL);
    cr_assert(gif && DGifSlurp(gif) == GIF_OK);
    return gif;
}

/* The mean difference between a GIF's frame and a picture, with transparency as a channel. */
static double difference(GifFileType *gif, int index, const painter_image *image)
{
    GraphicsControlBlock control;
    cr_assert(DGifSavedExtensionToGCB(gif, index, &control) == GIF_OK && control.DelayTime > 0);
    double sum = 0;
    int step = image->channels > 2, count = image->width * image->height;
    for (int i = 0; i < count; i++) {
        const uint8_t *p = image->pixels + i * image->channels;
        int entry = gif->SavedImages[index].RasterBits[i];
        GifColorType color = gif->SColorMap->Colors[entry];
        bool clear = image->channels % 2 == 0 && p[image->channels - 1] < 128;
        cr_assert_eq(entry == control.TransparentColor, clear);
        sum += clear ? 0
                     : abs(color.Red - p[0]) + abs(color.Green - p[step]) +
                           abs(color.Blue - p[2 * step]);
    }
    return sum / 3 / count;
}

Test(animate, a_gif_on_nothing_keeps_the_shadow_as_dots)
{
    outcome result = run("for name in a.gif {frame}.png; do $PAINTER animate " CUBE " --ground "
                         "--background none --frames 2 --size 400x300 -o $name || exit; done");
    cr_assert_eq(result.status, 0, "%s", result.output);
    GifFileType *gif = read_gif(scratch("a.gif"));
    painter_image image = read_png(scratch("001.png"));
    double cover = 0, dots = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        int alpha = image.pixels[(i + 1) * image.channels - 1];
        bool opaque = gif->SavedImages[0].RasterBits[i] != gif->SBackGroundColor;
        cr_assert(alpha % 255 != 0 || opaque == (alpha == 255));
        cover += alpha % 255 / 255.0;
        dots += alpha < 255 && opaque;
    }
    cr_expect(cover > 500 && fabs(dots / cover - 1) < 0.15, "%g dots for %g", dots, cover);
    image_free(&image);
    DGifCloseFile(gif, NULL);
}

Test(animate, a_gif_holds_the_frames_that_numbered_files_do)
{
    const struct {
        const char *arguments;
        double tolerance;
    } cases[] = {{"$TOP/models/beach.scene", 0},
                 {"$TOP/models/beach.scene --palette color", 3},
                 {CUBE " --background none", 0},
                 {CUBE " --steps", 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome result =
            run("a='%s --frames 11 --size 160x100'; eval $PAINTER animate $a -o a.gif && "
                "eval $PAINTER animate $a -o in/a/folder/{frame}.png && "
                "eval $PAINTER animate $a --threads 1 -o b.gif && cmp a.gif b.gif",
                cases[i].arguments);
        cr_assert(result.status == 0 && !*result.output, "%s", result.output);
        GifFileType *gif = read_gif(scratch("a.gif"));
        cr_assert(gif->ImageCount == 11 && gif->SWidth == 160 && gif->SHeight == 100);
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(gif, 0, &control);
        if (control.DisposalMode == DISPOSE_BACKGROUND)
            cr_expect_eq(gif->SBackGroundColor, control.TransparentColor);
        for (int k = 0; k < 11; k++) {
            painter_image image = read_png(scratch(text_of("in/a/folder/%03d.png", k + 1).text));
            cr_expect_leq(difference(gif, k, &image), cases[i].tolerance, "%s", cases[i].arguments);
            image_free(&image);
        }
        DGifCloseFile(gif, NULL);
    }
}

Test(animate, every_field_in_a_name_gets_the_number)
{
    outcome result =
        run("$PAINTER animate " CUBE " --frames 2 -o {frame}/a{frame}.txt && echo */*");
    cr_expect_str_eq(result.output, "001/a001.txt 002/a002.txt\n");
}

Test(animate, a_turntable_is_framed_once_and_tightly)
{
    write_scratch(
        "a.scene",
        "size 200x150\nlighting none\ncolor 0\nbox size 5,1,0.5\nbox size 0.5,3,0.5 at 2,1,0");
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        outcome result = run("$PAINTER animate a.scene --frames 36 %s -o {frame}.png",
                             orthographic ? "--projection orthographic" : "");
        cr_assert_eq(result.status, 0, "%s", result.output);
        rect swept = EMPTY_RECT;
        double narrowest = INFINITY;
        for (int k = 1; k <= 36; k++) {
            painter_image image = read_png(scratch(text_of("%03d.png", k).text));
            rect box = EMPTY_RECT;
            for (int y = 0; y < 150; y++)
                for (int x = 0; x < 200; x++)
                    box = *pixel_at(&image, x, y) < 128
                              ? rect_including(box, (point){x + 0.5, y + 0.5})
                              : box;
            swept = rect_including(rect_including(swept, (point){box.left, box.top}),
                                   (point){box.right, box.bottom});
            narrowest = fmin(narrowest, box.right - box.left);
            image_free(&image);
        }
        cr_expect_float_eq(fmax((swept.right - swept.left) / 200, (swept.bottom - swept.top) / 150),
                           0.9, 0.02);
        cr_expect_lt(narrowest, 40);
    }
}

Test(animate, an_interrupt_leaves_the_old_file_and_no_other)
{
    write_scratch("a.gif", "old");
    outcome result =
        run("$PAINTER animate $TOP/models/beach.scene --frames 99999 --size 80x60 -o a.gif & "
            "until ls -l /proc/$!/fd | grep -q painter-.*deleted; do sleep 0.02; done; kill $!; "
            "wait $!; echo $?; cat "
            "a.gif; ls -A");
    expect_text(result.output, "painter: interrupted");
    expect_text(result.output, "143\nolda.gif\n");
    cr_expect_null(strstr(result.output, ".painter-"));
}
