/* Materials with one side, and with light of their own. */
#include "support/helpers.h"

#define SCENE                                                             \
    "size 64x48\neye 0,0,9\nmaterial wall color 0,0,1 sides 1\n"          \
    "material lamp color 0.2,0,0 emission 0.4,0.2,0\nbox material lamp\n" \
    "plane size 3 rotate %d,0,0 at 0,0,2 material wall\nlighting none\n%s\n"

Test(sides, a_one_sided_face_is_not_there_from_behind)
{
    const char *const settings[] = {"", "order centroid", "order raycast", "style solid"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        painter_image front = render_and_free(scene_from(SCENE, 90, settings[i]));
        painter_image back = render_and_free(scene_from(SCENE, -90, settings[i]));
        cr_expect_arr_eq(pixel_at(&front, 32, 24), ((uint8_t[]){0, 0, 255}), 3, "%s", settings[i]);
        cr_expect_arr_eq(pixel_at(&back, 32, 24), ((uint8_t[]){153, 51, 0}), 3, "%s", settings[i]);
        for (int x = 0; x < 20; x++) /* Nor is its outline. */
            cr_expect_eq(*pixel_at(&back, x, 24), 255, "%s", settings[i]);
        image_free(&front);
        image_free(&back);
    }
    write_scratch("a.scene", SCENE, -90, "");
    outcome colors = run("$PAINTER a.scene --format svg -o - | grep -c -i -e '#00f\\|#0000ff'");
    cr_expect_str_eq(colors.output, "0\n");
}

/* The faces of a dense mesh are clustered, and so are asked for their sides later than others. */
Test(sides, a_dense_one_sided_ball_is_not_there_from_inside)
{
    for (int sides = 1; sides <= 2; sides++) {
        painter_image image = render_and_free(scene_from(
            "size 64x48\neye 0,0,0.1\ntarget 0,0,-1\nlighting none\nmaterial m color 0 sides %d\n"
            "sphere segments 200 material m",
            sides));
        int black = 0;
        for (int i = 0; i < 64 * 48; i++)
            black += image.pixels[i] == 0;
        cr_expect_eq(black, sides == 1 ? 0 : 64 * 48);
        image_free(&image);
    }
}

Test(sides, a_wireframe_shows_every_edge)
{
    painter_image one =
        render_and_free(scene_from("style wireframe\nmaterial m sides 1\nbox material m"));
    painter_image two = render_and_free(scene_from("style wireframe\nbox"));
    cr_expect(images_equal(&one, &two));
    image_free(&one);
    image_free(&two);
}
