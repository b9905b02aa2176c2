/* What the page needs of the native side. These run with or without the tools for WebAssembly. */
#include "scene/snapshot.h"
#include "support/helpers.h"

static painter_bytes snapshot_of(painter_scene *scene)
{
    painter_bytes bytes;
    cr_assert(painter_scene_snapshot(scene, &scene->options, &bytes, NULL));
    return bytes;
}

Test(snapshot, gives_back_the_same_picture)
{
    painter_scene *scene = scene_from("size 80x60\norder raycast\nambient 0.2\nlight at 3,4,5\n"
                                      "material glass color 0,0,1 opacity 0.5\n"
                                      "sphere segments 6 material glass\nline 0,0,0 2,2,2");
    painter_bytes bytes = snapshot_of(scene);
    painter_scene *copy = scene_from_snapshot(bytes, NULL);
    cr_assert(copy);
    painter_image original = render_and_free(scene), restored = render_and_free(copy);
    cr_expect(images_equal(&original, &restored));
    image_free(&original);
    image_free(&restored);
    free((void *)bytes.data);
}

Test(snapshot, is_refused_when_cut_short)
{
    painter_scene *scene = scene_from("box");
    painter_bytes bytes = snapshot_of(scene);
    for (size_t size = 0; size < bytes.size; size++)
        cr_expect_null(scene_from_snapshot((painter_bytes){bytes.data, size}, NULL), "at %zu",
                       size);
    free((void *)bytes.data);
    painter_scene_free(scene);
}

Test(relight, drops_the_lights_before_it_and_keeps_those_after)
{
    outcome result = run("printf 'box\\nambient 1,0,0\\nlight at 3,4,5' >lit.scene; "
                         "printf 'box\\nlight from 1,2,3' >meant.scene; "
                         "$PAINTER lit.scene --set 'light from 0,1,0' --relight "
                         "--set 'light from 1,2,3' -o a.png && "
                         "$PAINTER meant.scene -o b.png && cmp a.png b.png");
    cr_expect_eq(result.status, 0, "%s", result.output);
}

Test(view, writes_a_page_or_names_the_command_that_adds_it)
{
    outcome result = run("$PAINTER view " CUBE " -o a.html && head -n 1 a.html");
    expect_text(result.output, result.status == 0 ? "<!doctype html>" : "\"make web\" adds it");
}

Test(view, is_suggested_for_a_picture_named_like_a_page)
{
    outcome result = run("$PAINTER " CUBE " -o a.html");
    cr_expect_eq(result.status, 2);
    expect_text(result.output, "painter view");
}
