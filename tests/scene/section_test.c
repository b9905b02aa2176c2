/* Sections, hidden objects and exploded views, against values worked by hand. */
#include "support/helpers.h"
#include "view/staging.h"

/* Adds up the faces of an object, or of all if that is -1, that lie on the plane. Signs would let a
 * fold cancel, so the areas have none. */
static double cap_area(painter_scene *scene, int only)
{
    staging stage = {0};
    painter_error error;
    cr_assert(staging_apply(&stage, scene, &scene->options, &error), "%s", error.message);
    const painter_scene *left = stage.scene;
    const cutting_plane *plane = &stage.section.cut.plane;
    double area = 0;
    for (uint32_t i = 0; i < left->faces.count; i++) {
        vec3 a = face_corner(left, i, 0), b = face_corner(left, i, 1), c = face_corner(left, i, 2);
        double heights[] = {plane_height(plane, a), plane_height(plane, b), plane_height(plane, c)};
        cr_assert(heights[0] <= 0 && heights[1] <= 0 && heights[2] <= 0);
        if (heights[0] + heights[1] + heights[2] == 0 &&
            (only < 0 || object_of_face(left, i) == (size_t)only))
            area += vec3_length(triangle_normal(a, b, c)) / 2;
    }
    staging_free(&stage);
    return area;
}

static void expect_cap(painter_scene *scene, double area, const char *what)
{
    double found = cap_area(scene, -1);
    cr_expect_float_eq(found, area, 1e-5 * (1 + area), "%s: %.9g, not %.9g", what, found, area);
    painter_scene_free(scene);
}

static double polygon_area(int sides, double radius)
{
    return sides * radius * radius * sin(2 * M_PI / sides) / 2;
}

/* Makes one object of them all, without shared vertices, as an STL has it. From `first_turned` on,
 * every `step`th face is turned over. */
static painter_scene *as_soup(painter_scene *parts, size_t first_turned, size_t step)
{
    painter_scene *scene = empty_scene();
    vec3 *corners = calloc(3 * parts->faces.count, sizeof *corners);
    for (uint32_t i = 0; i < parts->faces.count; i++)
        for (int k = 0; k < 3; k++)
            corners[3 * i + k] =
                face_corner(parts, i, i >= first_turned && i % step == 0 ? 2 - k : k);
    add_triangles(scene, corners, parts->faces.count);
    scene->options = parts->options;
    free(corners);
    painter_scene_free(parts);
    return scene;
}

Test(section, caps_have_the_worked_areas)
{
    const struct {
        const char *statements;
        double area;
    } cases[] = {
        {"box size 2,3,4\nsection x=0.3", 12},
        {"box size 2,3,4\nsection y", 8},
        {"box size 2,3,4\nsection x=1", 12},
        {"box size 2,3,4\nsection x=7", 0},
        {"box\nsection 0,0,0:1,1,1", 3 * sqrt(3) / 4},
        {"box\nsection 0,0,0:1,1,0", sqrt(2)},
        {"cylinder radius 2 segments 48\nsection y=0.1", polygon_area(48, 2)},
        {"cone height 2 segments 20\nsection y=0", polygon_area(20, 0.5)},
        {"sphere segments 32\nsection y=0", polygon_area(32, 1)},
        {"torus radius 2 tube 0.5 segments 32\nsection y=0",
         polygon_area(32, 2.5) - polygon_area(32, 1.5)},
        {"box\nbox at 1,0,0\nsection z", 2},
        {"box at 1e6,0,0\nsection x", 1},
        {"plane size 4\nbox at 0,0.5,0\nsection x=0.2", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_cap(scene_from("%s", cases[i].statements), cases[i].area, cases[i].statements);
        expect_cap(as_soup(scene_from("%s", cases[i].statements), SIZE_MAX, 1), cases[i].area,
                   "as a soup");
    }
}

Test(section, a_cavity_is_a_hole_however_the_faces_wind)
{
    const char *hollow = "box size 4\nbox size 2\nsection z=0.1";
    expect_cap(as_soup(scene_from("%s", hollow), 12, 1), 12, "rightly");
    expect_cap(as_soup(scene_from("%s", hollow), 0, 3), 12, "at random");
    expect_cap(as_soup(scene_from("torus radius 2 tube 0.5\nsection y=0"), 0, 1),
               polygon_area(32, 2.5) - polygon_area(32, 1.5), "inside out");
}

Test(section, many_holes_are_all_left_open)
{
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        painter_scene *plate = scene_from("box size 14,4,14\nsection y=0.1");
        double area = 14 * 14;
        for (int i = 0; i < 36; i++) {
            int sides = round % 2 ? 4 : (int)random_between(&seed, 3, 12), row = i / 6;
            double radius = round % 2 ? 0.5 : random_between(&seed, 0.1, 0.95);
            if (random_between(&seed, 0, 1) < 0.3)
                continue;
            add_statements(plate, "cylinder segments %d radius %.17g at %d,0,%d rotate 0,%g,0",
                           sides, radius, i % 6 * 2 - 5, row * 2 - 5,
                           round % 4 == 3   ? 45
                           : round % 4 == 0 ? random_between(&seed, 0, 90)
                                            : 0);
            area -= polygon_area(sides, radius);
        }
        expect_cap(as_soup(plate, 12, 1), area, "a plate");
    }
}

