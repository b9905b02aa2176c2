/* Drawings to scale, as other programs measure them. */
#include "render/renderer.h"
#include "support/helpers.h"

#define BAR "box size 60,20,10\nstyle hidden-line\n"

/* Debian's own Python, which has its python3-ezdxf. */
static json_t *dxf_of(const char *arguments)
{
    json_t *read = json_from(
        run("$PAINTER %s -o a.dxf && /usr/bin/python3 $TOP/tests/support/read_dxf.py a.dxf",
            arguments));
    cr_expect_eq(json_integer_value(json_object_get(read, "faults")), 0);
    cr_expect_eq(json_integer_value(json_object_get(read, "units")), 4);
    return read;
}

static double of_layer(json_t *dxf, const char *layer, const char *what)
{
    return json_number_value(
        json_object_get(json_object_get(json_object_get(dxf, "layers"), layer), what));
}

/* The distance in pixels between the middles of the two dark lines that cross the middle row. */
static double distance_between_lines(const char *name)
{
    painter_image image = read_png(scratch(name));
    double ink[2] = {0}, moment[2] = {0};
    for (int x = 0, row = image.height / 2; x < image.width; x++) {
        double dark = 255 - *pixel_at(&image, x, row);
        ink[2 * x > image.width] += dark;
        moment[2 * x > image.width] += dark * x;
    }
    image_free(&image);
    return moment[1] / ink[1] - moment[0] / ink[0];
}

Test(paper, an_edge_of_60_mm_at_1_to_2_measures_30_in_every_format)
{
    write_scratch("a.scene", BAR "size 41.3x17mm\nview front\nscale 1:2");
    outcome result = run("for f in svg pdf; do $PAINTER a.scene -o a.$f; done; $PAINTER a.scene "
                         "--dpi 2540 -o a.png &&"
                         "rsvg-convert -b white -d 2540 -p 2540 a.svg -o svg.png && pdftoppm -r "
                         "2540 -png -singlefile a.pdf pdf");
    cr_assert(result.status == 0 && !*result.output, "%s", result.output);
    const char *const images[] = {"a.png", "svg.png", "pdf.png"};
    for (size_t i = 0; i < COUNT_OF(images); i++)
        cr_expect_float_eq(distance_between_lines(images[i]) / 100, 30, 0.02, "%s", images[i]);
    json_t *dxf = dxf_of("a.scene");
    cr_expect_float_eq(of_layer(dxf, "visible", "left"), (41.3 - 30) / 2, 0.005);
    cr_expect_float_eq(of_layer(dxf, "visible", "right"), (41.3 + 30) / 2, 0.005);
    cr_expect_float_eq(of_layer(dxf, "visible", "length"), 80, 0.02);
    cr_expect(of_layer(dxf, "visible", "closed") == 1 && of_layer(dxf, "visible", "open") == 0);
    json_decref(dxf);
}

Test(paper, a_scenes_size_in_pixels_leaves_a_dxf_at_true_size)
{
    write_scratch("a.scene", "box size 6,2,1\nsize 720x480");
    outcome result = run("$PAINTER a.scene --units cm --view front -o a.dxf");
    cr_expect(result.status == 0 && !*result.output, "%s", result.output);
    json_t *dxf = dxf_of("a.scene --units cm --view front");
    cr_expect_float_eq(of_layer(dxf, "visible", "length"), 2 * (60 + 20), 0.02);
    json_decref(dxf);
}

