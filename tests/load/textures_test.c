/* Textures and points in each format. The image is red above and blue below. */
#include "load/exports.h"
#include "load/samples.h"

#include <png.h>

static void make_images(void)
{
    write_scratch(
        "image.scene",
        "size 32x32\nlighting none\nbackground 0,0,1\ncolor 1,0,0\nprojection orthographic\nfov "
        "90\neye 0,0,1\ntarget 0,0,0\nplane size 2 rotate 90,0,0 at 0,1,0");
    outcome result =
        run("$PAINTER image.scene -o 'an image.png' && cwebp -quiet -lossless 'an image.png' -o "
            "a.webp && dwebp -quiet a.webp -ppm -o a.ppm && cjpeg -quality 100 a.ppm >a.jpg");
    cr_assert_eq(result.status, 0, "%s", result.output);
}

static void expect_red_above(const char *path, bool above)
{
    painter_scene *scene = scene_from_file(path);
    cr_expect_eq(scene->warnings.count, 0, "%s: %s", path,
                 scene->warnings.count ? painter_scene_warning(scene, 0) : "");
    add_statements(scene, "size 40x40\nlighting none\nup y\nazimuth 0\nelevation 0");
    painter_image image = render_and_free(scene);
    cr_assert_eq(image.channels, 3, "%s", path);
    cr_expect(pixel_at(&image, 8, 12)[above ? 0 : 2] > 250 &&
                  pixel_at(&image, 8, 30)[above ? 2 : 0] > 250,
              "%s", path);
    image_free(&image);
}

#define SQUARE                                                                                  \
    "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 " \
    "1\nf 1/1 2/2 3/3 4/4\n"

Test(texture_files, come_from_mtl_in_each_kind_with_their_transform)
{
    make_images();
    const char *maps[] = {"an image.png", "-bm 1 -clamp on a.jpg", "C:\\maps\\A.WEBP",
                          "-s 1 -1 1 a.webp", "-o 0 0.5 a.webp # shifted"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        write_scratch("a.mtl", "newmtl m\nmap_Kd %s\n", maps[i]);
        expect_red_above(write_scratch("a.obj", SQUARE), i < 3);
    }
    expect_text(run("$PAINTER info a.obj").output, "texture \"a.webp\" (32x32)");
}

Test(texture_files, a_mask_has_a_place_of_its_own)
{
    make_images();
    cr_assert_eq(run("$PAINTER image.scene --color 1 --background 0 -o mask.png").status, 0);
    write_scratch("a.mtl", "newmtl m\nmap_Kd -s 4 4 1 -o 0 0.1 a.webp\nmap_d mask.png\n");
    painter_scene *scene = scene_from_file(write_scratch("a.obj", SQUARE));
    add_statements(scene, "size 40x40\nup y\nazimuth 0\nelevation 0\nbackground none");
    painter_image image = render_and_free(scene);
    for (int y = 7; y < 18; y++)
        cr_expect(pixel_at(&image, 20, y)[3] == 255 && pixel_at(&image, 20, 39 - y)[3] == 0);
    image_free(&image);
}

/* A black square on white, 256 pixels wide, whose MTL names a gray image as its opacity. */
static painter_scene *dissolved(int side, int (*alpha)(int x, int y), int repeats)
{
    painter_image mask = {side, side, 1, malloc((size_t)side * side)};
    for (int i = 0; i < side * side; i++)
        mask.pixels[i] = (uint8_t)alpha(i % side, i / side);
    png_image png = {.version = PNG_IMAGE_VERSION, .width = side, .height = side};
    cr_assert(png_image_write_to_file(&png, scratch("mask.png"), 0, mask.pixels, 0, NULL));
    free(mask.pixels);
    write_scratch("a.mtl", "newmtl m\nKd 0 0 0\nmap_d -s %d %d 1 mask.png\n", repeats, repeats);
    painter_scene *scene = scene_from_file(write_scratch("a.obj", SQUARE));
    add_statements(scene, "size 256x256\nlighting none\nprojection orthographic\nfov 90\n"
                          "eye 0.5,0.5,0.5\ntarget 0.5,0.5,0");
    return scene;
}

