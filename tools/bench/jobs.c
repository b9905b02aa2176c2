/* Whole commands, from start to written file. */
#include "models.h"

#include <stdio.h>
#include <unistd.h>

#define AS_GLASS(name) IN("material.scene") " --set 'mesh " IN(name) " material g'"
#define MILLION IN("million.obj") " --elevation 30 --size 1920x1080"

static void write_text(const char *path, const char *text)
{
    require(painter_file_write(path, (painter_bytes){text, strlen(text)}, NULL), path);
}

static void write_scenes(void)
{
    FILE *glass = fopen(IN("glass.scene"), "w");
    require(glass, "a scene file");
    fputs("material glass color 0.2,0.5,0.9 opacity 0.05\nelevation 60\n", glass);
    for (int i = 0; i < 100; i++)
        fprintf(glass, "plane size 10 at 0,%g,0 rotate 0,%d,0 material glass\n", i * 0.01, i);
    require(fclose(glass) == 0, "a scene file");
    write_text(IN("cone.scene"), "cone segments 8192\n");
    write_text(IN("material.scene"), "material g color 0.2,0.5,0.9 opacity 0.5\n");
}

/* Takes over the scene. */
static void write_model(painter_scene *scene, const char *path)
{
    write_plain_obj(scene, path);
    painter_scene_free(scene);
}

static void write_scan(void)
{
    FILE *file = fopen(IN("cloud.ply"), "wb");
    uint64_t seed = 1;
    require(file, "a cloud");
    fputs("ply\nformat binary_little_endian 1.0\nelement vertex 1000000\nproperty float "
          "x\nproperty float y\n"
          "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar "
          "blue\nend_header\n",
          file);
    for (int i = 0; i < 1000000; i++) {
        vec3 p = vec3_unit(random_vector(&seed, 1));
        fwrite((float[]){(float)p.x, (float)p.y, (float)p.z}, sizeof(float), 3, file);
        fwrite((uint8_t[]){(uint8_t)(128 + 127 * p.x), (uint8_t)(128 + 127 * p.y),
                           (uint8_t)(128 + 127 * p.z)},
               1, 3, file);
    }
    require(fclose(file) == 0, "a cloud");
}

static void make_models(void)
{
    write_scenes();
    write_scan();
    write_model(make_atoms((size_t)60 * 528), IN("atoms.obj"));
    model_save("bars", write_bars, 45 * 45 * 12, GLASS);
    model_save("chart", write_bars, 200 * 200 * 12, "");
    model_save("voxels", write_voxels, 20 * 20 * 20 * 12 * 3 / 5, GLASS);
    write_model(make_spheres(1000000), IN("million.obj"));
    write_model(make_waves(5000), IN("small.obj"));
    for (int i = 0; i < 1000; i++)
        require(link(IN("small.obj"), text_of(IN("models/%d.obj"), i).text) == 0,
                "a folder of models");
}

void print_job_table(void)
{
    static const char *const jobs[][2] = {
        {"The beach to PNG", "models/beach.scene -o " IN("a.png")},
        {"A million faces to PNG", MILLION " -o " IN("a.png")},
        {"A million faces to SVG", MILLION " -o " IN("a.svg")},
        {"A million faces to PDF", MILLION " -o " IN("a.pdf")},
        {"A million faces to hidden-line SVG", MILLION " --style hidden-line -o " IN("a.svg")},
        {"A million faces to solid PNG", MILLION " --style solid -o " IN("a.png")},
        {"A million faces with shadows to PNG", MILLION " --shadows -o " IN("a.png")},
        {"A million faces with shadows to SVG", MILLION " --shadows -o " IN("a.svg")},
        {"A million smooth faces to PNG", MILLION " --shading smooth -o " IN("a.png")},
        {"A million faces, ray cast", MILLION " --order raycast -o " IN("a.png")},
        {"A million faces to a page", "view " MILLION " -o " IN("a.html")},
        {"`compare` on a million faces", "compare " MILLION " -o " IN("a.png")},
        {"100 layers of glass to PNG", IN("glass.scene") " --size 1920x1080 -o " IN("a.png")},
        {"A million points to PNG", IN("cloud.ply") " -o " IN("a.png")},
        {"60 glass atoms to SVG", AS_GLASS("atoms.obj") " -o " IN("a.svg")},
        {"45x45 glass bars to SVG", IN("bars.obj") " -o " IN("a.svg")},
        {"20x20x20 glass voxels to SVG", IN("voxels.obj") " -o " IN("a.svg")},
        {"200x200 bars to SVG", IN("chart.obj") " -o " IN("a.svg")},
        {"A cone of 8,192 sides to SVG", IN("cone.scene") " -o " IN("a.svg")},
        {"`explain` on a million faces", "explain " MILLION},
        {"`explain` on the beach, with its sheet", "explain models/beach.scene -o " IN("a.png")},
        {"`compare` on the beach", "compare models/beach.scene -o " IN("a.png")},
        {"120 frames of the beach at 800x600, to GIF",
         "animate models/beach.scene --frames 120 --size 800x600 -o " IN("a.gif")},
        {"The same in color",
         "animate models/beach.scene --frames 120 --size 800x600 --palette color -o " IN("a.gif")},
        {"1,000 models of 5,000 faces at 256x256",
         IN("models") " --size 256x256 -o '" IN("thumbs/{name}.png") "'"},
        {"The beach at 16384x16384",
         "models/beach.scene --size 16384x16384 --samples 4 -o " IN("a.png")},
    };
    work_folder_make();
    make_models();
    puts("\nWhole commands:\n\n| Job | First ms | Best ms | Peak MiB |\n|---|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        /* A user's first run finds the memory cold: a virtual machine's host takes back what is
         * idle. */
        sleep(4);
        process_cost best = time_painter(jobs[i][1]);
        printf("| %s | %.0f | %.0f | %.0f |\n", jobs[i][0], best.first_ms, best.ms, best.mebibytes);
    }
    work_folder_remove();
}
