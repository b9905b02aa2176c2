#include "render/renderer.h"
#include "support/hard_scenes.h"
#include "support/meshes.h"
#include "support/paths.h"
#include "visibility/back_faces.h"

/* Also holds the drawing and the pixels to the depth reference, and frees the scene. */
static size_t count_back_faces(painter_scene *scene)
{
    painter_renderer *renderer = painter_renderer_new(1, NULL);
    byte_array hidden = {0};
    size_t count = 0;
    add_statements(scene, "size 60x40");
    cr_assert(renderer_begin(renderer, scene, NULL, PAINTER_FOR_VECTORS, NULL) &&
              find_back_faces(&renderer->frame, &hidden));
    for (size_t i = 0; i < hidden.count; i++)
        count += hidden.items[i];
    array_free(&hidden);
    scene->options.order = PAINTER_ORDER_EXACT;
    reference ref = reference_of(scene);
    const uint32_t *faces = painter_render_faces(renderer, scene, NULL, NULL);
    cr_expect_eq(count_wrong_samples(&ref, grid_of(&scene->options), faces, 1.0 / 32, false), 0);
    painter_renderer_free(renderer);
    cr_expect_eq(count_wrong_in_drawing(scene), 0);
    painter_scene_free(scene);
    return count;
}

#define FROM_A_CORNER "eye 4,5,6\ntarget 0,0,0\n"

Test(back_faces, are_found_on_opaque_star_shaped_solids_ahead)
{
    const struct {
        const char *statements;
        size_t count;
    } cases[] = {{FROM_A_CORNER "box", 6},
                 {FROM_A_CORNER "box\nbox at 0.5,0.5,0.5", 12},
                 {"eye 0,0,5\ntarget 0,0,0\nbox", 10},
                 {"eye 0,0,0.2\ntarget 0,0,-1\nbox", 0},
                 {FROM_A_CORNER "box size 1,1e-7,1", 0},
                 {FROM_A_CORNER "plane", 0},
                 {FROM_A_CORNER "torus", 0},
                 {FROM_A_CORNER "material m opacity 0.5\nbox material m", 0},
                 {FROM_A_CORNER "box\norder centroid", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(count_back_faces(scene_from("%s", cases[i].statements)), cases[i].count, "%s",
                     cases[i].statements);
}

/* A box as loose triangles, less its first few, and with one corner drawn toward the opposite one.
 */
static painter_scene *loose_box(size_t left_out, bool inside_out, double dent)
{
    painter_scene *box = scene_from("box"), *scene = scene_from(FROM_A_CORNER);
    vec3 corners[36];
    for (uint32_t i = 0; i < 36; i++) {
        vec3 p = face_corner(box, i / 3, inside_out ? 2 - (int)(i % 3) : (int)(i % 3));
        corners[i] = p.x < 0 && p.y < 0 && p.z < 0 ? vec3_add(p, (vec3){dent, dent, dent}) : p;
    }
    add_triangles(scene, corners + 3 * left_out, 12 - left_out);
    painter_scene_free(box);
    return scene;
}

Test(back_faces, are_kept_where_a_surface_is_open_inside_out_or_passes_through_itself)
{
    cr_expect_eq(count_back_faces(loose_box(0, false, 0)), 6);
    cr_expect_eq(count_back_faces(loose_box(2, false, 0)), 0);
    cr_expect_eq(count_back_faces(loose_box(0, true, 0)), 0);
    cr_expect_eq(count_back_faces(loose_box(0, false, 1.5)), 0);
}
