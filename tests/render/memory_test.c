/* Fails each allocation in turn. The work must say so, and then succeed with the same renderer. */
#include "support/failing_memory.h"
#include "support/helpers.h"

typedef bool work_function(painter_renderer *renderer, const painter_scene *scene,
                           painter_format format, painter_error *error);

static bool render(painter_renderer *renderer, const painter_scene *scene, painter_format format,
                   painter_error *error)
{
    return painter_render_for(renderer, scene, NULL, format, error);
}

static bool compare(painter_renderer *renderer, const painter_scene *scene, painter_format format,
                    painter_error *error)
{
    return painter_compare(renderer, scene, NULL, NULL, 0, (painter_sheet){format, 90, 40}, error);
}

static bool explain(painter_renderer *renderer, const painter_scene *scene, painter_format format,
                    painter_error *error)
{
    painter_sheet sheet = {format, 96, 54};
    painter_sweep_view views[2];
    painter_sweep sweep = {.views = views, .count = COUNT_OF(views)};
    painter_report *report = painter_explain(renderer, scene, NULL, error);
    bool ok = report && (format == PAINTER_FORMAT_PNG
                             ? painter_sweep_run(renderer, scene, NULL, &sweep, error) &&
                                   painter_sweep_sheet(renderer, scene, NULL, &sweep, sheet, error)
                             : painter_explain_sheet(renderer, scene, NULL, report, sheet, error));
    painter_report_free(report);
    return ok;
}

static bool animate(painter_renderer *renderer, const painter_scene *scene, painter_format format,
                    painter_error *error)
{
    painter_animation how = {
        .steps = true, .frames = 2, .threads = 1, .format = PAINTER_FORMAT_GIF};
    return painter_animate(scene, NULL, &how, scratch("a.gif"), error) &&
           render(renderer, scene, format, error);
}

static bool draft(painter_renderer *renderer, const painter_scene *scene, painter_format format,
                  painter_error *error)
{
    painter_animation how = {.frames = 1, .threads = 1, .format = PAINTER_FORMAT_PDF};
    return (format != PAINTER_FORMAT_PDF ||
            painter_animate(scene, NULL, &how, scratch("a.pdf"), error)) &&
           painter_draft(renderer, scene, NULL, format, error);
}

static bool make(work_function *work, painter_renderer *renderer, painter_scene *scene,
                 painter_format format, painter_bytes *bytes, painter_error *error)
{
    scene_commit(scene, scene); /* Forgets the edges. */
    return work(renderer, scene, format, error) && painter_encode(renderer, format, bytes, error);
}

static void fail_each(work_function *work, painter_format format, painter_scene *scene)
{
    painter_renderer *healthy = painter_renderer_new(1, NULL);
    painter_bytes right, bytes;
    painter_error error;
    cr_assert(make(work, healthy, scene, format, &right, &error), "%s", error.message);
    size_t n = 0;
    for (bool failed = true; failed; n++) {
        painter_renderer *renderer = painter_renderer_new(1, NULL);
        fail_allocation(n);
        bool made = make(work, renderer, scene, format, &bytes, &error);
        failed = allocation_failed();
        cr_assert(made || (failed && error.status == PAINTER_NO_MEMORY), "allocation %zu: %s", n,
                  error.message);
        cr_assert(made || make(work, renderer, scene, format, &bytes, &error));
        cr_assert(bytes.size == right.size && memcmp(bytes.data, right.data, right.size) == 0,
                  "allocation %zu", n);
        painter_renderer_free(renderer);
    }
    cr_expect_gt(n, 10);
    painter_renderer_free(healthy);
    painter_scene_free(scene);
}

#define VARIED                                                                                   \
    "size 40x30\nmaterial glass color 1,0,0 opacity 0.5\nsphere segments 6\nbox at "             \
    "0.8,0,0\nhidden dashed\n"                                                                   \
    "plane size 3 material glass\nplane size 3 rotate 70,0,0 material glass\nline -2,0,0 2,1,0 " \
    "material glass\n"

Test(memory, may_run_out_in_any_picture)
{
    for (painter_format format = PAINTER_FORMAT_PNG; format <= PAINTER_FORMAT_TEXT; format++)
        fail_each(render, format, scene_from(VARIED));
    for (painter_format format = PAINTER_FORMAT_PNG; format <= PAINTER_FORMAT_SVG; format++)
        fail_each(render, format,
                  scene_from("size 40x30\nbox\nsphere segments 6 at 0,1,0\nground\nshading "
                             "smooth\ncrease-angle 70\n"
                             "point 0,0,2\nline -2,0,-2 2,0,-2\nline-width 4"));
    fail_each(render, PAINTER_FORMAT_PNG, scene_from(VARIED "order raycast"));
    fail_each(render, PAINTER_FORMAT_PNG, scene_from("size 40x30\nsphere segments 8\nstyle solid"));
    fail_each(render, PAINTER_FORMAT_SVG, scene_from(VARIED "style wireframe\nstep 9"));
}

Test(memory, may_run_out_in_a_section_or_a_drawing)
{
    const char *cracked = write_scratch(
        "a.obj",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 0 0.001 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 5\n");
    fail_each(render, PAINTER_FORMAT_PNG,
              scene_from("size 1x1cm\ndpi 60\nstyle hidden-line\nbox size 2\nbox\ncone\nhide "
                         "cone\nsphere segments 4 at 3,0,0\n"
                         "mesh %s at 2,2,-0.5\nline 0,2,-1 0,2,1\nexplode 0.1\nsection z=0.1",
                         cracked));
    fail_each(draft, PAINTER_FORMAT_PDF, scene_from("box\nsection x"));
    fail_each(draft, PAINTER_FORMAT_DXF, scene_from("cylinder segments 12"));
    fail_each(draft, PAINTER_FORMAT_DXF, scene_from("line 0,0,0 1,1,1"));
}

Test(memory, may_run_out_in_any_study)
{
    const char *pair =
        "size 20x15\norder file\ntriangle 0,0,1 1,0,1 0,1,1\ntriangle 0,0,0.9 1,0,0.9 0,1,0.9";
    for (painter_format format = PAINTER_FORMAT_PNG; format <= PAINTER_FORMAT_SVG; format++) {
        fail_each(compare, format, scene_from("%s", pair));
        fail_each(explain, format, scene_from("%s", pair));
    }
    fail_each(animate, PAINTER_FORMAT_PNG, scene_from("%s", pair));
}
