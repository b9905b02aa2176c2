/* A vertex on the plane counts as cut away, as if the plane lay a hair inside what stays. So each
 * face that is cut gives exactly one segment, and a face in the plane gives way to a cap. */
#include "scene/section.h"

#include "scene/triangulate.h"

typedef struct slicer {
    const painter_scene *source;
    remake *made;
    plane_cut *cut;
    byte_array stays;  /* By vertex. */
    size_t faces_left; /* Whole or in part. */
    size_t caps_done;
    cap_outline outline;
    index_array numbers;
    face_array triangles;
    triangulator triangulator;
} slicer;

void section_free(section *s)
{
    remake_free(&s->made);
    array_free(&s->cut.ends);
    array_free(&s->cut.segments);
    array_free(&s->cut.corners);
    array_free(&s->cut.flat);
    array_free(&s->cut.loops);
    array_free(&s->cut.caps);
    array_free(&s->cut.neighbors);
    array_free(&s->cut.patterns);
}

static int corners_left(const slicer *s, uint32_t index)
{
    const uint32_t *corners = s->source->faces.items[index].corners;
    return s->stays.items[corners[0]] + s->stays.items[corners[1]] + s->stays.items[corners[2]];
}

/* How far the plane is along the way from a point that stays to one that does not. Both faces of an
 * edge ask in that order, and so get the very same point. */
static double share_left(const cutting_plane *plane, vec3 stays, vec3 goes)
{
    double below = plane_height(plane, stays);
    return below / (below - plane_height(plane, goes));
}

static vec3 mixed(vec3 a, vec3 b, double share)
{
    return vec3_step(vec3_scale(a, 1 - share), b, share);
}

/* What is left of a face that is cut. */
typedef struct remnant {
    vec3 weights[4];
    size_t count;
    vec3 ends[2]; /* Of its segment. */
} remnant;

