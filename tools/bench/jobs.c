/* Whole commands, from start to written file. */
#include "process.h"

#include <stdio.h>
#include <unistd.h>

#define IN(name) WORK_FOLDER "/" name
#define MILLION IN("million.obj") " --elevation 30 --size 1920x1080"

static void write_glass_and_cone(void)
{
    FILE *glass = fopen(IN("glass.scene"), "w"), *cone = fopen(IN("cone.scene"), "w");
    require(glass && cone, "scene files");
    fputs("material glass color 0.2,0.5,0.9 opacity 0.05\nelevation 60\n", glass);
    for (int i = 0; i < 100; i++)
        fprintf(glass, "plane size 10 at 0,%g,0 rotate 0,%d,0 material glass\n", i * 0.01, i);
    fputs("cone segments 8192\n", cone);
    require(fclose(glass) == 0 && fclose(cone) == 0, "scene files");
}

static void make_models(void)
{
    write_glass_and_cone();
    painter_scene *scene = make_spheres(1000000);
    write_plain_obj(scene, IN("million.obj"));
    painter_scene_free(scene);
    scene = make_waves(5000);
    write_plain_obj(scene, IN("small.obj"));
    painter_scene_free(scene);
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
        {"A million faces, ray cast", MILLION " --order raycast -o " IN("a.png")},
        {"A million faces to a page", "view " MILLION " -o " IN("a.html")},
        {"`compare` on a million faces", "compare " MILLION " -o " IN("a.png")},
        {"100 layers of glass to PNG", IN("glass.scene") " --size 1920x1080 -o " IN("a.png")},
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
    puts("\nWhole commands:\n\n| Job | ms | Peak MiB |\n|---|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        process_cost best = {INFINITY, 0};
        for (int round = 0; round < 3; round++) {
            process_cost cost = run_process("out/bin/painter %s", jobs[i][1]);
            best =
                (process_cost){lesser(best.ms, cost.ms), greater(best.mebibytes, cost.mebibytes)};
        }
        printf("| %s | %.0f | %.0f |\n", jobs[i][0], best.ms, best.mebibytes);
    }
    work_folder_remove();
}