Test(paper, files_state_their_size)
{
    const char *const cases[][2] = {
        {"--size a4 -o - --format svg", "width=\"210mm\" height=\"297mm\""},
        {"--size Letter-landscape -o - --format svg", "width=\"279.4mm\" height=\"215.9mm\""},
        {"--size 12x9cm -o - --format svg", "width=\"120mm\" height=\"90mm\""},
        {"--size a3 -o a.pdf && pdfinfo a.pdf", "841.89 x 1190.55 pts (A3)"},
        {"--size a3 -o a.pdf && head -n 1 a.pdf", "%PDF-1.4"}, /* Or pdflatex warns. */
        {"--size 340x255pt -o a.pdf && qpdf --check a.pdf && pdfinfo a.pdf", "340 x 255 pts"},
        {"compare --size a4 -o a.pdf && pdfinfo a.pdf", "(A4)"},
        {"explain --size a4-landscape -o a.pdf >/dev/null && pdfinfo a.pdf", "841.89 x 595.276"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(run("p() { $PAINTER \"$@\" " CUBE "; }; p %s", cases[i][0]).output,
                    cases[i][1]);
    /* 300 an inch is 11811, or 0x2e23, a meter. */
    expect_text(
        run("$PAINTER " CUBE " --size 2x1in -o a.png && od -An -tx1 -j37 -N13 a.png").output,
        "70 48 59 73 00 00 2e 23 00 00 2e 23 01");
    painter_image image = read_png(scratch("a.png"));
    cr_expect(image.width == 600 && image.height == 300);
    image_free(&image);
}

Test(paper, widths_are_in_points)
{
    painter_image image = render_and_free(
        scene_from("line -1,0,0 1,0,0\nview front\nsize 1x1in\ndpi 360\nline-width 4"));
    double ink = 0;
    for (int y = 0; y < image.height; y++)
        ink += 1 - *pixel_at(&image, 180, y) / 255.0;
    cr_expect_float_eq(ink, 20, 0.1);
    image_free(&image);
}

Test(paper, the_unit_is_the_files_own_unless_one_is_given)
{
    write_scratch("a.amf",
                  "<amf unit='inch'><object id='1'><mesh><vertices>"
                  "<vertex><coordinates><x>0</x><y>0</y><z>0</z></coordinates></vertex>"
                  "<vertex><coordinates><x>2</x><y>0</y><z>0</z></coordinates></vertex>"
                  "<vertex><coordinates><x>0</x><y>1</y><z>0</z></coordinates></vertex></vertices>"
                  "<volume><triangle><v1>0</v1><v2>1</v2><v3>2</v3></triangle></volume></mesh></"
                  "object></amf>");
    for (int given = 0; given < 2; given++) {
        json_t *dxf = dxf_of(
            text_of("a.amf --view top --size a5 --scale 1:1 %s", given ? "--units cm" : "").text);
        cr_expect_float_eq(of_layer(dxf, "visible", "right") - of_layer(dxf, "visible", "left"),
                           given ? 20 : 50.8, 0.01);
        json_decref(dxf);
    }
}

Test(paper, what_cannot_be_drawn_to_scale_is_refused_with_a_remedy)
{
    write_scratch("a.scene", BAR);
    const char *const cases[][2] = {
        {"--view front --size a4 --scale 5:1", "use --scale 2:1 or --size a3-landscape"},
        {"--view front --size a4 --scale 1:1 --units m", "use --scale 1:500"},
        {"compare --view front --size a4 --scale 5:1", "in a panel, at 5:1 this needs"},
        {"--view front --scale 1:1", "needs a size on paper"},
        {"--size a4 --scale 1:1", "add --view"},
        {"--view top --size a4 --scale 1:1 --zoom 2", "not both"},
        {"--scale 1:0", "not a ratio"},
        {"--size 0x5mm", "not paper of 1 to"},
        {"--size 5x5km", "nor paper such as"},
        {"--section w=3", "not a plane"},
        {"--section 0,0,0:0,0,0", "not a plane"},
        {"--size a0 --dpi 2400 --format png", "the limit is 32768"},
        {"--size a4 --format txt", "none on paper"},
        {"--style shaded --format dxf", "only lines"},
        {"drawing --scale 5:1", "use --scale 2:1 or --size a3-landscape"},
        {"drawing --size 5x5cm", "needs paper of over"},
        {"drawing --size 800x600", "is paper"},
        {"animate --view top --size 62x30mm --scale 1:1", "use --scale"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome result =
            run("$PAINTER %s a.scene -o a.pdf; s=$?; [ ! -e a.pdf ] && exit $s", cases[i][0]);
        cr_expect_eq(result.status, 2, "%s", cases[i][0]);
        expect_text(result.output, cases[i][1]);
    }
}

Test(paper, named_views_look_from_their_sides)
{
    const struct {
        const char *name;
        vec3 toward;
    } views[] = {{"front", {0, -1, 0}}, {"back", {0, 1, 0}}, {"left", {-1, 0, 0}},
                 {"right", {1, 0, 0}},  {"top", {0, 0, 1}},  {"bottom", {0, 0, -1}},
                 {"iso", {1, -1, 1}}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        painter_scene *scene = scene_from("box\nup z\nview %s", views[i].name);
        painter_camera camera;
        cr_assert(painter_scene_camera(scene, NULL, &camera, NULL));
        cr_expect_lt(vec3_length(vec3_sub(vec3_unit(vec3_sub(camera.eye, camera.target)),
                                          vec3_unit(views[i].toward))),
                     1e-12);
        cr_expect_eq(scene->options.projection, PAINTER_ORTHOGRAPHIC);
        painter_scene_free(scene);
    }
}

Test(pens, nothing_is_inked_twice)
{
    /* Behind the cut lie the box's far edges, a box that is a hair wider, and a line. */
    write_scratch("a.scene",
                  BAR "box size 60.004,20,1 at 0,0,-20\nline -30,-10,-30 30,-10,-30\nsize a5\nview "
                      "front\nscale 1:1\nsection z=0\nhidden dashed");
    json_t *dxf = dxf_of("a.scene");
    cr_expect_float_eq(of_layer(dxf, "cut", "length") + of_layer(dxf, "visible", "length") +
                           of_layer(dxf, "hidden", "length"),
                       160, 0.03);
    cr_expect_eq(of_layer(dxf, "cut", "closed"), 1);
    json_decref(dxf);
}

#define LAYERS                                                         \
    " -o - --format svg | sed -n 's/^<g inkscape:groupmode=\"layer\" " \
    "inkscape:label=\"\\(.*\\)\">/\\1/p' | tr '\\n' ,"

Test(pens, svg_and_dxf_have_the_same_layers_and_one_for_each_color)
{
    write_scratch("a.scene", "torus radius 20 tube 6\nsection z");
    cr_expect_str_eq(run("$PAINTER drawing a.scene" LAYERS).output,
                     "hatch,hidden,visible,cut,annotation,");
    json_t *dxf = dxf_of("drawing a.scene");
    const char *const layers[] = {"hatch", "hidden", "visible", "cut", "annotation"};
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        cr_expect_gt(of_layer(dxf, layers[i], "length"), 0, "%s", layers[i]);
    json_decref(dxf);

    write_scratch("a.scene", BAR "material red color 1,0,0\nline 0,20,0 9,20,0 material red");
    cr_expect_str_eq(run("$PAINTER a.scene" LAYERS).output, "1 visible #000000,2 visible #ff0000,");
    dxf = dxf_of("a.scene");
    cr_expect_eq(of_layer(dxf, "visible-ff0000", "open"), 1);
    json_decref(dxf);
}

Test(pens, a_dxf_that_is_written_in_parts_is_the_one_that_is_encoded_whole)
{
    painter_scene *scene = scene_from("sphere segments 200\nstyle wireframe");
    painter_renderer *renderer = painter_renderer_new(1, NULL);
    painter_bytes bytes;
    painter_error error;
    cr_assert(painter_render_for(renderer, scene, NULL, PAINTER_FORMAT_DXF, NULL) &&
              painter_write(renderer, PAINTER_FORMAT_DXF, scratch("parts.dxf"), NULL) &&
              painter_encode(renderer, PAINTER_FORMAT_DXF, &bytes, NULL) &&
              painter_file_write(scratch("whole.dxf"), bytes, NULL));
    cr_expect_gt(bytes.size, 1 << 20);
    cr_expect_eq(run("cmp parts.dxf whole.dxf").status, 0);
    cr_expect_not(painter_write(renderer, PAINTER_FORMAT_DXF, scratch("none/a.dxf"), &error));
    expect_text(error.message, "its folder does not exist");
    painter_renderer_free(renderer);
    painter_scene_free(scene);
}

Test(pens, our_own_dxf_is_replaced_but_no_other)
{
    cr_expect_eq(run("$PAINTER " CUBE " -o a.dxf && $PAINTER " CUBE " -o a.dxf").status, 0);
    expect_text(run("sed -i 1,2d a.dxf; $PAINTER " CUBE " -o a.dxf").output, "is a model");
}

Test(drawing, has_the_dimensions_the_scale_and_the_title_as_text)
{
    write_scratch("a.scene", "box size 60,20,40.5\ntitle \"<a> ^J \u00e9 & 5%%\"");
    json_t *dxf = dxf_of("drawing a.scene");
    char *texts = json_dumps(json_object_get(dxf, "texts"), JSON_COMPACT);
    cr_expect_str_eq(texts, "[\"60\",\"20\",\"40.5\",\"ISOMETRIC 1:1\",\"TITLE\",\"<a> ^J \u00e9 & "
                            "5%\",\"SCALE\",\"2:1\",\"UNIT\",\"mm\",\"THIRD ANGLE\"]");
    free(texts);
    json_decref(dxf);
    outcome result =
        run("$PAINTER drawing a.scene -o a.svg && rsvg-convert a.svg -o a.png && grep '<text' "
            "a.svg && $PAINTER drawing a.scene -o a.pdf && qpdf --check a.pdf");
    cr_expect_eq(result.status, 0);
    expect_text(result.output, "&lt;a&gt; ^J \u00e9 &amp; 5%");
}

/* The bounds in millimeters of the visible loop that has this size. */
static rect view_of_size(const painter_drawing *drawing, double width, double height)
{
    for (const painter_path *path = drawing->paths; path < drawing->paths + drawing->path_count;
         path++) {
        for (uint32_t i = 0; path->source == PAINTER_SOURCE_EDGES && i < path->contours; i++) {
            painter_contour contour = drawing->contours[path->first_contour + i];
            rect box = EMPTY_RECT;
            for (const painter_point *p = drawing->points + contour.first_point;
                 contour.points-- > 0; p++)
                box = rect_including(box, (point){p->x * 0.254 / 72, p->y * 0.254 / 72});
            if (fabs(box.right - box.left - width) < 0.02 &&
                fabs(box.bottom - box.top - height) < 0.02)
                return box;
        }
    }
    cr_assert_fail("no view is %g by %g", width, height);
    return EMPTY_RECT;
}

Test(drawing, has_its_views_aligned_and_to_scale_in_either_projection)
{
    painter_renderer *renderer = painter_renderer_new(1, NULL);
    for (int first = 0; first < 2; first++) {
        painter_scene *scene =
            scene_from("box size 211,63,97 at 1000,-70,3\nfirst-angle %s", first ? "on" : "off");
        cr_assert(painter_draft(renderer, scene, NULL, PAINTER_FORMAT_SVG, NULL));
        const painter_drawing *sheet = &renderer->figure.drawing;
        rect front = view_of_size(sheet, 105.5, 31.5), top = view_of_size(sheet, 105.5, 48.5),
             side = view_of_size(sheet, 48.5, 31.5);
        cr_expect_float_eq(top.left, front.left, 0.01);
        cr_expect_float_eq(side.top, front.top, 0.01);
        cr_expect(side.left > front.right &&
                  (first ? top.top > front.bottom : top.bottom < front.top));
        painter_scene_free(scene);
    }
    painter_renderer_free(renderer);
}

static double length_on_sheet(const char *scene, const char *options, const char *layer)
{
    write_scratch("a.scene", "%s", scene);
    json_t *dxf = dxf_of(text_of("drawing a.scene --scale 1:1 %s", options).text);
    double length = of_layer(dxf, layer, "length");
    json_decref(dxf);
    return length;
}

#define BORE(facets) "box size 40\ncylinder radius 10 height 30 segments " facets "\n"

Test(drawing, shows_a_coarse_hole_as_round_and_an_octagon_as_it_is)
{
    double fine = length_on_sheet(BORE("64"), "", "hidden");
    cr_expect_float_eq(length_on_sheet(BORE("16"), "", "hidden"), fine, 0.03 * fine);
    cr_expect_float_eq(length_on_sheet(BORE("12"), "", "hidden"), fine, 0.03 * fine);
    cr_expect_gt(length_on_sheet(BORE("8"), "", "hidden"), 1.5 * fine);
    cr_expect_gt(length_on_sheet(BORE("16"), "--crease-angle 19", "hidden"), 2 * fine);
}

Test(drawing, keeps_a_shallow_ridge)
{
    const char *roof = "mesh roof.obj";
    write_scratch("roof.obj", "v 0 0 0\nv 20 9 0\nv 40 9 0\nv 60 0 0\nv 0 0 30\nv 20 9 30\n"
                              "v 40 9 30\nv 60 0 30\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\n");
    double all = length_on_sheet(roof, "--edges all", "visible");
    cr_expect_float_eq(length_on_sheet(roof, "", "visible"), all, 0.1);
    cr_expect_lt(length_on_sheet(roof, "--crease-angle 30", "visible"), all - 60);
}

Test(drawing, leaves_hidden_lines_out_of_crowded_views_unless_asked)
{
    char nested[1000] = "";
    for (int i = 0, end = 0; i < 30; i++)
        end += snprintf(nested + end, sizeof nested - (size_t)end, "box size %d\n", 40 - i);
    cr_expect_eq(length_on_sheet(nested, "", "hidden"), 0);
    cr_expect_gt(length_on_sheet(nested, "--hidden dashed", "hidden"), 5000);
}

Test(drawing, is_made_of_flat_and_tiny_things_and_of_whole_folders)
{
    outcome result = run("mkdir in; echo plane >in/a.scene; echo point 1,2,3 >in/b.scene; echo "
                         "line 0,0,0 0,1e-5,0 >in/c.scene; echo box size 1e7 >in/d.scene;"
                         "$PAINTER drawing in -o 'out/{name}.pdf' && $PAINTER drawing in --dpi 30 "
                         "-o 'out/{name}.png' && ls out | wc -l");
    cr_expect_str_eq(result.output, "8\n");
}

Test(animate, a_pdf_has_a_page_for_each_frame)
{
    const char *const kinds[] = {"--steps", "--turntable --section x --size a6"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        outcome result =
            run("a() { $PAINTER animate " CUBE " --size 80x60 --frames 3 %s -o $1; }; a all.pdf && "
                "a {frame}.pdf && qpdf --check all.pdf >/dev/null &&"
                "for n in 1 2 3; do pdftoppm -r 40 -f $n -l $n all.pdf >a && pdftoppm -r 40 "
                "00$n.pdf | cmp - a || exit; done; pdfinfo all.pdf | grep -c 'Pages: *3$'",
                kinds[i]);
        cr_expect_str_eq(result.output, "1\n");
    }
}