static int glow(int x, int y)
{
    return (int)clamp(300 - 2.5 * hypot(x - 127.5, y - 127.5), 0, 255);
}

static int framed_pane(int x, int y)
{
    return x < 64 || y < 64 ? 255 : 77;
}

static int noise(int x, int y)
{
    return (x * x * 31 + y * y * 17 + x * y * 7) % 128;
}

static int disc(int x, int y)
{
    return (int)(255 * clamp(100 - hypot(x - 127.5, y - 127.5), 0, 1));
}

Test(texture_files, soft_alpha_is_blended)
{
    int (*const masks[])(int, int) = {glow, framed_pane};
    for (size_t i = 0; i < COUNT_OF(masks); i++) {
        painter_image image = render_and_free(dissolved(256, masks[i], 1));
        int strays = 0;
        for (int y = 1; y < 255; y++) {
            for (int x = 1; x < 255; x++) {
                int ink = 255 - *pixel_at(&image, x, y), before = masks[i](x - 1, y - 1),
                    own = masks[i](x, y), after = masks[i](x + 1, y + 1);
                strays += ink < least_of_three(before, own, after) - 10 ||
                          ink > most_of_three(before, own, after) + 10;
            }
        }
        cr_expect_eq(strays, 0, "mask %zu has %d wrong pixels", i, strays);
        image_free(&image);
    }
}

Test(texture_files, soft_alpha_that_repeats_often_keeps_its_mean)
{
    double mean = 0, ink = 0;
    for (int i = 0; i < 16 * 16; i++)
        mean += noise(i % 16, i >> 4) / 256.0;
    painter_image image = render_and_free(dissolved(16, noise, 80));
    for (int i = 0; i < 256 * 256; i++)
        ink += (255 - *pixel_at(&image, i % 256, i >> 8)) / 65536.0;
    cr_expect(fabs(ink - mean) < 5, "%g, not %g", ink, mean);
    image_free(&image);
}

Test(texture_files, soft_alpha_under_the_nearest_filter_is_squares)
{
    painter_scene *scene = dissolved(4, noise, 1);
    array_last(&scene->materials)->texture.filter = PAINTER_FILTER_NEAREST;
    painter_image image = render_and_free(scene);
    for (int y = 2; y < 256; y += 12)
        for (int x = 2; x < 256; x += 12)
            cr_assert_leq(abs(255 - *pixel_at(&image, x, y) - noise(x / 64, y / 64)), 5);
    image_free(&image);
}

Test(texture_files, an_antialiased_rim_is_cut_and_not_blended)
{
    painter_scene *scene = dissolved(256, disc, 1);
    add_statements(scene, "samples 1\nzoom 1.1");
    painter_image image = render_and_free(scene);
    int counts[256] = {0};
    for (int i = 0; i < 256 * 256; i++)
        counts[*pixel_at(&image, i % 256, i / 256)]++;
    cr_expect(counts[0] > 30000 && counts[0] + counts[255] == 256 * 256);
    image_free(&image);
}