static remnant cut_face(const slicer *s, uint32_t index)
{
    static const vec3 corner_weights[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const uint32_t *corners = s->source->faces.items[index].corners;
    remnant left = {0};
    for (int k = 0; k < 3; k++) {
        bool stays = s->stays.items[corners[k]];
        if (stays)
            left.weights[left.count++] = corner_weights[k];
        if (stays == s->stays.items[corners[(k + 1) % 3]])
            continue;
        int from = stays ? k : (k + 1) % 3, to = stays ? (k + 1) % 3 : k;
        vec3 a = face_corner(s->source, index, from), b = face_corner(s->source, index, to);
        double share = share_left(&s->cut->plane, a, b);
        vec3 weights = mixed(corner_weights[from], corner_weights[to], share);
        left.ends[stays] = mixed(a, b, share);
        if (left.count == 0 || (!vec3_equal(weights, left.weights[left.count - 1]) &&
                                !vec3_equal(weights, left.weights[0])))
            left.weights[left.count++] = weights;
    }
    return left;
}

static bool find_segments(slicer *s)
{
    const painter_scene *source = s->source;
    if (!array_resize(&s->stays, source->vertices.count))
        return false;
    for (size_t i = 0; i < source->vertices.count; i++)
        s->stays.items[i] = plane_height(&s->cut->plane, source->vertices.items[i]) < 0;
    for (uint32_t i = 0; i < source->faces.count; i++) {
        int count = corners_left(s, i);
        s->faces_left += count > 0;
        if (count == 0 || count == 3)
            continue;
        remnant left = cut_face(s, i);
        if (!vec3_equal(left.ends[0], left.ends[1]) &&
            !(array_append(&s->cut->ends, left.ends, 2) &&
              array_push(&s->cut->segments, (cut_segment){i, (uint32_t)object_of_face(source, i)})))
            return false;
    }
    return true;
}

/* The side along the plane is a new side of the polygon. */
static bool add_remnant(slicer *s, uint32_t index)
{
    painter_scene *scene = &s->made->scene;
    remnant left = cut_face(s, index);
    uint32_t first = (uint32_t)scene->faces.count;
    if (!remake_add_part(s->made, index, left.weights, left.count))
        return false;
    for (uint32_t i = first; i < scene->faces.count; i++)
        for (int k = 0; k < 3; k++)
            scene->faces.items[i].outline |=
                (plane_height(&s->cut->plane, face_corner(scene, i, k)) == 0 &&
                 plane_height(&s->cut->plane, face_corner(scene, i, (k + 1) % 3)) == 0)
                << k;
    return true;
}

static bool add_line(slicer *s, uint32_t index)
{
    painter_scene *scene = &s->made->scene;
    const uint32_t *ends = s->source->lines.items[index].ends;
    vec3 at[] = {s->source->vertices.items[ends[0]], s->source->vertices.items[ends[1]]};
    double heights[] = {plane_height(&s->cut->plane, at[0]), plane_height(&s->cut->plane, at[1])};
    int high = heights[1] > heights[0];
    if (heights[high] <= 0)
        return remake_copy_line(s->made, index);
    if (heights[!high] >= 0)
        return true;
    if (!remake_copy_line(s->made, index))
        return false;
    array_last(&scene->lines)->ends[high] = (uint32_t)scene->vertices.count;
    return array_push(&scene->vertices,
                      mixed(at[!high], at[high], share_left(&s->cut->plane, at[!high], at[high])));
}

/* It has the color of a face at its rim, but not that one's normals or texture. */
static bool add_cap_face(remake *made, uint32_t like, face triangle)
{
    painter_scene *scene = &made->scene;
    size_t index = scene->faces.count;
    if (!remake_copy_face(made, like))
        return false;
    memcpy(scene->faces.items[index].corners, triangle.corners, sizeof triangle.corners);
    scene->faces.items[index].outline = 0;
    scene->normals.count -= scene->normals.count > index;
    scene->texture_points.count -= scene->texture_points.count > index;
    if (index < scene->face_colors.count)
        scene->face_colors.items[index] &= ~MEAN_COLOR;
    return true;
}

static bool add_cap(slicer *s, const cut_loop *rim)
{
    vec3_array *vertices = &s->made->scene.vertices;
    const cap_outline *outline = &s->outline;
    size_t first = vertices->count;
    bool ok = cut_bridge_holes(s->cut, rim, &s->outline) &&
              array_resize(&s->triangles, outline->flat.count - 2) &&
              triangulate_run(&s->triangulator, outline->flat.items, outline->flat.count,
                              (uint32_t)first, s->triangles.items);
    for (size_t i = 0; ok && i < outline->corners.count; i++)
        ok = array_push(vertices, s->cut->corners.items[outline->corners.items[i]]);
    s->made->in_polygon = false;
    for (size_t i = 0; ok && i < s->triangles.count; i++)
        ok = add_cap_face(s->made, rim->face, s->triangles.items[i]);
    return ok;
}

static bool add_object(slicer *s, size_t index)
{
    object start = s->source->objects.items[index], end = object_end(s->source, index);
    size_t size = end.first_vertex - start.first_vertex;
    if (size == 0 || !memchr(s->stays.items + start.first_vertex, false, size))
        return remake_copy_object(s->made, index);
    bool ok = remake_start_object(s->made, index);
    for (uint32_t i = start.first_face; ok && i < end.first_face; i++) {
        int count = corners_left(s, i);
        remake_start_face(s->made, i);
        ok = count == 0 || (count == 3 ? remake_copy_face(s->made, i) : add_remnant(s, i));
    }
    for (uint32_t i = start.first_line; ok && i < end.first_line; i++)
        ok = add_line(s, i);
    while (ok && s->caps_done < s->cut->caps.count &&
           pair_high(s->cut->caps.items[s->caps_done]) == index)
        ok = add_cap(s, &s->cut->loops.items[(uint32_t)s->cut->caps.items[s->caps_done++]]);
    if (ok)
        array_last(&s->made->scene.objects)->sphere = 0;
    return ok && remake_drop_unused_vertices(s->made, &s->numbers);
}

bool section_make(section *whole, const painter_scene *source, cutting_plane plane)
{
    slicer s = {source, &whole->made, .cut = &whole->cut};
    section_free(whole);
    remake_begin(s.made, source);
    s.cut->plane = plane;
    bool ok =
        find_segments(&s) && cut_find_loops(s.cut, source) && cut_nest_loops(s.cut, source) &&
        array_reserve(&s.made->scene.faces, s.faces_left + s.cut->ends.count) &&
        array_reserve(&s.made->origins, s.faces_left + s.cut->ends.count) &&
        array_reserve(&s.made->scene.vertices, source->vertices.count + 3 * s.cut->ends.count);
    for (size_t i = 0; ok && i < source->objects.count; i++)
        ok = add_object(&s, i);
    if (ok)
        scene_commit(&s.made->scene, NULL);
    array_free(&s.stays);
    array_free(&s.outline.corners);
    array_free(&s.outline.flat);
    array_free(&s.numbers);
    array_free(&s.triangles);
    triangulator_free(&s.triangulator);
    return ok;
}
