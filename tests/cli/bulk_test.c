#include "support/helpers.h"

#define MODELS                                                                      \
    "mkdir -p in/deep in/.git && for f in a.obj deep/b.obj .git/c.obj; do cp " CUBE \
    " in/$f; done && touch in/notes.txt && "
#define LIST "; echo $?; find out -type f | LC_ALL=C sort | xargs"

Test(bulk, renders_each_model_under_a_folder_and_goes_on_past_a_bad_one)
{
    outcome result =
        run(MODELS "echo 'v 1' >in/bad.obj; $PAINTER in/ --size 40x30 -o 'out/{name}.png'" LIST
                   "; $PAINTER " CUBE " --size 40x30 -o one.png; cmp one.png out/deep/b.png");
    cr_expect_eq(result.status, 0);
    expect_text(result.output, "painter: in/bad.obj:1: ");
    expect_text(result.output,
                "1 of 3 models failed:\n  in/bad.obj\n1\nout/a.png out/deep/b.png\n");
}

Test(bulk, never_lets_two_inputs_share_an_output)
{
    outcome result = run(MODELS "echo box >in/A.scene; cp in/a.obj b.obj; $PAINTER in/a.obj "
                                "in/a.obj in/A.scene b.obj in/deep/b.obj "
                                "-o 'out/{name}.svg'" LIST);
    cr_expect_str_eq(result.output,
                     "0\nout/A.scene.svg out/a.obj.svg out/b.obj.svg out/in-deep-b.obj.svg\n");
}

Test(bulk, never_writes_over_an_input)
{
    outcome result =
        run(MODELS "$PAINTER in --format svg -o 'in/{name}.obj'; echo $?; $PAINTER in -o "
                   "{name}.png --skip-existing --stats in/a.obj; cmp in/a.obj in/deep/b.obj");
    cr_expect_eq(result.status, 0);
    expect_text(result.output, "refers to, and will not be overwritten\n2\n");
}

Test(bulk, blames_bad_options_on_no_model)
{
    outcome result = run(MODELS "$PAINTER animate in --fps 99 -o 'out/{name}.gif'");
    cr_expect_eq(result.status, 2);
    cr_expect_str_eq(result.output, "painter: --fps: \"99\" is not a whole number from 1 to 50\n");
    result = run("$PAINTER in --set bax -o 'out/{name}.png'");
    cr_expect_eq(result.status, 2);
}

Test(bulk, warns_once_of_an_option_that_no_model_has_a_use_for)
{
    outcome result =
        run(MODELS "p() { $PAINTER in --line-width 2 -o 'out/{name}.txt' 2>&1 | wc -l; };"
                   "p; printf 'box\\nstyle solid' >in/c.scene; p");
    cr_expect_str_eq(result.output, "1\n0\n");
}

Test(bulk, resumes)
{
    outcome result =
        run(MODELS
            "mkdir out; echo old >out/a.txt; $PAINTER in --skip-existing -o 'out/{name}.txt'" LIST
            "; cat out/a.txt");
    cr_expect_str_eq(result.output, "0\nout/a.txt out/deep/b.txt\nold\n");
}

Test(bulk, serves_every_command)
{
    outcome result = run(
        MODELS "for c in compare explain; do $PAINTER $c in --size 320x180 -o out/{name}-$c.png "
               ">/dev/null; done;"
               "$PAINTER animate in --size 9x9 --frames 2 -o out/{name}.gif &&"
               "$PAINTER animate in/a.obj --size 9x9 --frames 2 -o out/{name}/{frame}.pdf" LIST);
    cr_expect_str_eq(result.output,
                     "0\nout/a-compare.png out/a-explain.png out/a.gif out/a/001.pdf out/a/002.pdf "
                     "out/deep/b-compare.png out/deep/b-explain.png out/deep/b.gif\n");
}

Test(bulk, keeps_control_characters_in_file_names_from_the_terminal)
{
    outcome result =
        run("mkdir in; touch in/\"$(printf 'a\\033[2J.obj')\"; $PAINTER in -o 'out/{name}.png'");
    expect_text(result.output, "a?[2J.obj");
    cr_expect_null(strchr(result.output, '\033'));
}

Test(bulk, reports_what_it_cannot_reach_in_a_folder)
{
    outcome result = run(MODELS "mkdir -p in/$(printf '%%0200d/' $(seq 21)); "
                                "$PAINTER in --size 8x8 -o 'out/{name}.png' 2>log" LIST
                                "; wc -l <log; rm -r in");
    cr_expect_str_eq(result.output, "1\nout/a.png out/deep/b.png\n1\n");
}

Test(output, a_closed_pipe_is_a_clear_error)
{
    outcome result =
        run("($PAINTER $TOP/models/beach.scene --format svg -o -; echo $? >&2) | true");
    cr_expect_str_eq(result.output, "painter: stdout: cannot write: Broken pipe\n1\n");
}

Test(output, words_may_be_cut_short_without_a_complaint)
{
    outcome result =
        run("mkfifo gone; (: <gone; $PAINTER --help; echo $? >&2) | (exec <&-; : >gone)");
    cr_expect_str_eq(result.output, "0\n");
}