Test(texture_files, come_from_gltf_ply_3mf_and_assimp)
{
    make_images();
    write_scratch("a.mtl", "newmtl m\nKd 1 1 1\nmap_Kd a.jpg\n");
    write_scratch("a.obj", SQUARE);
    cr_assert_eq(run("gltfpack -i a.obj -o a.glb && gltfpack -i a.obj -o a.gltf -noq").status, 0);
    expect_red_above(scratch("a.glb"), true); /* Quantized, and so with KHR_texture_transform. */
    expect_red_above(scratch("a.gltf"), true);
    expect_red_above(
        write_scratch("a.ply", "ply\nformat ascii 1.0\ncomment TextureFile a.webp\nelement vertex "
                               "4\nproperty float x\nproperty float y\nproperty float z\n"
                               "element face 1\nproperty list uchar int vertex_indices\nproperty "
                               "list uchar float texcoord\nend_header\n"
                               "0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3 8 0 0 1 0 1 1 0 1\n"),
        true);
    write_scratch(
        "m.model", MODEL_OF_3MF
        "><resources><texture2d id='1' path='/a.jpg'/><texture2dgroup id='2' texid='1'><tex2coord "
        "u='0' v='0'/>"
        "<tex2coord u='1' v='0'/><tex2coord u='0' v='1'/></texture2dgroup><object "
        "id='3'><mesh><vertices><vertex x='0' y='0' z='0'/>"
        "<vertex x='1' y='0' z='0'/><vertex x='0' y='1' z='0'/></vertices><triangles><triangle "
        "v1='0' v2='1' v3='2' pid='2' p1='0' p2='1' p3='2'/>"
        "</triangles></mesh></object></resources><build><item objectid='3'/></build></model>");
    cr_assert_eq(run("mkdir 3D && mv m.model 3D/3dmodel.model && zip -qr a.3mf 3D a.jpg").status,
                 0);
    expect_red_above(scratch("a.3mf"), true);
#ifdef HAVE_ASSIMP
    expect_red_above(write_scratch("a.ac",
                                   "AC3Db\nMATERIAL \"m\" rgb 1 1 1 amb 0 0 0 emis 0 0 0 spec 0 0 "
                                   "0 shi 1 trans 0\nOBJECT world\nkids 1\nOBJECT poly\n"
                                   "texture \"a.jpg\"\nnumvert 3\n0 0 0\n1 0 0\n0 1 0\nnumsurf "
                                   "1\nSURF 0x0\nmat 0\nrefs 3\n0 0 0\n1 1 0\n2 0 1\nkids 0\n"),
                     true);
#endif
}

/* The image is half-clear red above, and clear below. The second layer of it may be upside down. */
Test(texture_files, in_layers_of_a_3mf_are_composited)
{
    const struct {
        const char *methods, *second;
        uint32_t above, below;
    } cases[] = {{"mix mix", "012", 0xbf4000, 0x00ff00},
                 {"mix mix", "345", 0x807f00, 0x807f00},
                 {"multiply mix", "345", 0x007f00, 0x807f00}};
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = 1, .height = 64, .format = PNG_FORMAT_RGBA};
    uint8_t texels[64][4] = {0};
    for (int y = 0; y < 32; y++)
        texels[y][0] = 255, texels[y][3] = 128;
    cr_assert(png_image_write_to_file(&png, scratch("a.png"), 0, texels, 0, NULL));
    cr_assert_eq(run("mkdir 3D").status, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *second = cases[i].second;
        write_scratch(
            "3D/3dmodel.model",
            MODEL_OF_3MF
            "><resources><colorgroup id='1'><color color='#00ff00'/></colorgroup>"
            "<texture2d id='2' path='/a.png'/><texture2dgroup id='3' texid='2'>"
            "<tex2coord u='0' v='0'/><tex2coord u='1' v='0'/><tex2coord u='0' v='1'/>"
            "<tex2coord u='0' v='1'/><tex2coord u='1' v='1'/><tex2coord u='0' v='0'/>"
            "</texture2dgroup><multiproperties id='4' pids='1 3 3' blendmethods='%s'>"
            "<multi pindices='0 0 %c'/><multi pindices='0 1 %c'/><multi pindices='0 2 %c'/>"
            "</multiproperties><object id='5'><mesh><vertices><vertex x='0' y='0' z='0'/>"
            "<vertex x='1' y='0' z='0'/><vertex x='0' y='1' z='0'/></vertices><triangles>"
            "<triangle v1='0' v2='1' v3='2' pid='4' p1='0' p2='1' p3='2'/></triangles></mesh>"
            "</object></resources><build><item objectid='5'/></build></model>",
            cases[i].methods, second[0], second[1], second[2]);
        cr_assert_eq(run("zip -qr a.3mf 3D a.png").status, 0);
        painter_scene *scene = scene_from_file(scratch("a.3mf"));
        add_statements(scene, "size 40x40\nlighting none\nup y\nazimuth 0\nelevation 0");
        painter_image image = render_and_free(scene);
        for (int c = 0; c < 3; c++)
            cr_expect(
                abs(pixel_at(&image, 8, 14)[c] - (int)(cases[i].above >> (16 - 8 * c) & 255)) < 3 &&
                    abs(pixel_at(&image, 8, 28)[c] - (int)(cases[i].below >> (16 - 8 * c) & 255)) <
                        3,
                "%zu", i);
        image_free(&image);
    }
}

