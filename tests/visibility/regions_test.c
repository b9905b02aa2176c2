#include "render/renderer.h"
#include "support/hard_scenes.h"
#include "visibility/regions.h"

enum { LAYERS = 8 };

typedef struct survey {
    double (*areas)[LAYERS]; /* By face. The last layer has all deeper ones too. */
    double of_layer[LAYERS];
    size_t pieces;
} survey;

static survey survey_regions(const painter_scene *scene, region_search search)
{
    painter_renderer *renderer = painter_renderer_new(1, NULL);
    cr_assert(renderer_begin(renderer, scene, NULL, PAINTER_FOR_VECTORS, NULL));
    survey found = {.areas = calloc(scene->faces.count, sizeof *found.areas)};
    region_finder finder = {.search = search, .walker.frame = &renderer->frame};
    tile_bins bins = {0};
    allowance cuts;
    allowance_reset(&cuts, MOST_CUTS);
    cr_assert(bin_facets(&renderer->frame, &bins, 0, NULL));
    for (size_t tile = 0; tile < bins_tile_count(&bins); tile++) {
        cr_assert(regions_find(&finder, &bins, tile, &cuts));
        found.pieces += finder.parts.pieces.count;
        for (size_t i = 0; i < finder.parts.pieces.count; i++) {
            piece own = finder.parts.pieces.items[i];
            int layer = lesser_int((int)own.layer, LAYERS - 1);
            double area =
                polygon_turn(finder.parts.corners.items + own.first_corner, (int)own.corners) / 2;
            found.areas[own.face][layer] += area;
            found.of_layer[layer] += area;
        }
    }
    bins_free(&bins);
    region_finder_free(&finder);
    painter_renderer_free(renderer);
    return found;
}

/* What cells find is held to the depth reference by the tests of fills. Either search may leave out
 * a sliver along each cut. */
static void expect_searches_agree(painter_scene *scene, const char *name)
{
    survey cells = survey_regions(scene, SEARCH_CELLS), tree = survey_regions(scene, SEARCH_TREE);
    double worst = 0;
    for (size_t face = 0; face < scene->faces.count; face++)
        for (int layer = 0; layer < LAYERS; layer++)
            worst = fmax(worst, fabs(cells.areas[face][layer] - tree.areas[face][layer]));
    cr_expect_lt(worst, SLIVER * scene->options.width, "%s: a face differs by %g", name, worst);
    free(cells.areas);
    free(tree.areas);
}

static void expect_searches_agree_in_all_ways(painter_scene *scene, const char *name)
{
    expect_searches_agree(scene, name);
    paint_at_random(scene, 1 + scene->options.width % 4);
    expect_searches_agree(scene, name);
    scene->options.order = (painter_order)(1 + scene->options.height % 4);
    expect_searches_agree(scene, name);
}

Test(regions, are_the_same_from_a_tree_as_from_cells)
{
    for_each_order_scene(expect_searches_agree_in_all_ways);
    for_each_random_scene(140, expect_searches_agree_in_all_ways);
    for_each_extreme_view(expect_searches_agree);
    for_each_model(expect_searches_agree);
}

/* Most of their faces lie behind more glass than light gets through. */
Test(regions, of_deep_glass_are_the_same_from_a_tree)
{
    painter_scene *scene = scene_from("size 300x200\nmaterial m opacity 0.6");
    for (int row = 0; row < 12; row++)
        for (int column = 0; column < 12; column++)
            add_statements(scene, "box size 1,%g,1 at %d,0,%d material m",
                           6 + sin(12 * row + column), column, row);
    expect_searches_agree(scene, "bars");
    painter_scene_free(scene);
    scene = scene_from("size 300x200\nmaterial m opacity 0.5");
    for (int i = 1; i <= 40; i++)
        add_statements(scene, "box size %d material m", i);
    expect_searches_agree(scene, "nested boxes");
    painter_scene_free(scene);
}

Test(regions, of_fans_that_cross_touch_and_lie_flush_are_the_same_from_a_tree)
{
    const char *others[] = {"cylinder radius 0.4 height 3 rotate 0,20,80", "cone at 0.3,1,0",
                            "cylinder radius 0.7 at 0.8,0,0", "plane size 4 at 0,-0.5,0"};
    const char *views[] = {"elevation 30", "elevation -50\nzoom 3",
                           "elevation 90\nprojection orthographic", "eye 0.1,0.2,0.3\nfov 100"};
    for (size_t i = 0; i < COUNT_OF(others) * COUNT_OF(views); i++) {
        for (int glass = 0; glass < 2; glass++) {
            const char *other = others[i / COUNT_OF(views)];
            painter_scene *scene =
                scene_from("size 200x150\nmaterial m opacity %g\ncylinder segments 150 material m\n"
                           "%s %s material m\n%s",
                           glass ? 0.3 : 1, other, strstr(other, "plane") ? "" : "segments 130",
                           views[i % COUNT_OF(views)]);
            expect_searches_agree(scene, other);
            painter_scene_free(scene);
        }
    }
}

/* From above, a cone is a disc. At this size each of its sides is under a hundredth of a pixel
 * wide, and some tiles meet near its apex. */
Test(regions, of_a_cone_leave_no_hole_at_its_apex)
{
    painter_scene *scene = scene_from("material m opacity 0.5\ncone segments 8000 material m\n"
                                      "size 66x66\nelevation 90\nprojection orthographic");
    survey found = survey_regions(scene, SEARCH_QUICKEST);
    painter_renderer *renderer = painter_renderer_new(1, NULL);
    cr_assert(renderer_begin(renderer, scene, NULL, PAINTER_FOR_VECTORS, NULL));
    double radius = renderer->frame.view.focal.x * renderer->frame.view.scale;
    cr_expect_float_eq(found.of_layer[0], M_PI * radius * radius, 0.01);
    cr_expect_float_eq(found.of_layer[1], M_PI * radius * radius, 0.01);
    painter_renderer_free(renderer);
    free(found.areas);
    painter_scene_free(scene);
}

Test(regions, of_fans_are_few_a_face)
{
    const char *views[] = {"elevation 30", "elevation -20\nzoom 2"};
    for (size_t i = 0; i < 2 * COUNT_OF(views); i++) {
        painter_scene *scene =
            scene_from("material m opacity %g\ncylinder segments 3000 material m\n"
                       "cone segments 3000 at 0,1,0 material m\nsize 1200x900\n%s",
                       i % 2 ? 0.5 : 1, views[i / 2]);
        survey found = survey_regions(scene, SEARCH_QUICKEST);
        cr_expect_lt(found.pieces, 5 * scene->faces.count);
        free(found.areas);
        painter_scene_free(scene);
    }
}

/* Each square shows along two of its sides, and lies under all that are above it. */
Test(regions, of_a_deep_stack_are_few_a_face)
{
    enum { SQUARES = 1000 };
    painter_scene *scene = scene_from("size 400x400\nprojection orthographic\nfov 90\n"
                                      "eye 0,2,0\ntarget 0,0,0");
    for (int i = 0; i < SQUARES; i++)
        add_statements(scene, "plane at %g,%g,%g", i * 1e-3 - 0.5, i * 1e-3, i * 1e-3 - 0.5);
    survey found = survey_regions(scene, SEARCH_QUICKEST);
    cr_expect_float_eq(found.of_layer[0], 100 * 100 * (1 + (SQUARES - 1) * (1 - 0.999 * 0.999)),
                       0.01);
    cr_expect_lt(found.pieces, 4 * scene->faces.count);
    free(found.areas);
    painter_scene_free(scene);
}
