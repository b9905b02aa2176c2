#include "library/samples.h"

painter_scene *scene_of(const char *statements)
{
    painter_scene *scene = painter_scene_new(NULL);
    must(painter_scene_add_statements, scene, statements);
    return scene;
}

painter_scene *square_before_triangle(void)
{
    painter_scene *scene = scene_of("size 40x40\nprojection orthographic\nfov 90\nlighting none\n"
                                    "eye 0,0,2\ntarget 0,0,0\n"
                                    "material red color 1,0,0\nmaterial blue color 0,0,1");
    double square[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    double triangle[] = {-9, -3, -0.8, 9, -3, -0.8, 0, 60, 1.9};
    uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    must(painter_scene_add_mesh, scene, &((painter_mesh){"square", "red", square, 4, corners, 2}));
    must(painter_scene_add_mesh, scene, &((painter_mesh){"wall", "blue", triangle, 3, corners, 1}));
    return scene;
}
