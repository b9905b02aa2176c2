#include "support/helpers.h"

Test(text, takes_no_size_from_a_scene_that_is_meant_for_pixels)
{
    outcome result = run("for a in $TOP/models/beach.scene '--size 33x7 '$TOP/models/beach.scene; "
                         "do $PAINTER $a | wc -lL; done | xargs");
    cr_expect_str_eq(result.output, "40 80 7 33\n");
}

Test(text, has_cells_twice_as_tall_as_wide)
{
    outcome result = run(
        "echo box >a.scene; $PAINTER a.scene --size 24x10 --azimuth 0 --elevation 0 --zoom 0.889 "
        "--projection orthographic --lighting none --color 0.7 -o a.txt; uniq -c a.txt");
    cr_expect_str_eq(result.output, "      1                         \n"
                                    "      8     ****************    \n"
                                    "      1                         \n");
}

Test(text, fills_the_terminal_and_progress_shows_only_there)
{
    outcome result = run("script -qec \"stty cols 50 rows 12; $PAINTER " CUBE
                         "\" /dev/null | tr -d '\\r' | wc -lL | xargs");
    cr_expect_str_eq(result.output, "11 50\n");
    result =
        run("script -qec \"$PAINTER animate " CUBE " --size 20x20 --frames 3 -o a.gif\" /dev/null");
    expect_text(result.output, "1 of 3 frames");
}
