/* The written files, as other programs show them. */
#include "support/hard_scenes.h"
#include "support/viewers.h"

static bool is_flat_around(const painter_image *image, int x, int y, int reach)
{
    for (int j = -reach; j <= reach; j++)
        for (int i = -reach; i <= reach; i++)
            if (memcmp(pixel_at(image, x + i, y + j), pixel_at(image, x, y), 3) != 0)
                return false;
    return true;
}

/* Viewers smooth edges each in their own way, so only the areas between are compared. */
static void expect_as_png(painter_scene *scene, const char *name)
{
    static int turn;
    paint_at_random(scene, turn++ % 2 * 2);
    add_statements(scene, "palette color\nseam 0\nbackground #ffeedd\nline-width 5\nstyle %s",
                   turn % 3 ? "shaded" : "solid");
    painter_image seen[] = {viewed(scene, LIBRSVG, 2), viewed(scene, POPPLER, 2)};
    add_statements(scene, "size %dx%d\nline-width 10\nsamples 16", 2 * scene->options.width,
                   2 * scene->options.height);
    painter_image ours = rendered(scene);
    for (size_t which = 0; which < COUNT_OF(seen); which++) {
        cr_assert(seen[which].width == ours.width && seen[which].height == ours.height);
        int compared = 0, wrong = 0;
        for (int y = 2; y < ours.height - 2; y++) {
            for (int x = 2; x < ours.width - 2; x++) {
                if (!is_flat_around(&ours, x, y, 2))
                    continue;
                compared++;
                wrong += abs(pixel_at(&ours, x, y)[1] - pixel_at(&seen[which], x, y)[1]) > 3 &&
                         is_flat_around(&seen[which], x, y, 1);
            }
        }
        cr_expect(compared > 50000 && wrong == 0, "%s in viewer %zu: %d of %d", name, which, wrong,
                  compared);
        image_free(&seen[which]);
    }
    image_free(&ours);
}

Test(vector_files, show_what_the_png_shows)
{
    for_each_order_scene(expect_as_png);
}

Test(vector_files, are_the_same_on_every_run_and_any_threads)
{
    outcome result =
        run("for format in svg pdf; do for style in solid 'hidden-line --hidden dashed'; do"
            "  for threads in 1 5; do $PAINTER $TOP/models/beach.scene --style $style "
            "--threads $threads -o $threads.$format || exit; done;"
            "  cmp 1.$format 5.$format || exit; done; done");
    cr_expect_eq(result.status, 0, "%s", result.output);
}

static void expect_same_svg_on_any_instructions(painter_scene *scene, const char *name)
{
    add_statements(scene,
                   scene->options.width % 2 ? "style solid" : "edges feature\nhidden dashed");
    painter_renderer *renderers[INSTRUCTIONS_AVX512 + 1];
    painter_bytes bytes[COUNT_OF(renderers)];
    for (size_t set = 0; set < COUNT_OF(renderers); set++) {
        renderers[set] = renderer_with(1 + (int)set, (instruction_set)set);
        cr_assert(painter_render_for(renderers[set], scene, NULL, PAINTER_FORMAT_SVG, NULL) &&
                  painter_encode(renderers[set], PAINTER_FORMAT_SVG, &bytes[set], NULL));
        cr_expect(bytes[set].size == bytes[0].size &&
                      memcmp(bytes[set].data, bytes[0].data, bytes[0].size) == 0,
                  "%s in set %zu", name, set);
    }
    for (size_t set = 0; set < COUNT_OF(renderers); set++)
        painter_renderer_free(renderers[set]);
}

Test(vector_files, are_the_same_on_any_instructions)
{
    for_each_order_scene(expect_same_svg_on_any_instructions);
    for_each_random_scene(28, expect_same_svg_on_any_instructions);
}

Test(vector_files, a_pdf_page_has_the_size_of_the_picture)
{
    outcome result =
        run("echo box >a.scene; $PAINTER a.scene --size 321x123 -o a.pdf && pdfinfo a.pdf &&"
            "$PAINTER a.scene --size 20000x100 --zoom 1e-6 -o b.pdf && qpdf --check b.pdf");
    cr_expect_eq(result.status, 0, "%s", result.output);
    expect_text(result.output, "321 x 123 pts");
}

Test(vector_files, take_the_number_of_decimals)
{
    write_scratch("a.scene",
                  "size 100x100\neye 0,0,50\ntarget 0,0,0\nfov 90\nline 0,0,0 12.3456,0,0");
    outcome result =
        run("for n in 0 2 4; do $PAINTER a.scene --decimals $n -o - --format svg; done");
    expect_text(result.output, "\"m50 50 12 0\"");
    expect_text(result.output, "\"m5000 5000 1235 0\"");
    expect_text(result.output, "\"m500000 500000 123456 0\"");
}

/* The triangle's sides are 3, 4 and 5 pixels long. */
Test(vector_files, leave_a_long_side_and_steps_of_zero_unwritten)
{
    write_scratch("a.obj", "v 0 0 0\nv 4 0 0\nv 0 3 0\nf 1 2 3\n");
    outcome result = run("$PAINTER a.obj --size 100x100 --eye 0,0,50 --target 0,0,0 --fov 90 "
                         "-o - --format svg");
    expect_text(result.output, "\"m5400 5000h-400v-300z\"");
}
