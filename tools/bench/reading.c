/* From a file in the system's cache to a mesh in memory, and freed again. The peers do the least
 * that they can: Assimp runs none of its later steps, and so leaves STL's corners unshared. */
#include "load/exports.h"
#include "process.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <sys/stat.h>

size_t tinyobj_count_faces(const char *path);

typedef struct model_file {
    char path[64];
    size_t faces;
} model_file;

static void read_with_painter(void *context)
{
    const model_file *file = context;
    painter_scene *scene = empty_scene();
    require(painter_scene_load_with(scene, file->path, (painter_loading){.without_normals = true},
                                    NULL) &&
                scene->faces.count == file->faces,
            "the faces from painter");
    painter_scene_free(scene);
}

static void read_with_tinyobj(void *context)
{
    const model_file *file = context;
    require(tinyobj_count_faces(file->path) == file->faces, "the faces from tinyobjloader");
}

static void read_with_assimp(void *context)
{
    const model_file *file = context;
    const struct aiScene *scene = aiImportFile(file->path, 0);
    require(scene && scene->mMeshes[0]->mNumFaces == file->faces, "the faces from Assimp");
    aiReleaseImport(scene);
}

void print_reading_table(void)
{
    static const char *const names[EXPORT_FORMATS] = {
        "OBJ",        "OBJ with `v/vt/vn`", "Binary STL", "Text STL",
        "Binary PLY", "Text PLY",           "OFF",        "3MF",
        "GLB"};
    painter_scene *scene = make_spheres(1000000);
    work_folder_make();
    printf("\nReading %zu faces:\n\n"
           "| Format | MB | painter ms | painter MB/s | Peer | Peer ms | Times faster | "
           "Peak MiB, file to PNG |\n|---|--:|--:|--:|---|--:|--:|--:|\n",
           scene->faces.count);
    for (export_format format = 0; format < EXPORT_FORMATS; format++) {
        model_file file = {.faces = scene->faces.count};
        struct stat status;
        snprintf(file.path, sizeof file.path, IN("a.%s"), export_extension(format));
        require(export_scene(scene, format, file.path) && stat(file.path, &status) == 0, file.path);
        bool is_obj = format <= EXPORT_OBJ_WITH_NORMALS;
        double best[2], megabytes = (double)status.st_size / 1e6;
        race(read_with_painter, is_obj ? read_with_tinyobj : read_with_assimp, &file, best);
        process_cost whole =
            run_process("out/bin/painter %s --size 1920x1080 -o " IN("a.png"), file.path);
        printf("| %s | %.0f | %.1f | %.0f | %s | %.0f | %.1f | %.0f |\n", names[format], megabytes,
               best[0], megabytes / best[0] * 1e3, is_obj ? "tinyobjloader" : "Assimp", best[1],
               best[1] / best[0], whole.mebibytes);
        fflush(stdout);
    }
    work_folder_remove();
    painter_scene_free(scene);
}
