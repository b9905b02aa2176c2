#include "support/helpers.h"

#include <png.h>
#include <sys/stat.h>
#include <unistd.h>

Test(png, holds_the_pixels_in_the_fewest_channels)
{
    const char *kinds[] = {"", "background none", "color 1,0,0", "color 1,0,0\nbackground none"};
    for (int i = 0; i < 8; i++) {
        painter_scene *scene =
            scene_from("size %s\ntorus\n%s", i < 4 ? "1x1" : "901x702", kinds[i % 4]);
        cr_assert(painter_save(scene, NULL, scratch("a.png"), NULL));
        painter_image read = read_png(scratch("a.png")), drawn = render_and_free(scene);
        cr_expect_eq(read.channels, i % 4 + 1);
        cr_expect(images_equal(&read, &drawn), "case %d", i);
        char *bytes = read_file(scratch("a.png"), NULL);
        cr_expect_eq(bytes[24], 8, "the bit depth");
        free(bytes);
        image_free(&read);
        image_free(&drawn);
    }
}

Test(png, is_about_as_small_as_libpng_makes_a_regular_picture)
{
    painter_scene *scene = scene_from("size 1200x900\nprojection orthographic\nstyle solid");
    for (int i = 0; i < 400; i++)
        add_statements(scene, "box size 0.7 at %d,0,%d", i % 20, i / 20);
    cr_assert(painter_save(scene, NULL, scratch("a.png"), NULL));
    painter_image read = read_png(scratch("a.png")), drawn = render_and_free(scene);
    cr_expect(images_equal(&read, &drawn));
    png_image theirs = {.version = PNG_IMAGE_VERSION, .width = 1200, .height = 900};
    size_t our_size, their_size;
    cr_assert(png_image_write_get_memory_size(theirs, their_size, 0, drawn.pixels, 0, NULL));
    free(read_file(scratch("a.png"), &our_size));
    cr_expect_lt(our_size, their_size * 12 / 10, "%zu bytes, against %zu", our_size, their_size);
    image_free(&read);
    image_free(&drawn);
}

Test(file, is_replaced_behind_its_link_with_its_permissions)
{
    const char *path = write_scratch("real", "old");
    cr_assert(chmod(path, 0600) == 0 && symlink("real", scratch("link")) == 0);
    cr_assert(painter_file_write(scratch("link"), (painter_bytes){"new", 3}, NULL));
    outcome listing = run("cat real; stat -c %%a real; readlink link; ls -A");
    cr_expect_str_eq(listing.output, "new600\nreal\nlink\nreal\n");
}

Test(file, that_cannot_be_finished_leaves_the_old_one_and_nothing_else)
{
    write_scratch("a.png", "old");
    outcome result = run("ulimit -f 1; $PAINTER $TOP/models/beach.scene -o a.png");
    cr_expect_eq(result.status, 1);
    expect_text(result.output, "painter: a.png: cannot write: File too large");
    result = run("cat a.png; ls -A");
    cr_expect_str_eq(result.output, "olda.png\n");
}

Test(formats, refuse_a_number_that_is_none)
{
    painter_scene *scene = scene_from("box\nsize 40x30");
    painter_renderer *renderer = painter_renderer_new(1, NULL);
    const painter_format numbers[] = {PAINTER_FORMAT_DXF + 1, 99, (painter_format)-1};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        painter_error errors[3] = {{0}};
        cr_assert(painter_render(renderer, scene, NULL, NULL));
        cr_expect_not(painter_encode(renderer, numbers[i], &(painter_bytes){0}, &errors[0]));
        cr_expect_not(painter_render_for(renderer, scene, NULL, numbers[i], &errors[1]));
        cr_expect_not(painter_animate(scene, NULL, &(painter_animation){.format = numbers[i]},
                                      scratch("{frame}.png"), &errors[2]));
        for (size_t k = 0; k < COUNT_OF(errors); k++)
            expect_text(errors[k].message, "is not a painter_format");
    }
    painter_renderer_free(renderer);
    painter_scene_free(scene);
}
