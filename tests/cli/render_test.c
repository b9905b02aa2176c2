#include "support/helpers.h"

Test(cli, renders_a_model_with_no_option_but_the_output)
{
    outcome result = run("$PAINTER " CUBE " -o a.png");
    cr_assert(result.status == 0 && !*result.output, "%s", result.output);
    painter_image image = read_png(scratch("a.png"));
    cr_expect(image.width == 1200 && image.height == 900 && image.channels == 1);
    cr_expect(*pixel_at(&image, 0, 0) == 255 && *pixel_at(&image, 600, 450) < 240);
    image_free(&image);
}

Test(cli, reads_and_writes_pipes_and_takes_options_in_any_form)
{
    write_scratch("a.scene", "box\nsize 10x10\nazimuth 70\nstyle solid");
    outcome result = run("$PAINTER render a.scene --size=64x48 --eye -3,2,5 --zoom 0.9 -o a.png &&"
                         "$PAINTER --zoom 0.9 --eye -3,2,5 --size 64x48 - -o - --format png "
                         "<a.scene | cmp - a.png &&"
                         "$PAINTER " CUBE " -o b.png && $PAINTER - --threads 3 -o c.png <" CUBE
                         " && cmp b.png c.png");
    cr_assert_eq(result.status, 0, "%s", result.output);
    painter_image image = read_png(scratch("a.png"));
    painter_image expected =
        render_and_free(scene_from("box\nsize 64x48\neye -3,2,5\nzoom 0.9\nstyle solid"));
    cr_expect(images_equal(&image, &expected));
    image_free(&image);
    image_free(&expected);
}

Test(cli, takes_plain_names_of_colors_in_options_and_statements)
{
    outcome result = run("p() { $PAINTER " CUBE " --size 40x30 --background $1 "
                         "--set \"material m color $2\" --set 'sphere material m' -o $3; }; "
                         "p Orange green a.png && p '#ffa500' '#008000' b.png && cmp a.png b.png");
    cr_expect_eq(result.status, 0, "%s", result.output);
}