/* The holes are squares of a grid, and so touch each other at corners, and lie in rows. */
Test(section, holes_that_touch_are_left_open)
{
    const char *turns[] = {"0,0,0", "0,45,0", "0,17,0"};
    uint64_t seed = 2;
    for (int round = 0; round < 30; round++) {
        painter_scene *plate = scene_from("box size 40,4,40\nsection y=0.1");
        point turn = point_on_circle(round % 3 == 0 ? 0 : round % 3 == 1 ? 45 : 17);
        double area = 40 * 40;
        for (int i = 0; i < 13 * 13; i += 2) {
            int x = i % 13 - 6, z = i / 13 - 6;
            if (random_between(&seed, 0, 1) < 0.6)
                continue;
            add_statements(plate, "box rotate %s at %.17g,0,%.17g", turns[round % 3],
                           x * turn.x + z * turn.y, z * turn.x - x * turn.y);
            area--;
        }
        expect_cap(as_soup(plate, 12, 1), area, turns[round % 3]);
    }
}

Test(section, nested_parts_each_have_their_own_cap)
{
    painter_scene *scene = scene_from("box size 1\nbox size 4\nbox size 2\nsection z=0.1");
    cr_expect_float_eq(cap_area(scene, 0), 1, 1e-9);
    cr_expect_float_eq(cap_area(scene, 1), 12, 1e-9);
    cr_expect_float_eq(cap_area(scene, 2), 3, 1e-9);
    painter_scene_free(scene);

    scene = scene_from("cylinder radius 1.5\ntorus radius 2 tube 0.5\nsection y=0");
    cr_expect_float_eq(cap_area(scene, 0), polygon_area(32, 1.5), 1e-9);
    cr_expect_float_eq(cap_area(scene, 1), polygon_area(32, 2.5) - polygon_area(32, 1.5), 1e-9);
    painter_scene_free(scene);
}

#define CUBE_VERTICES "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"
#define THREE_WALLS "f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\n"
#define LAST_WALL "f 4 1 5 8\n"
#define BOTTOM "f 4 3 2 1\n"
#define LID "f 5 6 7 8\n"