Test(texture_files, that_cannot_be_read_get_a_warning_and_the_model_is_drawn)
{
    make_images();
    cr_assert_eq(run("mkdir in && head -c 60 'an image.png' >in/cut.png && head -c 300 a.jpg "
                     ">in/cut.jpg && echo not an image at all >in/text.png && "
                     "$PAINTER image.scene --size 20000x1 -o in/wide.png")
                     .status,
                 0);
    const char *cases[][2] = {{"none.png", "missing"},   {"../a.jpg", "--read-from"},
                              {"cut.png", "damaged"},    {"cut.jpg", "cannot be read"},
                              {"text.png", "not a PNG"}, {"wide.png", "limit"}};
    write_scratch("in/a.obj", SQUARE);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_scratch("in/a.mtl", "newmtl m\nmap_Kd %s\n", cases[i][0]);
        outcome result = run("$PAINTER in/a.obj --size 9x9 -o out.png");
        cr_expect_eq(result.status, 0);
        expect_text(result.output, cases[i][0]);
        expect_text(result.output, cases[i][1]);
    }
}

Test(point_files, are_vertices_alone_or_columns)
{
    const char *clouds[] = {"tests/data/figures/cloud.ply", "tests/data/figures/cloud.obj"};
    for (size_t i = 0; i < COUNT_OF(clouds); i++) {
        painter_scene *scene = scene_from_file(clouds[i]);
        cr_expect_eq(painter_scene_describe(scene).points, 8);
        painter_scene_free(scene);
    }
    const struct {
        const char *text;
        uint32_t color;
    } cases[] = {{"1 2 3.5\n4 5 6\n", 0},
                 {"//X,Y,Z,R,G,B\n1,2,3.5,255,128,0\n4,5,6,0,0,0\n", 0xff8000},
                 {"2\n1 2 3,5 -17 255 128 0\n4 5 6 9 0 0 0\n", 0xff8000},
                 {"1;2;3.5;0;0;1\n4;5;6;0.6;0.8;0\nnan nan nan 0 0 1\n", 0},
                 {"1 2 3.5 0 0 -1 1 0.5 0\n4 5 6 0 1 0 0 0 0\n", 0xff8000},
                 {"1 2 3.5 65535 32896 0\n4 5 6 0 0 0\n", 0xff8000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        painter_scene *scene = scene_from_file(write_scratch("a.xyz", "%s", cases[i].text));
        cr_expect(scene->point_count == 2 && vec3_equal(scene->lower, (vec3){1, 2, 3.5}) &&
                      (vertex_color(scene, 0) & 0xffffff) == cases[i].color,
                  "%s", cases[i].text);
        painter_scene_free(scene);
    }
    expect_text(refusal_of_file(write_scratch("a.xyz", "1 2 3\n4 five 6\n")),
                "a.xyz:2: a point needs three");
    write_scratch("a.obj", "v 0 0 0\nv 1 0 0\nvt 0 0\n");
    expect_text(run("$PAINTER a.obj -o a.png").output, "may be cut short");
}
