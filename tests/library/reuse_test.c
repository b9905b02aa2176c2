/* A renderer keeps its working memory, so frames that it has seen the like of allocate nothing. */
#include "library/samples.h"
#include "support/failing_memory.h"

enum { VIEWS = 6, WIDTH = 160, HEIGHT = 120 };

static const char *const settings[][2] = {
    {"style", "shaded"},  {"style", "solid"},    {"style", "wireframe"}, {"style", "hidden-line"},
    {"edges", "feature"}, {"cull", "on"},        {"order", "centroid"},  {"order", "raycast"},
    {"samples", "16"},    {"lighting", "phong"}, {"zoom", "4"},          {"background", "none"},
    {"step", "900"},      {"marked", "50"},      {"shadows", "on"}};

static bool turn(painter_renderer *renderer, const painter_scene *scene, painter_options options)
{
    static uint8_t pixels[HEIGHT][WIDTH][4];
    painter_image target = {WIDTH, HEIGHT, 4, (uint8_t *)pixels};
    bool ok = true;
    for (int i = 0; ok && i < VIEWS; i++) {
        options.azimuth = 360.0 * i / VIEWS;
        ok = painter_render_into(renderer, scene, &options, target, 0, NULL);
    }
    return ok;
}

static void expect_to_settle(int threads, int most_turns)
{
    painter_scene *scene =
        scene_of("material glass color 1,0,0 opacity 0.5\nsphere segments 96\n"
                 "box at 0.8,0,0\nplane size 3\nplane size 3 rotate 70,0,0 material glass\n"
                 "line -2,0,0 2,1,0");
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        painter_renderer *renderer = painter_renderer_new(threads, NULL);
        painter_options options = painter_scene_options(scene);
        must(painter_options_set, &options, settings[i][0], settings[i][1]);
        bool settled = false;
        for (int turns = 0; !settled && turns < most_turns; turns++) {
            cr_assert(turn(renderer, scene, options));
            fail_allocation(0);
            bool painted = turn(renderer, scene, options);
            settled = !allocation_failed() && painted;
        }
        cr_expect(settled, "%s %s goes on allocating", settings[i][0], settings[i][1]);
        painter_renderer_free(renderer);
    }
    painter_scene_free(scene);
}

Test(reuse, a_second_turn_allocates_nothing)
{
    expect_to_settle(1, 1);
}

/* Each thread has memory of its own, and chance decides when it first meets the fullest tile. */
Test(reuse, several_threads_stop_allocating)
{
    expect_to_settle(3, 50);
}