Test(section, only_closed_surfaces_get_a_cap)
{
    const struct {
        const char *name, *faces;
        double area;
    } cases[] = {
        {"a tube", THREE_WALLS LAST_WALL, 0},
        {"no lid", THREE_WALLS LAST_WALL BOTTOM, 0},
        {"no wall", THREE_WALLS BOTTOM LID, 0},
        {"groups", "g a\n" THREE_WALLS "g b\n" LAST_WALL BOTTOM LID, 1},
        {"a crack", THREE_WALLS BOTTOM LID "v 0 0.001 0\nv 0 0.001 1\nf 4 9 10 8\n", 1},
        {"a T-junction", THREE_WALLS BOTTOM LID "v 0 0.5 0\nv 0 0.5 1\nf 4 9 10 8\nf 9 1 5 10\n",
         1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_cap(scene_from("mesh %s\nsection z=0.5",
                              write_scratch("a.obj", CUBE_VERTICES "%s", cases[i].faces)),
                   cases[i].area, cases[i].name);
}

#define TWO_BOXES                                                                      \
    "size 80x40\nlighting none\nmaterial red color 1,0,0\nmaterial blue color 0,0,1\n" \
    "box size 1,1,2 material red name a\nbox at 1,0,0.4 material blue name b\n"

Test(section, takes_away_the_eyes_side_and_caps_have_their_parts_colors)
{
    const char *const orders[] = {"exact", "centroid", "raycast", "bsp"};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        painter_image cut = render_and_free(
            scene_from(TWO_BOXES "view front\nsection z=0\ncull\norder %s", orders[i]));
        cr_expect_arr_eq(pixel_at(&cut, 25, 20), ((uint8_t[]){255, 0, 0}), 3);
        cr_expect_arr_eq(pixel_at(&cut, 55, 20), ((uint8_t[]){0, 0, 255}), 3);
        image_free(&cut);
    }
    for (int back = 0; back < 2; back++) {
        painter_scene *scene =
            scene_from(TWO_BOXES "section z=0.25\nview %s", back ? "back" : "front");
        cr_assert(painter_scene_rearrange(scene, &scene->options, NULL));
        cr_expect(scene->lower.z == (back ? 0.25 : -1) && scene->upper.z == (back ? 1 : 0.25));
        painter_scene_free(scene);
    }
}

Test(section, cuts_lines_and_points_too)
{
    painter_scene *scene = scene_from("line 0,0,-1 0,2,1\npoint 1,0,1\npoint 1,0,-1\nsection z=0");
    cr_assert(painter_scene_rearrange(scene, &scene->options, NULL));
    painter_scene_info info = painter_scene_describe(scene);
    cr_expect(info.lines == 1 && info.points == 1 && vec3_equal(info.upper, (vec3){1, 1, 0}));
    painter_scene_free(scene);
}

Test(section, neighbors_are_hatched_at_different_angles)
{
    painter_scene *scene =
        scene_from("box\nbox at 1,0,0\nbox size 2,1,1 at 0.5,1,0\nsize 100x100mm\nscale 20:1\nview "
                   "front\nsection z\nstyle hidden-line");
    painter_renderer *renderer = painter_renderer_new(1, NULL);
    const painter_drawing *drawing = painter_draw(renderer, scene, NULL, NULL);
    double angles[3] = {0}, lengths[3] = {0}, outline = 0;
    for (const painter_path *path = drawing->paths; path < drawing->paths + drawing->path_count;
         path++) {
        cr_assert(path->source == PAINTER_SOURCE_HATCH || path->source == PAINTER_SOURCE_CUT);
        for (uint32_t i = 0; i < path->contours; i++) {
            painter_contour contour = drawing->contours[path->first_contour + i];
            const painter_point *p = drawing->points + contour.first_point;
            for (; --contour.points > 0; p++) {
                double length = hypot(p[1].x - p->x, p[1].y - p->y) / 100 * 25.4 / 72;
                *(path->source == PAINTER_SOURCE_CUT ? &outline : &lengths[path->object]) += length;
                if (path->source == PAINTER_SOURCE_HATCH && length > 10)
                    angles[path->object] =
                        fmod(atan2(p->y - p[1].y, p[1].x - p->x) * 180 / M_PI + 180, 180);
            }
        }
    }
    cr_expect_float_eq(outline, 4 * 40 + 40 + 20, 0.05, "%g", outline);
    for (int i = 0; i < 3; i++) {
        cr_expect_float_eq(lengths[i], (i < 2 ? 400 : 800) / 2.0, 8, "%g", lengths[i]);
        cr_expect_gt(fabs(angles[i] - angles[(i + 1) % 3]), 20);
    }
    cr_expect_float_eq(angles[0], 45, 0.1);
    painter_renderer_free(renderer);
    painter_scene_free(scene);
}

Test(section, of_parts_that_overlap_the_later_has_the_ink)
{
    write_scratch("a.scene", "box size 40\nbox size 40 at 20,20,0\nbox size 4 at -10,-10,0\nsize "
                             "a5\nscale 1:1\nview front\nsection z");
    json_t *dxf = json_from(
        run("$PAINTER a.scene -o a.dxf && /usr/bin/python3 $TOP/tests/support/read_dxf.py a.dxf"));
    double cut, hatch;
    cr_assert_eq(json_unpack(dxf, "{s{s{sF} s{sF}}}", "layers", "cut", "length", &cut, "hatch",
                             "length", &hatch),
                 0);
    cr_expect_float_eq(cut, 120 + 160 + 16, 0.1, "%g", cut);
    cr_expect_float_eq(hatch, (1200 + 1600) / 2.0, 15, "%g", hatch);
    json_decref(dxf);
}

static void expect_same_picture(const char *one, const char *other)
{
    painter_image a = render_and_free(scene_from("size 90x60\nedges feature\n%s", one)),
                  b = render_and_free(scene_from("size 90x60\nedges feature\n%s", other));
    cr_expect(images_equal(&a, &b), "%s", one);
    image_free(&a);
    image_free(&b);
}

Test(assembly, is_drawn_as_if_it_had_been_written_so)
{
    expect_same_picture("hide ball\nbox\nsphere name ball at 5,0,0", "box");
    expect_same_picture("box\nsphere at 3,0,0 radius 0.5\nexplode 1\norder raycast",
                        "box at -1.5,0,0\nsphere at 4.5,0,0 radius 0.5\norder raycast");
    expect_text(refusal_of("box name lid\nhide lod"), "did you mean \"lid\"");
}

Test(assembly, hides_by_a_pattern_unless_that_is_a_name)
{
#define BOLTS "box\ncone name bolt1 at 2,0,0\ncone name bolt12 at 4,0,0\n"
    expect_same_picture(BOLTS "hide bolt*", "box");
    expect_same_picture(BOLTS "hide b?lt[0-9]", "box\ncone at 4,0,0");
    expect_same_picture("box name a1\ncone name a[1] at 2,0,0\nhide a[1]", "box");
    expect_text(refusal_of("box\nhide nut*"), "no object named \"nut*\"");
    expect_text(refusal_of("box\nmove b* 1,0,0"), "no object named \"b*\"");
}

Test(assembly, the_option_hides_as_the_statement_does_and_info_has_the_bounds)
{
    write_scratch("a.scene", "box name a\nbox name b size 2,4,6 at 10,0,0\ncone at 0,3,0");
    outcome result = run("$PAINTER a.scene --hide a --hide cone -o a.png && $PAINTER a.scene --set "
                         "'hide a' --set 'hide cone' -o b.png && cmp a.png b.png");
    cr_expect_eq(result.status, 0, "%s", result.output);
    expect_text(run("$PAINTER a.scene --hide con").output, "did you mean \"cone\"");
    expect_text(run("$PAINTER a.scene --hide a --hide b --hide cone").output,
                "every object is hidden");
    expect_text(run("$PAINTER a.scene --section x=-9").output, "cuts away the whole scene");

    json_t *info = json_from(run("$PAINTER info a.scene --json")),
           *right = json_loads("[[9.0,-2.0,-3.0],[11.0,2.0,3.0]]", 0, NULL);
    cr_expect(json_equal(
        json_object_get(json_array_get(json_object_get(info, "objects"), 1), "bounds"), right));
    json_decref(info);
    json_decref(right);
}

Test(assembly, faces_keep_their_numbers_in_the_scene)
{
    painter_scene *scene = scene_from(
        "size 9x9\nsamples 1\nbox name a at 0,0,3\nbox\nhide a\nsection z=0\nview front");
    painter_renderer *renderer = painter_renderer_new(1, NULL);
    uint32_t middle = painter_render_faces(renderer, scene, NULL, NULL)[40];
    cr_expect(middle >= 12 && middle < 24);
    painter_renderer_free(renderer);
    painter_scene_free(scene);
}

/* Each model is one STL's worth of shells: an L of two boxes that touch, and two that overlap. */
Test(section, the_shells_of_one_part_are_inked_as_one_solid)
{
    const char *second[] = {"box size 20,10,40 at -10,25,0", "box size 20,20,10 at 0,20,0"};
    for (size_t i = 0; i < COUNT_OF(second); i++) {
        painter_scene *scene = as_soup(scene_from("box size 40\n%s", second[i]), SIZE_MAX, 1);
        add_statements(scene, "view front\nsection z=0");
        cr_assert(painter_save(scene, NULL, scratch(i ? "b.dxf" : "a.dxf"), NULL));
        json_t *dxf = json_from(
            run("/usr/bin/python3 $TOP/tests/support/read_dxf.py %s", i ? "b.dxf" : "a.dxf"));
        double cut, hatch;
        cr_assert_eq(json_unpack(dxf, "{s{s{sF} s{sF}}}", "layers", "cut", "length", &cut, "hatch",
                                 "length", &hatch),
                     0);
        cr_expect_float_eq(cut, 180, 0.1, "%g", cut);
        cr_expect_float_eq(hatch, 1800 / 2.0, 15, "%g", hatch);
        json_decref(dxf);
        painter_scene_free(scene);
    }
}