Test(cli, refuses_with_a_status_a_cause_and_no_output)
{
    const struct {
        const char *arguments;
        int status;
        const char *message;
    } cases[] = {
        {"", 2, "no input"},
        {CUBE " -o a.png --azimut 3", 2, "did you mean --azimuth?"},
        {CUBE " -o a.png --order centriod", 2, "did you mean \"centroid\"?"},
        {"rendr " CUBE " -o a.png", 2, "did you mean \"render\"?"},
        {CUBE " -o a.png --samples 8", 2, "1|4|16"},
        {CUBE " -o a.png --size 99999x5", 2, "32768"},
        {CUBE " -o a.png --size 256", 2, "did you mean 256x256?"},
        {CUBE " -o a.pdf --size B4", 2, "a4 or letter-landscape"},
        {CUBE " -o a.svg --size 12cm", 2, "did you mean 12x12cm?"},
        {CUBE " a.png", 2, "did you mean -o a.png?"},
        {"animate " CUBE " -o a.mp4", 2, "ffmpeg"},
        {"info .", 2, "name a model in it"},
        {CUBE " -o a.png --threads 0", 2, "--threads"},
        {CUBE " -o a.png --fov", 2, "needs a value"},
        {CUBE " --edges -o a.png", 2, "--edges needs a value"},
        {CUBE " -o a.png --color #ff0000", 2, "the shell takes it for a comment"},
        {CUBE " -o a.png --transparent", 2, "did you mean --background none?"},
        {"drawing " CUBE " -o a.pdf --title Cube", 2, "did you mean --set 'title"},
        {CUBE " -o ./", 2, "such as './{name}.png'"},
        {CUBE " -o a.png --json", 2, "no meaning"},
        {"info " CUBE " --samples 4", 2, "no meaning"},
        {CUBE " -o a.bmp", 2, "no format"},
        {CUBE " -o a.gif", 2, "painter animate"},
        {CUBE " --background 0", 2, "no meaning in text"},
        {CUBE " -o a.svg --order raycast", 2, "write a PNG"},
        {CUBE " -o a.png --skip-existing", 2, "{name}"},
        {". -o a.png", 2, "is a folder"},
        {"compare " CUBE, 2, "no output"},
        {"compare " CUBE " -o a.txt", 2, "a sheet is"},
        {"compare " CUBE " -o a.png --vary ordr=file,exact", 2, "did you mean \"order\"?"},
        {"compare " CUBE " -o a.png --vary eye=1,2,3", 2, "with \";\""},
        {"compare " CUBE " -o a.png --vary seam=0,1", 2, "no meaning"},
        {"explain " CUBE " --style solid", 2, "without a picture"},
        {"explain " CUBE " --order raycast", 2, "sorts nothing"},
        {"explain " CUBE " --order file --set 'step 3'", 2, "whole picture"},
        {"compare " CUBE " -o a.png --style solid", 2, "the panels vary it"},
        {"animate " CUBE " -o a.png", 2, "{frame}"},
        {"animate " CUBE " -o a.gif --steps --turntable", 2, "not both"},
        {"animate " CUBE " -o a.gif --frames 100001", 2, "100000"},
        {CUBE " -o a.svg --samples 4", 2, "no meaning in SVG"},
        {CUBE " -o a.png --seam 0", 2, "no meaning in PNG"},
        {CUBE " -o a.png --wireframe", 2, "did you mean --style wireframe?"},
        {CUBE " -o a.png --style wireframe --edges none", 2, "blank"},
        {CUBE " -o a.png --stats ./a.png", 2, "would both go to"},
        {CUBE " -o a.png --stats none/a.json", 1, "folder does not exist"},
        {CUBE " -o -", 2, "--format"},
        {CUBE " -o a.png --set 'ligth from 1,1,1'", 2, "did you mean \"light\"?"},
        {"none.obj -o a.png", 1, "painter: none.obj: No such file"},
        {CUBE " $TOP/tests/data/files/bad_number.obj -o a.png", 1,
         "bad_number.obj:3: \"one\" is not"},
        {CUBE " -o none/a.png", 1, "folder does not exist"},
        {CUBE " -o /dev/full --format png", 1, "No space left"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome result = run("$PAINTER %s", cases[i].arguments);
        cr_expect_eq(result.status, cases[i].status, "%s", cases[i].arguments);
        expect_text(result.output, cases[i].message);
    }
    outcome listing = run("ls -A");
    cr_expect_str_empty(listing.output);
}

Test(cli, never_writes_over_an_input)
{
    outcome result =
        run("cp " CUBE " a.obj; $PAINTER a.obj --format png -o ./a.obj;"
            "echo mesh a.obj >a.scene; $PAINTER a.scene -o a.png --stats a.obj; cmp a.obj " CUBE);
    cr_expect_eq(result.status, 0);
    expect_text(result.output, "is an input");
}

Test(cli, stats_have_the_counts_and_times)
{
    json_t *stats = json_from(run("$PAINTER " CUBE " -o a.png --repeat 3 --stats -"));
    int triangles;
    double load, render, write;
    cr_assert_eq(json_unpack(stats, "{si sf sf sf}", "triangles", &triangles, "load_ms", &load,
                             "render_ms", &render, "write_ms", &write),
                 0);
    cr_expect(triangles == 12 && load > 0 && render > 0 && write > 0);
    json_decref(stats);
}

Test(cli, info_describes_the_scene_and_keeps_names_as_text)
{
    write_scratch("a.obj", "o a\"b\\c\x1b\xe9\nv 0 0 0\nv 1 0 0\nv 0 2 3\nv 9 9 9\nf 1 2 3\n");
    json_t *info = json_from(run("$PAINTER info a.obj --json"));
    int triangles;
    double low[3], high[3];
    const char *part;
    cr_assert_eq(json_unpack(info, "{si s[[fff][fff]] s[{ss}]}", "triangles", &triangles, "bounds",
                             &low[0], &low[1], &low[2], &high[0], &high[1], &high[2], "objects",
                             "part", &part),
                 0);
    cr_expect(triangles == 1 && low[0] == 0 && high[0] == 1 && high[1] == 2 && high[2] == 3);
    cr_expect_str_eq(part, "a\"b\\c??");
    json_decref(info);
}

Test(cli, the_camera_that_info_prints_gives_the_same_picture)
{
    const char *const views[] = {"--azimuth 60", "--projection orthographic --zoom 9",
                                 "--projection orthographic --fov 140",
                                 "--projection orthographic --eye 3,2,5 --zoom 0.7"};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        outcome result = run("p() { $PAINTER \"$@\" " CUBE " --size 80x60; }; p %1$s -o a.png && "
                             "p $(p info %1$s | sed -n 's/^camera//p') -o b.png && cmp a.png b.png",
                             views[i]);
        cr_expect_eq(result.status, 0, "%s: %s", views[i], result.output);
    }
}

Test(cli, info_keeps_the_target_of_a_zoomed_orthographic_camera)
{
    outcome result = run("$PAINTER info " CUBE
                         " --projection orthographic --eye 0,0,8 --target 0,0,0.25 --zoom 4");
    expect_text(result.output, "--eye 0,0,8 --target 0,0,0.25 --up 0,1,0 --zoom 4 ");
}

Test(cli, help_has_examples_and_every_option)
{
    outcome help = run("$PAINTER --help && $PAINTER drawing --help"),
            version = run("$PAINTER --version");
    cr_expect(help.status == 0 && version.status == 0);
    expect_text(help.output, "Examples:");
    for (size_t i = 0; painter_option_at(i); i++)
        expect_text(help.output, painter_option_at(i)->name);
    cr_expect_str_eq(version.output, "painter " PAINTER_VERSION "\n");
}

/* Prints each default of one word that is not what the command does without it. */
Test(cli, each_default_in_a_commands_help_is_the_true_one)
{
    const char *const commands[] = {"render", "drawing", "compare", "explain"};
    write_scratch("a.scene", "cylinder segments 15\nplane size 9\nbox size 3,0.4,0.4");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        outcome result =
            run("p() { $PAINTER %1$s a.scene \"$@\"; }; p -o a.svg >a; n=0; "
                "for word in $(p -h | sed '1,/^Options of the picture/d' | tr -d '\\n' | "
                "sed 's/  --/\\n--/g' | sed -n 's/^\\([^ ]*\\) .*\\[\\([^ ]*\\)\\]$/\\1=\\2/p' | "
                "grep -v -e --dpi -e --samples); do n=$((n + 1)); "
                "p $word -o b.svg >b 2>&1 && cmp -s a.svg b.svg || echo $word; done; [ $n -gt 9 ]",
                commands[i]);
        cr_expect(result.status == 0 && !*result.output, "%s: %s", commands[i], result.output);
    }
}
