/* What passes a limit is refused before memory is taken, and what is merely large is quick. */
#include "load/samples.h"

#include <stdio.h>
#include <sys/resource.h>
#include <zlib.h>

static void expect_cheap_refusal(const char *path, const char *cause)
{
    enum { MOST_KIBIBYTES = 200 << 10 };
    const char *message = refusal_of_file(path);
    expect_text(message, cause);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    cr_expect_lt(usage.ru_maxrss, MOST_KIBIBYTES);
}

Test(limits, a_short_scene_cannot_ask_for_endless_shapes)
{
    expect_cheap_refusal(write_scratch("a.scene", "sphere subdivisions 10\ntorus segments 5000\n"
                                                  "sphere segments 3000\nbox\n"),
                         "a.scene:3: the shapes up to here have about 54971520 triangles");
}

Test(limits, gzip_cannot_fill_memory)
{
    enum { MEMBER = 8 << 20 };
    char *zeros = calloc(MEMBER, 1);
    gzFile packed = gzopen(scratch("member.gz"), "wb");
    cr_assert(gzwrite(packed, zeros, MEMBER) == MEMBER && gzclose(packed) == Z_OK);
    free(zeros);
    cr_assert_eq(run("yes member.gz | head -240 | xargs cat >bomb.obj.gz").status, 0);
    expect_cheap_refusal(scratch("bomb.obj.gz"), "more than the limit of 2000000000 bytes");
}

Test(limits, a_polygon_has_at_most_a_million_corners)
{
    cr_assert_eq(
        run("{ printf 'v 0 0 0\\nf'; yes ' 1' | head -1000001 | tr -d '\\n'; } >a.obj").status, 0);
    expect_cheap_refusal(scratch("a.obj"), "a.obj:2: the polygon has 1000001 corners");
}

Test(limits, warnings_end_after_a_hundred)
{
    cr_assert_eq(run("{ seq -f 'mtllib %%g' 150; printf 'v 0 0 0\\nl 1 1'; } >a.obj").status, 0);
    painter_scene *scene = scene_from_file(scratch("a.obj"));
    cr_assert_eq(scene->warnings.count, 101);
    expect_text(painter_scene_warning(scene, 100), "further warnings");
    painter_scene_free(scene);
}

Test(limits, many_materials_and_moves_take_no_quadratic_time, .timeout = 60)
{
    enum { COUNT = 100000 };
    FILE *obj = fopen(scratch("many.obj"), "w"), *mtl = fopen(scratch("many.mtl"), "w");
    FILE *statements = fopen(scratch("many.scene"), "w");
    fputs("mtllib many.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n", obj);
    fputs("mesh many.obj\n", statements);
    for (int i = 0; i < COUNT; i++) {
        fprintf(mtl, "newmtl m%d\nKd 0.%05d\n", i, i);
        fprintf(obj, "o p%d\nusemtl m%d\nf 1 2 3\n", i, i);
        fprintf(statements, "move many 0,0,1\nmove p%d 0,0,%d\n", i, i);
    }
    cr_assert(fclose(obj) == 0 && fclose(mtl) == 0 && fclose(statements) == 0);
    painter_scene *scene = scene_from_file(scratch("many.scene"));
    cr_expect(face_color(scene, 76543).r == 0.76543 && face_corner(scene, 76543, 0).z == 176543);
    painter_scene_free(scene);
}
