/* What lies under a click. */
#include "web/engine.h"

#include "study/faults.h"

static bool find_face(painter_order order, size_t pixel, painter_fault_face *found)
{
    const uint32_t *numbers =
        faces_at_centers(engine.renderer, engine.scene, &engine.options, order, &engine.error);
    if (!numbers)
        return false;
    *found = numbers[pixel] == PAINTER_NO_FACE
                 ? (painter_fault_face){.triangle = PAINTER_NO_FACE}
                 : describe_face(&engine.renderer->frame, order, numbers[pixel]);
    return true;
}

static const char *name_of(painter_fault_face face)
{
    return painter_scene_object(engine.scene, face.object).name;
}

static bool reply_face(painter_fault_face face)
{
    return reply("%s\t%.4g\t", painter_fault_face_name(engine.scene, face).text, face.depth);
}

/* The report gathers the faces that one face hides, so the cure is that of the whole fault. */
static painter_text cure_for(const painter_report *report, painter_fault_kind kind,
                             painter_fault_face shown, painter_fault_face hidden)
{
    for (const painter_fault *f = report->faults; f < report->faults + report->fault_count; f++)
        if (f->kind == kind && f->shown.triangle == shown.triangle &&
            strcmp(name_of(f->hidden), name_of(hidden)) == 0)
            return painter_fault_cure(engine.scene, report, f);
    return (painter_text){""};
}

static size_t pixel_at(const painter_report *report, double across, double down)
{
    int width = engine.options.width, height = engine.options.height;
    if (isnan(across) && report && report->fault_count > 0)
        return (size_t)report->faults[0].y * width + report->faults[0].x;
    if (isnan(across))
        across = down = 0.5;
    return (size_t)clamp(down * height, 0, height - 1) * width +
           (size_t)clamp(across * width, 0, width - 1);
}

static bool reply_pixel(const painter_report *report, size_t pixel)
{
    painter_fault_face shown, hidden;
    if (!find_face(PAINTER_ORDER_EXACT, pixel, &hidden))
        return false;
    if (hidden.triangle == PAINTER_NO_FACE)
        return true;
    if (!reply("%zu\n", hidden.object))
        return false;
    if (!report || !report->marks[pixel])
        return true;
    painter_fault_kind kind = report->marks[pixel] - 1;
    return find_face(report->order, pixel, &shown) && reply_face(shown) && reply_face(hidden) &&
           reply("%s\t%s\t%s", painter_fault_kind_name(kind), painter_fault_kind_meaning(kind),
                 cure_for(report, kind, shown, hidden).text);
}

/* Takes shares of the picture's width and height, or NAN for its largest fault or else its middle.
 * Replies with the number of the object that should show there, if any. For a marked pixel, a
 * second row has the name and depth of the face that shows and of the one that should, the kind of
 * fault, its meaning and a cure. */
EXPORT(bool, inspect)(double across, double down, bool marks)
{
    painter_report *report =
        marks ? painter_explain(engine.renderer, engine.scene, &engine.options, &engine.error)
              : NULL;
    bool ok = (report || !marks) && reply_pixel(report, pixel_at(report, across, down));
    painter_report_free(report);
    return ok;
}
